package textfile

import (
	"bufio"
	"bytes"
	"cmp"
	"errors"
	"fmt"
	"io"
	"unicode/utf8"

	"golang.org/x/text/encoding/htmlindex"
	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"

	"github.com/niyet-nlu/niyet/internal/nlu"
)

// MaxLineBytes is the longest line. It leaves room for the longest text, escaped and labelled.
const MaxLineBytes = 16 << 20

// UTF8 is the encoding of a file that --encoding does not apply to. Errors then do not suggest that flag.
const UTF8 = "utf-8"

// Decode returns r as UTF-8 with "\n" line ends. An empty encoding means UTF-8,
// and a byte order mark overrides any. Errors in reading name the file as name.
func Decode(r io.Reader, name, encoding string) (io.Reader, error) {
	decoder, err := decoderFor(encoding)
	if err != nil {
		return nil, err
	}
	checked := &checker{at: nlu.Source{File: name, Line: 1}, namedUTF8: encoding == UTF8}
	decoded := transform.NewReader(transform.NewReader(r, unicode.BOMOverride(decoder)), checked)
	return namedErrors{decoded, name}, nil
}

// decoderFor leaves UTF-8 as it is, since its decoder would replace bad bytes unseen.
func decoderFor(encoding string) (transform.Transformer, error) {
	charset, err := htmlindex.Get(cmp.Or(encoding, UTF8))
	if err != nil {
		return nil, fmt.Errorf("unknown --encoding %q; use a name such as utf-8, utf-16, gb18030, big5, windows-1254 or latin1", encoding)
	}
	if charset == unicode.UTF8 {
		return transform.Nop, nil
	}
	return charset.NewDecoder(), nil
}

type namedErrors struct {
	io.Reader
	name string
}

func (r namedErrors) Read(p []byte) (int, error) {
	n, err := r.Reader.Read(p)
	if _, worded := err.(nlu.Problem); err != nil && err != io.EOF && !worded {
		err = CannotRead(r.name, err)
	}
	return n, err
}

// checker passes UTF-8 on, evens the line ends, and counts lines so as to name a bad one.
type checker struct {
	transform.NopResetter
	at        nlu.Source
	namedUTF8 bool
	afterCR   bool
	start     string // the first bytes, up to the length of zipStart
}

const zipStart = "PK\x03\x04"

func (c *checker) Transform(dst, src []byte, atEOF bool) (nDst, nSrc int, err error) {
	if len(src) > len(dst) {
		src, atEOF, err = src[:len(dst)], false, transform.ErrShortDst
	}
	good, bad := validPrefix(src, atEOF)
	if good < len(src) && err == nil {
		err = transform.ErrShortSrc
	}
	for rest := src[:good]; len(rest) > 0; {
		if c.afterCR && rest[0] == '\n' {
			rest = rest[1:]
		}
		var line []byte
		line, rest, c.afterCR = bytes.Cut(rest, []byte{'\r'})
		nDst += copy(dst[nDst:], line)
		if c.afterCR {
			dst[nDst] = '\n'
			nDst++
		}
	}
	c.start += string(src[:min(good, len(zipStart)-len(c.start))])
	c.at.Line += bytes.Count(dst[:nDst], []byte{'\n'})
	switch {
	case bad && c.start == zipStart:
		err = c.at.Problemf("this is no text but a zip archive, as a model, a store of facts or a workbook is; check the order of the arguments")
	case bad && src[good] == 0:
		err = c.at.Problemf("there is a NUL byte here; remove it or, if the file is UTF-16, save it as UTF-8%s", c.advice(" or pass --encoding utf-16"))
	case bad:
		err = c.at.Problemf("byte 0x%02X is not UTF-8; save the file as UTF-8%s", src[good], c.advice(", or name its encoding, such as --encoding gb18030, windows-1254 or latin1"))
	}
	return nDst, good, err
}

// advice is for a file whose encoding the user can name, and has not named as UTF-8.
func (c *checker) advice(text string) string {
	if c.namedUTF8 {
		return ""
	}
	return text
}

// validPrefix measures the UTF-8 without NULs that starts src. What follows is
// bad, unless it is the start of a character whose end is yet to be read.
func validPrefix(src []byte, atEOF bool) (n int, bad bool) {
	if nul := bytes.IndexByte(src, 0); nul >= 0 {
		n, _ = validPrefix(src[:nul], true)
		return n, true
	}
	for cut := range min(utf8.UTFMax, len(src)) {
		if utf8.Valid(src[:len(src)-cut]) {
			n = len(src) - cut
			break
		}
	}
	for n < len(src) {
		r, size := utf8.DecodeRune(src[n:])
		if r == utf8.RuneError && size == 1 {
			return n, atEOF || utf8.FullRune(src[n:])
		}
		n += size
	}
	return n, false
}

// Lines yields the lines of decoded text, in the manner of bufio.Scanner.
type Lines struct {
	// At is the place of the current line.
	At      nlu.Source
	scanner *bufio.Scanner
}

// NewLines reads the lines of the text that Decode returned.
func NewLines(text io.Reader, name string) *Lines {
	scanner := bufio.NewScanner(text)
	scanner.Buffer(nil, MaxLineBytes)
	return &Lines{At: nlu.Source{File: name}, scanner: scanner}
}

// Next moves to the next line, and reports whether there is one.
func (l *Lines) Next() bool {
	l.At.Line++
	// After a failure the scanner would still yield the part of a line that it holds.
	return l.scanner.Scan() && l.scanner.Err() == nil
}

// Text is the current line, without its end.
func (l *Lines) Text() string { return l.scanner.Text() }

// Bytes is the current line, valid until the next call of Next.
func (l *Lines) Bytes() []byte { return l.scanner.Bytes() }

// Err is the failure that ended the lines, if any.
func (l *Lines) Err() error {
	if errors.Is(l.scanner.Err(), bufio.ErrTooLong) {
		return l.At.Problemf("the line is longer than %d MiB; split it into shorter texts", MaxLineBytes>>20)
	}
	return l.scanner.Err()
}
