package vectors

// Relation is how two words are related. Where lexicons disagree on a pair, the later constant holds.
type Relation uint8

// The relations that enrichment knows.
const (
	Related Relation = iota + 1
	Hypernym
	Synonym
	Antonym
)

// Pairs holds the relations between rows of a table, the lower row first.
type Pairs map[[2]int32]Relation

func pairOf(a, b int) [2]int32 { return [2]int32{int32(min(a, b)), int32(max(a, b))} }

// Add relates two rows, unless they are one.
func (p Pairs) Add(a, b int, relation Relation) {
	if a != b {
		p[pairOf(a, b)] = max(p[pairOf(a, b)], relation)
	}
}

// Between is 0 for rows that are not related.
func (p Pairs) Between(a, b int) Relation { return p[pairOf(a, b)] }
