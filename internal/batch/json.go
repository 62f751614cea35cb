package batch

import (
	"bytes"
	"encoding/json"
	"encoding/json/jsontext"
	"slices"
	"strconv"
	"strings"

	"github.com/niyet-nlu/niyet/internal/nlu"
)

// encoder appends replies as JSON lines. encoding/json takes about as long as the parse
// itself, so the fields that every reply has are written out here, and tested against it.
type encoder struct {
	buf []byte
	err error
	// asRasa adds two aliases that clients of Rasa's server read.
	asRasa bool
}

// AppendJSON appends what encoding/json would make of a prediction.
// If it is of a retrieval intent, asRasa adds intent.full_retrieval_intent_name and response_selector.default.
func AppendJSON(buf []byte, p *nlu.Prediction, asRasa bool) ([]byte, error) {
	e := encoder{buf: append(buf, '{'), asRasa: asRasa}
	e.prediction(p)
	return append(e.buf, '}'), e.err
}

// reply writes the prediction, or the error, and with origin set where the text came from.
func (e *encoder) reply(reply *Reply, origin bool) {
	e.raw("{")
	if origin || reply.Err != nil {
		e.origin(reply.Item)
	}
	if reply.Err != nil {
		e.text(`"error":`, reply.Err.Error())
	} else if reply.Record != nil {
		e.value(`"attributes":`, reply.Record.Attributes)
		e.value(`,"events":`, reply.Record.Events)
		if dates := reply.Record.ImpossibleDates; dates != nil {
			e.value(`,"impossible_dates":`, dates)
		}
	} else {
		e.prediction(&reply.Prediction)
	}
	if reply.Answer != nil {
		e.value(`,"answer":`, reply.Answer)
	}
	e.raw("}\n")
}

// origin writes members that each end in a comma.
func (e *encoder) origin(item *Item) {
	var others []nlu.Field
	hasID := false
	for _, field := range kept(&item.Example) {
		if strings.EqualFold(field.Name, "id") && !hasID {
			hasID = true
			e.value(`"id":`, field.Value)
			e.raw(",")
		} else {
			others = append(others, field)
		}
	}
	if item.Source.File != "" {
		e.text(`"file":`, item.Source.File)
		e.raw(",")
	}
	if item.Source.Line != 0 {
		e.integer(`"line":`, item.Source.Line)
		e.raw(",")
	}
	before := `"fields":{`
	for _, field := range others {
		e.text(before, field.Name)
		e.value(":", field.Value)
		before = ","
	}
	if len(others) > 0 {
		e.raw("},")
	}
}

func (e *encoder) prediction(p *nlu.Prediction) {
	e.text(`"text":`, p.Text)
	e.intent(`,"intent":`, p.Intent)
	retrieves := e.asRasa && p.Retrieval != nil && slices.Contains(p.Retrieval.Intents, p.Intent.Name)
	if retrieves {
		e.buf[len(e.buf)-1] = ','
		e.text(`"full_retrieval_intent_name":`, p.Retrieval.Selections[p.Intent.Name].Response.Key)
		e.raw("}")
	}
	e.raw(`,"entities":[`)
	for i := range p.Entities {
		e.entity(comma(i), &p.Entities[i])
	}
	e.raw(`],"text_tokens":[`)
	for i, token := range p.Tokens {
		e.raw(comma(i))
		e.integer("[", token[0])
		e.integer(",", token[1])
		e.raw("]")
	}
	e.raw(`],"intent_ranking":[`)
	for i, intent := range p.Ranking {
		e.intent(comma(i), intent)
	}
	e.raw("]")
	if p.Intents != nil {
		e.parts(p.Intents)
	}
	if p.Retrieval != nil {
		e.raw(`,"response_selector":{"all_retrieval_intents":[`)
		for i, name := range p.Retrieval.Intents {
			e.text(comma(i), name)
		}
		e.raw("]")
		for _, name := range p.Retrieval.Intents {
			e.selection(name, p.Retrieval.Selections[name])
		}
		if retrieves && !slices.Contains(p.Retrieval.Intents, "default") {
			e.selection("default", p.Retrieval.Selections[p.Intent.Name])
		}
		e.raw("}")
	}
	if p.Explanation != nil {
		e.value(`,"explanation":`, p.Explanation)
	}
	if p.Linked != nil {
		e.links(p.Linked)
	}
	if len(p.ImpossibleDates) > 0 {
		e.value(`,"impossible_dates":`, p.ImpossibleDates)
	}
}

func (e *encoder) intent(before string, intent nlu.Intent) {
	if intent.Name == "" {
		e.value(before, intent)
		return
	}
	e.raw(before)
	e.text(`{"name":`, intent.Name)
	e.confidence(intent.Confidence)
	e.raw("}")
}

// entity writes out the usual learned one.
func (e *encoder) entity(before string, x *nlu.Entity) {
	value, isText := x.Value.(string)
	if !isText || x.Confidence == 0 || x.Extractor == "" || x.Role != "" || x.Group != "" || x.RoleConfidence != 0 || x.GroupConfidence != 0 ||
		len(x.Processors) > 0 || x.Normal != nil || x.Text != "" || x.Certainty != 0 {
		e.value(before, x)
		return
	}
	e.raw(before)
	e.text(`{"entity":`, x.Type)
	e.integer(`,"start":`, x.Start)
	e.integer(`,"end":`, x.End)
	e.text(`,"value":`, value)
	e.chance(`,"confidence_entity":`, x.Confidence)
	e.text(`,"extractor":`, x.Extractor)
	e.raw("}")
}

func (e *encoder) links(links []nlu.Linked) {
	e.raw(`,"linked_entities":[`)
	for i := range links {
		link := &links[i]
		e.raw(comma(i))
		e.text(`{"text":`, link.Text)
		e.integer(`,"start":`, link.Start)
		e.integer(`,"end":`, link.End)
		e.text(`,"id":`, link.ID)
		e.text(`,"label":`, link.Label)
		e.confidence(link.Confidence)
		e.raw(`,"facts":[`)
		for j, fact := range link.Facts {
			e.raw(comma(j))
			e.text(`{"property":`, fact.Property)
			if e.text(`,"value":`, fact.Value); fact.ID != "" {
				e.text(`,"id":`, fact.ID)
			}
			if fact.Description != "" {
				e.text(`,"description":`, fact.Description)
			}
			e.raw("}")
		}
		e.raw("]}")
	}
	e.raw("]")
}

func (e *encoder) parts(parts []nlu.Part) {
	e.raw(`,"intents":[`)
	for i, part := range parts {
		e.raw(comma(i))
		e.text(`{"name":`, part.Name)
		e.confidence(part.Confidence)
		e.integer(`,"start":`, part.Start)
		e.integer(`,"end":`, part.End)
		if part.Response != nil {
			e.value(`,"response":`, part.Response)
		}
		e.raw("}")
	}
	e.raw("]")
}

func (e *encoder) selection(name string, selection nlu.Selection) {
	e.text(",", name)
	e.text(`:{"response":{"intent_response_key":`, selection.Response.Key)
	e.confidence(selection.Response.Confidence)
	e.raw(`,"responses":[`)
	for i, variation := range selection.Response.Responses {
		if text, ok := variation["text"].(string); ok && len(variation) == 1 {
			e.raw(comma(i))
			e.text(`{"text":`, text)
			e.raw("}")
		} else {
			e.value(comma(i), variation)
		}
	}
	e.text(`],"utter_action":`, selection.Response.UtterAction)
	e.raw(`},"ranking":[`)
	for i, ranked := range selection.Ranking {
		e.raw(comma(i))
		e.text(`{"intent_response_key":`, ranked.Key)
		e.confidence(ranked.Confidence)
		e.raw("}")
	}
	e.raw("]}")
}

func (e *encoder) confidence(chance float64) { e.chance(`,"confidence":`, chance) }

// chance is quick for what models give: four decimals, between 0 and 1.
func (e *encoder) chance(before string, chance float64) {
	e.raw(before)
	n := int(chance*1e4 + 0.5)
	if n <= 0 || n >= 1e4 || float64(n)/1e4 != chance {
		e.buf = jsontext.AppendFloat(e.buf, chance, 64)
		return
	}
	e.buf = append(e.buf, '0', '.', byte('0'+n/1000), byte('0'+n/100%10), byte('0'+n/10%10), byte('0'+n%10))
	for e.buf[len(e.buf)-1] == '0' {
		e.buf = e.buf[:len(e.buf)-1]
	}
}

func comma(index int) string { return ","[:min(index, 1)] }

func (e *encoder) raw(s string) { e.buf = append(e.buf, s...) }

func (e *encoder) integer(before string, n int) {
	e.buf = strconv.AppendInt(append(e.buf, before...), int64(n), 10)
}

func (e *encoder) text(before, s string) {
	// Only a file's name can be other than UTF-8. It is written with U+FFFD, as encoding/json does.
	e.buf, _ = jsontext.AppendQuote(append(e.buf, before...), s)
}

func (e *encoder) value(before string, v any) {
	if s, ok := v.(string); ok {
		e.text(before, s)
		return
	}
	out := bytes.NewBuffer(append(e.buf, before...))
	values := json.NewEncoder(out)
	values.SetEscapeHTML(false)
	if err := values.Encode(v); err != nil {
		e.err = err
	}
	e.buf = bytes.TrimSuffix(out.Bytes(), []byte("\n"))
}
