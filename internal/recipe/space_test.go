package recipe_test

import (
	"errors"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/niyet-nlu/niyet/internal/recipe"
)

func TestEveryRecipeTakesItsWholeSpace(t *testing.T) {
	for _, name := range recipe.Names() {
		space, changed, err := recipe.DefaultSpace(name)
		if err != nil || len(space) == 0 || changed != nil {
			t.Fatalf("%s: %v, %v, %v", name, space, changed, err)
		}
		for _, r := range space {
			for _, value := range r.Extremes() {
				if _, err := recipe.Load(name, []string{r.Key + "=" + value}); err != nil {
					t.Errorf("%s: %v", name, err)
				}
			}
		}
	}
}

func TestAnEditedCopyKeepsItsSpaceAndItsEdits(t *testing.T) {
	for _, name := range recipe.Names() {
		edited, err := recipe.Load(name, []string{"linear.entities.rate=0.123"})
		if err != nil {
			t.Fatal(err)
		}
		file := filepath.Join(t.TempDir(), "mine.yaml")
		if err := os.WriteFile(file, edited.YAML(), 0o666); err != nil {
			t.Fatal(err)
		}
		want, _, _ := recipe.DefaultSpace(name)
		got, changed, err := recipe.DefaultSpace(file)
		same := func(a, b recipe.Range) bool { return a.Key == b.Key && a.String() == b.String() }
		if err != nil || !slices.EqualFunc(got, want, same) || !slices.Contains(changed, "linear.entities.rate") || slices.Contains(changed, "linear.entities.epochs") {
			t.Errorf("%s: got %v with %v changed: %v", name, got, changed, err)
		}
	}
}

func TestRanges(t *testing.T) {
	for text, want := range map[string][3]string{
		"linear.intent.cost=0.01..100 log":   {"0.01", "1", "100"},
		"linear.intent.cost = 1e-2 .. 1 LOG": {"0.01", "0.1", "1"},
		"noise.rate=0..0.5":                  {"0", "0.25", "0.5"},
		"noise.copies=1..3":                  {"1", "2", "3"},
		"neural.tuned_layers=-1..1":          {"-1", "0", "1"},
		"augment=false, Auto,on":             {"off", "auto", "on"},
		"neural.training.rate=1e-5,0.10,1":   {"0.00001", "0.1", "1"},
		"neural.encoder=../a,../b,none":      {"../a", "../b", "none"},
	} {
		r, err := recipe.ParseRange(text)
		if err != nil {
			t.Fatal(err)
		}
		for i, value := range want {
			if got, back := r.At(float64(i)/2), r.At(r.Place(value)); got != value || back != value {
				t.Errorf("%s gives %s and %s, want %s", text, got, back, value)
			}
		}
	}
	for text, want := range map[string]string{
		"noise.rate":           "has no values",
		"noise.rate=":          "needs several values",
		"noise.rate=0.1-0.3":   "write LOW..HIGH",
		"noise.rate=0...3":     "write LOW..HIGH",
		"noise.rate=0,1..0,3":  "write LOW..HIGH",
		"noise.rate=0..inf":    "write LOW..HIGH",
		"noise.rate=0.3..0.1":  "lower end first",
		"noise.rate=0..1 log":  "above 0",
		"noise.copies=1..2.5":  "whole numbers",
		"noise.copies=1,two":   "a whole number",
		"augment=on,sometimes": "auto, on or off",
	} {
		if _, err := recipe.ParseRange(text); !errors.Is(err, recipe.ErrSetting) || !strings.Contains(err.Error(), want) {
			t.Errorf("%s: %v", text, err)
		}
	}
}
