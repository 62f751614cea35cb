package linear

import (
	"math/rand/v2"
	"reflect"
	"slices"
	"testing"

	"github.com/niyet-nlu/niyet/internal/crf"
)

func TestListedWeightsActAsAWholeRow(t *testing.T) {
	const width = 100
	random := rand.New(rand.NewPCG(1, 1))
	var l learning
	weights, squares := make([]float32, width), make([]float32, width)
	for range 200 {
		column, step := random.Int32N(width), random.Float32()-0.5
		weight, square := l.cell(column, width)
		if *square != squares[column] {
			t.Fatalf("column %d has the sum %v, want %v", column, *square, squares[column])
		}
		*weight, *square = *weight+step, *square+1
		weights[column], squares[column] = weights[column]+step, squares[column]+1
		got := make([]float32, width)
		if l.addTo(got); !slices.Equal(got, weights) {
			t.Fatalf("the weights are %v, want %v", got, weights)
		}
	}
	if !l.dense {
		t.Error("the list never became a row")
	}
}

func TestSequencesThatAreNotKeptTeachTheSame(t *testing.T) {
	defer func(most int) { mostKeptUses = most }(mostKeptUses)
	fit := func(mostKept int) (scores []float32, kept int) {
		mostKeptUses = mostKept
		trainer := chainTrainer{scheme: crf.Scheme{Labels: 3}}
		trainer.describe = func(item int) ([]attribute, []int32) {
			var l attributeList
			l.add(saltWord, uint64(item%7), 0, 1, usualDropout)
			l.add(saltPair, uint64(item), 1, 1, usualDropout)
			return l, []int32{int32(item % 7 % 3), int32(item % 3)}
		}
		for item := range 50 {
			trainer.addItem(item)
		}
		c, err := trainer.fit(t.Context(), EntitySettings{Epochs: 2, Rate: 0.2}, 1, func(int, int) {})
		if err != nil {
			t.Fatal(err)
		}
		for item := range 50 {
			var s chainScratch
			s.attributes, _ = trainer.describe(item)
			c.score(&s, 2)
			scores = append(scores, s.emissions.inner()...)
		}
		return scores, len(trainer.kept)
	}
	want, _ := fit(1000)
	if got, kept := fit(20); kept != 10 || !reflect.DeepEqual(got, want) || slices.Max(got) == 0 {
		t.Errorf("with %d sequences kept the scores are %v, want %v", kept, got, want)
	}
}

func TestLargeDataGetsFewerEpochs(t *testing.T) {
	for sequences, want := range map[int]int{10: 800, 13_000: 104_000, 125_000: 1_000_000, 500_000: 1_000_000, 3_000_000: 3_000_000} {
		if got := stepsFor(sequences, 8); got != want {
			t.Errorf("%d sequences get %d steps, want %d", sequences, got, want)
		}
	}
}
