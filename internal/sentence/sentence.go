// Package sentence cuts Chinese, English and Turkish text into sentences, without being told the language.
package sentence

import (
	"strings"
	"unicode"
	"unicode/utf8"
)

// Span is a sentence's place in its text, without the spaces around it. Start and End count code points.
type Span struct{ Start, End, ByteStart, ByteEnd int }

const (
	wideStops = "。！？；｡"
	stops     = wideStops + ".!?…;"
	closers   = "”’」』）】》〉»)]"
	// reach is how many bytes a rule may look behind or ahead, which keeps Split linear.
	reach = 64
)

// Split returns the sentences of text, in order. Everything but white space is in exactly one of them.
func Split(text string) []Span {
	s := splitter{text: text}
	for s.at < len(text) {
		switch r := s.peek(); {
		case unicode.IsSpace(r) || r == '\uFEFF':
			s.space()
		case strings.ContainsRune(stops, r):
			s.stop()
		default:
			s.take()
		}
	}
	s.end()
	return s.spans
}

type splitter struct {
	text      string
	at, point int // the position, in bytes and in code points
	width     int // of the line so far, in columns
	spans     []Span

	current Span // empty between sentences
	turkish bool // whether current has a letter that only Turkish has
	quoted  bool // whether current has opened a straight quote
}

func (s *splitter) peek() rune { return first(s.text[s.at:]) }

func (s *splitter) advance() rune {
	r, size := utf8.DecodeRuneInString(s.text[s.at:])
	s.at += size
	s.point++
	s.width++
	if isWide(r) {
		s.width++
	}
	return r
}

// take adds the next character to the current sentence.
func (s *splitter) take() {
	if s.current.End == 0 {
		s.current = Span{Start: s.point, ByteStart: s.at}
	}
	switch s.advance() {
	case 'ı', 'İ', 'ğ', 'Ğ', 'ş', 'Ş':
		s.turkish = true
	case '"':
		s.quoted = !s.quoted
	}
	s.current.End, s.current.ByteEnd = s.point, s.at
}

func (s *splitter) end() {
	if s.current.End > 0 {
		s.spans = append(s.spans, s.current)
	}
	s.current, s.turkish, s.quoted = Span{}, false, false
}

// space passes white space, and ends the sentence at a line break unless the line was only wrapped.
func (s *splitter) space() {
	breaks, width := 0, s.width
	for r := s.peek(); unicode.IsSpace(r) || r == '\uFEFF'; r = s.peek() {
		s.advance()
		switch {
		case r == '\r' && s.peek() == '\n':
		case r == '\n', r == '\r', r == '\u0085', r == '\u2028':
			breaks, s.width = breaks+1, 0
		case r == '\f', r == '\u2029':
			breaks, s.width = breaks+2, 0
		}
	}
	if breaks > 1 || breaks == 1 && !wrapped(last(s.text[:s.current.ByteEnd]), width, s.ahead()) {
		s.end()
	}
}

// stop takes a run of final punctuation with the quotes and brackets that close after it.
func (s *splitter) stop() {
	start := s.at
	for r := s.peek(); strings.ContainsRune(stops+closers, r) || r == '"' && (s.quoted || s.spaceAfterNext()) ||
		r == '\'' && s.spaceAfterNext(); r = s.peek() {
		s.take()
	}
	if s.ends(s.text[s.current.ByteStart:start], s.text[start:s.at]) {
		s.end()
	}
}

func (s *splitter) spaceAfterNext() bool {
	return s.at+1 == len(s.text) || unicode.IsSpace(first(s.text[s.at+1:]))
}

func (s *splitter) ahead() string { return s.text[s.at:min(s.at+reach, len(s.text))] }

// ends decides whether marks end the sentence that so far is before.
func (s *splitter) ends(before, marks string) bool {
	after := strings.TrimLeftFunc(s.ahead(), unicode.IsSpace)
	next := first(after)
	switch {
	case before == "" || strings.ContainsRune(",，、", next):
		return false
	case strings.ContainsAny(marks, wideStops):
		return true
	case isWide(last(before)) && first(marks) != '…':
		// Chinese is also typed with ASCII marks, and then has no space after them. "报告.pdf" is a file.
		return first(marks) != '.' || s.peek() > unicode.MaxASCII && len(marks) == 1 || unicode.IsSpace(s.peek())
	case !unicode.IsSpace(s.peek()) || first(marks) == ';':
		return false
	case unicode.IsLower(next) && (len(marks) > 1 || !unicode.IsLower(first(before))):
		// A writer who began with a capital would begin the next sentence with one.
		return false
	}
	return marks != "." || !shortened(before, after, s.turkish)
}

func first(s string) rune {
	r, _ := utf8.DecodeRuneInString(s)
	return r
}

func last(s string) rune {
	r, _ := utf8.DecodeLastRuneInString(s)
	return r
}

// isWide is true of Chinese characters and their punctuation.
func isWide(r rune) bool {
	return r >= 0x2E80 && (r <= 0x9FFF || r >= 0xFF00 && r <= 0xFF60 || unicode.Is(unicode.Han, r))
}
