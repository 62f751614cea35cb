package values

import (
	"embed"
	"slices"
	"strconv"
	"strings"

	"github.com/niyet-nlu/niyet/internal/text"
)

//go:embed *.txt
var tables embed.FS

// class is a sort of word. The tables name many more than those that the code does.
type class uint8

const (
	num class = iota
	ord
	digits   // how many a number has, if it is written in digits alone
	grouped  // 1,987
	fraction // 2.5
	tens     // 1990
	code     // 007, or a piece of 1.2.3
	dottedHour
	dottedMinute
	colon
	slash
	dot
	dateSeparator
	tight // a mark with no space on either side
	minus
	th
	nthWord
	unitWord
	halfUnit
	some
	half
	andHalf
	and
	dash
	glue
	fromWord
	between
	toWord
	closer
	since
	after
	until
	upTo
	before
	over
	under
	currencyWord
	counted
	vague
	none
	inflected
	locative
	dative
	ablative
	accusative
	genitive
	possessive
	plural
	sentenceEnd
	born
	bornAfter
	utc
	zulu
	plus
)

const classNames = "num ord digits grouped fraction tens code dottedhour dottedminute colon slash dot datesep tight minus th nth unit halfunit some half andhalf " +
	"and dash glue from between to closer since after until upto before over under currency counted vague " +
	"none inflected locative dative ablative accusative genitive possessive plural sentenceend born bornafter utc zulu plus"

// classSet has a bit for each class.
type classSet [2]uint64

func (s *classSet) add(c class)      { s[c/64] |= 1 << (c % 64) }
func (s *classSet) has(c class) bool { return s[c/64]>>(c%64)&1 != 0 }

type sense struct {
	class class
	value float64
}

// lexicon is the words of a language.
type lexicon struct {
	classes    []string
	currencies []string
	// phrases holds senses by the chained hashes of a phrase's tokens. A phrase's prefixes are there too, with none.
	phrases map[uint64][]sense
	// tokens holds every token of the phrases.
	tokens map[uint64]bool
	// cardinals holds "three" for "third".
	cardinals map[uint64]uint64
}

func newLexicon(language string) *lexicon {
	l := &lexicon{classes: strings.Fields(classNames), phrases: map[uint64][]sense{}, tokens: map[uint64]bool{}, cardinals: map[uint64]uint64{}}
	for _, line := range slices.Concat(linesOf("common"), linesOf(language)) {
		head, list, _ := strings.Cut(line, ": ")
		name, value, _ := strings.Cut(head, " ")
		for i, spellings := range strings.Split(list, ", ") {
			for spelling := range strings.SplitSeq(strings.ReplaceAll(spellings, `\c`, ","), "|") {
				if ordinal, cardinal, ok := strings.Cut(spelling, "="); ok {
					l.cardinals[text.Hash([]rune(ordinal))] = text.Hash([]rune(cardinal))
					continue
				}
				senses := l.sensesOf(name, value, i)
				for _, form := range formsOf(spelling) {
					l.add(form, senses)
				}
			}
		}
	}
	return l
}

// linesOf returns the lines of a table that say something, and none if there is no such table.
func linesOf(table string) []string {
	content, _ := tables.ReadFile(table + ".txt")
	lines := strings.FieldsFunc(string(content), func(r rune) bool { return r == '\n' || r == '\r' })
	return slices.DeleteFunc(lines, func(line string) bool { return line[0] == '#' })
}

func (l *lexicon) sensesOf(name, value string, step int) (senses []sense) {
	names := []string{name}
	switch parts := strings.Count(value, "/"); {
	case name == "currency":
		return []sense{{currencyWord, float64(numberOf(&l.currencies, value))}}
	case parts == 1:
		names = append(names, "holidayday")
	case parts == 2:
		names = append(names, "holidaynth", "holidayweekday")
	}
	for i, part := range strings.Split(value, "/") {
		first, _ := strconv.ParseFloat(part, 64)
		senses = append(senses, sense{l.class(names[i]), first + float64(step)})
	}
	return senses
}

func (l *lexicon) class(name string) class { return class(numberOf(&l.classes, name)) }

// numberOf adds a name that is new.
func numberOf(names *[]string, name string) int {
	if !slices.Contains(*names, name) {
		*names = append(*names, name)
	}
	return slices.Index(*names, name)
}

func (l *lexicon) add(phrase string, senses []sense) {
	var doc text.Doc
	var key uint64
	doc.Reset(phrase)
	for _, token := range doc.Tokens {
		key, l.tokens[token.Hash] = text.Chain(key, token.Hash), true
		l.phrases[key] = slices.Clip(l.phrases[key])
	}
	l.phrases[key] = append(l.phrases[key], senses...)
}
