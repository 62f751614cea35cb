package niyet_test

import (
	"cmp"
	"encoding/json"
	"fmt"
	"math"
	"os"
	"path/filepath"
	"reflect"
	"strings"
	"testing"

	"github.com/niyet-nlu/niyet"
	"github.com/niyet-nlu/niyet/internal/bundle"
)

// Each folder in testdata holds models of one format version, and the replies
// that "niyet parse" or "ask", mostly with --explain, gave then. Never make them again.
func TestStoredModelsReplyAsTheyDid(t *testing.T) {
	for version := 1; version <= bundle.Version; version++ {
		paths, _ := filepath.Glob(fmt.Sprintf("testdata/format%d/*.niyet", version))
		if len(paths) == 0 {
			t.Errorf("testdata has no model of format %d", version)
		}
		for _, path := range paths {
			model, err := niyet.Load(path)
			check(t, err)
			replies, err := os.ReadFile(strings.TrimSuffix(path, ".niyet") + ".jsonl")
			check(t, err)
			for line := range strings.Lines(string(replies)) {
				var want map[string]any
				check(t, json.Unmarshal([]byte(line), &want))
				var reply any = parse(t, model, want["text"].(string), niyet.Explain())
				if want["answer"] != nil {
					reply = ask(t, model, want["text"].(string), niyet.Explain())
				}
				if got := asJSON(reply); !holds(got, want) {
					t.Errorf("%s:\n got %v\nwant %v", path, got, want)
				}
			}
		}
	}
}

func asJSON(value any) (decoded any) {
	encoded, err := json.Marshal(value)
	if err = cmp.Or(err, json.Unmarshal(encoded, &decoded)); err != nil {
		panic(err)
	}
	return decoded
}

// holds reports whether got has all that want does, rounding aside. It may have new keys.
func holds(got, want any) bool {
	switch want := want.(type) {
	case map[string]any:
		object, _ := got.(map[string]any)
		for key := range want {
			if !holds(object[key], want[key]) {
				return false
			}
		}
		return true
	case []any:
		list, _ := got.([]any)
		for i := range want {
			if len(list) != len(want) || !holds(list[i], want[i]) {
				return false
			}
		}
		return len(list) == len(want)
	case float64:
		number, ok := got.(float64)
		return ok && math.Abs(number-want) < 0.002
	}
	return reflect.DeepEqual(got, want)
}

func TestStoredFactsStillTrainAndLink(t *testing.T) {
	model := train(t, read(t, "examples/people/train.csv"), "facts.store=testdata/format3/people.facts")
	if p := parse(t, model, "What made Lise Meitner so famous?"); p.Intent.Name != "science" || len(p.Linked) != 1 || p.Linked[0].ID != "lise-meitner" {
		t.Errorf("got %+v", p)
	}
}
