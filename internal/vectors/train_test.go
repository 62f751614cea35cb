package vectors

import (
	"fmt"
	"math"
	"math/rand/v2"
	"os"
	"path/filepath"
	"reflect"
	"slices"
	"strings"
	"testing"

	"github.com/niyet-nlu/niyet/internal/corpus"
)

// topical makes sentences on one of four topics each. A word starts with its topic's letter.
// A few words stray, since GloVe learns nothing of words that never meet.
func topical(sentences int) *Corpus {
	random := rand.New(rand.NewPCG(1, 1))
	c := new(Corpus)
	for i := range sentences {
		words := make([]string, 6)
		for j := range words {
			words[j] = fmt.Sprintf("%c%d", 'a'+i%4, random.IntN(10))
		}
		if random.IntN(2) == 0 {
			words[0] = fmt.Sprintf("%c%d", 'a'+random.IntN(4), random.IntN(10))
		}
		c.Add(words)
	}
	return c
}

func mustTrain(t *testing.T, c *Corpus, opts TrainOptions) *Table {
	t.Helper()
	table, err := Train(t.Context(), c, opts)
	if err != nil {
		t.Fatal(err)
	}
	return table
}

func checkTopics(t *testing.T, method string, table *Table) {
	t.Helper()
	for row, word := range table.Words {
		for _, n := range table.Neighbours(row, 3) {
			if n.Word[0] != word[0] {
				t.Fatalf("%s: %s is near %v", method, word, n)
			}
		}
	}
}

func TestATinyCorpusTeachesItsTopics(t *testing.T) {
	for _, method := range Methods() {
		table := mustTrain(t, topical(500), TrainOptions{Method: method, Width: 20})
		if len(table.Words) != 40 || table.Width != 20 {
			t.Fatalf("%s: %d words of %d", method, len(table.Words), table.Width)
		}
		checkTopics(t, method, table)
		if !reflect.DeepEqual(table, mustTrain(t, topical(500), TrainOptions{Method: method, Width: 20})) {
			t.Errorf("%s does not repeat", method)
		}
	}
}

func TestNewWordsJoinTheKnownOnes(t *testing.T) {
	random := rand.New(rand.NewPCG(2, 2))
	known := &Table{Width: 8}
	for i := range 32 {
		known.Words = append(known.Words, fmt.Sprintf("%c%d", 'a'+i%4, i/4))
		for range known.Width {
			known.Values = append(known.Values, 5*random.Float32())
		}
		known.Row(i)[i%4] += 40
	}
	for _, method := range Methods() {
		table := mustTrain(t, topical(500), TrainOptions{Method: method, Known: known})
		if len(table.Words) != 40 || !slices.Equal(table.Values[:len(known.Values)], known.Values) {
			t.Fatalf("%s: the known vectors changed, or there are %d", method, len(table.Words))
		}
		checkTopics(t, method, table)
		for row := 32; row < 40; row++ {
			if length := norm(table.Row(row)); length < 30 || length > 55 {
				t.Errorf("%s: %s has the length %v, and the known ones about 43", method, table.Words[row], length)
			}
		}
	}
}

func TestRunsOfOneWordDoNotDiverge(t *testing.T) {
	c := topical(200)
	for i := range 8 {
		c.Add(slices.Repeat([]string{fmt.Sprint("x", i%2)}, 50))
	}
	for _, method := range Methods() {
		table := mustTrain(t, c, TrainOptions{Method: method, Width: 16, Window: MaxWindow, Epochs: 30})
		if largest := slices.Max(table.Values); largest > 100 {
			t.Errorf("%s reached %v", method, largest)
		}
	}
}

func TestCooccurrencesFallWithDistanceAndEndWithTheSentence(t *testing.T) {
	var c Corpus
	c.Add([]string{"a", "b", "c", "a"})
	c.Add([]string{"d"})
	m := &model{TrainOptions: TrainOptions{Window: 2}, vocabulary: c.vocabulary(1)}
	cells, _ := m.cooccurrences(t.Context())
	got := map[string]float64{}
	for _, cell := range cells {
		got[m.words[cell.a]+m.words[cell.b]] = math.Round(100*math.Exp(float64(cell.logCount))) / 100
	}
	if want := map[string]float64{"ba": 1.5, "ca": 1.5, "cb": 1}; !reflect.DeepEqual(got, want) {
		t.Errorf("got %v, want %v", got, want)
	}
}

func TestNoiseFollowsItsWeights(t *testing.T) {
	weights := []float64{50, 1, 20, 9, 20}
	table, random, shares := aliasTable(slices.Clone(weights)), rand.NewPCG(1, 1), make([]float64, len(weights))
	for range 100_000 {
		shares[draw(table, random.Uint64())] += 0.001
	}
	if !slices.EqualFunc(shares, weights, func(a, b float64) bool { return math.Abs(a-b) < 0.5 }) {
		t.Errorf("got %v, want %v", shares, weights)
	}
}

func TestAnEndlessLineIsReadWhole(t *testing.T) {
	for unit, want := range map[string][]string{"One two ": {"one", "two"}, "中國": {"中", "国"}} {
		const repeats = 200_000
		path := filepath.Join(t.TempDir(), "text8")
		if err := os.WriteFile(path, []byte(strings.Repeat(unit, repeats)), 0o666); err != nil {
			t.Fatal(err)
		}
		var c Corpus
		if _, err := EachText(t.Context(), []string{path}, corpus.Options{}, c.AddText); err != nil || c.Tokens() != 2*repeats || !slices.Equal(c.words, want) {
			t.Errorf("got %d tokens of %q, %v", c.Tokens(), c.words, err)
		}
	}
}

func TestAGloVeStepNeverOvershoots(t *testing.T) {
	const miss = 2
	for _, value := range []float32{0.01, 0.3, 3} {
		other := slices.Repeat([]float32{value}, 100)
		// The other vector of the pair may close as much of the miss.
		if closed := -new(side).rate(miss, other, len(other)) * norm(other) * norm(other); closed <= 0 || closed > miss/2 {
			t.Errorf("against a length of %v, a step closes %v of a miss of %v", norm(other), closed, miss)
		}
	}
}
