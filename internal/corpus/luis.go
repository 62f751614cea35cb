package corpus

import (
	"cmp"
	"encoding/json"
	"slices"
	"strings"

	"github.com/niyet-nlu/niyet/internal/nlu"
)

func isLUIS(o object) bool { return o.has("luis_schema_version") }

// luisEntity is a learned entity. Before schema 6 its children were bare names, which stood for roles.
type luisEntity struct {
	Name, InstanceOf string
	Children         []json.RawMessage
	Features         []struct {
		ModelName  string
		IsRequired bool
	}
}

// luisLabel counts UTF-16 units, and its end is included.
type luisLabel struct {
	Entity, Role     string
	StartPos, EndPos json.Number
	Children         []luisLabel
}

type luisApp struct {
	*reader
	// parents are the entities that are made of others.
	parents map[string]bool
	// users are the entities that must be an instance of a list or a regex, by its name.
	users map[string][]string
}

func (j *jsonReader) readLUIS(_ nlu.Source, o object) error {
	app := luisApp{j.reader, map[string]bool{}, map[string][]string{}}
	type named struct{ Name string }
	return cmp.Or(
		j.eachMember(o.get("entities"), app.declare),
		eachItem(j.reader, o.get("composites"), func(composite named, _ nlu.Source) error {
			app.parents[composite.Name] = true
			return nil
		}),
		eachItem(j.reader, o.get("prebuiltEntities", "bing_entities"), func(prebuilt named, at nlu.Source) error {
			j.leavePrebuilt(at, prebuilt.Name)
			return nil
		}),
		eachItem(j.reader, o.get("closedLists"), app.addClosedList),
		eachItem(j.reader, o.get("regex_entities"), app.addRegex),
		eachItem(j.reader, o.get("regex_features"), app.addRegex),
		eachItem(j.reader, o.get("phraselists", "model_features"), app.addPhraseList),
		j.leaveEach(o.get("patterns"), "left out a pattern; add examples that are worded like it"),
		j.leaveEach(o.get("patternAnyEntities"), "left out a Pattern.any entity; mark it in examples"),
		eachItem(j.reader, o.get("utterances"), app.addUtterance),
	)
}

func (a luisApp) declare(m member) error {
	var entity luisEntity
	if err := m.decode(&entity); err != nil {
		return err
	}
	for _, feature := range entity.Features {
		if feature.IsRequired {
			entity.InstanceOf = feature.ModelName
		}
	}
	if users := a.users[entity.InstanceOf]; entity.InstanceOf != "" && !slices.Contains(users, entity.Name) {
		a.users[entity.InstanceOf] = append(users, entity.Name)
	}
	for _, raw := range entity.Children {
		if m.raw = []byte(raw); m.raw.Kind() == '{' {
			a.parents[entity.Name] = true
			if err := a.declare(m); err != nil {
				return err
			}
		}
	}
	return nil
}

// typeOf joins a list or a regex to the one entity that is an instance of it, so that the two do not compete.
func (a luisApp) typeOf(name string) string {
	if users := a.users[name]; len(users) == 1 {
		return users[0]
	}
	return name
}

func (a luisApp) addClosedList(closed struct {
	Name     string
	SubLists []struct {
		CanonicalForm string
		List          []string
	}
}, at nlu.Source) error {
	var list valueList
	for _, sub := range closed.SubLists {
		list.add(sub.CanonicalForm, append([]string{sub.CanonicalForm}, sub.List...)...)
	}
	a.addList(a.typeOf(closed.Name), list, at)
	return nil
}

// addRegex takes an entity's RegexPattern or a feature's Pattern. LUIS matches both without regard to case.
func (a luisApp) addRegex(regex struct {
	Name, RegexPattern, Pattern string
	Activated                   *bool
}, at nlu.Source) error {
	if a.isActive(regex.Activated, at) {
		pattern := "(?i)" + cmp.Or(regex.RegexPattern, regex.Pattern)
		a.data.Regexes = append(a.data.Regexes, nlu.Regex{Name: a.typeOf(regex.Name), Pattern: pattern, FeatureOnly: regex.RegexPattern == "", Source: at})
	}
	return nil
}

func (a luisApp) addPhraseList(phrases struct {
	Name, Words string
	Activated   *bool
}, at nlu.Source) error {
	// A phrase list is often named after its entity, and Rasa's YAML could not tell the two apart.
	lookup := nlu.Lookup{Name: phrases.Name + "_phrases", FeatureOnly: true, Source: at}
	for phrase := range strings.SplitSeq(phrases.Words, ",") {
		if phrase = strings.TrimSpace(phrase); phrase != "" {
			lookup.Values = append(lookup.Values, phrase)
		}
	}
	if a.isActive(phrases.Activated, at) && lookup.Values != nil {
		a.addLookup(lookup)
	}
	return nil
}

func (a luisApp) isActive(activated *bool, at nlu.Source) bool {
	if activated != nil && !*activated {
		a.leave(at, "left out a feature that is switched off")
		return false
	}
	return true
}

func (a luisApp) addUtterance(utterance struct {
	Text, Intent string
	Entities     []luisLabel
}, at nlu.Source) error {
	entities := fromUTF16(utterance.Text, a.leaves(nil, utterance.Entities, at))
	return a.addFlat(nlu.Example{Text: utterance.Text, Intent: intentOrFallback(utterance.Intent), Entities: entities, Source: at})
}

// leaves appends the labels that are not made of others.
func (a luisApp) leaves(entities []nlu.Entity, labels []luisLabel, at nlu.Source) []nlu.Entity {
	for _, label := range labels {
		if a.parents[label.Entity] || len(label.Children) > 0 {
			a.leave(at, "left out an entity that is made of others, and kept its parts")
			entities = a.leaves(entities, label.Children, at)
			continue
		}
		name, child, _ := strings.Cut(label.Entity, "::")
		entities = append(entities, nlu.Entity{Type: a.typeOf(name), Role: cmp.Or(label.Role, child), Start: offsetOf(label.StartPos), End: offsetOf(label.EndPos) + 1})
	}
	return entities
}
