package vectors

import (
	"cmp"
	"context"
	"slices"

	"github.com/niyet-nlu/niyet/internal/vec"
)

// Neighbour is a word near another.
type Neighbour struct {
	Word   string  `json:"word"`
	Cosine float32 `json:"cosine"`
}

// Neighbours lists up to count words that are nearest to a row's, nearest first.
func (t *Table) Neighbours(row, count int) []Neighbour {
	best := shortlist{size: count, floor: -2}
	for other := range t.Words {
		if other != row {
			best.offer(other, cosine(t.Row(row), t.Row(other)))
		}
	}
	neighbours := []Neighbour{}
	for _, e := range best.settle() {
		neighbours = append(neighbours, Neighbour{t.Words[e.Index], e.Value})
	}
	return neighbours
}

// shortlist keeps the size rows with the highest cosines above floor, which rises once it has that many.
type shortlist struct {
	size    int
	floor   float32
	entries []vec.Entry
}

func (s *shortlist) offer(row int, cosine float32) {
	if cosine > s.floor {
		if s.entries = append(s.entries, vec.Entry{Index: uint32(row), Value: cosine}); len(s.entries)/2 >= s.size {
			s.floor = s.settle()[s.size-1].Value
		}
	}
}

func (s *shortlist) settle() []vec.Entry {
	slices.SortStableFunc(s.entries, func(a, b vec.Entry) int { return cmp.Compare(b.Value, a.Value) })
	s.entries = s.entries[:min(len(s.entries), s.size)]
	return s.entries
}

const (
	// panelsPerJob is how many panels of queries meet each panel of the table while it is in the cache.
	panelsPerJob = 16
	// rounding is more than the error of a product of unit vectors.
	rounding = 1e-4
)

// search finds every close neighbour among unit vectors, exactly. It multiplies their first
// halves only, and the lengths of the second halves, which bound what those could add.
// Few pairs pass that bound, and only they are multiplied in full.
type search struct {
	unit *Table
	// A panel holds the first halves of Lanes vectors, a lane each, and then a row of those lengths.
	depth  int
	panels []vec.Row
}

func newSearch(unit *Table) *search {
	s := &search{unit: unit, depth: unit.Width/2 + 1}
	s.panels = make([]vec.Row, (len(unit.Words)+vec.Lanes-1)/vec.Lanes*s.depth)
	for row := range unit.Words {
		s.lay(s.panels, row, row)
	}
	return s
}

func (s *search) panel(panels []vec.Row, i int) []vec.Row { return panels[i*s.depth:][:s.depth] }

func (s *search) lay(panels []vec.Row, place, row int) {
	panel, lane, vector := s.panel(panels, place/vec.Lanes), place%vec.Lanes, s.unit.Row(row)
	for d, v := range vector[:s.depth-1] {
		panel[d][lane] = v
	}
	panel[s.depth-1][lane] = norm(vector[s.depth-1:])
}

// find sets found[row], for each of rows, to its nearest size words above floor, which is positive.
func (s *search) find(ctx context.Context, found [][]vec.Entry, rows []int, size int, floor float32, opts EnrichOptions) error {
	const perJob = panelsPerJob * vec.Lanes
	jobs := (len(rows) + perJob - 1) / perJob
	return share(ctx, opts.Threads, jobs, stage(opts.Progress, "finding neighbours", jobs), func() func(int) {
		queries := make([]vec.Row, panelsPerJob*s.depth)
		var bounds [vec.Lanes]vec.Row
		return func(job int) {
			rows := rows[job*perJob : min((job+1)*perJob, len(rows))]
			lists := make([]shortlist, len(rows))
			for i, row := range rows {
				s.lay(queries, i, row)
				lists[i] = shortlist{size: size, floor: floor}
			}
			for first := 0; first < len(s.unit.Words); first += vec.Lanes {
				for i, row := range rows {
					if i%vec.Lanes == 0 {
						vec.Cross(&bounds, s.panel(queries, i/vec.Lanes), s.panel(s.panels, first/vec.Lanes))
					}
					least := lists[i].floor - rounding
					for lane, bound := range &bounds[i%vec.Lanes] {
						if bound > least && first+lane != row {
							lists[i].offer(first+lane, vec.Dot(s.unit.Row(row), s.unit.Row(first+lane)))
						}
					}
				}
			}
			for i, row := range rows {
				found[row] = slices.Clone(lists[i].settle())
			}
		}
	})
}
