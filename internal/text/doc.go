// Package text cuts a text into folded tokens that remember where they came from.
package text

import (
	"sort"
	"strings"
	"sync"
	"unicode/utf8"
)

// Kind is the sort of a token.
type Kind uint8

const (
	Word      Kind = iota // letters, perhaps with digits after the first
	Number                // digits
	Suffix                // an apostrophe and letters, straight after a word or number: 'da, 's
	Ideograph             // one character of a script that is written without spaces
	Symbol                // one punctuation mark or emoji
)

// Case is how a token was capitalised.
type Case uint8

const (
	Lower Case = iota
	Title
	Upper
	Mixed
)

// Token is a word, a number, a Chinese character or a mark.
type Token struct {
	Hash               uint64 // of the folded form
	Start, End         int32  // in code points of the text as given
	ByteStart, ByteEnd int32
	from, to           int32 // in Doc.folded
	Kind               Kind
	Case               Case
	// Joined means that the token and the one before are parts of one
	// thing, as in 3.5, 10km, don't and kim@oslo.no, which a listed value must not cut.
	Joined bool
}

// Doc is a text with its tokens. Reset reuses its memory.
type Doc struct {
	Text   string
	Tokens []Token
	folded []rune
}

// Folded returns the folded form of token i, valid until the next Reset.
func (d *Doc) Folded(i int) []rune { return d.folded[d.Tokens[i].from:d.Tokens[i].to] }

// Slice returns the text of the tokens from up to, and without, to.
func (d *Doc) Slice(from, to int) string {
	return d.Text[d.Tokens[from].ByteStart:d.Tokens[to-1].ByteEnd]
}

// Cover returns the tokens that the code points from start up to end touch.
// It gives from == to if they touch none.
func (d *Doc) Cover(start, end int) (from, to int) {
	from = sort.Search(len(d.Tokens), func(i int) bool { return int(d.Tokens[i].End) > start })
	to = sort.Search(len(d.Tokens), func(i int) bool { return int(d.Tokens[i].Start) >= end })
	return from, max(from, to)
}

// CopyFrom makes d hold what other does, in memory of its own.
func (d *Doc) CopyFrom(other *Doc) {
	d.Text, d.Tokens, d.folded = other.Text, append(d.Tokens[:0], other.Tokens...), append(d.folded[:0], other.folded...)
}

// Reset makes d hold s.
func (d *Doc) Reset(s string) {
	d.Text, d.Tokens, d.folded = s, d.Tokens[:0], d.folded[:0]
	var position int32
	open := false // whether nothing but invisible characters has come since the last token
	for i := 0; i < len(s); {
		r, size := rune(s[i]), 1
		if r >= utf8.RuneSelf {
			r, size = utf8.DecodeRuneInString(s[i:])
		}
		c, runes, from := lookUp(r), int32(1), int32(len(d.folded))
		class := c.class()
		switch {
		case class == space:
			open = false
		case class == invisible:
		case c&clustered != 0 || i+size < len(s) && s[i+size] >= 0xCC && startsClustered(s[i+size:]):
			cluster, n := firstCluster(s[i:])
			size, runes = len(cluster), int32(n)
			d.folded = appendFolded(d.folded, cluster)
		default:
			d.folded = append(d.folded, c.folded())
		}
		if to := int32(len(d.folded)); to > from {
			if !open || !d.extends(class) {
				fresh := d.begin(class, open)
				fresh.Start, fresh.ByteStart, fresh.from = position, int32(i), from
			}
			last := &d.Tokens[len(d.Tokens)-1]
			if class == lower {
				n := d.appendPlainLetters(s[i+size:])
				size, runes, to = size+n, runes+int32(n), to+int32(n)
			}
			last.End, last.ByteEnd, last.to = position+runes, int32(i+size), to
			open = true
		}
		i += size
		position += runes
	}
	for i := range d.Tokens {
		d.Tokens[i].Hash = Hash(d.Folded(i))
		if d.Tokens[i].Kind >= Suffix && d.Tokens[i].Kind != Ideograph {
			d.join(i)
		}
	}
}

// join marks the contraction or the e-mail address that token i belongs to.
func (d *Doc) join(i int) {
	if !d.touches(i) {
		return
	}
	switch form, before := d.Folded(i), d.Folded(i-1); {
	case len(form) == 2 && form[0] == '\'' && form[1] == 't' && before[len(before)-1] == 'n':
		d.Tokens[i].Joined = true
	case form[0] == '@' && d.inAddress(i-1) && i+1 < len(d.Tokens) && d.touches(i+1) && d.Tokens[i+1].Kind <= Number:
		for j := i; d.touches(j) && d.inAddress(j-1); j-- {
			d.Tokens[j].Joined = true
		}
		for j := i + 1; j < len(d.Tokens) && d.touches(j) && d.inAddress(j); j++ {
			// A full stop at the end is the sentence's.
			if d.Tokens[j].Kind <= Number {
				d.Tokens[j].Joined, d.Tokens[j-1].Joined = true, true
			}
		}
	}
}

func (d *Doc) inAddress(i int) bool {
	return d.Tokens[i].Kind <= Number || strings.ContainsRune("._-+", d.Folded(i)[0])
}

// appendPlainLetters takes the a to z that s starts with, which are most of an
// English text, and counts them. It leaves one that a combining mark may follow.
func (d *Doc) appendPlainLetters(s string) (n int) {
	folded := d.folded
	for ; n < len(s) && s[n]-'a' < 26 && (n+1 == len(s) || s[n+1] < 0xCC); n++ {
		folded = append(folded, rune(s[n]))
	}
	d.folded = folded
	return n
}

func startsClustered(s string) bool {
	r, _ := utf8.DecodeRuneInString(s)
	return lookUp(r)&clustered != 0
}

// extends reports whether a character that touches the last token belongs to it.
func (d *Doc) extends(next class) bool {
	n := len(d.Tokens)
	last := &d.Tokens[n-1]
	letter := next == lower || next == upper
	switch last.Kind {
	case Number:
		return next == digit
	case Word, Suffix:
		if letter {
			last.Case = caseAfter(last, next)
		}
		return letter || next == digit
	case Symbol:
		if letter && d.folded[last.from] == '\'' && d.touches(n-1) && d.Tokens[n-2].Kind <= Suffix {
			last.Kind = Suffix
			return true
		}
	}
	return false
}

func caseAfter(t *Token, next class) Case {
	switch {
	case next == upper && (t.Case == Upper || t.Case == Title && t.to-t.from == 1):
		return Upper
	case next == upper || t.Case == Upper:
		return Mixed
	}
	return t.Case
}

// touches reports whether no space parts token i from the one before.
func (d *Doc) touches(i int) bool { return i > 0 && d.Tokens[i-1].End == d.Tokens[i].Start }

func (d *Doc) begin(first class, touching bool) *Token {
	n := len(d.Tokens)
	d.Tokens = append(d.Tokens, Token{})
	t := &d.Tokens[n]
	switch first {
	case lower, upper:
		t.Joined = touching && d.Tokens[n-1].Kind == Number
		if first == upper {
			t.Case = Title
		}
	case digit:
		t.Kind = Number
		if touching && d.touches(n-1) && d.Tokens[n-2].Kind == Number {
			if mark := d.Slice(n-1, n); mark == "." || mark == "," || mark == "．" {
				t.Joined, d.Tokens[n-1].Joined = true, true
			}
		}
	case ideograph:
		t.Kind = Ideograph
	default:
		t.Kind = Symbol
	}
	return t
}

// Key is equal for texts that differ only in what folding and spacing remove.
func (d *Doc) Key() uint64 { return d.SpanKey(0, len(d.Tokens)) }

// SpanKey is the Key of the tokens from up to to.
func (d *Doc) SpanKey(from, to int) uint64 {
	var key uint64
	for i := from; i < to; i++ {
		key = Chain(key, d.Tokens[i].Hash)
	}
	return key
}

var docs = sync.Pool{New: func() any { return new(Doc) }}

// Key is Doc.Key for a string.
func Key(s string) uint64 {
	d := docs.Get().(*Doc)
	defer docs.Put(d)
	d.Reset(s)
	return d.Key()
}
