package knowledge

import (
	"github.com/niyet-nlu/niyet/internal/nlu"
	"github.com/niyet-nlu/niyet/internal/text"
)

// Mention is the tokens from From up to To, with the type that a finder gave them, if any.
type Mention struct {
	From, To int
	Type     string
}

// MentionsOf returns the tokens that a finder's entities cover.
func MentionsOf(doc *text.Doc, entities []nlu.Entity) []Mention {
	mentions := make([]Mention, 0, len(entities))
	for i := range entities {
		if from, to := doc.Cover(entities[i].Start, entities[i].End); from < to {
			mentions = append(mentions, Mention{from, to, entities[i].Type})
		}
	}
	return mentions
}

// maxCandidateWords is the length of the longest run that is taken for a name.
const maxCandidateWords = 6

// Candidates returns what may be names, for asking a source about: each run of capitalised words, and each
// of its ends that has two words or more, as Tony Blair is of Labour Leader Tony Blair. So they may overlap.
func Candidates(doc *text.Doc) []Mention {
	var mentions []Mention
	var starts []int
	for i := 0; i < len(doc.Tokens); i++ {
		if !isCapitalised(doc, i) {
			continue
		}
		starts = starts[:0]
		to := i
		for next := i; isCapitalised(doc, next); next = nextWordOfName(doc, to) {
			starts, to = append(starts, next), next+1
			if isInitial(doc, next) && is(doc, to, text.Suffix) && len(doc.Folded(to)) > 3 { // O'Neal
				to++
			}
		}
		for n := max(len(starts)-maxCandidateWords, 0); n < len(starts); n++ {
			from, last := starts[n], n == len(starts)-1
			traits := listed(wordKey(doc, from))
			ordinary := traits.has(common|calendar|title) || text.IsFunctionWord(doc.Tokens[from].Hash) || to-from == 1 && isInitial(doc, from)
			if last && !ordinary && (n == 0 || listed(wordKey(doc, starts[n-1])).has(title)) || !last && !traits.has(title) {
				mentions = append(mentions, Mention{From: from, To: to})
			}
		}
		i = to - 1
	}
	return mentions
}

// nextWordOfName returns the token at which a name that has come up to i may go on, or -1.
func nextWordOfName(doc *text.Doc, i int) int {
	if ties(doc, i) || abbreviates(doc, i) {
		i++
	}
	for end := i + 2; i < end && is(doc, i, text.Word) && !isCapitalised(doc, i) && listed(wordKey(doc, i)).has(particle); {
		i++
	}
	if !adjoins(doc, i) {
		return -1
	}
	return i
}
