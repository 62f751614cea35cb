package vectors

import (
	"cmp"
	"context"
	"errors"
	"slices"

	"github.com/niyet-nlu/niyet/internal/vec"
)

// The paper's settings for enrichment.
const (
	EnrichEpochs = 20
	EnrichRate   = 0.1
	// neighbourCosine is the cosine above which two words should stay as close as they were.
	neighbourCosine = 0.8
)

// maxNeighbours is ours. In vectors from little text most words are above
// neighbourCosine of each other, and memory would grow with the square of their number.
const maxNeighbours = 64

// EnrichOptions say how to enrich. A zero takes the paper's setting. Threads do not change the result.
type EnrichOptions struct {
	Epochs   int
	Rate     float32
	Threads  int
	Progress func(stage string, done, total int)
}

// Enrichment counts the pairs of each term, and the words that moved.
type Enrichment struct {
	Synonyms   int `json:"synonyms"`
	Antonyms   int `json:"antonyms"`
	Related    int `json:"related"`
	Hypernyms  int `json:"hypernyms"`
	Neighbours int `json:"neighbours"`
	Moved      int `json:"moved"`
}

// term is a hinge on a word's cosine with another: max(0, sign × (target − cosine)).
type term struct {
	other        int
	sign, target float32
}

// Enrich moves the table's vectors so that synonyms come close, antonyms reach a cosine of 0
// or less, related words and hypernyms 0 or more, and neighbours stay near. Each keeps its length.
//
// It follows section 3.1 of "Computational Linguistics with Deep-Learning-Based Intent Detection
// for Natural Language Understanding". As printed, its equations 1 to 4 use the old vectors, which
// have no gradient; equation 4's δ = 1 contradicts the prose, which says 0; and equation 5 is reversed.
func (t *Table) Enrich(ctx context.Context, pairs Pairs, opts EnrichOptions) (Enrichment, error) {
	var report Enrichment
	if len(pairs) == 0 {
		return report, errors.New("the vectors have both words of none of the lexicons' pairs; check that they are in one language and cut into words alike")
	}
	terms := make([][]term, len(t.Words))
	for pair, relation := range pairs {
		hinge := term{sign: 1}
		switch relation {
		case Synonym:
			report.Synonyms, hinge.target = report.Synonyms+1, 1
		case Antonym:
			report.Antonyms, hinge.sign = report.Antonyms+1, -1
		case Related:
			report.Related++
		case Hypernym:
			report.Hypernyms++
		}
		for side, row := range pair {
			hinge.other = int(pair[1-side])
			terms[row] = append(terms[row], hinge)
		}
	}
	unit := &Table{Words: t.Words, Width: t.Width, Values: slices.Clone(t.Values)}
	for row := range t.Words {
		resize(unit.Row(row), 1)
		slices.SortFunc(terms[row], func(a, b term) int { return cmp.Compare(a.other, b.other) })
	}
	var err error
	if report.Neighbours, err = addNeighbours(ctx, unit, terms, pairs, opts); err != nil {
		return report, err
	}
	moved, err := descend(ctx, unit, terms, opts)
	if err != nil {
		return report, err
	}
	for row := range t.Words {
		if length := norm(t.Row(row)); moved[row] && length > 0 {
			report.Moved++
			copy(t.Row(row), unit.Row(row))
			resize(t.Row(row), length)
		}
	}
	return report, nil
}

// addNeighbours adds the preservation terms. A word can move only if a lexicon
// lists it or a neighbour moves, so the search spreads from the listed words.
func addNeighbours(ctx context.Context, unit *Table, terms [][]term, pairs Pairs, opts EnrichOptions) (count int, err error) {
	search, found, reached := newSearch(unit), make([][]vec.Entry, len(terms)), make([]bool, len(terms))
	var rows []int
	for row := range terms {
		if reached[row] = len(terms[row]) > 0; reached[row] {
			rows = append(rows, row)
		}
	}
	for len(rows) > 0 {
		if err := search.find(ctx, found, rows, maxNeighbours, neighbourCosine, opts); err != nil {
			return 0, err
		}
		var next []int
		for _, row := range rows {
			for _, e := range found[row] {
				other := int(e.Index)
				// The paper makes no exception, but antonyms are often neighbours, and the two terms would cancel.
				if pairs.Between(row, other) != Antonym {
					terms[row] = append(terms[row], term{other, 1, e.Value})
					count++
				}
				if !reached[other] {
					reached[other], next = true, append(next, other)
				}
			}
		}
		rows = next
	}
	return count, nil
}

// descend steps each word along the mean gradient of its unmet terms, once an epoch. The
// paper says only "SGD". A step for each pair would move a word with many
// synonyms many times as far, and would make the result depend on the pairs' order.
func descend(ctx context.Context, unit *Table, terms [][]term, opts EnrichOptions) (moved []bool, err error) {
	const perJob = 256
	epochs, rate := cmp.Or(opts.Epochs, EnrichEpochs), cmp.Or(opts.Rate, EnrichRate)
	moved = make([]bool, len(terms))
	next := &Table{Width: unit.Width, Values: make([]float32, len(unit.Values))}
	step := func(row int) {
		old, vector := unit.Row(row), next.Row(row)
		clear(vector)
		var unmet, along float32
		for _, term := range terms[row] {
			other := unit.Row(term.other)
			if cosine := vec.Dot(old, other); term.sign*(term.target-cosine) > rounding {
				// The gradient of a cosine of unit vectors is other − cosine × old.
				vec.AddScaled(vector, other, term.sign)
				unmet, along = unmet+1, along+term.sign*cosine
			}
		}
		if unmet == 0 {
			copy(vector, old)
			return
		}
		vec.AddScaled(vector, old, unmet/rate-along)
		resize(vector, 1)
		moved[row] = true
	}
	for epoch := range epochs {
		stage(opts.Progress, "enriching", epochs)(epoch)
		err := share(ctx, opts.Threads, (len(terms)+perJob-1)/perJob, func(int) {}, func() func(int) {
			return func(job int) {
				for row := job * perJob; row < min((job+1)*perJob, len(terms)); row++ {
					step(row)
				}
			}
		})
		if err != nil {
			return nil, err
		}
		unit.Values, next.Values = next.Values, unit.Values
	}
	return moved, nil
}
