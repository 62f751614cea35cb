package linear

// sequences is what a chain is trained on, with its attributes numbered.
type sequences struct {
	// describe, if set, gives an item's attributes and tags, which are valid until its next call.
	describe func(item int) ([]attribute, []int32)

	numbers index
	list    []int32 // a place in kept or, complemented, an item to describe at each visit
	kept    []sequence
	arena   []use
	uses    int // in kept
	current sequence
}

type sequence struct {
	uses []use
	gold []int32
}

// use is an attribute with its key numbered.
type use struct {
	id      uint32
	first   int32
	reach   uint8
	dropout uint8
}

// mostKeptUses fills 100 MB. The attributes of a text take thirty times its own memory.
var mostKeptUses = 8 << 20

func (s *sequences) add(attributes []attribute, gold []int32) {
	s.list, s.uses = append(s.list, int32(len(s.kept))), s.uses+len(attributes)
	s.kept = append(s.kept, sequence{s.appendUses(take(&s.arena, len(attributes))[:0], attributes), gold})
}

func (s *sequences) addItem(item int) {
	if s.uses >= mostKeptUses {
		s.list = append(s.list, ^int32(item))
	} else if attributes, gold := s.describe(item); len(gold) > 0 {
		s.add(attributes, gold)
	}
}

// at returns a sequence, which is valid until the next call.
func (s *sequences) at(i int) *sequence {
	if s.list[i] >= 0 {
		return &s.kept[s.list[i]]
	}
	attributes, gold := s.describe(int(^s.list[i]))
	s.current = sequence{s.appendUses(s.current.uses[:0], attributes), gold}
	return &s.current
}

func (s *sequences) appendUses(uses []use, attributes []attribute) []use {
	for _, a := range attributes {
		id, _ := s.numbers.number(a.key)
		uses = append(uses, use{id: id, first: a.first, reach: a.reach, dropout: a.dropout})
	}
	return uses
}
