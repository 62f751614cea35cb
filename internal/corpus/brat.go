package corpus

import (
	"cmp"
	"fmt"
	"path/filepath"
	"slices"
	"strings"

	"github.com/niyet-nlu/niyet/internal/nlu"
	"github.com/niyet-nlu/niyet/internal/textfile"
)

const bratEnding = ".ann"

// bratText is the path of the text that a file of annotations belongs to.
func bratText(path string) string {
	path = strings.TrimSuffix(path, ".gz")
	return strings.TrimSuffix(path, filepath.Ext(path)) + ".txt"
}

// withoutBratTexts takes out of a folder's members the texts that are read with their annotations, and brat's settings.
func withoutBratTexts(children []*entry) []*entry {
	texts := map[string]bool{}
	for _, e := range children {
		if textfile.Ext(e.path) == bratEnding {
			texts[bratText(e.path)] = true
		}
	}
	return slices.DeleteFunc(children, func(e *entry) bool {
		return len(texts) > 0 && (texts[strings.TrimSuffix(e.path, ".gz")] || textfile.Ext(e.path) == ".conf")
	})
}

// readBrat reads a file of brat's standoff annotations, and the text beside it.
func (r *reader) readBrat(in *input) error {
	path := bratText(in.path)
	document := cmp.Or(in.sibling(path), in.sibling(path+".gz"))
	if document == nil || path == in.path {
		return notData{in.whole().Problemf("brat's annotations are a .ann file, with its text in a .txt file of the same name beside it")}
	}
	text, err := r.readText(document)
	if err != nil {
		return err
	}
	var entities []nlu.Entity
	var quotes []string
	isEmpty := true
	err = eachLine(in, func(line string, at nlu.Source) error {
		isEmpty = false
		if line[0] != 'T' {
			r.leave(at, bratLeftOut(line[0]))
			return nil
		}
		cells := append(strings.SplitN(line, "\t", 3), "", "")
		var e nlu.Entity
		if strings.Contains(cells[1], ";") {
			r.leave(at, "left out an entity that is in several pieces")
		} else if _, err := fmt.Sscan(cells[1], &e.Type, &e.Start, &e.End); err != nil {
			return r.goOn(at.Problemf(`expected an entity such as "T1", a tab, "city 7 11", a tab and its text`))
		} else {
			entities, quotes = append(entities, e), append(quotes, cells[2])
		}
		return nil
	})
	if err != nil {
		return err
	}
	// brat makes an empty file for each text that has yet to be labelled.
	if isEmpty && !r.opts.Unlabelled {
		r.leave(in.whole(), "left out a text that has no annotation")
		return nil
	}
	return r.addFlat(nlu.Example{Text: text, Entities: r.placeQuoted(text, entities, quotes, in.whole()), Source: document.whole()})
}

func bratLeftOut(kind byte) string {
	switch kind {
	case 'R', '*':
		return noRelations
	case 'E':
		return "left out an event, and kept its trigger as an entity"
	case 'A', 'M':
		return "left out an attribute"
	case 'N':
		return "left out a normalization"
	case '#':
		return "left out a note"
	}
	return "skipped a line that is not one of brat's annotations"
}
