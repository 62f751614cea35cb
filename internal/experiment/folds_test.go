package experiment

import (
	"fmt"
	"reflect"
	"slices"
	"strings"
	"testing"

	"github.com/niyet-nlu/niyet"
	"github.com/niyet-nlu/niyet/internal/augment"
	"github.com/niyet-nlu/niyet/internal/nlu"
)

func numbered(intent string, n int) (examples []niyet.Example) {
	for i := range n {
		examples = append(examples, niyet.Example{Text: fmt.Sprint(intent, " number ", i), Intent: intent})
	}
	return examples
}

func split(t *testing.T, data *niyet.Dataset, opts SplitOptions) (folds []Fold, warnings string) {
	t.Helper()
	opts.Warn = func(p niyet.Problem) { warnings += p.Message + "\n" }
	folds, err := Split(t.Context(), data, opts)
	if err != nil {
		t.Fatal(err)
	}
	return folds, warnings
}

func countOf(examples []niyet.Example, prefix string) (n int) {
	for _, example := range examples {
		if strings.HasPrefix(example.Text, prefix) {
			n++
		}
	}
	return n
}

func TestFoldsAreStratified(t *testing.T) {
	data := &niyet.Dataset{
		Examples: slices.Concat(numbered("big", 50), numbered("small", 5), numbered("few", 3), numbered("lone", 1)),
		Lookups:  []niyet.Lookup{{Name: "city", Values: []string{"Oslo"}}},
	}
	folds, warnings := split(t, data, SplitOptions{})
	few := 0
	for _, fold := range folds {
		few += countOf(fold.Test, "few")
		if countOf(fold.Test, "big") != 10 || countOf(fold.Test, "small") != 1 || countOf(fold.Train.Examples, "lone") != 1 ||
			len(fold.Test)+len(fold.Train.Examples) != 59 || len(fold.Train.Lookups) != 1 {
			t.Errorf("a fold tests %v", fold.Test)
		}
	}
	if few != 3 || !strings.Contains(warnings, "never tested: lone;") || !strings.Contains(warnings, "some of them: few (3);") {
		t.Errorf("%d of the few were tested, with the warnings %q", few, warnings)
	}
	if again, _ := split(t, data, SplitOptions{}); !reflect.DeepEqual(again, folds) {
		t.Error("the same seed gives other folds")
	}
	if other, _ := split(t, data, SplitOptions{Seed: 1}); reflect.DeepEqual(other, folds) {
		t.Error("another seed gives the same folds")
	}
	for share, want := range map[float64]int{.2: 10, .3: 15, .9: 45} {
		one, _ := split(t, data, SplitOptions{TestShare: share})
		if got := countOf(one[0].Test, "big"); len(one) != 1 || got != want || countOf(one[0].Train.Examples, "few") == 0 {
			t.Errorf("a share of %v tests %d of 50, and trains on %v", share, got, one[0].Train.Examples)
		}
	}
	if _, err := Split(t.Context(), &niyet.Dataset{Examples: numbered("a", 3)}, SplitOptions{}); err == nil || !strings.Contains(err.Error(), "for 5 folds") {
		t.Errorf("three examples in five folds give %v", err)
	}
}

func TestKinStayTogether(t *testing.T) {
	family := func(name string) map[string]any { return map[string]any{nlu.FamilyKey: name} }
	copied := augment.WithFamily(niyet.Example{Text: "kin five", Intent: "a"})
	copied.Text = "kin fvie"
	chain := []niyet.Example{
		{Text: "kin one", Intent: "a", Metadata: family("x")}, {Text: "kin three", Intent: "b", Metadata: family("y")},
		{Text: "kin two", Intent: "a", Metadata: family("x")}, {Text: "kin  TWO", Intent: "b", Metadata: family("y")},
	}
	for _, kin := range [][]niyet.Example{chain, {{Text: "kin five", Intent: "a"}, copied}} {
		for seed := range uint64(10) {
			folds, _ := split(t, &niyet.Dataset{Examples: slices.Concat(kin, numbered("a", 9), numbered("b", 9))}, SplitOptions{Seed: seed})
			for _, fold := range folds {
				if n := countOf(fold.Test, "kin"); n != 0 && n != len(kin) {
					t.Fatalf("a fold tests %v", fold.Test)
				}
			}
		}
	}
}

func TestEntitiesAloneAreStratifiedByType(t *testing.T) {
	examples := slices.Concat(numbered("city", 20), numbered("date", 5), numbered("none", 10))
	for i := range examples {
		if examples[i].Intent = ""; i < 25 {
			examples[i].Entities = []niyet.Entity{{Type: examples[i].Text[:4], End: 4}}
		}
	}
	folds, warnings := split(t, &niyet.Dataset{Examples: examples}, SplitOptions{})
	for _, fold := range folds {
		if countOf(fold.Test, "city") != 4 || countOf(fold.Test, "date") != 1 || countOf(fold.Test, "none") != 2 || warnings != "" {
			t.Errorf("a fold tests %v, with the warnings %q", fold.Test, warnings)
		}
	}
}

func TestAProjectIsSplitByTemplate(t *testing.T) {
	data, err := niyet.Read([]string{"../../examples/offices/en"}, niyet.ReadOptions{})
	if err != nil {
		t.Fatal(err)
	}
	folds, _ := split(t, data, SplitOptions{Folds: 2})
	for _, fold := range folds {
		// Another seed fills the templates with other values.
		learned, err := niyet.Generate(t.Context(), fold.Train, niyet.TrainOptions{Seed: 9})
		if err != nil || fold.Train.Project == "" || len(learned.Examples) == 0 {
			t.Fatalf("the fold is no project: %v", err)
		}
		for _, tested := range fold.Test {
			if slices.ContainsFunc(learned.Examples, func(e niyet.Example) bool {
				return e.Text == tested.Text || e.Family() != "" && e.Family() == tested.Family()
			}) {
				t.Fatalf("%q is on both sides", tested.Text)
			}
		}
	}
}
