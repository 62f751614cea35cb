package textfile

import (
	"bytes"
	"io"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"testing/iotest"
)

func decodeAll(r io.Reader, encoding string) (string, error) {
	text, err := Decode(r, "f.txt", encoding)
	if err != nil {
		return "", err
	}
	all, err := io.ReadAll(text)
	return string(all), err
}

func TestDecode(t *testing.T) {
	long := strings.Repeat("杭州😀\r\n", 3000)
	for _, c := range []struct{ name, raw, encoding, want, failure string }{
		{name: "line ends", raw: "a\r\nb\rc\n\r\rd", want: "a\nb\nc\n\n\nd"},
		{name: "across buffers", raw: long, want: strings.ReplaceAll(long, "\r", "")},
		{name: "UTF-8 mark", raw: "\uFEFFğ", encoding: "latin1", want: "ğ"},
		{name: "UTF-16 LE", raw: "\xff\xfe\x1f\x01\r\x00\n\x00", want: "ğ\n"},
		{name: "UTF-16 BE", raw: "\xfe\xff\x01\x1f", want: "ğ"},
		{name: "Turkish", raw: "I\xf0d\xfdr", encoding: "windows-1254", want: "Iğdır"},
		{name: "Chinese", raw: "\xba\xbc\xd6\xdd", encoding: "gb18030", want: "杭州"},
		{name: "not UTF-8", raw: long + "I\xf0d\xfdr", failure: "f.txt:3001: byte 0xF0 is not UTF-8; save the file as UTF-8, or name its encoding, such as --encoding"},
		{name: "not UTF-8 though named", raw: "a\n\xff", encoding: "utf-8", failure: "f.txt:2: byte 0xFF"},
		{name: "a NUL where UTF-8 is named", raw: "a\x00", encoding: UTF8, failure: "f.txt:1: there is a NUL"},
		{name: "not UTF-8 though marked", raw: "\uFEFFa\n\xff", failure: "f.txt:2: byte 0xFF"},
		{name: "cut character", raw: "a\n\xe6\x9d", failure: "f.txt:2: byte 0xE6"},
		{name: "zip", raw: "PK\x03\x04\x14\x00", failure: "f.txt:1: this is no text but a zip archive"},
		{name: "UTF-16 unmarked", raw: "a\x00b\x00", failure: "f.txt:1: there is a NUL"},
		{name: "unknown encoding", encoding: "klingon", failure: `unknown --encoding "klingon"`},
	} {
		for _, r := range []io.Reader{strings.NewReader(c.raw), iotest.OneByteReader(strings.NewReader(c.raw))} {
			got, err := decodeAll(r, c.encoding)
			if c.failure == "" && (err != nil || got != c.want) || c.failure != "" && (err == nil || !strings.HasPrefix(err.Error(), c.failure)) {
				t.Errorf("%s: got %.40q, %v", c.name, got, err)
			}
		}
	}
}

func TestGzip(t *testing.T) {
	path, want := filepath.Join(t.TempDir(), "a.txt.gz"), strings.Repeat("hello\n", 100)
	if err := Write(path, func(w io.Writer) error { _, err := io.WriteString(w, want); return err }); err != nil {
		t.Fatal(err)
	}
	packed, _ := os.ReadFile(path)
	file, err := Open(path)
	if err != nil {
		t.Fatal(err)
	}
	defer file.Close()
	if got, err := decodeAll(file, ""); got != want || err != nil || len(packed) >= len(want) {
		t.Errorf("got %d bytes from %d, %v", len(got), len(packed), err)
	}
	cut, _ := Gunzip(bytes.NewReader(packed[:len(packed)-5]))
	if _, err := decodeAll(cut, ""); err == nil || !strings.Contains(err.Error(), "cut short") {
		t.Errorf("a cut file gave %v", err)
	}
}

func TestLongLine(t *testing.T) {
	lines := NewLines(strings.NewReader("a\n"+strings.Repeat("x", MaxLineBytes+1)), "f.txt")
	if !lines.Next() || lines.Next() || lines.Err() == nil || !strings.HasPrefix(lines.Err().Error(), "f.txt:2: the line is longer") {
		t.Errorf("got %v", lines.Err())
	}
}
