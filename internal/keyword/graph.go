package keyword

import (
	"cmp"
	"math"
	"slices"
)

// Edge leads to a word.
type Edge struct {
	Word   int32
	Weight float32
}

// window is how many words count as occurring together.
const window = 20

// Neighbours returns at most most edges for each word below size, to words that it goes with more often than
// by chance. Their weights are PMI, scaled to sum to 1. Words are counted one at a time, so no table of pairs is ever held.
func Neighbours(texts [][]int32, size, most int) [][]Edge {
	var windows [][]int32
	for _, words := range texts {
		for part := range slices.Chunk(words, window) {
			windows = append(windows, slices.Compact(slices.Sorted(slices.Values(part))))
		}
	}
	places, together, edges := occurrences(windows, size), make([]float32, size), make([][]Edge, size)
	var met []Edge
	for word := range places {
		met = met[:0]
		for _, place := range places[word] {
			for _, other := range windows[place] {
				if other == 0 || int(other) == word || int(other) >= size {
					continue
				}
				if together[other]++; together[other] == 1 {
					met = append(met, Edge{Word: other})
				}
			}
		}
		var found []Edge
		for _, edge := range met {
			chance := float64(len(places[word])) * float64(len(places[edge.Word])) / float64(len(windows))
			// One meeting of two rare words has the highest PMI, and says nothing.
			if edge.Weight = float32(math.Log(float64(together[edge.Word]) / chance)); edge.Weight > 0 && together[edge.Word] > 1 {
				found = append(found, edge)
			}
		}
		slices.SortStableFunc(found, func(a, b Edge) int { return cmp.Compare(b.Weight*together[b.Word], a.Weight*together[a.Word]) })
		edges[word] = normalized(found[:min(len(found), most)])
		for _, edge := range met {
			together[edge.Word] = 0
		}
	}
	return edges
}

func normalized(edges []Edge) (scaled []Edge) {
	var sum float32
	for _, edge := range edges {
		sum += edge.Weight
	}
	for _, edge := range edges {
		scaled = append(scaled, Edge{edge.Word, edge.Weight / sum})
	}
	return scaled
}
