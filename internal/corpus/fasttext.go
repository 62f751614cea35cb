package corpus

import (
	"fmt"
	"io"
	"slices"
	"strings"

	"github.com/niyet-nlu/niyet/internal/nlu"
)

const labelPrefix = "__label__"

// labelJoiner makes one intent of several labels, as Rasa's multi-intents do.
const labelJoiner = nlu.IntentJoiner

func looksLikeFastText(head string, _ *Options) bool {
	return mostLines(head, func(line string) bool { return strings.Contains(line, labelPrefix) })
}

// mostLines reports whether more than half of the lines that are not blank pass.
func mostLines(head string, pass func(line string) bool) bool {
	lead := 0
	for line := range strings.SplitSeq(head, "\n") {
		if pass(line) {
			lead++
		} else if strings.TrimSpace(line) != "" {
			lead--
		}
	}
	return lead > 0
}

func (r *reader) readFastText(in *input) error {
	return eachLine(in, func(line string, at nlu.Source) error {
		text, labels := cutLabels(line)
		slices.Sort(labels)
		return r.add(nlu.Example{Text: text, Intent: strings.Join(slices.Compact(labels), labelJoiner), Source: at})
	})
}

// cutLabels takes the labels out of a line. As in fastText, they may stand anywhere.
func cutLabels(line string) (text string, labels []string) {
	var pieces []string
	keep := func(piece string) {
		if piece = strings.TrimSpace(piece); piece != "" {
			pieces = append(pieces, piece)
		}
	}
	start, position := 0, 0
	for word := range strings.FieldsSeq(line) {
		position += strings.Index(line[position:], word)
		if label, ok := strings.CutPrefix(word, labelPrefix); ok {
			keep(line[start:position])
			labels, start = append(labels, label), position+len(word)
		}
		position += len(word)
	}
	keep(line[start:])
	return strings.Join(pieces, " "), labels
}

func writeFastText(w io.Writer, data *nlu.Dataset, lost *tally) error {
	for _, example := range data.Examples {
		line := oneLine(example.Text, example.Source, lost)
		if _, labels := cutLabels(line); len(labels) > 0 {
			lost.note(example.Source, "a word that starts with "+labelPrefix+" will be read as a label")
		}
		if example.Intent != "" {
			line = labelPrefix + oneWord(example.Label(), example.Source, lost) + " " + line
		}
		if _, err := fmt.Fprintln(w, line); err != nil {
			return err
		}
	}
	return nil
}
