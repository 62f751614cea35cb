package vectors

import "math"

// alias is a slot of Walker's table, which draws from any distribution with one
// look-up. It stands for itself with a chance out of 2³², and else for other.
type alias struct {
	chance uint32
	other  int32
}

// aliasTable uses weights up.
func aliasTable(weights []float64) []alias {
	var mean float64
	for _, weight := range weights {
		mean += weight / float64(len(weights))
	}
	table := make([]alias, len(weights))
	var light, heavy []int32
	for i, weight := range weights {
		if table[i].other = int32(i); weight < mean {
			light = append(light, int32(i))
		} else {
			heavy = append(heavy, int32(i))
		}
	}
	for len(light) > 0 && len(heavy) > 0 {
		small, large := light[0], heavy[0]
		light, table[small] = light[1:], alias{uint32(max(weights[small]/mean, 0) * math.MaxUint32), large}
		if weights[large] -= mean - weights[small]; weights[large] < mean {
			light, heavy = append(light, large), heavy[1:]
		}
	}
	return table
}

func draw(table []alias, bits uint64) int32 {
	slot := below(uint32(bits>>32), len(table))
	if uint32(bits) < table[slot].chance {
		return int32(slot)
	}
	return table[slot].other
}

// below turns random bits into a number from 0 up to n.
func below(bits uint32, n int) int { return int(uint64(bits) * uint64(n) >> 32) }
