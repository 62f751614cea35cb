package values

import (
	"math"
	"slices"

	"github.com/niyet-nlu/niyet/internal/text"
)

// word is a number, a phrase of the lexicon, or else one token.
type word struct {
	from, to int // tokens, without an ending after an apostrophe
	classes  classSet
	senses   []sense
	number   float64
	// dotted is the hour and minute of 15.30.
	dotted [2]int8
	digits int8
}

func (w *word) is(c class) bool { return w.classes.has(c) }

func (w *word) value(c class) float64 {
	switch c {
	case num, ord:
		return w.number
	case digits:
		return float64(w.digits)
	case dottedHour, dottedMinute:
		return float64(w.dotted[c-dottedHour])
	}
	for _, s := range w.senses {
		if s.class == c {
			return s.value
		}
	}
	return -1 // of the minus sign
}

func (w *word) mark(c class, holds bool) {
	if holds {
		w.classes.add(c)
	}
}

func (w *word) markAll(classes classSet) {
	w.classes[0], w.classes[1] = w.classes[0]|classes[0], w.classes[1]|classes[1]
}

// lex cuts the tokens from up to to into words.
func (r *reader) lex(doc *text.Doc, from, to int) {
	r.doc, r.stems = *doc, *doc
	r.doc.Tokens = doc.Tokens[from:to]
	r.stemmed = append(r.stemmed[:0], r.doc.Tokens...)
	r.says = append(r.says[:0], make([]classSet, to-from)...)
	r.stems.Tokens = r.stemmed
	for i := range r.stemmed {
		if token := &r.stemmed[i]; token.Kind != text.Word {
			continue
		} else if cardinal, ok := r.cardinals[token.Hash]; ok {
			token.Hash = cardinal
			r.says[i].add(ord)
		} else if r.endings != nil && !r.numbers.Knows(token.Hash) {
			if stem, says := r.stem(r.doc.Folded(i)); stem != 0 {
				token.Hash, r.says[i] = stem, says
			}
		}
	}
	r.words = r.words[:0]
	for i := 0; i < len(r.stemmed); {
		w := r.wordAt(i)
		if i = w.to; i < len(r.stemmed) && r.stemmed[i].Kind == text.Suffix {
			says, _ := r.ending(r.doc.Folded(i)[1:])
			w.markAll(says)
			i++
		}
		if w.is(ord) {
			w.classes[0] &^= 1 << num
		}
		r.words = append(r.words, w)
	}
}

// wordAt takes the longer of a number and a phrase, and both if they are as long.
func (r *reader) wordAt(i int) word {
	phrase := r.phraseAt(i)
	if phrase.is(nthWord) && phrase.to < len(r.stemmed) {
		if w := r.numberAt(phrase.to); w.is(num) {
			w.from = i
			w.classes.add(ord)
			return w
		}
	}
	switch w := r.numberAt(i); {
	case w.to > phrase.to || w.to == phrase.to && phrase.senses == nil:
		return w
	case w.to == phrase.to && !phrase.is(none):
		w.senses = phrase.senses
		w.markAll(phrase.classes)
		return w
	}
	if phrase.classes[0] &^= 1 << ord; r.stemmed[i].Kind == text.Symbol {
		r.markPunctuation(&phrase)
	}
	return phrase
}

// phraseAt returns the longest phrase at a token, or else that token. Its last token may have an ending.
func (r *reader) phraseAt(i int) word {
	w := word{from: i, to: i + 1}
	var says classSet
	var key uint64
	for j := i; j < len(r.stemmed); j++ {
		written, stem := r.doc.Tokens[j].Hash, r.stemmed[j].Hash
		senses, goesOn := r.phrases[text.Chain(key, written)]
		if senses != nil {
			w.to, w.senses, says = j+1, senses, classSet{}
		} else if stem != written && !r.says[j].has(ord) {
			// "bir" needs a context, and "birde" does not.
			if senses := r.phrases[text.Chain(key, stem)]; senses != nil && !(j == i && r.numbers.Knows(stem) && senses[0].class == vague) {
				w.to, w.senses, says = j+1, senses, r.says[j]
			}
		}
		if key = text.Chain(key, written); !goesOn {
			break
		}
	}
	w.classes = says
	for _, s := range w.senses {
		w.classes.add(s.class)
	}
	return w
}

func (r *reader) touches(i int) bool {
	return i > 0 && i < len(r.stemmed) && r.stemmed[i-1].End == r.stemmed[i].Start
}

func (r *reader) markPunctuation(w *word) {
	i, mark := w.from, r.doc.Folded(w.from)[0]
	isTight := r.touches(i) && r.touches(i+1)
	w.mark(tight, isTight)
	w.mark(colon, isTight && mark == ':')
	w.mark(plus, isTight && mark == '+')
	w.mark(slash, isTight && mark == '/')
	w.mark(dot, isTight && mark == '.')
	w.mark(dateSeparator, isTight && (mark == '/' || mark == '.' || mark == '-'))
	w.mark(minus, (mark == '-' || mark == '−') && !r.touches(i) && r.touches(i+1))
}

// longestNumber is in tokens.
const longestNumber = 24

// numberAt returns a word that ends at i if there is no number.
func (r *reader) numberAt(i int) word {
	w, first := word{from: i, to: i}, &r.stemmed[i]
	if first.Kind != text.Number && !r.numbers.Knows(first.Hash) {
		return w
	}
	end := i + 1 // an ending ends a number
	for end < min(len(r.stemmed), i+longestNumber) && r.says[end-1] == (classSet{}) {
		end++
	}
	if !first.Joined {
		w.number, w.to = r.numberUpTo(i, end)
	}
	switch {
	case first.Kind == text.Number:
		r.markDigits(&w)
	case first.Kind == text.Ideograph:
		// 三点五 is a decimal only before what it measures, since 三点一起 and 三点五十 are times.
		point := slices.IndexFunc(r.stemmed[i:w.to], func(t text.Token) bool { return t.Hash == r.point })
		if next := r.phraseAfter(&w); point > 0 && 1 <= w.number && w.number < 25 && !next.is(unitWord) && !next.is(currencyWord) && !next.is(counted) {
			w.number, w.to = r.numberUpTo(i, i+point)
		}
	}
	if w.to == i {
		return w
	}
	w.classes.add(num)
	w.markAll(r.says[w.to-1])
	switch next := r.phraseAfter(&w); {
	case next.is(th) && r.touches(w.to), r.isOrdinalDot(&w):
		w.to++
		w.classes.add(ord)
	case next.is(andHalf):
		w.number, w.to, w.classes = w.number+0.5, next.to, next.classes
		w.classes.add(num)
	}
	w.mark(fraction, w.number != math.Trunc(w.number))
	w.mark(tens, math.Mod(w.number, 10) == 0)
	return w
}

func (r *reader) numberUpTo(i, end int) (value float64, to int) {
	r.stems.Tokens = r.stemmed[:end]
	return r.numbers.At(&r.stems, i)
}

func (r *reader) phraseAfter(w *word) word {
	if w.to == len(r.stemmed) {
		return word{}
	}
	return r.phraseAt(w.to)
}

// markDigits also takes the pieces of what is no number, such as 18.01.2020, one by one.
func (r *reader) markDigits(w *word) {
	i := w.from
	written := r.doc.Folded(i)
	if w.to == i {
		w.number, w.to = wholeOf(written), i+1
		w.classes.add(code)
	}
	if w.to == i+1 {
		w.digits = int8(min(len(written), 99))
		w.classes.add(digits)
		w.mark(code, len(written) > 1 && written[0] == '0')
		return
	}
	w.classes.add(grouped)
	if w.to == i+3 && r.doc.Folded(i + 1)[0] == '.' && len(r.doc.Folded(i+2)) == 2 {
		if hour, minute := wholeOf(written), wholeOf(r.doc.Folded(i+2)); hour <= 24 && minute < 60 {
			w.dotted = [2]int8{int8(hour), int8(minute)}
			w.classes.add(dottedHour)
			w.classes.add(dottedMinute)
		}
	}
}

// wholeOf gives a value too large for any rule to a very long number, and to the digits of other scripts.
func wholeOf(digits []rune) (value float64) {
	for _, digit := range digits {
		value = min(10*value+float64(digit-'0'), 2*largest)
	}
	return value
}

// isOrdinalDot holds for the Turkish "3. kat", and not where a sentence ends in a number.
func (r *reader) isOrdinalDot(w *word) bool {
	return r.endings != nil && w.is(digits) && w.digits < 4 && w.to+1 < len(r.stemmed) && r.touches(w.to) && r.doc.Folded(w.to)[0] == '.' &&
		r.stemmed[w.to+1].Kind == text.Word && r.stemmed[w.to+1].Case == text.Lower
}
