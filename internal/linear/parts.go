package linear

import (
	"cmp"
	"math"
	"slices"

	"github.com/niyet-nlu/niyet/internal/text"
	"github.com/niyet-nlu/niyet/internal/vec"
)

// nameParts lets classes share examples through the words of their names. Given
// plan_staff, case_staff and case_cost, "staff" and "case" are learned as classes
// too, and a class loses evidence where those speak for another.
type nameParts struct {
	// OfClass holds each class's parts, as columns after the classes' own. It is empty without parts.
	OfClass [][]int `json:"of_class,omitempty"`
	Count   int     `json:"count"`
	// OffTopic is the class of off-topic texts, which keeps its own evidence, or -1.
	OffTopic int `json:"nameless"`
}

// newNameParts finds each word, each word at its place, and each length that some names share and others lack.
func newNameParts(names []string, offTopic int) nameParts {
	var keys index
	var holders [][]int
	var doc text.Doc
	for class, name := range names {
		doc.Reset(name)
		for place, token := range doc.Tokens {
			for _, key := range []uint64{token.Hash, text.Chain(uint64(place+1), token.Hash), text.Chain(0, uint64(len(doc.Tokens)))} {
				id, fresh := keys.number(key)
				if fresh {
					holders = append(holders, nil)
				}
				if !slices.Contains(holders[id], class) && !text.IsFunctionWord(token.Hash) {
					holders[id] = append(holders[id], class)
				}
			}
		}
	}
	slices.SortFunc(holders, slices.Compare)
	p := nameParts{OfClass: make([][]int, len(names)), OffTopic: offTopic}
	for _, classes := range slices.CompactFunc(holders, slices.Equal) {
		if len(classes) > 1 && len(classes) < len(names)-1 && len(names)+p.Count < MaxClasses {
			for _, class := range classes {
				p.OfClass[class] = append(p.OfClass[class], len(names)+p.Count)
			}
			p.Count++
		}
	}
	return p
}

// combine turns the scores of the classes and of the parts, times scale, into the classes' evidence.
func (p *nameParts) combine(evidence, scores []float32, scale float32) {
	for class, score := range scores[:len(evidence)] {
		evidence[class] = score * scale
	}
	if p.Count == 0 {
		return
	}
	// The parts reorder the classes. The winner then has the evidence of the
	// strongest class, or of its own weakest part if that is more.
	level, top, winner := float32(0), float32(math.Inf(-1)), 0
	for class, parts := range p.OfClass {
		if class == p.OffTopic {
			continue
		}
		level = max(level, evidence[class])
		for _, part := range parts {
			evidence[class] += scores[part]*scale - 0.5
		}
		if evidence[class] > top {
			top, winner = evidence[class], class
		}
	}
	if parts := p.OfClass[winner]; len(parts) > 1 {
		weakest := slices.MinFunc(parts, func(a, b int) int { return cmp.Compare(scores[a], scores[b]) })
		level = max(level, scores[weakest]*scale)
	}
	for class := range evidence {
		if class != p.OffTopic {
			evidence[class] += level - top
		}
	}
}

// lanesOf returns, for each class, a bit for each of its columns in the block that starts at first.
func (p *nameParts) lanesOf(classes, first int) []uint16 {
	lanes := make([]uint16, classes)
	for class := range lanes {
		columns := []int{class}
		if p.Count > 0 {
			columns = append(columns, p.OfClass[class]...)
		}
		for _, column := range columns {
			if lane := column - first; lane >= 0 && lane < vec.Lanes {
				lanes[class] |= 1 << lane
			}
		}
	}
	return lanes
}

func (p *nameParts) fits(classes int) bool {
	return p.Count == 0 || p.Count > 0 && p.Count < MaxClasses && len(p.OfClass) == classes && !slices.ContainsFunc(p.OfClass, func(parts []int) bool {
		return len(parts) > 0 && (slices.Min(parts) < classes || slices.Max(parts) >= classes+p.Count)
	})
}
