// Package keyword holds the statistics of the keyword paper: how well each word points to a class, and which words go together.
package keyword

import (
	"math"
	"slices"

	"github.com/niyet-nlu/niyet/internal/bundle"
)

// Word is what counting says of one word.
type Word struct {
	// Class is the one that it points to most, or -1 if it was never seen.
	Class int32
	// Reward is the word-frequency reward for taking it as a keyword, γ - W. Leaving it earns the opposite.
	Reward float32
	// Edge is what it adds, as a keyword, to the weight of its edge to a text.
	Edge float32
	// Rarity is its inverse document frequency.
	Rarity float32
}

// Table holds the words by their numbers. Word 0 is any unknown one.
type Table []Word

// Of takes a word past the table's end as unknown.
func (t Table) Of(word int32) Word {
	if int(word) >= len(t) {
		word = 0
	}
	return t[word]
}

// Text is a text's numbered words, with its class.
type Text struct {
	Words []int32
	Class int
}

// occurrences lists, for each word below size but 0, the texts that it is in, once for each time.
func occurrences(texts [][]int32, size int) [][]int32 {
	all := make([][]int32, size)
	for i, words := range texts {
		for _, word := range words {
			if word > 0 && int(word) < size {
				all[word] = append(all[word], int32(i))
			}
		}
	}
	return all
}

// surprise is a class's term in the paper's "KL", whose second distribution is 1e-10 there and is not normalised.
func surprise(share float64) float64 { return share * math.Log(share/1e-10) }

// margin keeps a word that every class uses alike from being a keyword by chance.
const margin = 1

// Count weighs the words below size. It departs from the paper in four ways. W takes half of the "KL",
// not its root, which would reward stop words. A word's counts are divided by the size of each class, or common
// words would point to the largest. Two more texts are spread over all classes, or a name that was
// seen once would be a keyword. And γ, 8.5 for the paper's five classes, follows their number.
func Count(texts []Text, size, classes int) Table {
	lengths, all := make([]float64, classes), make([][]int32, len(texts))
	for i, t := range texts {
		lengths[t.Class], all[i] = lengths[t.Class]+float64(len(t.Words)), t.Words
	}
	// Without this, every word of a class's only example would point to it.
	padding := 0.0
	for _, length := range lengths {
		padding += 0.1 * length / float64(classes)
	}
	gamma := float64(classes-1)*surprise(1/float64(classes))/2 - margin
	table, rates := make(Table, size), make([]float64, classes)
	var present []int
	for word, places := range occurrences(all, size) {
		var holders, sum, divergence float64
		best := -1
		present = present[:0]
		for i, place := range places {
			class := texts[place].Class
			if rates[class] == 0 {
				present = append(present, class)
			}
			rate := 1 / (lengths[class] + padding)
			if rates[class], sum = rates[class]+rate, sum+rate; i == 0 || place != places[i-1] {
				holders++
			}
			if best < 0 || rates[class] > rates[best] {
				best = class
			}
		}
		doubt := 2 / (holders + 2)
		for _, class := range present {
			if class != best {
				divergence += surprise((1-doubt)*rates[class]/sum + doubt/float64(classes))
			}
			rates[class] = 0
		}
		divergence += float64(classes-len(present)) * surprise(doubt/float64(classes))
		rarity := math.Log(float64(max(len(texts), 1)) / (holders + 1))
		table[word] = Word{Class: int32(best), Reward: float32(gamma - divergence/2), Rarity: float32(max(rarity, 0))}
	}
	table.chargeRarity(all, classes)
	return table
}

// Where classes overlap, few words are pure enough to pay for their rarity, and most texts would
// have no keyword. The charge is lowered until about this share has one, but not below leastCharge.
const coverage, leastCharge = 0.75, 0.4

// chargeRarity takes each word's rarity from its reward, and sets its edge.
func (t Table) chargeRarity(texts [][]int32, classes int) {
	affordable := make([]float32, len(texts))
	for i, words := range texts {
		for _, word := range words {
			if w := t.Of(word); w.Class >= 0 {
				affordable[i] = max(affordable[i], w.Reward/max(w.Rarity, 1e-3))
			}
		}
	}
	charge, worst := float32(1), make([]float32, classes)
	if slices.Sort(affordable); len(texts) > 0 {
		charge = min(max(affordable[int((1-coverage)*float64(len(texts)))], leastCharge), 1)
	}
	for word := range t {
		if w := &t[word]; w.Class >= 0 {
			w.Reward -= charge * w.Rarity
			worst[w.Class] = min(worst[w.Class], w.Reward)
		}
	}
	for word := range t {
		// The paper's log(λ - W) reaches minus infinity.
		if w := &t[word]; w.Class >= 0 {
			w.Edge = float32(math.Log1p(float64(w.Reward - worst[w.Class])))
		}
	}
}

// Save adds the table as a member.
func (t Table) Save(w *bundle.Writer, name string) {
	var values []float32
	for _, word := range t {
		values = append(values, float32(word.Class), word.Reward, word.Edge, word.Rarity)
	}
	bundle.PutArray(w, name, values)
}

// Load reads what Save wrote.
func Load(r *bundle.Reader, name string, classes int) (t Table) {
	for values := bundle.Array[float32](r, name); len(values) >= 4 && r.Require(values[0] >= -1 && values[0] < float32(classes), name); values = values[4:] {
		t = append(t, Word{int32(values[0]), values[1], values[2], values[3]})
	}
	r.Require(len(t) > 0, name)
	return t
}
