package answer

import (
	"context"
	"fmt"
	"maps"
	"slices"

	"github.com/niyet-nlu/niyet/internal/graph"
	"github.com/niyet-nlu/niyet/internal/nlu"
	"github.com/niyet-nlu/niyet/internal/pipeline"
	"github.com/niyet-nlu/niyet/internal/text"
)

// asking is the work on one question.
type asking struct {
	*Answerer
	model  *pipeline.Model
	phrase *phrases
	doc    text.Doc
	names  []name
}

// Ask parses a question and answers it. previous, if not nil, is an answer whose need the text may meet.
func (a *Answerer) Ask(ctx context.Context, model *pipeline.Model, utterance string, request pipeline.Request, previous *nlu.Answer) (nlu.Reply, error) {
	if len(utterance) > MaxQuestionBytes {
		return nlu.Reply{}, fmt.Errorf("the question has %d bytes, and the limit is %d; shorten it", len(utterance), MaxQuestionBytes)
	}
	work := &asking{Answerer: a, model: model, phrase: phrasesOf(model.Language)}
	request.Inspect = work.findNames
	p, err := model.Parse(utterance, request)
	if err != nil {
		return nlu.Reply{}, err
	}
	for _, e := range p.Entities {
		if i := slices.IndexFunc(work.names, func(n name) bool { return n.start == e.Start }); i >= 0 {
			work.names[i].role = e.Role
		}
	}
	reply := nlu.Reply{Prediction: p}
	answer := &reply.Answer
	f, resumed := work.resume(previous, p.Fallback())
	switch {
	case resumed:
		reply.Intent = nlu.Intent{Name: f.Intent, Confidence: 1}
		answer.Parameters = maps.Clone(previous.Parameters)
	case p.Fallback():
		answer.Status, answer.Text = nlu.Fallback, work.phrase.fallback(a.Samples)
		return reply, nil
	default:
		reply.Intent, f = work.choose(p.Ranking)
	}
	if answer.Intent = reply.Intent.Name; f.question == nil || f.query == nil && f.Answer == nil {
		answer.Status, answer.Text = nlu.NoQuery, fmt.Sprintf(work.phrase.noQuery, answer.Intent)
		return reply, nil
	}
	if work.bind(answer, &f); answer.Status != "" {
		return reply, nil
	}
	if err := work.run(ctx, answer, f.question); err != nil {
		return nlu.Reply{}, err
	}
	return reply, nil
}

// MaxQuestionBytes is the longest question.
const MaxQuestionBytes = 10_000

// resume fits a text that is no question of its own to the slots that previous lacked.
func (a *asking) resume(previous *nlu.Answer, fallback bool) (f fit, ok bool) {
	if previous == nil || previous.Needs == nil || a.questions[previous.Intent] == nil || len(a.doc.Tokens) == 0 {
		return f, false
	}
	f = fit{question: a.questions[previous.Intent]}
	f.filled = make([]*name, len(f.Slots))
	besides := len(a.doc.Tokens)
	for slot, catalog := range f.catalogs {
		for i := range a.names {
			_, bound := previous.Parameters[f.Slots[slot].Name]
			if n := &a.names[i]; !bound && f.filled[slot] == nil && len(n.in(catalog)) > 0 && !slices.Contains(f.filled, n) {
				f.filled[slot], besides, ok = n, besides-(n.to-n.from), true
			}
		}
	}
	for i := range a.names {
		if n := &a.names[i]; ok && !n.doubtful && !slices.ContainsFunc(f.filled, n.sameAs) {
			f.spare = n
		}
	}
	if ok {
		// Without its name, the text must ask nothing.
		return f, fallback || besides <= 2 && f.spare == nil
	}
	// A few unknown words are taken for a try at the name.
	last := a.doc.Tokens[len(a.doc.Tokens)-1]
	for slot := range f.Slots {
		if f.Slots[slot].Name == previous.Needs.Slot && fallback && (besides <= 3 || last.End <= 8) {
			f.filled[slot], ok = &name{to: besides, end: int(last.End), text: a.doc.Slice(0, besides)}, true
		}
	}
	return f, ok
}

// bind sets the parameters, or else the status that says what is needed. An unknown name matters most, and a missing one least.
func (a *asking) bind(answer *nlu.Answer, f *fit) {
	if answer.Parameters == nil {
		answer.Parameters = make(map[string]any, len(f.Slots))
	}
	need := func(status nlu.Status, slot int, candidates []any, text string) {
		if answer.Status == "" || answer.Status == nlu.MissingSlot && status != nlu.MissingSlot {
			answer.Status, answer.Text = status, text
			answer.Needs = &nlu.Need{Slot: f.Slots[slot].Name, Type: f.Slots[slot].Type, Candidates: candidates}
		}
	}
	for slot, n := range f.filled {
		use, catalog := f.Slots[slot], f.catalogs[slot]
		if _, bound := answer.Parameters[use.Name]; bound {
			continue
		}
		if n == nil {
			examples := a.someValues(catalog)
			need(nlu.MissingSlot, slot, examples, a.phrase.missing(use, examples))
			continue
		}
		switch mentions := n.in(catalog); len(mentions) {
		case 0:
			candidates, close := a.suggestions(n, catalog)
			need(nlu.UnknownValue, slot, candidates, a.phrase.unknown(n.text, use.Type, candidates, close))
		case 1:
			answer.Parameters[use.Name] = mentions[0].Value
			answer.Links = append(answer.Links, nlu.Link{Slot: use.Name, Text: n.text, Start: n.start, End: n.end, Value: mentions[0].Value, How: mentions[0].How.String()})
		default:
			var candidates []any
			for _, m := range mentions[:min(len(mentions), mostCandidates)] {
				candidates = append(candidates, m.Value)
			}
			need(nlu.Ambiguous, slot, candidates, fmt.Sprintf(a.phrase.several, n.text, a.phrase.either(candidates)))
		}
	}
	if f.spare != nil && answer.Status != nlu.UnknownValue {
		a.refuseSpare(answer, f)
	}
}

// refuseSpare asks which of two values is meant, or says that the question has no place for the name.
func (a *asking) refuseSpare(answer *nlu.Answer, f *fit) {
	if answer.Needs = nil; len(f.spare.mentions) == 0 {
		answer.Status, answer.Text = nlu.UnknownValue, fmt.Sprintf(a.phrase.unknownName, f.spare.text)
		return
	}
	answer.Status, answer.Text = nlu.Ambiguous, fmt.Sprintf(a.phrase.spare, f.spare.text)
	for slot, use := range f.Slots {
		if value, bound := answer.Parameters[use.Name]; bound && len(f.spare.in(f.catalogs[slot])) > 0 && slices.Index(f.catalogs, f.catalogs[slot]) == slot && !slices.Contains(f.catalogs[slot+1:], f.catalogs[slot]) {
			candidates := []any{value, f.spare.in(f.catalogs[slot])[0].Value}
			answer.Text = fmt.Sprintf(a.phrase.oneAtATime, spoken(use.Type), a.phrase.either(candidates))
			answer.Needs = &nlu.Need{Slot: use.Name, Type: use.Type, Candidates: candidates}
			delete(answer.Parameters, use.Name)
			answer.Links = slices.DeleteFunc(answer.Links, func(l nlu.Link) bool { return l.Slot == use.Name })
			return
		}
	}
}

const mostCandidates = 8

// someValues returns all of a short catalog, and a few of a long one.
func (a *asking) someValues(catalog int) (values []any) {
	all := a.Catalogs[catalog].Values
	step := 1
	if len(all) > mostCandidates {
		step = len(all) / 3
	}
	for i := step / 2; i < len(all); i += step {
		values = append(values, all[i].Value)
	}
	return values
}

// suggestions returns values like an unknown name or, if none is close, any.
func (a *asking) suggestions(n *name, catalog int) (values []any, close bool) {
	if values = a.model.Rules().Linker().Similar(&a.doc, n.from, n.to, catalog); len(values) > 0 {
		return values, true
	}
	return a.someValues(catalog), false
}

func (a *asking) run(ctx context.Context, answer *nlu.Answer, q *question) (err error) {
	if q.query == nil {
		answer.Status, answer.Text = nlu.Answered, a.phrase.worded(q.Answer, answer, nil)
		return nil
	}
	answer.Query, answer.Columns = q.Query.Text, slices.Clone(q.query.Columns())
	answer.Rows, err = q.query.Run(ctx, answer.Parameters, graph.Limits(a.Project.Limits))
	if err != nil {
		return fmt.Errorf("the query of %s failed: %w", q.Intent, err)
	}
	if !slices.ContainsFunc(answer.Rows, func(row []any) bool { return !isBlank(row) }) {
		answer.Status, answer.Text = nlu.Empty, a.phrase.empty(q.Slots, answer.Parameters)
	} else {
		answer.Status, answer.Text = nlu.Answered, a.phrase.rows(q.Answer, answer)
	}
	return nil
}

// isBlank holds for what OPTIONAL MATCH and collect give where nothing matched.
func isBlank(value any) bool {
	if list, ok := value.([]any); ok {
		return !slices.ContainsFunc(list, func(item any) bool { return !isBlank(item) })
	}
	return value == nil || value == ""
}
