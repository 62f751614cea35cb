package corpus

import (
	"bytes"
	"encoding/json/jsontext"
	"errors"
	"io"

	"github.com/niyet-nlu/niyet/internal/nlu"
)

// jsonStream is a JSON decoder that knows the line it is on.
type jsonStream struct {
	*jsontext.Decoder
	start, piece nlu.Source
	text         lineCounter
	// room, if set, is the most bytes that one piece may have.
	room int64
	// members and scratch hold the last object.
	members []member
	scratch []byte
}

// member is a JSON value, with its key if it has one.
type member struct {
	name string
	raw  jsontext.Value
	at   nlu.Source
}

func newJSONStream(text io.Reader, start nlu.Source) *jsonStream {
	s := &jsonStream{start: start, text: lineCounter{Reader: text}}
	s.Decoder = jsontext.NewDecoder(&s.text)
	return s
}

func (s *jsonStream) placeOf(offset int64) nlu.Source {
	return nlu.Source{File: s.start.File, Line: s.start.Line + s.text.linesBefore(offset)}
}

// startPiece starts the count of what is held in memory at once.
func (s *jsonStream) startPiece() {
	if s.room > 0 {
		s.piece, s.text.until = s.here(), s.InputOffset()+s.room
	}
}

// here is the place of the last token.
func (s *jsonStream) here() nlu.Source { return s.placeOf(s.InputOffset()) }

// atEnd reads one token, and reports whether the text ended instead.
func (s *jsonStream) atEnd() (bool, error) {
	_, err := s.ReadToken()
	if err != nil && err != io.EOF {
		return false, s.failure(err)
	}
	return err == io.EOF, nil
}

// value reads the next value, which is valid until the next read.
func (s *jsonStream) value() (member, error) {
	raw, err := s.ReadValue()
	if err != nil {
		return member{}, s.failure(err)
	}
	return member{raw: raw, at: s.placeOf(s.InputOffset() - int64(len(raw)))}, nil
}

// object reads the next object, whose members are valid until the next one is read.
func (s *jsonStream) object() (nlu.Source, []member, error) {
	if _, err := s.ReadToken(); err != nil {
		return s.start, nil, s.failure(err)
	}
	at, last := s.here(), s.members
	s.members, s.scratch = s.members[:0], s.scratch[:0]
	for i := 0; s.PeekKind() != '}'; i++ {
		key, err := s.ReadValue()
		if err != nil {
			return at, nil, s.failure(err)
		}
		var name string
		if i < len(last) && last[i].name == string(key[1:len(key)-1]) {
			name = last[i].name
		} else {
			name, _ = scalarText(key)
		}
		m, err := s.value()
		if err != nil {
			return at, nil, err
		}
		s.scratch = append(s.scratch, m.raw...)
		m.name, m.raw = name, s.scratch[len(s.scratch)-len(m.raw):]
		s.members = append(s.members, m)
	}
	if _, err := s.ReadToken(); err != nil {
		return at, nil, s.failure(err)
	}
	return at, s.members, nil
}

func (s *jsonStream) failure(err error) error {
	syntax, ok := errors.AsType[*jsontext.SyntacticError](err)
	switch {
	case s.text.err == errNoRoom:
		return s.piece.Problemf("the JSON value that starts here or just after is longer than %d MiB; split it into shorter ones, one on each line", s.room>>20)
	case s.text.err != nil:
		return s.text.err
	case !ok:
		return s.here().Problemf("the JSON cannot be read: %v", err)
	case errors.Is(err, io.ErrUnexpectedEOF):
		return s.here().Problemf("the JSON is cut short; close its brackets, or copy the file again")
	}
	return s.placeOf(syntax.ByteOffset).Problemf("the JSON is not valid here or just before: %v; it needs double quotes, and takes no comments or trailing commas", syntax.Err)
}

// lineCounter keeps the offsets of the line ends that have been read but not yet passed.
type lineCounter struct {
	io.Reader
	// until, if set, is the offset at which reading fails with errNoRoom.
	read, until int64
	ahead       []int64
	passed      int
	// err is a failure to read, which the decoder would reword.
	err error
}

var errNoRoom = errors.New("the value is too long")

func (c *lineCounter) Read(p []byte) (int, error) {
	if c.until > 0 {
		if p = p[:min(int64(len(p)), c.until-c.read)]; len(p) == 0 {
			c.err = errNoRoom
			return 0, c.err
		}
	}
	n, err := c.Reader.Read(p)
	for line := range bytes.Lines(p[:n]) {
		if c.read += int64(len(line)); line[len(line)-1] == '\n' {
			c.ahead = append(c.ahead, c.read-1)
		}
	}
	if err != io.EOF {
		c.err = err
	}
	return n, err
}

// linesBefore must be given offsets that do not decrease.
func (c *lineCounter) linesBefore(offset int64) int {
	for len(c.ahead) > 0 && c.ahead[0] < offset {
		c.ahead, c.passed = c.ahead[1:], c.passed+1
	}
	return c.passed
}
