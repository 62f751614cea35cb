package corpus

import (
	"cmp"
	"regexp"
	"slices"
	"strings"

	"go.yaml.in/yaml/v4"

	"github.com/niyet-nlu/niyet/internal/nlu"
)

func looksLikeSnipsYAML(head string, _ *Options) bool {
	return hasTopKey(head, "type") && hasTopKey(head, "name") && hasTopKey(head, "utterances", "values")
}

// valueOf is the value of a mapping's key, or an empty node.
func valueOf(node *yaml.Node, name string) *yaml.Node {
	for key, value := range pairs(node) {
		if key.Value == name {
			return value
		}
	}
	return new(yaml.Node)
}

// snipsDocuments returns the intents and entities in a YAML document, which is one of them or a list of them.
func snipsDocuments(root *yaml.Node) []*yaml.Node {
	documents := []*yaml.Node{root}
	if root.Kind == yaml.SequenceNode {
		documents = slices.Collect(items(root))
	}
	if !slices.ContainsFunc(documents, func(d *yaml.Node) bool {
		kind := valueOf(d, "type").Value
		return kind == "intent" || kind == "entity"
	}) {
		return nil
	}
	return documents
}

func (f rasaFile) readSnipsDocument(document *yaml.Node) error {
	kind, name := valueOf(document, "type").Value, valueOf(document, "name").Value
	if name == "" || kind != "intent" && kind != "entity" {
		return f.at(document).Problemf(`a Snips document needs "type: intent" or "type: entity", and a "name:"`)
	}
	if kind == "intent" {
		return f.readSnipsIntent(name, document)
	}
	if _, err := f.keyed(document, "type", "name", "values", "automatically_extensible", "use_synonyms", "matching_strictness"); err != nil {
		return err
	}
	// Snips reads YAML 1.1, in which "no" is false.
	isOn := func(key string) *bool {
		return new(!slices.Contains([]string{"false", "no", "off"}, strings.ToLower(valueOf(document, key).Value)))
	}
	entity := snipsEntity{UseSynonyms: isOn("use_synonyms"), Extensible: isOn("automatically_extensible")}
	for item := range items(valueOf(document, "values")) {
		listed := listedValue{Value: item.Value}
		for form := range items(item) {
			listed.Value, listed.Synonyms = cmp.Or(listed.Value, form.Value), append(listed.Synonyms, form.Value)
		}
		entity.Data = append(entity.Data, listed)
	}
	f.addSnipsEntity(name, entity, f.at(document))
	return nil
}

func (f rasaFile) readSnipsIntent(name string, document *yaml.Node) error {
	if _, err := f.keyed(document, "type", "name", "slots", "utterances"); err != nil {
		return err
	}
	types := map[string]string{}
	for slot := range items(valueOf(document, "slots")) {
		types[valueOf(slot, "name").Value] = valueOf(slot, "entity").Value
	}
	utterances := valueOf(document, "utterances")
	if utterances.Kind != yaml.SequenceNode {
		return f.at(document).Problemf(`the intent %s needs a list under "utterances:"`, name)
	}
	// A slot is [name], [name:entity], or either with (its text).
	slots := regexp.MustCompile(`\[([^\[\]:]+)(?::([^\[\]]+))?\](?:\(([^)]*)\))?`)
	for item := range items(utterances) {
		if item.Kind != yaml.ScalarNode {
			return f.at(item).Problemf("the utterance is not text; put it in quotes")
		}
		var chunks []chunk
		copied, isWhole := 0, true
		for _, span := range slots.FindAllStringIndex(item.Value, -1) {
			parts := slots.FindStringSubmatch(item.Value[span[0]:span[1]])
			slot := parts[1]
			types[slot] = cmp.Or(parts[2], types[slot], slot)
			chunks = append(chunks, chunk{Text: item.Value[copied:span[0]]}, chunk{Text: parts[3], Type: types[slot], Slot: slot})
			f.slots.offer(types[slot], parts[3])
			copied, isWhole = span[1], isWhole && parts[3] != ""
		}
		chunks = append(chunks, chunk{Text: item.Value[copied:]})
		example := nlu.Example{Intent: name, Source: f.at(item)}
		if !isWhole {
			f.slots.waiting = append(f.slots.waiting, openUtterance{example, chunks})
		} else if err := f.addSnipsUtterance(example, chunks); err != nil {
			return err
		}
	}
	return nil
}

// openSlots holds the utterances with a slot that has no text until every file has been read, as any may list its values.
type openSlots struct {
	waiting []openUtterance
	values  map[string][]string
}

type openUtterance struct {
	example nlu.Example
	chunks  []chunk
}

func (s *openSlots) offer(entityType, value string) {
	if value != "" {
		s.values = with(s.values, entityType, append(s.values[entityType], value))
	}
}

// fillSlots gives each open slot the next value of its entity.
func (r *reader) fillSlots() error {
	used := map[string]int{}
	for _, u := range r.slots.waiting {
		for i, c := range u.chunks {
			switch values := r.slots.values[c.Type]; {
			case c.Type == "" || c.Text != "":
			case len(values) == 0:
				u.chunks[i] = chunk{Text: c.Slot}
				r.leave(u.example.Source, "a slot has no text and its entity no values, so its name was read as a plain word; write it as [slot](some text)")
			default:
				u.chunks[i].Text = values[used[c.Type]%len(values)]
				used[c.Type]++
			}
		}
		if err := r.addSnipsUtterance(u.example, u.chunks); err != nil {
			return err
		}
	}
	return nil
}
