package main

import (
	"math/rand/v2"
	"slices"
	"strings"

	"github.com/niyet-nlu/niyet/internal/nlu"
)

// generator makes the same data on every run.
type generator struct{ *rand.Rand }

func newGenerator() generator { return generator{rand.New(rand.NewPCG(1, 1))} }

// inventWord returns a pronounceable word of three or four syllables.
func (g generator) inventWord() string {
	const consonants, vowels = "bcdfghjklmnprstvwz", "aeiou"
	var word []byte
	for range 3 + g.IntN(2) {
		word = append(word, consonants[g.IntN(len(consonants))], vowels[g.IntN(len(vowels))])
	}
	return string(word)
}

// withLookup adds a list of distinct names of one to three words, and writes one
// into every tenth test text. Half of the longer names start with a word of the
// training texts, so that ordinary text keeps entering the list, as with real titles.
func withLookup(train, test []nlu.Example, size int) *nlu.Dataset {
	g := newGenerator()
	var known []string
	for _, example := range train {
		known = append(known, strings.Fields(example.Text)...)
	}
	// SNIPS has an entity of this name.
	lookup := nlu.Lookup{Name: "artist"}
	for listed := map[string]bool{}; len(lookup.Values) < size; {
		words := make([]string, 1+g.IntN(3))
		for i := range words {
			words[i] = g.inventWord()
		}
		if len(words) > 1 && g.IntN(2) == 0 {
			words[0] = known[g.IntN(len(known))]
		}
		if value := strings.Join(words, " "); !listed[value] {
			listed[value] = true
			lookup.Values = append(lookup.Values, value)
		}
	}
	for i := 0; i < len(test); i += 10 {
		test[i].Text += " " + lookup.Values[g.IntN(size)]
	}
	return &nlu.Dataset{Examples: train, Lookups: []nlu.Lookup{lookup}}
}

// enlarged returns factor times as many examples. Copies would be too easy, so each
// new one joins parts of two with the same intent, and one in four gains a new word.
func enlarged(train []nlu.Example, factor int) *nlu.Dataset {
	g := newGenerator()
	byIntent := map[string][]nlu.Example{}
	for _, example := range train {
		byIntent[example.Intent] = append(byIntent[example.Intent], example)
	}
	examples := slices.Clone(train)
	for range factor - 1 {
		for _, first := range train {
			kin := byIntent[first.Intent]
			spliced := g.splice(first, kin[g.IntN(len(kin))])
			if g.IntN(4) == 0 {
				spliced.Text += " " + g.inventWord()
			}
			examples = append(examples, spliced)
		}
	}
	return &nlu.Dataset{Examples: examples}
}

// splice joins the start of one example to the end of another, with their entities.
func (g generator) splice(first, second nlu.Example) nlu.Example {
	head, tail := []rune(first.Text), []rune(second.Text)
	end, start := g.cut(first, len(head)), g.cut(second, -1)+1
	spliced := nlu.Example{Text: string(head[:end]) + " " + string(tail[start:]), Intent: first.Intent}
	for _, entity := range first.Entities {
		if entity.End <= end {
			spliced.Entities = append(spliced.Entities, entity)
		}
	}
	for _, entity := range second.Entities {
		if entity.Start >= start {
			entity.Start += end + 1 - start
			entity.End += end + 1 - start
			spliced.Entities = append(spliced.Entities, entity)
		}
	}
	return spliced
}

// cut picks the offset of a space that is in no entity, or else edge.
func (g generator) cut(example nlu.Example, edge int) int {
	places := []int{edge}
	for i, r := range []rune(example.Text) {
		if r == ' ' && !slices.ContainsFunc(example.Entities, func(e nlu.Entity) bool { return e.Start <= i && i < e.End }) {
			places = append(places, i)
		}
	}
	return places[g.IntN(len(places))]
}
