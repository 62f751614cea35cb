package text

import (
	_ "embed"
	"strings"
	"sync"
	"unicode"
	"unicode/utf8"

	"golang.org/x/text/unicode/norm"
)

//go:embed TSCharacters.txt
var traditionalTable string

var simplified = sync.OnceValue(func() map[rune]rune {
	table := make(map[rune]rune, 4200)
	for line := range strings.Lines(traditionalTable) {
		if from, to, ok := strings.Cut(line, "\t"); ok {
			f, _ := utf8.DecodeRuneInString(from)
			table[f], _ = utf8.DecodeRuneInString(to)
		}
	}
	return table
})

// Fold returns s as the learners and lookups see it: in NFKC, in lower case and
// in simplified characters. I, İ, ı and i all become i, so that Turkish matches
// whichever keyboard or program changed its case.
func Fold(s string) string { return string(appendFolded(nil, s)) }

func appendFolded(dst []rune, s string) []rune {
	for _, r := range norm.NFKC.String(s) {
		switch {
		case r == '\u0307' && len(dst) > 0 && dst[len(dst)-1] == 'i': // what lower-casing İ outside Turkey leaves
		case unicode.In(r, unicode.Cf, unicode.Variation_Selector):
		default:
			dst = append(dst, foldRune(r))
		}
	}
	return dst
}

func foldRune(r rune) rune {
	switch {
	case r == '’' || r == '‘' || r == 'ʼ' || r == '`':
		return '\''
	case r >= 0x3400 && unicode.Is(unicode.Han, r):
		// Twice, because a few simplified forms are listed as traditional ones too.
		for range 2 {
			if s, ok := simplified()[r]; ok {
				r = s
			}
		}
		return r
	}
	return unicode.ToLower(unicode.ToUpper(r))
}

// Bare returns a letter without its accents: ş gives s.
func Bare(r rune) rune {
	if r < 0xC0 || r >= 0x250 {
		return r
	}
	return bareLatin()[r]
}

var bareLatin = sync.OnceValue(func() *[0x250]rune {
	var table [0x250]rune
	for r := range table {
		table[r], _ = utf8.DecodeRuneInString(norm.NFD.String(string(rune(r))))
	}
	return &table
})

// Plain replaces full-width forms and traditional characters, one for one, and
// reports whether there were any. It leaves case alone.
func Plain(runes []rune) (changed bool) {
	for i, r := range runes {
		switch {
		case '！' <= r && r <= '～':
			runes[i] = r - '！' + '!'
		case r >= 0x3400 && lookUp(r)&clustered == 0 && lookUp(r).class() == ideograph:
			runes[i] = lookUp(r).folded()
		}
		changed = changed || runes[i] != r
	}
	return changed
}
