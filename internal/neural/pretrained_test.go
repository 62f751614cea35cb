package neural

import (
	"bufio"
	"encoding/json"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/niyet-nlu/niyet/internal/nlu"
)

func TestTaggersAgreeWithTransformers(t *testing.T) {
	for _, family := range []string{"bert", "roberta"} {
		folder := filepath.Join("../checkpoint/testdata/taggers", family)
		l, types, err := (&Settings{Encoder: folder, Window: 128, Precision: "float32"}).OpenTagger(t.Context(), nil)
		if err != nil {
			t.Fatal(err)
		}
		file, err := os.Open(filepath.Join(folder, "reference.jsonl"))
		if err != nil {
			t.Fatal(err)
		}
		defer file.Close()
		for lines := bufio.NewScanner(file); lines.Scan(); {
			var want nlu.Example
			if err := json.Unmarshal(lines.Bytes(), &want); err != nil {
				t.Fatal(err)
			}
			var in nlu.Input
			var got []nlu.Entity
			in.Reset(want.Text)
			for _, span := range l.Tag(&in, -1, nil) {
				got = append(got, nlu.Entity{Type: types[span.Label], Start: int(in.Tokens[span.From].Start), End: int(in.Tokens[span.To-1].End)})
			}
			if fmt.Sprint(got) != fmt.Sprint(want.Entities) {
				t.Errorf("%s, %q: got %v, want %v", family, want.Text, got, want.Entities)
			}
		}
	}
}

func TestLabelsOfEveryScheme(t *testing.T) {
	for _, test := range []struct{ text, labels, want string }{
		{"a b c d e", "B-PER I-PER B-PER O B-LOC", "PER a b, PER c, LOC e"},
		{"a b c d e", "I-PER I-PER B-PER I-LOC O", "PER a b, PER c, LOC d"},
		{"a b c d e", "B-PER E-PER I-PER S-PER S-PER", "PER a b, PER c, PER d, PER e"},
		{"a b c d e", "U-ORG B-ORG M-ORG L-ORG [SEP]", "ORG a, ORG b c d"},
		{"a b c d e", "PER PER LOC O LOC", "PER a b, LOC c, LOC e"},
		{"a b c", "B_work-of-art I_work-of-art B", "work-of-art a b, entity c"},
		{"3M O'Brien Oslo'da", "B-ORG O B-PER B-PER B-LOC O", "ORG 3M, PER O'Brien, LOC Oslo"},
	} {
		names := strings.Fields(test.labels)
		labels, types := readLabels(names)
		var in nlu.Input
		in.Reset(test.text)
		// Word i is sure of label i.
		emissions := make([]float32, len(names)*len(names))
		for i := range names {
			emissions[i*len(names)+i] = 10
		}
		var got []string
		for _, span := range appendLabelled(nil, &in, labels, emissions, make([]bool, len(names))) {
			got = append(got, types[span.Label]+" "+in.Slice(span.From, span.To))
		}
		if !slices.Equal(got, strings.Split(test.want, ", ")) {
			t.Errorf("%s: got %q, want %s", test.labels, got, test.want)
		}
	}
}
