package answer

import (
	"slices"
	"strings"
	"unicode"

	"github.com/niyet-nlu/niyet/internal/nlu"
	"github.com/niyet-nlu/niyet/internal/project"
	"github.com/niyet-nlu/niyet/internal/text"
)

// Drills returns examples of what askers do and templates never show: a name
// that the graph lacks, a slot left out, and a known name in an off-topic question.
// It follows Remember.
func (g *Generator) Drills() (examples []nlu.Example) {
	namesAlone := false
	g.eachTemplate(func(q *question, template *project.Template, family map[string]any) {
		if len(q.Slots) == 0 {
			return
		}
		namesAlone = namesAlone || !slices.ContainsFunc(template.Parts, func(p project.Part) bool { return strings.ContainsFunc(p.Text, unicode.IsLetter) })
		add := func(example nlu.Example) {
			if example.Metadata, example.Source = family, template.Source; strings.TrimSpace(example.Text) != "" {
				examples = append(examples, example)
			}
		}
		for range 2 {
			fillings, slot := g.deal(q), g.random.IntN(len(q.Slots))
			if q.Slots[slot].Type != project.NumberType && g.Catalogs[q.catalogs[slot]].Kind == 0 {
				fillings[slot] = filling{text: g.garbled(fillings[slot].text, false)}
				add(fill(q, template.Parts, fillings))
			}
		}
		for slot := range q.Slots {
			fillings := g.deal(q)
			fillings[slot] = filling{}
			add(fill(q, template.Parts, fillings))
		}

		parts := slices.Clone(template.Parts)
		for i := range parts {
			parts[i].Text = g.garbled(parts[i].Text, true)
		}
		if !slices.Equal(parts, template.Parts) {
			offTopic := fill(q, parts, g.deal(q))
			offTopic.Intent = nlu.FallbackIntent
			add(offTopic)
		}
		if borrowed, ok := g.borrowed(q); ok {
			add(borrowed)
		}
	})
	for _, listed := range g.Project.Questions {
		q := g.questions[listed.Intent]
		examples = append(examples, fill(q, q.description(), g.deal(q)))
		// Names alone ask nothing, unless a template says that they do.
		if bare := fill(q, withSlots("", q.Slots), g.deal(q)); len(q.Slots) > 0 && !namesAlone {
			bare.Intent = nlu.FallbackIntent
			examples = append(examples, bare)
		}
	}
	return g.withoutWithheld(examples)
}

// borrowed puts a question's slots after the words of an unrelated one, since its slots alone must not decide.
func (g *Generator) borrowed(q *question) (example nlu.Example, ok bool) {
	var doc text.Doc
	for range 10 {
		other := &g.Project.Questions[g.random.IntN(len(g.Project.Questions))]
		if len(other.Templates) == 0 {
			continue
		}
		var words string
		for _, part := range other.Templates[g.random.IntN(len(other.Templates))].Parts {
			words += part.Text
		}
		doc.Reset(words)
		shared := 0
		for i, token := range doc.Tokens {
			if token.Kind != text.Symbol && !text.IsFunctionWord(token.Hash) && q.Wording.Holds(&doc, i, i+1) {
				shared++
			}
		}
		if shared == 0 {
			example = fill(q, withSlots(words, q.Slots), g.deal(q))
			example.Intent = nlu.FallbackIntent
			return example, true
		}
	}
	return example, false
}

func withSlots(words string, slots []project.Slot) []project.Part {
	parts := []project.Part{{Text: words}}
	for _, slot := range slots {
		parts = append(parts, project.Part{Text: " "}, project.Part{Name: slot.Name})
	}
	return parts
}

// description is one more template, of the words that a project uses for a question's answer.
func (q *question) description() []project.Part {
	words := []string{q.Intent}
	if q.query != nil {
		words = append(words, q.query.Columns()...)
	}
	for _, part := range q.Answer {
		words = append(words, part.Text)
	}
	return withSlots(strings.Join(words, " "), q.Slots)
}

// garbled turns words into unknown ones of the same shape. It spares function
// words; in a name it spares some others too, as unknown names share parts with known ones.
func (g *Generator) garbled(s string, whole bool) string {
	var doc text.Doc
	doc.Reset(s)
	runes := []rune(s)
	surely := g.random.IntN(len(doc.Tokens) + 1)
	for i, token := range doc.Tokens {
		if text.IsFunctionWord(token.Hash) || !whole && i != surely%len(doc.Tokens) && g.random.IntN(2) == 0 {
			continue
		}
		for at := token.Start; at < token.End; at++ {
			switch {
			case token.Kind == text.Ideograph:
				runes[at] = 0x3500 + g.random.Int32N(0x400)
			case token.Kind == text.Number:
				runes[at] = '1' + g.random.Int32N(9)
			case token.Kind != text.Word:
			case unicode.IsUpper(runes[at]):
				runes[at] = 'A' + g.random.Int32N(26)
			default:
				runes[at] = 'a' + g.random.Int32N(26)
			}
		}
	}
	return string(runes)
}
