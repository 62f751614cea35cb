package corpus

import (
	"cmp"
	"strings"

	"github.com/niyet-nlu/niyet/internal/nlu"
	"github.com/niyet-nlu/niyet/internal/textfile"
)

// listedValue is a value as Snips, Dialogflow and Rasa's JSON list it.
type listedValue struct {
	Value    string
	Synonyms []string
}

type snipsEntity struct {
	Data        []listedValue
	UseSynonyms *bool `json:"use_synonyms"`
	Extensible  *bool `json:"automatically_extensible"`
}

func (r *reader) readSnips(in *input) error {
	if head, _ := in.head(); looksLikeJSON(head, &r.opts) {
		return r.readJSON(in)
	}
	return r.readYAML(in)
}

func isSnips(o object) bool { return isSnipsDataset(o) || isSnipsBenchmark(o) }

func isSnipsDataset(o object) bool {
	return o.get("intents").raw.Kind() == '{' && o.get("entities").raw.Kind() == '{'
}

// isSnipsBenchmark finds {"Intent": [{"data": [{"text": ...}]}]}.
func isSnipsBenchmark(o object) bool {
	if len(o) == 0 || o[0].firstItem() != '{' {
		return false
	}
	items := o[0].stream()
	items.ReadToken()
	_, first, _ := items.object()
	return len(first) == 1 && object(first).get("data").firstItem() == '{'
}

func (j *jsonReader) readSnipsJSON(_ nlu.Source, o object) error {
	if !isSnipsDataset(o) {
		// The benchmark's files are train_Intent.json and validate_Intent.json.
		var split []nlu.Field
		if name := textfile.Name(j.start.File); strings.HasPrefix(name, "validate_") {
			split = splitField(splitValid)
		} else if strings.HasPrefix(name, "train_") {
			split = splitField(splitTrain)
		}
		for _, list := range o {
			if err := j.readSnipsUtterances(list.name, list, split); err != nil {
				return err
			}
		}
		return nil
	}
	intents, err := o.get("intents").object()
	if err != nil {
		return err
	}
	for _, m := range intents {
		intent, err := m.object()
		if err := cmp.Or(err, j.readSnipsUtterances(m.name, intent.get("utterances"), nil)); err != nil {
			return err
		}
	}
	entities, err := o.get("entities").object()
	for _, m := range entities {
		var entity snipsEntity
		if err := m.decode(&entity); err != nil {
			return err
		}
		j.addSnipsEntity(m.name, entity, m.at)
	}
	return err
}

func (r *reader) readSnipsUtterances(intent string, list member, fields []nlu.Field) error {
	return eachItem(r, list, func(utterance struct{ Data []chunk }, at nlu.Source) error {
		return r.addSnipsUtterance(nlu.Example{Intent: intent, Fields: fields, Source: at}, utterance.Data)
	})
}

func (r *reader) addSnipsUtterance(example nlu.Example, chunks []chunk) error {
	for _, c := range chunks {
		if strings.HasPrefix(c.Type, "snips/") {
			r.leavePrebuilt(example.Source, c.Type)
		}
	}
	example.Text, example.Entities = joinChunks(chunks)
	return r.add(example)
}

func (r *reader) addSnipsEntity(name string, entity snipsEntity, at nlu.Source) {
	var list valueList
	for _, listed := range entity.Data {
		if entity.UseSynonyms != nil && !*entity.UseSynonyms {
			listed.Synonyms = nil
		}
		list.add(listed.Value, append([]string{listed.Value}, listed.Synonyms...)...)
		r.slots.offer(name, listed.Value)
	}
	if entity.Extensible != nil && !*entity.Extensible {
		r.leave(at, "an entity that is not automatically extensible may now take values beyond its list")
	}
	r.addList(name, list, at)
}
