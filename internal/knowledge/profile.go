package knowledge

import (
	"cmp"
	"iter"
	"slices"
	"sort"
	"strings"
	"sync/atomic"

	"github.com/niyet-nlu/niyet/internal/nlu"
	"github.com/niyet-nlu/niyet/internal/text"
)

// class is the broad sort of an entity, on which finders and knowledge bases can agree.
type class uint8

const (
	unclassed class = iota
	person
	location
	organisation
)

// MayBe reports whether a mention of a finder's type, such as PER, may name an entity of one of a
// knowledge base's types, such as Q5. A type whose class is unknown rules nothing out.
func MayBe(mentionType string, types []string) bool {
	return len(types) == 0 || slices.ContainsFunc(types, func(t string) bool {
		return classNamed(t) == unclassed || classNamed(t) == classNamed(mentionType)
	})
}

// classNamed reads a finder's type, or the id or label of a knowledge base's. Of a label such as
// "big city" or an address such as http://schema.org/Person, the last word counts.
func classNamed(name string) class {
	name = name[strings.LastIndexAny(name, " /#:_")+1:]
	var room [16]byte
	if len(name) > len(room) {
		return unclassed
	}
	lower := append(room[:0], name...)
	for i, c := range lower {
		if 'A' <= c && c <= 'Z' {
			lower[i] += 'a' - 'A'
		}
	}
	switch string(lower) {
	case "q5", "per", "person", "people", "human", "kişi", "insan", "人", "人物", "人类", "人名":
		return person
	case "q515", "q6256", "q486972", "loc", "gpe", "location", "place", "city", "town", "village", "capital", "settlement",
		"municipality", "country", "state", "province", "region", "island", "yer", "şehir", "ülke", "地点", "地名", "城市", "国家":
		return location
	case "q43229", "q4830453", "org", "organization", "organisation", "company", "business", "enterprise", "club", "team",
		"party", "university", "agency", "band", "kurum", "kuruluş", "şirket", "组织", "机构", "公司":
		return organisation
	}
	return unclassed
}

// classOf gives the class of the first of r's types that has one. Known, unless nil, remembers the types.
func (s *Store) classOf(r *record, known map[uint32]class) class {
	for _, t := range r.types {
		c, ok := known[t]
		if !ok {
			head := s.head(t)
			if c = cmp.Or(classNamed(head.id), classNamed(head.label)); known != nil {
				known[t] = c
			}
		}
		if c != unclassed {
			return c
		}
	}
	return unclassed
}

// factsOf yields the description, and then each claim whose value has words.
func (s *Store) factsOf(r *record) iter.Seq[nlu.Fact] {
	return func(yield func(nlu.Fact) bool) {
		if r.description != "" && !yield(nlu.Fact{Property: nlu.DescriptionProperty, Value: r.description}) {
			return
		}
		for _, c := range r.claims {
			property, value := s.head(c.property), record{label: c.literal}
			if c.literal == "" {
				value = s.head(c.value)
			}
			fact := nlu.Fact{Property: cmp.Or(property.label, property.id), Value: value.label, ID: value.id, Description: value.description}
			if fact.Value != "" && !yield(fact) {
				return
			}
		}
	}
}

// maxClues bounds the work of weighing one candidate.
const maxClues = 32

// profile is an entity as the linker uses it.
type profile struct {
	entity    uint32
	id, label string
	class     class
	types     []string // ids and labels
	facts     []nlu.Fact
	// rank counts the entities that are more prominent.
	rank float64
	// stems are those of the words in its facts, and related the keys of its claims' values.
	stems, related []uint64
	// surname is the key of the label's last part, if it is a person's.
	surname uint64
}

// newProfiles bounds the memory that profiles take, at some 40 MB.
func newProfiles(entities int) []atomic.Pointer[profile] {
	return make([]atomic.Pointer[profile], min(entities, 1<<16))
}

func (s *Store) profile(entity uint32) *profile {
	slot := &s.profiles[entity%uint32(len(s.profiles))]
	p := slot.Load()
	if p == nil || p.entity != entity {
		p = s.newProfile(entity)
		slot.Store(p)
	}
	return p
}

func (s *Store) newProfile(entity uint32) *profile {
	var r record
	r.read(s.at(entity))
	p := &profile{entity: entity, id: r.id, label: r.label, class: s.classOf(&r, nil)}
	p.facts = slices.Clip(slices.AppendSeq(make([]nlu.Fact, 0, len(r.claims)+1), s.factsOf(&r)))
	above := sort.Search(int(entity), func(i int) bool { return s.prominence[i] <= s.prominence[entity] })
	p.rank = float64(above)
	for _, t := range r.types {
		p.types = append(p.types, s.head(t).id, s.head(t).label)
	}
	for _, c := range r.claims {
		if c.literal == "" && len(p.related) < maxClues {
			p.related = append(p.related, entityKey(c.value))
		}
	}
	l := linkers.Get().(*linker)
	defer linkers.Put(l)
	doc := &l.spare
	// The name's own words are in every text that mentions it, and so are no clue.
	doc.Reset(r.label)
	if last, ok := surnameIn(doc, 0, len(doc.Tokens)); ok && p.class == person {
		p.surname = nameKey(doc, last, len(doc.Tokens))
	}
	stems := appendStems(make([]uint64, 0, maxClues), doc, maxNameTokens)
	own := len(stems)
	for _, fact := range p.facts[:min(len(p.facts), maxClues)] {
		doc.Reset(fact.Value)
		stems = appendStems(stems, doc, own+maxClues)
	}
	p.stems = stems[own:]
	return p
}

func entityKey(entity uint32) uint64 { return text.Chain(1, uint64(entity)) }

// appendStems adds those that are new, up to a length of limit.
func appendStems(stems []uint64, doc *text.Doc, limit int) []uint64 {
	for i, t := range doc.Tokens {
		if stem := stemKey(doc, i); stem != 0 && len(stems) < limit && !slices.Contains(stems, stem) && !text.IsFunctionWord(t.Hash) {
			stems = append(stems, stem)
		}
	}
	return stems
}
