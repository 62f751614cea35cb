package answer

import (
	"slices"
	"strings"
	"unicode"

	"github.com/niyet-nlu/niyet/internal/entity"
	"github.com/niyet-nlu/niyet/internal/nlu"
	"github.com/niyet-nlu/niyet/internal/project"
	"github.com/niyet-nlu/niyet/internal/text"
)

// Drills returns examples of what askers do and templates never show: a name
// that the graph lacks, a slot left out, and a known name in an off-topic question.
func (g *Generator) Drills() (examples []nlu.Example) {
	g.eachTemplate(func(q *question, template *project.Template, family map[string]any) {
		if len(q.Slots) == 0 {
			return
		}
		add := func(example nlu.Example) {
			if example.Metadata, example.Source = family, template.Source; strings.TrimSpace(example.Text) != "" {
				examples = append(examples, example)
			}
		}
		for range 2 {
			fillings, slot := g.deal(q), g.random.IntN(len(q.Slots))
			if q.Slots[slot].Type != entity.NumberType {
				fillings[slot] = filling{text: g.garbled(fillings[slot].text, false)}
				add(fill(q, template.Parts, fillings))
			}
		}
		fillings := g.deal(q)
		fillings[g.random.IntN(len(fillings))] = filling{}
		add(fill(q, template.Parts, fillings))

		parts := slices.Clone(template.Parts)
		for i := range parts {
			parts[i].Text = g.garbled(parts[i].Text, true)
		}
		if !slices.Equal(parts, template.Parts) {
			offTopic := fill(q, parts, g.deal(q))
			offTopic.Intent = nlu.FallbackIntent
			add(offTopic)
		}
	})
	return examples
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

// Remember notes the words that each question uses outside its slots, and a sample of it.
func (a *Answerer) Remember(examples []nlu.Example) {
	a.Wording = map[string]entity.Wording{}
	byIntent := map[string][]nlu.Example{}
	for _, example := range examples {
		byIntent[example.Intent] = append(byIntent[example.Intent], example)
	}
	for _, q := range a.Project.Questions {
		a.Wording[q.Intent] = entity.WordingOf(byIntent[q.Intent])
		// Generated examples come first, and are not users' sentences.
		if len(q.Templates) > 0 && q.Query.Text != "" {
			a.Samples = append(a.Samples, byIntent[q.Intent][0].Text)
		}
	}
}
