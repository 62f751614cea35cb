package entity

import (
	"github.com/niyet-nlu/niyet/internal/entity/values"
	"github.com/niyet-nlu/niyet/internal/nlu"
	"github.com/niyet-nlu/niyet/internal/text"
)

// EachValue visits the spans that can fill a slot of a built-in kind, with its catalog.
// A range gives its ends, each with the whole, since a template has the words "since" and "between" itself.
func EachValue(doc *text.Doc, catalogs []nlu.Catalog, language string, reference values.Reference, visit func(catalog int, f, whole *values.Found)) {
	var found []values.Found
	searched := false
	for i, catalog := range catalogs {
		if catalog.Kind == 0 {
			continue
		}
		if !searched {
			found, searched = values.For(language).Find(nil, doc, nlu.AllKinds, reference), true
		}
		for j, f := range found {
			// "Older than 60" and "under 200" need no unit.
			if f.Kind != catalog.Kind && (f.Kind != nlu.Number || catalog.Kind&(nlu.Age|nlu.Money) == 0) {
				continue
			}
			ends := f.Ends
			if ends == nil {
				ends = found[j : j+1]
			}
			for k := range ends {
				visit(i, &ends[k], &found[j])
			}
		}
	}
}

// appendValues appends mentions whose Value is a number, or else their text, as a time's depends on when it is asked.
func (l *Linker) appendValues(found []Mention, doc *text.Doc) []Mention {
	EachValue(doc, l.catalogs, l.language, values.AnyTime(), func(catalog int, f, _ *values.Found) {
		m := Mention{From: f.From, To: f.To, Catalog: catalog, Value: doc.Slice(f.From, f.To)}
		if f.Kind == nlu.Number {
			m.Value = NumberValue(f.Value.From.Number)
		}
		found = append(found, m)
	})
	return found
}
