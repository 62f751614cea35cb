// Package knowledge keeps what a knowledge base says of entities, and links the names in a text to them.
package knowledge

import (
	"encoding/binary"
	"math"
	"unsafe"
)

// Entity is something that a text may name.
type Entity struct {
	ID, Label, Description string
	// Types are ids such as Q5, which Builder.Name may put in words, or words such as Person.
	Aliases, Types []string
	// Prominence is a count that grows with fame, such as that of Wikipedia's editions or of a node's edges.
	Prominence float64
	Claims     []Claim
}

// Claim gives a property's id, and a value's id or, if Literal, its text.
type Claim struct {
	Property, Value string
	Literal         bool
}

// standing is how much is known of an id.
type standing uint8

const (
	unnamed  standing = iota // a claim refers to it
	named                    // it has words to appear in facts with
	linkable                 // it is an entity
)

// record is an entity, a property or a value, with other records' numbers in place of their ids.
type record struct {
	standing               standing
	id, label, description string
	prominence             float32
	aliases                []string
	types                  []uint32
	claims                 []claim
}

type claim struct {
	property, value uint32
	literal         string // if not empty, it stands for the value
}

func (r *record) appendTo(data []byte) []byte {
	number := func(n int) { data = binary.AppendUvarint(data, uint64(n)) }
	words := func(s string) { number(len(s)); data = append(data, s...) }
	number(int(r.standing))
	words(r.id)
	words(r.label)
	words(r.description)
	if r.standing != linkable {
		return data
	}
	data = binary.AppendUvarint(data, uint64(math.Float32bits(r.prominence)))
	number(len(r.aliases))
	for _, alias := range r.aliases {
		words(alias)
	}
	number(len(r.types))
	for _, t := range r.types {
		number(int(t))
	}
	number(len(r.claims))
	for _, c := range r.claims {
		number(int(c.property))
		if words(c.literal); c.literal == "" {
			number(int(c.value))
		}
	}
	return data
}

// cursor reads a record. Past the end it gives zeros, so no bytes can make it fail.
type cursor []byte

func (c *cursor) number() uint32 {
	n, size := binary.Uvarint(*c)
	if size <= 0 {
		*c = nil
		return 0
	}
	*c = (*c)[size:]
	return uint32(n)
}

// count reads a number of things that each take a byte or more.
func (c *cursor) count() int {
	n := c.number()
	return int(min(uint64(n), uint64(len(*c))))
}

// words does not copy: records are never changed once they are written.
func (c *cursor) words() string {
	n := c.count()
	s := unsafe.String(unsafe.SliceData(*c), n)
	*c = (*c)[n:]
	return s
}

// head reads what every record has.
func (c *cursor) head() record {
	return record{standing: standing(c.number()), id: c.words(), label: c.words(), description: c.words()}
}

// read makes r the record at c, reusing its slices.
func (r *record) read(c cursor) {
	aliases, types, claims := r.aliases[:0], r.types[:0], r.claims[:0]
	if *r = c.head(); r.standing == linkable {
		r.prominence = math.Float32frombits(c.number())
		for range c.count() {
			aliases = append(aliases, c.words())
		}
		for range c.count() {
			types = append(types, c.number())
		}
		for range c.count() {
			next := claim{property: c.number(), literal: c.words()}
			if next.literal == "" {
				next.value = c.number()
			}
			claims = append(claims, next)
		}
	}
	r.aliases, r.types, r.claims = aliases, types, claims
}

// renumber replaces the number of each record that r refers to.
func (r *record) renumber(replace func(uint32) uint32) {
	for i, t := range r.types {
		r.types[i] = replace(t)
	}
	for i := range r.claims {
		c := &r.claims[i]
		if c.property = replace(c.property); c.literal == "" {
			c.value = replace(c.value)
		}
	}
}
