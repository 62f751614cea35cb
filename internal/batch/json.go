package batch

import (
	"bytes"
	"encoding/json"
	"encoding/json/jsontext"
	"strconv"
	"strings"

	"github.com/niyet-nlu/niyet/internal/nlu"
)

// encoder appends replies as JSON lines. encoding/json takes about as long as the parse
// itself, so the fields that every reply has are written out here, and tested against it.
type encoder struct {
	buf []byte
	err error
}

// AppendJSON appends what encoding/json would make of a prediction.
func AppendJSON(buf []byte, p *nlu.Prediction) ([]byte, error) {
	e := encoder{buf: append(buf, '{')}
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
	e.raw(`,"entities":[`)
	for i := range p.Entities {
		e.value(comma(i), &p.Entities[i])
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
	if p.Retrieval != nil {
		e.value(`,"response_selector":`, p.Retrieval)
	}
	if p.Explanation != nil {
		e.value(`,"explanation":`, p.Explanation)
	}
}

func (e *encoder) intent(before string, intent nlu.Intent) {
	if intent.Name == "" {
		e.value(before, intent)
		return
	}
	e.raw(before)
	e.text(`{"name":`, intent.Name)
	e.raw(`,"confidence":`)
	e.buf = jsontext.AppendFloat(e.buf, intent.Confidence, 64)
	e.raw("}")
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
