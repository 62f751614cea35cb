package corpus

import (
	"cmp"
	"encoding/json"
	"slices"
	"strings"

	"github.com/niyet-nlu/niyet/internal/nlu"
)

func isCLU(o object) bool {
	return o.has("assets") && (o.has("projectFileVersion") || o.has("stringIndexType"))
}

type cluUtterance struct {
	Text, Intent, Dataset string
	Entities              []struct {
		Category       string
		Offset, Length json.Number
	}
}

func (u cluUtterance) isTest() bool { return strings.EqualFold(u.Dataset, "test") }

type cluEntity struct {
	Category string
	List     struct {
		Sublists []struct {
			ListKey  string
			Synonyms []struct{ Values []string }
		}
	}
	Regex struct {
		Expressions []struct{ RegexPattern string }
	}
	Prebuilts []struct{ Category string }
	Required  []string `json:"requiredComponents"`
}

// readCLU reads a project of Azure's conversational language understanding.
func (j *jsonReader) readCLU(at nlu.Source, o object) error {
	assets, err := o.get("assets").object()
	unit := "Utf16CodeUnit"
	if err := cmp.Or(err, o.get("stringIndexType").decode(&unit)); err != nil {
		return err
	}
	if !assets.has("utterances") {
		return notData{at.Problemf("the project has no utterances; export a conversational language understanding project")}
	}
	if !strings.EqualFold(unit, "Utf16CodeUnit") {
		return at.Problemf("the offsets are counted as %.40q; export the project with stringIndexType=Utf16CodeUnit", unit)
	}
	// A fault is reported below, with its line.
	var all []cluUtterance
	assets.get("utterances").decode(&all)
	isDivided := slices.ContainsFunc(all, cluUtterance.isTest)
	return cmp.Or(
		eachItem(j.reader, assets.get("entities"), j.addCLUEntity),
		eachItem(j.reader, assets.get("utterances"), func(u cluUtterance, at nlu.Source) error {
			example := nlu.Example{Text: u.Text, Intent: intentOrFallback(u.Intent), Source: at}
			for _, e := range u.Entities {
				example.Entities = append(example.Entities, nlu.Entity{Type: e.Category, Start: offsetOf(e.Offset), End: offsetOf(e.Offset) + offsetOf(e.Length)})
			}
			example.Entities = fromUTF16(u.Text, example.Entities)
			if u.isTest() {
				example.Fields = splitField("test")
			} else if isDivided {
				example.Fields = splitField(splitTrain)
			}
			return j.addFlat(example)
		}),
	)
}

func (r *reader) addCLUEntity(entity cluEntity, at nlu.Source) error {
	var list valueList
	for _, sub := range entity.List.Sublists {
		for _, synonyms := range sub.Synonyms {
			list.add(sub.ListKey, synonyms.Values...)
		}
	}
	r.addList(entity.Category, list, at)
	for _, expression := range entity.Regex.Expressions {
		r.data.Regexes = append(r.data.Regexes, nlu.Regex{Name: entity.Category, Pattern: expression.RegexPattern, Source: at})
	}
	for _, prebuilt := range entity.Prebuilts {
		r.leavePrebuilt(at, entity.Category+" ("+prebuilt.Category+")")
	}
	if len(entity.Required) > 0 {
		r.leave(at, "left out an entity's required components; a match of any component now counts")
	}
	return nil
}
