package entity

import (
	"strings"
	"sync"

	"github.com/niyet-nlu/niyet/internal/nlu"
	"github.com/niyet-nlu/niyet/internal/text"
)

// A known name inside a longer unknown one must not be taken: "Rocky" is no
// answer for "Rocky 7", nor 肺炎 for 新冠肺炎. These rules tell where a name goes on.

// A catalog of up to shortList values is a closed list, whose names seldom hold each other.
const shortList = 100

// Continuation returns how many tokens from i on, in the direction of step,
// look like more of a mention, which so far ends beside i. taken marks the tokens of other names.
func (r *Rules) Continuation(doc *text.Doc, taken []bool, m *Mention, i, step int) int {
	free := func(i int) bool { return i >= 0 && i < len(taken) && !taken[i] }
	open := len(r.linker.catalogs[m.Catalog].Values) > shortList
	// One word, if misspelt or from a long list, is often just the first of an unknown name.
	lone := m.To-m.From == 1 && (open || m.How == Typo)
	if !free(i) {
		return 0
	}
	if r.namelike(doc, i, step) || r.touchesAsName(doc, i, step, open) || lone && i == m.To && r.strangeWord(doc, i) {
		return 1
	}
	token, next := &doc.Tokens[i], i+step
	if token.Kind == text.Symbol && free(next) {
		hyphenated := doc.Slice(i, i+1) == "-" && doc.Tokens[i-1].End+1 == doc.Tokens[i+1].Start
		if hyphenated && !r.Wording.Holds(doc, next, next+1) || step > 0 && strings.ContainsRune("-:(#/", doc.Folded(i)[0]) && r.namelike(doc, next, step) ||
			open && step > 0 && doc.Folded(i)[0] == ':' && r.strangeWord(doc, next) {
			return 2
		}
	}
	// Long names hold small words: Women from Mars, 楚留香与胡铁花.
	for bridged := 1; open && bridged <= 2 && free(i+bridged*step); bridged++ {
		if over := i + (bridged-1)*step; doc.Tokens[over].Kind == text.Symbol && !strings.ContainsRune(":.&", doc.Folded(over)[0]) {
			break
		}
		if r.namelike(doc, i+bridged*step, step) {
			return bridged + 1
		}
	}
	return 0
}

func (r *Rules) strangeWord(doc *text.Doc, i int) bool {
	return doc.Tokens[i].Kind == text.Word && !r.Wording.Holds(doc, i, i+1)
}

// usual reports whether token i and the next one in the direction of step are a phrase of the questions, or of any.
func (r *Rules) usual(doc *text.Doc, i, step int) bool {
	first := min(i, i+step)
	return r.Wording.has(doc, first, first+2) || idioms().has(doc, first, first+2)
}

// namelike reports whether token i looks like part of a name wherever it
// stands: a numeral, a capitalised word, or the start of a pair of characters that names have.
func (r *Rules) namelike(doc *text.Doc, i, step int) bool {
	var buffer [1]unit
	switch units := r.linker.appendUnits(buffer[:0], doc, i, i+1); {
	case len(units) > 0 && units[0].numeral:
		return !r.usual(doc, i, step) && !(doc.Tokens[i].Kind == text.Ideograph && r.usual(doc, i, -step))
	case doc.Tokens[i].Kind == text.Ideograph:
		return r.linker.hasPair(doc, min(i, i+step)) && !r.usual(doc, i, step) && !r.usual(doc, i, -step) && !text.IsFunctionWord(doc.Tokens[i].Hash)
	}
	return r.Capitalised(doc, i)
}

// StrayNumeral reports whether token i is a numeral that the questions do not have in that place.
// One word for 1 is none, since "one", "I", 一 and "bir" mostly are not.
func (r *Rules) StrayNumeral(doc *text.Doc, i int) bool {
	var buffer [1]unit
	units := r.linker.appendUnits(buffer[:0], doc, i, i+1)
	return len(units) > 0 && units[0].numeral && (doc.Tokens[i].Kind == text.Number || units[0].key != numeralKey(1)) &&
		!r.usual(doc, i, 1) && !r.usual(doc, i, -1)
}

// Capitalised reports whether token i is a word that the questions lack, written as a name would be.
func (r *Rules) Capitalised(doc *text.Doc, i int) bool {
	if doc.Tokens[i].Kind != text.Word || doc.Tokens[i].Case == text.Lower || r.Wording.has(doc, i, i+1) || doc.Slice(i, i+1) == "I" {
		return false
	}
	// Capitals say nothing at the start of a sentence, or where every word has one.
	starts := i == 0 || strings.ContainsRune(".?!", doc.Folded(i - 1)[0])
	for j := range doc.Tokens {
		if token := &doc.Tokens[j]; token.Kind == text.Ideograph || token.Kind == text.Word && token.Case == text.Lower && !starts {
			return true
		}
	}
	return false
}

// touchesAsName holds the looser signs, which count only for a token right beside the name.
func (r *Rules) touchesAsName(doc *text.Doc, i, step int, open bool) bool {
	token, inner := &doc.Tokens[i], &doc.Tokens[i-step]
	switch {
	case token.Kind == text.Word && inner.Kind == text.Ideograph:
		return !r.Wording.has(doc, i, i+1)
	case token.Kind == text.Symbol || token.Kind == text.Suffix || text.IsFunctionWord(token.Hash):
		return false
	case token.Kind != text.Ideograph:
		if r.Wording.has(doc, i, i+1) {
			return false
		}
		// A word between "in" or "the" and a name qualifies the name: new york, military police.
		qualifies := step < 0 && i > 0 && text.IsFunctionWord(doc.Tokens[i-1].Hash) && r.Wording.besideName(&doc.Tokens[i-1], 1)
		return qualifies || r.linker.parts[text.Hash(bare(doc.Folded(i)))].uses > 0
	case r.Wording.besideName(token, -step):
		return false
	case r.usual(doc, i, step):
		return open && r.linker.hasPair(doc, min(i, i-step)) && !idioms().has(doc, i, i+1)
	}
	// With no spaces to go by, a character that the questions do not use there belongs to the name.
	// Beside a name from a short list, only a lone one does, as in 北京西, since two would be a word.
	next := i + step
	lone := next < 0 || next == len(doc.Tokens) || doc.Tokens[next].Kind != text.Ideograph || r.Wording.Ordinary(doc, next) || r.Wording.besideName(&doc.Tokens[next], -step)
	return r.linker.hasPair(doc, min(i, i-step)) || (open || lone && !r.Wording.has(doc, i, i+1)) && !idioms().has(doc, i, i+1)
}

// idioms are common phrases that are no part of a name, though some spell a numeral.
var idioms = sync.OnceValue(func() Wording {
	const list = "i want|i need|i would|i'd|i'm|i am|i have|i wonder|i mean|i think|i can|i should|can i|do i|should i|which one|" +
		"一般|一共|一起|一下|一些|一直|一定|一样|一旦|一个|万一|一次|一种|一部|" +
		"不能|没有|什么|怎么|咋|啥|哪些|如何|为何|可以|应该|需要|要是|如果|关于|得了|患有|知道|想问|会"
	var examples []nlu.Example
	for idiom := range strings.SplitSeq(list, "|") {
		examples = append(examples, nlu.Example{Text: idiom})
	}
	return WordingOf(examples)
})
