package vectors

import (
	"cmp"
	"math"
	"slices"
)

// Rating is how alike people judged two words to be.
type Rating struct {
	A, B  string
	Score float64
}

// Agreement is Spearman's ρ between cosines and ratings. It is nil if either is the same for all Pairs.
type Agreement struct {
	Pairs    int      `json:"pairs"`
	Spearman *float64 `json:"spearman"`
}

// Evaluation scores the ratings whose words a table has.
type Evaluation struct {
	Ratings int       `json:"ratings"`
	Covered Agreement `json:"covered"`
	// Unlisted leaves out the pairs that lexicons list, if any were given.
	Unlisted *Agreement `json:"unlisted,omitempty"`
	// Missing are the words that the table lacks.
	Missing []string `json:"missing"`
}

// Evaluate compares the table's cosines with ratings. listed may be nil.
func (t *Table) Evaluate(ratings []Rating, listed Pairs) Evaluation {
	index := t.Index()
	result := Evaluation{Ratings: len(ratings), Missing: []string{}}
	find := func(word string) int {
		row, ok := index.Find(word)
		if !ok {
			result.Missing = append(result.Missing, word)
			return -1
		}
		return row
	}
	var covered, unlisted series
	for _, rating := range ratings {
		if a, b := find(rating.A), find(rating.B); a >= 0 && b >= 0 {
			similarity := float64(cosine(t.Row(a), t.Row(b)))
			if covered.add(similarity, rating.Score); listed.Between(a, b) == 0 {
				unlisted.add(similarity, rating.Score)
			}
		}
	}
	slices.Sort(result.Missing)
	result.Missing, result.Covered = slices.Compact(result.Missing), covered.agreement()
	if listed != nil {
		result.Unlisted = new(unlisted.agreement())
	}
	return result
}

type series struct{ x, y []float64 }

func (s *series) add(x, y float64) { s.x, s.y = append(s.x, x), append(s.y, y) }

func (s *series) agreement() Agreement {
	x, y := centredRanks(s.x), centredRanks(s.y)
	var xy, xx, yy float64
	for i := range x {
		xy, xx, yy = xy+x[i]*y[i], xx+x[i]*x[i], yy+y[i]*y[i]
	}
	if xx*yy == 0 {
		return Agreement{Pairs: len(x)}
	}
	return Agreement{len(x), new(xy / math.Sqrt(xx*yy))}
}

// centredRanks gives equal values the mean of their ranks.
func centredRanks(values []float64) []float64 {
	order := make([]int, len(values))
	for i := range order {
		order[i] = i
	}
	slices.SortFunc(order, func(a, b int) int { return cmp.Compare(values[a], values[b]) })
	ranks := make([]float64, len(values))
	for from, to := 0, 0; from < len(order); from = to {
		for to < len(order) && values[order[to]] == values[order[from]] {
			to++
		}
		for _, i := range order[from:to] {
			ranks[i] = float64(from+to-len(order)) / 2
		}
	}
	return ranks
}
