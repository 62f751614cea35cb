package linear

import (
	"slices"

	"github.com/niyet-nlu/niyet/internal/nlu"
	"github.com/niyet-nlu/niyet/internal/text"
)

// The tagger remembers the annotated phrases, and takes "was once a playlist" as
// an attribute. Every prefix of a phrase has a row, whose weight for a type is 1
// if the phrase was annotated so once, and 2 if more often.

const maxPhraseTokens = 12

func collectPhrases(lesson *nlu.Lesson) *rows {
	var in nlu.Input
	var numbers index
	var counts [][]float32
	for i, item := range lesson.Items {
		if len(item.Spans) == 0 || item.Fold == nlu.Always {
			continue
		}
		lesson.Read(i, &in)
		for _, span := range item.Spans {
			if span.To-span.From > maxPhraseTokens {
				continue
			}
			var key uint64
			var id uint32
			for _, token := range in.Tokens[span.From:span.To] {
				key = text.Chain(key, token.Hash)
				var fresh bool
				if id, fresh = numbers.number(key); fresh {
					counts = append(counts, nil)
				}
			}
			if j := slices.IndexFunc(counts[id], func(c float32) bool { return int(columnOf(c)) == span.Label }); j >= 0 {
				counts[id][j] = pack(2, span.Label)
			} else {
				counts[id] = append(counts[id], pack(1, span.Label))
			}
		}
	}
	phrases := newRows(len(counts))
	for id, key := range numbers.keys {
		phrases.add(key, 0, counts[id], maxColumns)
	}
	return phrases.seal()
}

// appendPhraseAttributes adds the phrases found in tokens. In training, own is the
// text's annotations: a phrase known only from them is hidden, as it would be in a new text.
func appendPhraseAttributes(l attributeList, phrases *rows, tokens []text.Token, own []nlu.Span) attributeList {
	for from := range tokens {
		for len(own) > 0 && own[0].From < from {
			own = own[1:]
		}
		var key uint64
		for to := from + 1; to <= len(tokens); to++ {
			key = text.Chain(key, tokens[to-1].Hash)
			found := phrases.find(key)
			if found == 0 {
				break
			}
			for _, count := range phrases.weights(found) {
				span := nlu.Span{From: from, To: to, Label: int(columnOf(count))}
				if count > 1.5 || len(own) == 0 || own[0].From != from || own[0].To != to || own[0].Label != span.Label {
					l.addSpan(text.Chain(saltPhrase, uint64(min(to-from, 3))), span, matchDropout)
				}
			}
		}
	}
	return l
}
