package entity

import (
	"fmt"
	"regexp"
	"slices"
	"strings"
	"sync"
	"time"
	"unicode"

	"github.com/dlclark/regexp2/v2"
	"github.com/niyet-nlu/niyet/internal/nlu"
	"github.com/niyet-nlu/niyet/internal/text"
)

// A time-out stops a pattern that backtracks without end. A long text may honestly need more.
const (
	patternTimeout, longPatternTimeout = time.Second, 30 * time.Second
	longTextBytes                      = 16 << 10
)

const maxPatternBytes = 64 << 10

// pattern is a user's regex. Go's own engine will not do: Python's \b, \w and
// \d know Unicode, and its patterns may look around and refer back.
type pattern struct {
	Name    int    `json:"name"`
	Source  string `json:"pattern"`
	regex   *regexp2.Regexp
	patient func() *regexp2.Regexp // the same, for long texts
}

// pythonisms finds each escape, and what Python writes differently from regexp2.
var pythonisms = sync.OnceValue(func() *regexp.Regexp {
	return regexp.MustCompile(`(?s)\\.|\(\?P<|\(\?P=\w+\)|\{,\d+\}|^\(\?[aiLmsux]+\)|-\[`)
})

// wordBoundary also holds between Chinese characters and the letters or digits
// next to them, since no space parts them.
const wordBoundary = `(?:\b|(?<=\p{Han})|(?=\p{Han}))`

func (p *pattern) compile() (err error) {
	translated := pythonisms().ReplaceAllStringFunc(p.Source, func(s string) string {
		switch {
		case s == `\Z`:
			return `\z`
		case s == `\b`:
			return wordBoundary
		case s[0] == '\\' && (s[1] == '_' || s[1] > unicode.MaxASCII):
			return s[1:]
		case s == "(?P<":
			return "(?<"
		case strings.HasPrefix(s, "(?P="):
			return `\k<` + s[4:len(s)-1] + ">"
		case s[0] == '{':
			return "{0" + s[1:]
		case s[0] == '(':
			return "(?i" + strings.NewReplacer("a", "", "L", "", "u", "").Replace(s[2:])
		}
		return s
	})
	within := func(timeout time.Duration) (*regexp2.Regexp, error) {
		regex, err := regexp2.Compile(translated, regexp2.IgnoreCase, regexp2.OptionMaintainCaptureOrder())
		if err == nil {
			regex.MatchTimeout = timeout
		}
		return regex, err
	}
	p.patient = sync.OnceValue(func() *regexp2.Regexp {
		regex, _ := within(longPatternTimeout) // it has compiled once
		return regex
	})
	p.regex, err = within(patternTimeout)
	return err
}

// appendPatternMatches appends the matches that neither begin nor end inside a
// word or a number, so that \d+ finds nothing in KT4X9.
func (r *Rules) appendPatternMatches(matches []nlu.Span, doc *text.Doc) ([]nlu.Span, error) {
	runes := []rune(doc.Text)
	// A pattern may be written for the characters as typed, for their plain forms, or in Turkish lower case.
	for _, respell := range []func([]rune) bool{func([]rune) bool { return true }, text.Plain, r.lowerTurkish} {
		if !respell(runes) {
			continue
		}
		for i := range r.Patterns {
			p := &r.Patterns[i]
			regex := p.regex
			if len(doc.Text) > longTextBytes {
				regex = p.patient()
			}
			err := regex.FindRunesMatches(runes, 0, func(m regexp2.MatchView) bool {
				start, length, _ := m.GroupRange(0)
				end := start + length
				if from, to := doc.Cover(start, end); from < to && isWhole(doc, from, to, start, end) {
					matches = append(matches, nlu.Span{From: from, To: to, Label: p.Name})
				}
				return true
			})
			if err != nil {
				// The engine's own message would quote the whole text.
				return nil, fmt.Errorf("the regex %s (%.200s) backtracks too much on this text; bound its repeats, as in {1,50} for +", r.Names[p.Name].Name, p.Source)
			}
		}
	}
	return matches, nil
}

// isWhole reports whether the code points from start to end are the tokens from
// up to to. They may leave out a unit, as in 10km, but no part of 3.5 or of an address.
func isWhole(doc *text.Doc, from, to, start, end int) bool {
	tokens := doc.Tokens
	return int(tokens[from].Start) >= start && int(tokens[to-1].End) <= end &&
		!tokens[from].Joined && (to == len(tokens) || !tokens[to].Joined || tokens[to].Kind == text.Word && tokens[to-1].Kind == text.Number)
}

// lowerTurkish does what ignoring case does not: it lowers İ to i, and I to ı if a pattern has that letter.
func (r *Rules) lowerTurkish(runes []rune) (changed bool) {
	for i, letter := range runes {
		if letter == 'İ' || letter == 'I' && slices.ContainsFunc(r.Patterns, func(p pattern) bool { return strings.ContainsRune(p.Source, 'ı') }) {
			runes[i], changed = unicode.TurkishCase.ToLower(letter), true
		}
	}
	return changed
}
