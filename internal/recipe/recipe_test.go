package recipe

import (
	"errors"
	"os"
	"path/filepath"
	"reflect"
	"strings"
	"testing"
)

func load(t *testing.T, content string, set ...string) (*Recipe, error) {
	path := filepath.Join(t.TempDir(), "mine.yaml")
	if err := os.WriteFile(path, []byte(content), 0o666); err != nil {
		t.Fatal(err)
	}
	return Load(path, set)
}

func TestAFileChangesTheDefaultAndSetChangesTheFile(t *testing.T) {
	r, err := load(t, "\ufefffallback: false\r\nlinear:\r\n  entities: {epochs: 3, rate: 1}\r\n", "linear.entities.epochs=5")
	if err != nil || r.Name != "mine" || r.Fallback != Off || r.Linear.Entities.Epochs != 5 || r.Linear.Entities.Rate != 1 || r.Linear.Intent.Cost != 1.5 {
		t.Fatalf("got %+v, %v", r, err)
	}
	if again, err := load(t, string(r.YAML())); err != nil || !reflect.DeepEqual(again, r) {
		t.Errorf("printed and read again: %+v, %v", again, err)
	}
}

func TestQuotedValues(t *testing.T) {
	r, err := load(t, `{keep_examples: "true", fallback: 'off', linear.intent.cost: "2.5", linear.entities.epochs: ' 3'}`)
	if err != nil || !r.KeepExamples || r.Fallback != Off || r.Linear.Intent.Cost != 2.5 || r.Linear.Entities.Epochs != 3 {
		t.Errorf("got %+v, %v", r, err)
	}
}

func TestMistakesAreNamed(t *testing.T) {
	for content, want := range map[string]string{
		"\nlinear:\n  intent:\n    kost: 2": `mine.yaml:4: there is no setting "linear.intent.kost"; the settings are augment, `,
		"keep_examples: perhaps":            "mine.yaml:1: keep_examples cannot be \"perhaps\"; it takes true or false",
		"linear.entities.epochs: 2.5":       "it takes a whole number",
		"linear.intent.cost: .nan":          "from 0.001 to 1000",
		`linear.intent.cost: "null"`:        "it takes a number",
		"- fast":                            "a map of settings",
	} {
		if _, err := load(t, content); !errors.Is(err, ErrSetting) || !strings.Contains(err.Error(), want) {
			t.Errorf("%q: got %v", content, err)
		}
	}
}
