package vectors

import (
	"math"
	"math/rand/v2"
	"reflect"
	"slices"
	"testing"

	"github.com/niyet-nlu/niyet/internal/vec"
)

// atAngles lays each group of words in a plane of its own, at the given degrees, with a length of 3.
func atAngles(groups ...[]float64) *Table {
	t := &Table{Width: 2 * len(groups)}
	for plane, group := range groups {
		for _, degrees := range group {
			vector := make([]float32, t.Width)
			sin, cos := math.Sincos(degrees * math.Pi / 180)
			vector[2*plane], vector[2*plane+1] = float32(3*cos), float32(3*sin)
			t.Words, t.Values = append(t.Words, ""), append(t.Values, vector...)
		}
	}
	return t
}

func TestEachTermMeetsItsTarget(t *testing.T) {
	table := atAngles([]float64{0, 80}, []float64{0, 20}, []float64{0, 130}, []float64{0, 130}, []float64{0, 60}, []float64{0, -30, 90}, []float64{0, 10})
	pairs := Pairs{}
	for row, relation := range map[int]Relation{0: Synonym, 2: Antonym, 4: Related, 6: Hypernym, 8: Hypernym} {
		pairs.Add(row, row+1, relation)
	}
	pairs.Add(3, 2, Synonym) // the antonym holds
	pairs.Add(10, 12, Synonym)
	before := &Table{table.Words, table.Width, slices.Clone(table.Values)}
	report, err := table.Enrich(t.Context(), pairs, EnrichOptions{})
	if want := (Enrichment{Synonyms: 2, Antonyms: 1, Related: 1, Hypernyms: 2, Neighbours: 2, Moved: 11}); err != nil || report != want {
		t.Errorf("got %+v, %v", report, err)
	}
	for _, c := range []struct {
		name      string
		row       int
		low, high float32
	}{{"synonyms", 0, 0.99, 1}, {"antonyms", 2, -0.25, 0}, {"related", 4, 0, 0.25}, {"hypernyms", 6, 0, 0.25}, {"neighbours", 10, 0.85, 1}} {
		if got := cosine(table.Row(c.row), table.Row(c.row+1)); got < c.low || got > c.high {
			t.Errorf("%s: cosine %v, want %v to %v", c.name, got, c.low, c.high)
		}
	}
	for row := range table.Words {
		if still := row == 8 || row == 9 || row > 12; still != slices.Equal(table.Row(row), before.Row(row)) || math.Abs(float64(norm(table.Row(row))-3)) > 1e-4 {
			t.Errorf("row %d went from %v to %v", row, before.Row(row), table.Row(row))
		}
	}
}

// clustered has clusters whose cosines lie on both sides of neighbourCosine.
func clustered(words, width int) *Table {
	random := rand.New(rand.NewPCG(3, 3))
	table := &Table{Words: make([]string, words), Width: width, Values: make([]float32, words*width)}
	for row := range words {
		for i := range width {
			table.Row(row)[i] = float32(random.NormFloat64() / math.Sqrt(float64(width)))
		}
		if row >= 7 {
			vec.AddScaled(table.Row(row), table.Row(row%7), 2)
		}
		resize(table.Row(row), 1)
	}
	return table
}

func TestSearchFindsWhatBruteForceDoes(t *testing.T) {
	for _, width := range []int{2, 7, 50} {
		table := clustered(301, width)
		rows, found := rand.New(rand.NewPCG(1, 1)).Perm(301), make([][]vec.Entry, 301)
		if err := newSearch(table).find(t.Context(), found, rows, 20, neighbourCosine, EnrichOptions{}); err != nil {
			t.Fatal(err)
		}
		for _, row := range rows {
			var want []float32
			for other := range table.Words {
				if c := vec.Dot(table.Row(row), table.Row(other)); other != row && c > neighbourCosine {
					want = append(want, c)
				}
			}
			slices.Sort(want)
			slices.Reverse(want)
			if !slices.EqualFunc(found[row], want[:min(len(want), 20)], func(e vec.Entry, c float32) bool { return e.Value == c }) {
				t.Fatalf("width %d, row %d: got %v, want %v", width, row, found[row], want)
			}
		}
	}
}

func TestThreadsDoNotChangeEnrichment(t *testing.T) {
	pairs := Pairs{}
	for row := range 500 {
		pairs.Add(row, row*row%600, Relation(1+row%4))
	}
	tables := [...]*Table{clustered(600, 20), clustered(600, 20)}
	for i, table := range tables {
		clear(table.Row(5))
		if _, err := table.Enrich(t.Context(), pairs, EnrichOptions{Threads: 1 + 2*i, Epochs: 5}); err != nil {
			t.Fatal(err)
		}
	}
	if !reflect.DeepEqual(tables[0], tables[1]) {
		t.Error("the results differ, or hold NaN")
	}
}

func TestSpearmanSharesRanksAmongTies(t *testing.T) {
	// The ranks are 1, 2.5, 2.5, 4, 5 and 2, 1, 4, 4, 4.
	s := series{[]float64{1, 2, 2, 3, 9}, []float64{5, 4, 7, 7, 7}}
	if got, want := *s.agreement().Spearman, 5.5/math.Sqrt(9.5*8); math.Abs(got-want) > 1e-12 {
		t.Errorf("got %v, want %v", got, want)
	}
}
