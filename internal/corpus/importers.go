package corpus

import (
	"fmt"
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/niyet-nlu/niyet/internal/nlu"
)

const (
	formatRasaMarkdown = "rasa-md"
	formatSnips        = "snips"
	formatDialogflow   = "dialogflow"
	formatBrat         = "brat"
)

// importers lists the formats of other tools, which are read and never written.
func importers() []format {
	readJSON := (*reader).readJSON
	return []format{
		{name: formatRasaMarkdown, sniff: looksLikeRasaMarkdown, read: (*reader).readRasaMarkdown},
		{name: "rasa-json", read: readJSON, claims: isRasaJSON, readObject: (*jsonReader).readRasaJSON},
		{name: formatSnips, sniff: looksLikeSnipsYAML, read: (*reader).readSnips, claims: isSnips, readObject: (*jsonReader).readSnipsJSON},
		{name: "luis", read: readJSON, claims: isLUIS, readObject: (*jsonReader).readLUIS},
		{name: "clu", read: readJSON, claims: isCLU, readObject: (*jsonReader).readCLU},
		{name: formatDialogflow, read: (*reader).readZippedAgent},
		{name: "massive", read: readJSON, claims: isMassive, claimsRows: true, readObject: (*jsonReader).readMassive},
		{name: "doccano", read: readJSON, claims: isDoccano, claimsRows: true, readObject: (*jsonReader).readDoccano},
		{name: "label-studio", read: readJSON, claims: isLabelStudio, readObject: (*jsonReader).readLabelStudio},
		{name: formatBrat, endings: []string{bratEnding}, read: (*reader).readBrat},
	}
}

// leave notes something that niyet has no place for. It is counted over all the files.
func (r *reader) leave(at nlu.Source, message string) {
	if !r.verbatim {
		r.left.note(at, message)
	}
}

// leaveEach is leave for every item of a JSON list.
func (r *reader) leaveEach(list member, message string) error {
	return eachItem(r, list, func(_ any, at nlu.Source) error {
		r.leave(at, message)
		return nil
	})
}

// leavePrebuilt names each of a tool's own entity types once.
func (r *reader) leavePrebuilt(at nlu.Source, name string) {
	if !r.prebuilt[name] && !r.verbatim {
		r.prebuilt = with(r.prebuilt, name, true)
		r.warn(at.Problemf("the prebuilt entity %s is learned only from the examples that mark it; --set values=all finds and normalises dates, numbers and money", name))
	}
}

// with sets a key in a map that may be nil.
func with[V any](m map[string]V, key string, value V) map[string]V {
	if m == nil {
		m = map[string]V{}
	}
	m[key] = value
	return m
}

// intentOrFallback renames the intent that LUIS and CLU keep for off-topic texts.
func intentOrFallback(name string) string {
	if name == "None" {
		return nlu.FallbackIntent
	}
	return name
}

func splitField(name string) []nlu.Field { return []nlu.Field{{Name: "split", Value: name}} }

// addLookup joins the lookups of one name.
func (r *reader) addLookup(lookup nlu.Lookup) {
	key := fmt.Sprint(lookup.FeatureOnly, " ", lookup.Name)
	if i, ok := r.lookups[key]; ok {
		r.data.Lookups[i].Values = append(r.data.Lookups[i].Values, lookup.Values...)
	} else {
		r.lookups = with(r.lookups, key, len(r.data.Lookups))
		r.data.Lookups = append(r.data.Lookups, lookup)
	}
}

// valueList is an entity type's values, each with all the forms that are matched.
type valueList []nlu.Synonym

func (l *valueList) add(value string, forms ...string) {
	*l = append(*l, nlu.Synonym{Value: value, Forms: forms})
}

// addList makes a lookup of the forms, and synonyms that hold for its type alone.
func (r *reader) addList(name string, list valueList, at nlu.Source) {
	lookup, listed := nlu.Lookup{Name: name, Source: at}, map[string]bool{"": true}
	for _, entry := range list {
		synonym := nlu.Synonym{Value: entry.Value, Type: name, Source: at}
		for _, form := range entry.Forms {
			if form = strings.TrimSpace(form); !listed[form] {
				listed[form], lookup.Values = true, append(lookup.Values, form)
			}
			if form != "" && form != entry.Value {
				synonym.Forms = append(synonym.Forms, form)
			}
		}
		if synonym.Value != "" && synonym.Forms != nil {
			r.data.Synonyms = append(r.data.Synonyms, synonym)
		}
	}
	if lookup.Values != nil {
		r.addLookup(lookup)
	}
}

// chunk is a piece of a text. It is an entity if it has a type, and the slot that it fills is then its role.
type chunk struct {
	Text string `json:"text"`
	Type string `json:"entity"`
	Slot string `json:"slot_name"`
}

func joinChunks(chunks []chunk) (string, []nlu.Entity) {
	var text strings.Builder
	var entities []nlu.Entity
	length := 0
	for _, c := range chunks {
		// The tools let a selection take in the spaces beside it.
		if words := strings.TrimSpace(c.Text); c.Type != "" && words != "" {
			start := length + utf8.RuneCountInString(c.Text[:strings.Index(c.Text, words)])
			entity := nlu.Entity{Type: c.Type, Start: start, End: start + utf8.RuneCountInString(words)}
			if c.Slot != c.Type {
				entity.Role = c.Slot
			}
			entities = append(entities, entity)
		}
		text.WriteString(c.Text)
		length += utf8.RuneCountInString(c.Text)
	}
	return text.String(), entities
}

// addFlat adds an example without the entities that lie in or across an earlier or longer one.
func (r *reader) addFlat(example nlu.Example) error {
	end := 0
	example.Entities = slices.DeleteFunc(byPlace(example.Entities), func(e nlu.Entity) bool {
		if 0 <= e.Start && e.Start < end {
			r.leave(example.Source, "left out an entity that lies in or across another")
			return true
		}
		end = max(end, e.End)
		return false
	})
	return r.add(example)
}
