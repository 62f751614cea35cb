package entity

import (
	"cmp"
	"encoding/json"
	"slices"
	"strconv"

	"github.com/niyet-nlu/niyet/internal/nlu"
	"github.com/niyet-nlu/niyet/internal/text"
)

// Link gives the rules the values of their catalogs. It must precede any use of them.
func (r *Rules) Link(catalogs []nlu.Catalog, language string) {
	r.linker = NewLinker(catalogs, language)
	r.firstCatalog = len(r.Names) - 2*len(catalogs)
}

// Linker is nil for rules without catalogs.
func (r *Rules) Linker() *Linker { return r.linker }

// Reading is what the rules make of the names in one text.
type Reading struct {
	// Mentions overlap only where they have the same span. They are in order, and each span has only its surest.
	Mentions []Mention
	taken    []bool
}

// read finds the mentions of catalog values and of built-in ones.
func (r *Rules) read(doc *text.Doc, reading *Reading) {
	found := r.linker.find(reading.Mentions[:0], doc, func(token int) bool { return r.Wording.Ordinary(doc, token) })
	if numbers := slices.IndexFunc(r.linker.catalogs, func(c nlu.Catalog) bool { return c.Name == nlu.NumberType }); numbers >= 0 {
		for from := 0; from < len(doc.Tokens); from++ {
			if value, to := r.linker.numbers.Signed(doc, from); to > from && !doc.Tokens[from].Joined {
				found, from = append(found, Mention{From: from, To: to, Catalog: numbers, Value: NumberValue(value)}), to-1
			}
		}
	}
	found = r.linker.appendValues(found, doc)
	for i := range found {
		found[i].isWording = r.Wording.Holds(doc, found[i].From, found[i].To)
	}
	slices.SortStableFunc(found, func(a, b Mention) int {
		return cmp.Or(cmp.Compare(b.rank(), a.rank()), cmp.Compare(a.From, b.From), cmp.Compare(a.To, b.To), cmp.Compare(a.Catalog, b.Catalog), cmp.Compare(a.How, b.How), cmp.Compare(a.place, b.place))
	})
	reading.taken = append(reading.taken[:0], make([]bool, len(doc.Tokens))...)
	kept := found[:0]
	for _, m := range found {
		if n := len(kept); n > 0 && kept[n-1].From == m.From && kept[n-1].To == m.To {
			if last := kept[n-1]; (last.How >= Homophone || m.How < Homophone) && (last.Catalog != m.Catalog || last.How == m.How && last.place != m.place) {
				kept = append(kept, m)
			}
		} else if tokens := reading.taken[m.From:m.To]; !slices.Contains(tokens, true) {
			for i := range tokens {
				tokens[i] = true
			}
			kept = append(kept, m)
		}
	}
	slices.SortStableFunc(kept, func(a, b Mention) int { return cmp.Compare(a.From, b.From) })
	for i := range kept {
		kept[i].Doubtful = r.doubtful(doc, &kept[i])
	}
	reading.Mentions = kept
}

// rank is by length, but names beat wording, so that the "the" of a film's title cannot steal from the name before it.
func (m *Mention) rank() int {
	length := 2 * (m.To - m.From)
	if m.How >= Homophone {
		length--
	}
	if m.isWording {
		length -= 1000
	}
	return length
}

// NumberValue is a number as a query takes it: an int64 if it is whole.
func NumberValue(value float64) any {
	if whole := int64(value); float64(whole) == value {
		return whole
	}
	return value
}

func (r *Rules) doubtful(doc *text.Doc, m *Mention) bool {
	if m.IsNumber() { // 一 and "one" are seldom quantities
		return m.To-m.From == 1 && doc.Tokens[m.From].Kind != text.Number && (m.Value == int64(1) || r.Wording.Ordinary(doc, m.From))
	}
	return m.To-m.From == 1 && doc.Tokens[m.From].Kind == text.Ideograph || m.isWording
}

// appendMentioned adds the mentions to an input. Each catalog has two names: the second is for doubtful mentions.
func (r *Rules) appendMentioned(in *nlu.Input, reading *Reading) {
	for i := range reading.Mentions {
		m := &reading.Mentions[i]
		span := nlu.Span{From: m.From, To: m.To, Label: r.firstCatalog + 2*m.Catalog}
		if m.Doubtful {
			span.Label++
		} else if n := len(in.Masks); n == 0 || in.Masks[n-1].From != m.From {
			in.Masks = append(in.Masks, span)
		}
		in.Matches = append(in.Matches, span)
	}
}

// MaskLabel returns the Label that masks an entity type, or -1 if it has no catalog.
func (r *Rules) MaskLabel(entityType string) int {
	if catalog := slices.IndexFunc(r.linker.catalogs, func(c nlu.Catalog) bool { return c.Name == entityType }); catalog >= 0 {
		return r.firstCatalog + 2*catalog
	}
	return -1
}

// At returns the mentions that start at a token.
func (r *Reading) At(from int) []Mention {
	first, _ := slices.BinarySearchFunc(r.Mentions, from, func(m Mention, from int) int { return m.From - from })
	end := first
	for end < len(r.Mentions) && r.Mentions[end].From == from {
		end++
	}
	return r.Mentions[first:end]
}

// linked returns the one value that a span has in a catalog, as an entity's value.
func (r *Rules) linked(reading *Reading, from, to int, entityType string) (value any) {
	for _, m := range reading.At(from) {
		if m.To == to && r.linker.catalogs[m.Catalog].Name == entityType {
			if value != nil {
				return nil
			}
			value = m.Value
		}
	}
	switch v := value.(type) {
	case int64:
		return json.Number(strconv.FormatInt(v, 10))
	case float64:
		return json.Number(strconv.FormatFloat(v, 'f', -1, 64))
	}
	return value
}
