package niyet_test

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/niyet-nlu/niyet"
)

// items writes Rasa items. Each is a heading such as "intent: greet", then its examples, parted by " | ".
func items(t *testing.T, lines ...string) *niyet.Dataset {
	t.Helper()
	yaml := "nlu:\n"
	for _, line := range lines {
		parts := strings.Split(line, " | ")
		yaml += "- " + parts[0] + "\n  examples: |\n    - " + strings.Join(parts[1:], "\n    - ") + "\n"
	}
	path := filepath.Join(t.TempDir(), "nlu.yml")
	check(t, os.WriteFile(path, []byte(yaml), 0o666))
	return read(t, path)
}

func read(t testing.TB, path string) *niyet.Dataset {
	t.Helper()
	data, err := niyet.Read([]string{path}, niyet.ReadOptions{})
	check(t, err)
	return data
}

func train(t testing.TB, data *niyet.Dataset, set ...string) *niyet.Model {
	t.Helper()
	model, err := niyet.Train(t.Context(), data, niyet.TrainOptions{Set: set})
	check(t, err)
	return model
}

func parse(t testing.TB, model *niyet.Model, text string, opts ...niyet.ParseOption) niyet.Prediction {
	t.Helper()
	p, err := model.Parse(text, opts...)
	check(t, err)
	return p
}

func saved(t testing.TB, model *niyet.Model) (path string, content []byte) {
	t.Helper()
	path = filepath.Join(t.TempDir(), "model.niyet")
	check(t, model.Save(path))
	content, err := os.ReadFile(path)
	check(t, err)
	return path, content
}

func check(t testing.TB, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func wantError(t *testing.T, err error, parts ...string) {
	t.Helper()
	for _, part := range parts {
		if err == nil || !strings.Contains(err.Error(), part) {
			t.Errorf("error %v lacks %q", err, part)
		}
	}
}

// wantIntents takes texts, each followed by its intent.
func wantIntents(t *testing.T, model *niyet.Model, pairs ...string) {
	t.Helper()
	for i := 0; i < len(pairs); i += 2 {
		if p := parse(t, model, pairs[i]); p.Intent.Name != pairs[i+1] {
			t.Errorf("%.60q: got %v, want %s", pairs[i], p.Ranking, pairs[i+1])
		}
	}
}

// wantEntities takes texts, each followed by its entities as "type start-end value @role #group", parted by commas.
func wantEntities(t *testing.T, model *niyet.Model, pairs ...string) {
	t.Helper()
	for i := 0; i < len(pairs); i += 2 {
		var got []string
		for _, e := range parse(t, model, pairs[i]).Entities {
			s := fmt.Sprintf("%s %d-%d %v", e.Type, e.Start, e.End, e.Value)
			if e.Role != "" {
				s += " @" + e.Role
			}
			if e.Group != "" {
				s += " #" + e.Group
			}
			got = append(got, s)
		}
		if joined := strings.Join(got, ", "); joined != pairs[i+1] {
			t.Errorf("%q: got %q, want %q", pairs[i], joined, pairs[i+1])
		}
	}
}
