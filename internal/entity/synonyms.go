package entity

import (
	"fmt"

	"github.com/niyet-nlu/niyet/internal/nlu"
	"github.com/niyet-nlu/niyet/internal/text"
)

// synonymKey scopes a form to an entity type, or with "" to all of them.
func synonymKey(entityType string, form uint64) uint64 {
	for i := range len(entityType) {
		form = form*31 + uint64(entityType[i])
	}
	return form
}

// collectSynonyms takes the declared synonyms, and the annotations whose value differs from their text.
func collectSynonyms(data *nlu.Dataset, warn func(nlu.Problem)) map[uint64]any {
	values, sources := map[uint64]any{}, map[uint64]nlu.Source{}
	var canonical []func()
	declare := func(entityType, form string, value any, source nlu.Source) {
		key := synonymKey(entityType, text.Key(form))
		if earlier, ok := values[key]; !ok {
			values[key], sources[key] = value, source
		} else if fmt.Sprint(earlier) != fmt.Sprint(value) {
			warn(source.Problemf("%q means %q here but %q at %s, which is used; give it one value, or different entity types",
				form, fmt.Sprint(value), fmt.Sprint(earlier), sources[key]))
			return
		}
		// Other casings of the value mean it too, unless they are declared to mean something else.
		canonical = append(canonical, func() {
			if key := synonymKey(entityType, text.Key(fmt.Sprint(value))); values[key] == nil {
				values[key] = value
			}
		})
	}
	for _, synonym := range data.Synonyms {
		for _, form := range synonym.Forms {
			declare(synonym.Type, form, synonym.Value, synonym.Source)
		}
	}
	for i := range data.Examples {
		example := &data.Examples[i]
		var runes []rune
		for _, entity := range example.Entities {
			if entity.Value == nil {
				continue
			}
			if runes == nil {
				runes = []rune(example.Text)
			}
			if form := string(runes[entity.Start:entity.End]); entity.Value != form {
				declare(entity.Type, form, entity.Value, example.Source)
			}
		}
	}
	for _, add := range canonical {
		add()
	}
	return values
}
