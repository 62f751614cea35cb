package linear

import "github.com/niyet-nlu/niyet/internal/vec"

// learning is an attribute's weights in training, each with the sum of its squared gradients.
// A rare attribute has had a gradient in a few of its hundreds of columns, and lists those.
type learning struct {
	// values holds a column, a weight and a sum for each cell or, if dense, all weights and then all sums.
	values []float32
	width  int32
	dense  bool
}

const (
	cellValues = 3
	// mostCells is about where adding a whole row becomes the faster way.
	mostCells = 16
	// smallWeight is not worth storing.
	smallWeight = 0.08
)

func (l *learning) addTo(scores []float32) {
	if l.dense {
		vec.AddScaled(scores, l.values[:l.width], 1)
		return
	}
	for cells := l.values; len(cells) >= cellValues; cells = cells[cellValues:] {
		scores[int32(cells[0])] += cells[1]
	}
}

// cell returns the place of a column, which is valid until the next call.
func (l *learning) cell(column, width int32) (weight, squares *float32) {
	if !l.dense {
		for cells := l.values; len(cells) >= cellValues; cells = cells[cellValues:] {
			if cells[0] == float32(column) {
				return &cells[1], &cells[2]
			}
		}
		l.width = width
		if n := len(l.values); n < min(cellValues*mostCells, int(width)) {
			l.values = append(l.values, float32(column), 0, 0)
			return &l.values[n+1], &l.values[n+2]
		}
		l.spread()
	}
	return &l.values[column], &l.values[width+column]
}

func (l *learning) spread() {
	values := make([]float32, 2*l.width)
	for cells := l.values; len(cells) >= cellValues; cells = cells[cellValues:] {
		values[int32(cells[0])], values[l.width+int32(cells[0])] = cells[1], cells[2]
	}
	l.values, l.dense = values, true
}

// appendLarge packs the weights that are worth storing.
func (l *learning) appendLarge(packed []float32) []float32 {
	add := func(weight float32, column int) {
		if weight > smallWeight || weight < -smallWeight {
			packed = append(packed, pack(weight, column))
		}
	}
	if l.dense {
		for column, weight := range l.values[:l.width] {
			add(weight, column)
		}
		return packed
	}
	for cells := l.values; len(cells) >= cellValues; cells = cells[cellValues:] {
		add(cells[1], int(cells[0]))
	}
	return packed
}
