package augment

import (
	"strings"

	"github.com/niyet-nlu/niyet/internal/text"
)

// mentionTries bounds the draws for a mention that the text does not hold already.
const mentionTries = 8

// longestName passes over a description that a slot query returned by mistake.
const longestName = 300

type mention struct {
	text  string
	key   uint64
	value any
}

// shelf names the mentions that may stand for each other. The ending is empty where any will do.
type shelf struct{ entity, ending string }

type mentions map[shelf][]mention

// collectMentions keeps each text of a type once, so that rare names are drawn as often as common ones.
func (a *Augmenter) collectMentions(from Stock) mentions {
	type typedKey struct {
		entity string
		key    uint64
	}
	all, seen := mentions{}, map[typedKey]bool{}
	add := func(entity, name string, value any) {
		m := mention{strings.TrimSpace(name), text.Key(name), value}
		if m.key == 0 || seen[typedKey{entity, m.key}] {
			return
		}
		seen[typedKey{entity, m.key}] = true
		all[shelf{entity, ""}] = append(all[shelf{entity, ""}], m)
		if ending := a.language.ending(m.text); ending != "" {
			all[shelf{entity, ending}] = append(all[shelf{entity, ending}], m)
		}
	}
	for _, example := range from.Examples {
		if len(example.Entities) > 0 && spansFit(example) {
			runes := []rune(example.Text)
			for _, e := range example.Entities {
				add(e.Type, string(runes[e.Start:e.End]), e.Value)
			}
		}
	}
	for _, catalog := range from.Catalogs {
		for _, named := range catalog.Values {
			var value any // an alias has the value's own spelling
			for _, name := range named.Names {
				if len(name) <= longestName {
					add(catalog.Name, name, value)
				}
				value = named.Names[0]
			}
		}
	}
	for _, lookup := range a.lookups {
		for _, name := range lookup.Values {
			add(lookup.Name, name, nil)
		}
	}
	return all
}

func (a *Augmenter) mentionEdits(s *sentence) (edits []edit) {
	present := map[uint64]bool{}
	for i, at := range s.spans {
		name, alone := s.mention(at)
		present[text.Key(name)] = true
		from := shelf{entity: s.example.Entities[i].Type}
		if s.at(at.to).sort == affix {
			from.ending = a.language.ending(name)
		}
		others := a.mentions[from]
		if !alone || len(others) == 0 || len(others) == 1 && present[others[0].key] {
			continue
		}
		edits = append(edits, func(d *draft) {
			for range mentionTries {
				// "From Oslo to Oslo" is no example to learn from.
				if m := pick(others, d.random); !present[m.key] && !d.brought[m.key] {
					d.replace(at, m.text)
					d.replaced[i], d.brought[m.key] = m, true
					return
				}
			}
		})
	}
	return edits
}

// mention returns an entity's text, and whether it can be replaced without harm to another entity or to the spaces around it.
func (s *sentence) mention(at span) (name string, alone bool) {
	var joined strings.Builder
	alone = s.at(at.from).sort != gap && s.at(at.to-1).sort != gap
	for _, p := range s.pieces[at.from:at.to] {
		joined.WriteString(p.text)
		alone = alone && p.entities == 1
	}
	return joined.String(), alone
}
