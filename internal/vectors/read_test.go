package vectors

import (
	"context"
	"errors"
	"os"
	"path/filepath"
	"reflect"
	"slices"
	"strings"
	"testing"

	"github.com/niyet-nlu/niyet/internal/nlu"
)

// The numbers 1, 2 and NaN as a binary file holds them.
const one, two, nan = "\x00\x00\x80\x3f", "\x00\x00\x00\x40", "\x00\x00\xc0\x7f"

func readContent(t *testing.T, content string, opts ReadOptions) (table *Table, warnings string, err error) {
	t.Helper()
	path := filepath.Join(t.TempDir(), "vectors")
	if err := os.WriteFile(path, []byte(content), 0o666); err != nil {
		t.Fatal(err)
	}
	opts.Warn = func(p nlu.Problem) { warnings += p.Message }
	table, err = Read(t.Context(), path, opts)
	return table, warnings, err
}

func TestReadsFilesAsTheyAre(t *testing.T) {
	for _, c := range []struct{ name, content, second, warning, encoding string }{
		{name: "GloVe", content: "a 1 2\nÇay 2 1\n", second: "Çay"},
		{name: "fastText", content: "2 2\na 1 2 \n7 2 1 \n", second: "7"},
		{name: "Windows", content: "\ufeff2 2\r\n\r\na 1.0 2e0\r\nb 2 1", second: "b"},
		{name: "tabs", content: "a\t1 2\n b  2\t1\n", second: "b"},
		{name: "spaces in a word", content: "a 1 2\n. . . 2 1\n", second: ". . ."},
		{name: "no-break space", content: "a 1 2\n\u00a0 2 1\n", second: "\u00a0"},
		{name: "the vector of a space", content: "3 2\na 1 2\n  5 5\nb 2 1\n", second: "b"},
		{name: "repeat", content: "a 1 2\na 5 5\nb 2 1\n", second: "b", warning: `the first for "a"`},
		{name: "head of a file", content: "9 2\na 1 2\nb 2 1\n", second: "b", warning: "announces 9 words, but there are 2"},
		{name: "GB18030", content: "2 2\na 1 2\n\xd6\xd0 2 1\n", second: "中", encoding: "gb18030"},
		{name: "binary", content: "2 2\na " + one + two + "\nb " + two + one + "\n", second: "b"},
		{name: "binary without line feeds", content: "2 2\na " + one + two + "b " + two + one, second: "b"},
		{name: "binary with a cut character", content: "2 2\na " + one + two + "中\xe6\x96 " + two + one, second: "中"},
		{name: "binary in GB18030", content: "2 2\na " + one + two + "\xd6\xd0 " + two + one, second: "中", encoding: "gb18030"},
	} {
		got, warnings, err := readContent(t, c.content, ReadOptions{Encoding: c.encoding})
		want := &Table{[]string{"a", c.second}, 2, []float32{1, 2, 2, 1}}
		if !reflect.DeepEqual(got, want) || !strings.Contains(warnings, c.warning) || c.warning == "" && warnings != "" {
			t.Errorf("%s: got %v, %q, %v", c.name, got, warnings, err)
		}
	}
}

func TestRefusals(t *testing.T) {
	for content, want := range map[string]string{
		"a 1 2 3\nb 1 2\n":                   `:2: "b" has 2 numbers, but the file's vectors have 3`,
		"a 1 2\nb 1 2 3\n":                   `:2: "b" has 3 numbers`,
		"2 3\na 1 2\n":                       `:2: "a" has 2 numbers`,
		"a 1 2\nb 1 NaN\n":                   `:2: "b" has "NaN"`,
		"a 1 2\nb -inf 1\n":                  `:2: "b" has "-inf"`,
		"a 1 2\nb 1e30 1\n":                  `:2: "b" has "1e30"`,
		"a 1 2\nb 0,5 1\n":                   `:2: "b" has "0,5"`,
		"a 0,5 1\nb 0,5 1\n":                 `:1: "a" has "0,5"`,
		"just some text\n":                   ":1: a vector must have",
		"5 99999999999\n":                    "a vector must have",
		"":                                   "no vectors",
		"2 2\na " + one + two + "b " + one:   "row 2 lacks",
		"1 2\na " + one + nan:                `row 1, "a", holds NaN`,
		"1 2\n\xd6\xd0\xce\xc4 " + one + two: "--encoding",
		"\xba\x16\x4f\x2f\x0c\x00\x00\x00":   "fastText model",
		"\x80\x04\x95":                       "save_word2vec_format",
	} {
		if _, _, err := readContent(t, content, ReadOptions{}); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%q: got %v, want %q", content, err, want)
		}
	}
}

func TestEveryFormatKeepsEveryDigit(t *testing.T) {
	want := &Table{[]string{"10", "İş", "中"}, 2, []float32{1.0 / 3, -1e-9, 123456.79, 0, -0.1, 7}}
	for _, name := range []string{"v.txt", "v.vec", "v.bin", "v.BIN.gz"} {
		path := filepath.Join(t.TempDir(), name)
		if err := want.Write(t.Context(), path); err != nil {
			t.Fatal(err)
		}
		if got, err := Read(t.Context(), path, ReadOptions{}); !reflect.DeepEqual(got, want) {
			t.Errorf("%s: got %v, %v", name, got, err)
		}
		got, err := Read(t.Context(), path, ReadOptions{Limit: 2, Keep: func(row int, _ string) bool { return row > 0 }})
		if err != nil || !slices.Equal(got.Words, want.Words[1:2]) || !slices.Equal(got.Values, want.Row(1)) {
			t.Errorf("%s: kept %v, %v", name, got, err)
		}
		ctx, cancel := context.WithCancel(t.Context())
		cancel()
		if _, err := Read(ctx, path, ReadOptions{}); !errors.Is(err, context.Canceled) {
			t.Errorf("%s: cancelled, got %v", name, err)
		}
	}
}

func TestFindPrefersTheExactSpelling(t *testing.T) {
	index := (&Table{Words: []string{"Apple", "apple", "IŞIK", "國"}}).Index()
	for word, want := range map[string]int{"apple": 1, "Apple": 0, "APPLE": 0, "ışık": 2, "国": 3} {
		if row, ok := index.Find(word); !ok || row != want {
			t.Errorf("%s: got %d, %v", word, row, ok)
		}
	}
}
