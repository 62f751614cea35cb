package pipeline

import (
	"math"

	"github.com/niyet-nlu/niyet/internal/vec"
)

// rankingLength is Rasa's default.
const rankingLength = 10

// sharpness turns a difference in evidence into log odds.
const sharpness = 10

func odds(evidence, against float32) float32 { return vec.Exp(sharpness * (evidence - against)) }

// ranking is the intents with the most evidence, nlu_fallback aside.
type ranking struct {
	count   int
	intents [rankingLength]int
	odds    [rankingLength]float32 // against the best
	top     float32                // the best one's evidence
	// rivals is the summed odds of all but the best. "None of these" is always
	// among them: it has the evidence of nlu_fallback's examples, or else 0.
	rivals float32
	none   float32
}

// fill ranks the intents that are not ruled out. fallback is the number of nlu_fallback, or -1.
func (r *ranking) fill(evidence []float32, fallback int) {
	r.none = 0
	if fallback >= 0 {
		r.none, evidence[fallback] = max(0, evidence[fallback]), ruledOut
	}
	r.count = 0
	for _, intent := range strongest(evidence) {
		if intent < 0 || evidence[intent] == ruledOut {
			break
		}
		if r.count == 0 {
			r.top = evidence[intent]
			r.rivals = odds(r.none, r.top)
		} else {
			r.odds[r.count] = odds(evidence[intent], r.top)
			r.rivals += r.odds[r.count]
		}
		r.intents[r.count] = intent
		r.count++
	}
}

// strongest returns the indices of the largest values, largest first, padded
// with -1. It avoids branches on the values, whose mispredictions would
// otherwise take a fifth of a parse.
func strongest(values []float32) (indices [rankingLength]int) {
	// As integers, the bits of positive floats order as the floats do.
	bits := func(value float32) int32 { return int32(math.Float32bits(value)) }
	// Each of ten groups has a value as large as the least of their maxima, so nothing below that counts.
	floor := int32(math.MinInt32)
	if size := len(values) / rankingLength; size > 1 {
		least := int32(math.MaxInt32)
		for group := range rankingLength {
			most := int32(0)
			for _, value := range values[group*size:][:size] {
				most = max(most, bits(value))
			}
			least = min(least, most)
		}
		if least > 0 {
			floor = least
		}
	}
	// A key orders as its value does, and then by the lower index.
	var top [rankingLength]int64
	for place := range top {
		top[place] = math.MinInt64
	}
	places := top[:min(len(values), rankingLength)]
	var batch [256]uint8
	for start := 0; start < len(values); start += len(batch) {
		n := 0
		for i, value := range values[start:min(len(values), start+len(batch))] {
			batch[uint8(n)] = uint8(i)
			n += int(uint64(int64(floor)-int64(bits(value))-1) >> 63)
		}
		for _, offset := range batch[:n] {
			i := start + int(offset)
			b := bits(values[i])
			key := int64(b^(b>>31&math.MaxInt32))<<32 | int64(math.MaxInt32-i)
			for place := range places {
				places[place], key = max(places[place], key), min(places[place], key)
			}
		}
	}
	for place, k := range top {
		if indices[place] = math.MaxInt32 - int(int32(k)); k == math.MinInt64 {
			indices[place] = -1
		}
	}
	return indices
}
