package neural

import (
	"flag"
	"reflect"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"github.com/niyet-nlu/niyet/internal/checkpoint"
	"github.com/niyet-nlu/niyet/internal/nlu"
)

func TestMain(m *testing.M) {
	flag.Set("rapid.seed", "1")
	flag.Set("rapid.nofailfile", "true")
	m.Run()
}

func readerOf(t *testing.T, family string) *reader {
	c, err := checkpoint.Open(t.Context(), "../checkpoint/testdata/tiny/"+family, nil)
	if err != nil {
		t.Fatal(err)
	}
	return &reader{Window: 40, tokenizer: c.Tokenizer, marks: 2}
}

func TestWindowsSpeakForEveryWordOnce(t *testing.T) {
	readers := []*reader{{}, readerOf(t, "bert"), readerOf(t, "roberta"), readerOf(t, "xlnet")}
	word := rapid.SampledFrom([]string{"book ", "a ", "table", "北京", "İzmir'e ", "🙂", "\u200b", "\u0301", "  ", "\x00", "?"})
	rapid.Check(t, func(t *rapid.T) {
		r := *rapid.SampledFrom(readers).Draw(t, "reader")
		r.Window = rapid.IntRange(16, 40).Draw(t, "window")
		var in nlu.Input
		in.Reset(strings.Repeat(strings.Join(rapid.SliceOf(word).Draw(t, "words"), ""), rapid.IntRange(1, 9).Draw(t, "copies")))
		in.Matches = []nlu.Span{{To: len(in.Tokens)}}
		next := 0
		for _, w := range r.read(&in) {
			if len(w.Pieces) == 0 || len(w.Pieces) > r.Window || w.ownFrom != next || w.ownFrom < w.firstWord || w.ownTo < w.ownFrom || w.ownTo > w.firstWord+len(w.Words) {
				t.Fatalf("after word %d comes %+v", next, w)
			}
			for i, word := range w.Words {
				if int(word.Position) < len(r.frame().Before) || int(word.Position) >= len(w.Pieces)-len(r.frame().After) || r.marks > 0 && w.Marks[i].Position != word.Position {
					t.Fatalf("word %d lies outside %+v", i, w)
				}
			}
			next = w.ownTo
		}
		if next != len(in.Tokens) {
			t.Fatalf("the windows end at word %d of %d", next, len(in.Tokens))
		}
	})
}

func TestShoutingAndFullWidthReadAsPlainText(t *testing.T) {
	r := readerOf(t, "roberta")
	r.Language = "tr"
	pieces := func(s string) any {
		var in nlu.Input
		in.Reset(s)
		return r.read(&in)[0].Pieces
	}
	for typed, plain := range map[string]string{"YARIN İÇİN": "yarın için", "ｂｏｏｋ a table": "book a table"} {
		if !reflect.DeepEqual(pieces(typed), pieces(plain)) {
			t.Errorf("%q is not read as %q", typed, plain)
		}
	}
}
