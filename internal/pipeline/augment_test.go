package pipeline

import (
	"fmt"
	"testing"

	"github.com/niyet-nlu/niyet/internal/augment"
	"github.com/niyet-nlu/niyet/internal/nlu"
)

func TestCopiesDrawOnNothingThatIsHeldOutFromThem(t *testing.T) {
	trips := func(from, to int) *nlu.Dataset {
		data := &nlu.Dataset{}
		for i := from; i < to; i++ {
			data.Examples = append(data.Examples, nlu.Example{Text: fmt.Sprintf("S%d by route %d", i, i), Intent: "go", Entities: []nlu.Entity{{Type: "stop", End: 4}}})
		}
		return data
	}
	data := trips(100, 140)
	for _, c := range []struct {
		valid      *nlu.Dataset
		hasNetwork bool
	}{{nil, false}, {nil, true}, {trips(200, 210), true}} {
		course, err := newCourse(data, Options{Valid: c.valid}.complete())
		if err != nil {
			t.Fatal(err)
		}
		course.holdOut(1, c.hasNetwork)
		originals, folds := len(course.items), map[string]int{"Quay": nlu.Never}
		for i, example := range course.examples {
			folds[example.Text[:4]] = course.items[i].Fold
		}
		augmenter, err := augment.New(augment.Settings{Copies: 4, Rate: 1, Kinds: augment.Mention}, "en", data)
		if err != nil {
			t.Fatal(err)
		}
		course.augment(augmenter, []nlu.Catalog{{Name: "stop", Values: []nlu.Named{{Names: []string{"Quay"}}}}}, 1)
		drawn := map[string]bool{}
		for i, copied := range course.examples[originals:] {
			name, fold := copied.Text[:4], course.items[originals+i].Fold
			if drawn[name] = true; folds[name] != nlu.Never && folds[name] != fold {
				t.Errorf("%q of fold %d has a name from fold %d", copied.Text, fold, folds[name])
			}
		}
		if !drawn["Quay"] || len(drawn) < 20 {
			t.Errorf("only these were drawn: %v", drawn)
		}
	}
}
