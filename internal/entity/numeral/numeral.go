// Package numeral reads numbers, in digits and in the words of English, Chinese and Turkish.
package numeral

import (
	"math"
	"slices"
	"strconv"
	"strings"
	"sync"

	"github.com/niyet-nlu/niyet/internal/text"
)

// numberWord is a word or character of a spelled number.
type numberWord struct {
	value float64
	role  numberRole
}

type numberRole uint8

const (
	addend numberRole = iota + 1
	factor            // multiplies what stands before it in its group: hundred, 十
	scale             // multiplies its whole group: thousand, 万
	filler            // may stand between parts: and
	point
	half
)

// numberWords holds each language's words by their hash. Chinese numerals are in every table.
var numberWords = sync.OnceValue(func() map[string]map[uint64]numberWord {
	tables := map[string]map[uint64]numberWord{"en": {}, "tr": {}, "zh": {}}
	list := func(language string, role numberRole, value float64, next func(float64) float64, words string) {
		for word := range strings.FieldsSeq(words) {
			for spelling := range strings.SplitSeq(word, "/") {
				for table := range tables {
					if table == language || language == "zh" {
						tables[table][text.Hash([]rune(text.Fold(spelling)))] = numberWord{value, role}
					}
				}
			}
			value = next(value)
		}
	}
	plus := func(step float64) func(float64) float64 { return func(v float64) float64 { return v + step } }
	times := func(step float64) func(float64) float64 { return func(v float64) float64 { return v * step } }
	list("en", addend, 0, plus(1), "zero one two three four five six seven eight nine ten eleven twelve thirteen fourteen fifteen sixteen seventeen eighteen nineteen")
	list("en", addend, 20, plus(10), "twenty thirty forty fifty sixty seventy eighty ninety")
	list("en", factor, 100, times(1), "hundred")
	list("en", scale, 1e3, times(1e3), "thousand/grand million billion")
	list("en", filler, 0, times(1), "and -")
	list("en", point, 0, times(1), "point")
	const ones, tens = "bir iki üç/uc dört/dort beş/bes altı yedi sekiz dokuz", "on yirmi otuz kırk elli altmış/altmis yetmiş/yetmis seksen doksan"
	list("tr", addend, 0, plus(1), "sıfır "+ones)
	list("tr", addend, 10, plus(10), tens)
	for i, ten := range strings.Fields(tens) {
		ten, _, _ = strings.Cut(ten, "/")
		list("tr", addend, float64(10*i+11), plus(1), ten+strings.NewReplacer(" ", " "+ten, "/", "/"+ten).Replace(ones))
	}
	for i, one := range strings.Fields(ones)[1:] {
		for word, value := range map[string]float64{"yüz": 100, "yuz": 100, "bin": 1000} {
			list("tr", addend, float64(i+2)*value, times(1), strings.ReplaceAll(one, "/", word+"/")+word)
		}
	}
	list("tr", factor, 100, times(1), "yüz/yuz")
	list("tr", scale, 1e3, times(1e3), "bin milyon milyar")
	list("tr", point, 0, times(1), "virgül/nokta")
	list("tr", half, 0, times(1), "buçuk/bucuk")
	list("zh", addend, 0, plus(1), "零/〇 一/壹 二/两/贰 三/叁 四/肆 五 六 七/柒 八/捌 九/玖")
	list("zh", factor, 10, times(10), "十 百 千")
	list("zh", scale, 1e4, times(1e4), "万 亿")
	list("zh", point, 0, times(1), "点")
	return tables
})

// Reader reads numbers, in digits or in the words of a language.
type Reader struct {
	words     map[uint64]numberWord
	thousands byte
	chinese   bool
}

// NewReader knows digits and Chinese numerals in any language.
func NewReader(language string) Reader {
	r := Reader{words: numberWords()[language], thousands: ',', chinese: language == "zh"}
	if r.words == nil {
		r.words = numberWords()["zh"]
	}
	if language == "tr" {
		r.thousands = '.'
	}
	return r
}

// At returns the number that starts at token from, and its end, which is from if there is none.
func (r Reader) At(doc *text.Doc, from int) (value float64, to int) {
	if doc.Tokens[from].Kind != text.Number {
		return r.spelled(doc, from)
	}
	var digits []byte
	for to = from; to < len(doc.Tokens) && (to == from || doc.Tokens[to].Joined && doc.Tokens[to].Kind != text.Word); to++ {
		digits = append(digits, string(doc.Folded(to))...)
	}
	value, ok := r.parseDigits(string(digits))
	if !ok {
		return 0, from
	}
	word := r.word(doc, to)
	if to < len(doc.Tokens) && doc.Tokens[to].Joined {
		switch string(doc.Folded(to)) {
		case "k":
			word = numberWord{1e3, scale}
		case "w": // for 万
			if r.chinese {
				word = numberWord{1e4, scale}
			}
		}
	}
	if word.role == scale || word.role == factor && word.value >= 100 {
		return math.Round(value*word.value*1e6) / 1e6, to + 1
	}
	return value, to
}

// Knows reports whether a word, by its hash, can be part of a number.
func (r Reader) Knows(word uint64) bool { return r.words[word].role != 0 }

func (r Reader) word(doc *text.Doc, i int) numberWord {
	if i >= len(doc.Tokens) {
		return numberWord{}
	}
	return r.words[doc.Tokens[i].Hash]
}

// parseDigits takes the language's thousands mark as that only before groups of three, so 3,5 and 3.5 are the same.
func (r Reader) parseDigits(s string) (float64, bool) {
	whole, fraction := s, ""
	if last := strings.LastIndexAny(s, ".,"); last >= 0 {
		groups := s[last] == r.thousands && len(s)-last == 4 && s[0] != '0' || strings.Count(s, s[last:last+1]) > 1
		if !groups {
			whole, fraction = s[:last], s[last+1:]
		}
	}
	groups := strings.FieldsFunc(whole, func(c rune) bool { return c == '.' || c == ',' })
	for i, group := range groups {
		if i > 0 && len(group) != 3 || len(groups) > 1 && len(group) > 3 {
			return 0, false
		}
	}
	digits := strings.Join(groups, "")
	value, err := strconv.ParseFloat(digits+"."+fraction, 64)
	// Past fifteen digits, different numbers would share a float.
	return value, err == nil && len(digits) <= 15
}

func (r Reader) spelled(doc *text.Doc, from int) (value float64, to int) {
	if role := r.word(doc, from).role; role == 0 || role > scale {
		return 0, from
	}
	chinese := doc.Tokens[from].Kind == text.Ideograph
	if digits := r.digitRun(doc, from); chinese && len(digits) >= 3 { // 二零一九
		value, _ = strconv.ParseFloat(digits, 64)
		return value, from + len(digits)
	}
	value, to = r.spelledWhole(doc, from, chinese)
	switch digits := r.digitRun(doc, to+1); {
	case r.word(doc, to).role == half:
		return value + 0.5, to + 1
	case r.word(doc, to).role == point && digits != "":
		value, _ = strconv.ParseFloat(strconv.FormatFloat(value, 'f', 0, 64)+"."+digits, 64)
		return value, to + 1 + len(digits)
	}
	return value, to
}

// digitRun returns the digits that the tokens from i on spell, one each.
func (r Reader) digitRun(doc *text.Doc, i int) string {
	var digits []byte
	for word := r.word(doc, i); word.role == addend && word.value < 10 && len(digits) < 15; word = r.word(doc, i+len(digits)) {
		digits = append(digits, '0'+byte(word.value))
	}
	return string(digits)
}

// spelledWhole reads words for as long as each fits in the place that the last one left.
func (r Reader) spelledWhole(doc *text.Doc, from int, chinese bool) (value float64, to int) {
	var total, group, pending, shorthand float64
	room, lastFactor, lastScale := math.Inf(1), math.Inf(1), math.Inf(1)
	to = from
words:
	for i := from; ; i++ {
		switch word := r.word(doc, i); {
		case word.role == filler && i == to && (doc.Folded(i)[0] == '-' || room >= 100 && !endsRangeStart(doc, from, i)):
			continue
		case word.role == addend && word.value == 0 && i > from:
			if !chinese || pending != 0 || room < 100 {
				break words
			}
			shorthand = 0
			continue
		case word.role == addend && word.value < room:
			if room = 0; word.value >= 1000 { // as in üçbin
				total += word.value
			} else {
				pending += word.value
			}
			for place := 10.0; word.value > 0 && math.Mod(word.value, place) == 0; place *= 10 {
				room = place
			}
		case word.role == factor && word.value < lastFactor:
			group, pending = group+max(pending, 1)*word.value, 0
			room, lastFactor, shorthand = word.value, word.value, word.value/10
		case word.role == scale && word.value < lastScale:
			total, group, pending = total+max(group+pending, 1)*word.value, 0, 0
			room, lastFactor, lastScale, shorthand = word.value, math.Inf(1), word.value, word.value/10
		default:
			break words
		}
		to = i + 1
	}
	if chinese && shorthand > 1 { // 一百五 is 150
		pending *= shorthand
	}
	return total + group + pending, to
}

// endsRangeStart reports whether token i is the "and" of "between one hundred and two hundred": the last one.
func endsRangeStart(doc *text.Doc, from, i int) bool {
	return from > 0 && string(doc.Folded(from-1)) == "between" &&
		!slices.ContainsFunc(doc.Tokens[i+1:min(i+5, len(doc.Tokens))], func(t text.Token) bool { return t.Hash == doc.Tokens[i].Hash })
}

// Signed is At, for a number that may have a minus sign before it.
func (r Reader) Signed(doc *text.Doc, from int) (value float64, to int) {
	tokens := doc.Tokens
	if sign := doc.Folded(from)[0]; (sign == '-' || sign == '−' || sign == '负') && from+1 < len(tokens) && tokens[from].End == tokens[from+1].Start &&
		(from == 0 || tokens[from-1].End < tokens[from].Start || tokens[from-1].Kind > text.Suffix) {
		if value, to = r.At(doc, from+1); to > from+1 {
			return -value, to
		}
	}
	return r.At(doc, from)
}
