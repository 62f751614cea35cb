package answer

import (
	"context"
	"fmt"
	"maps"
	"slices"

	"github.com/niyet-nlu/niyet/internal/entity/values"
	"github.com/niyet-nlu/niyet/internal/graph"
	"github.com/niyet-nlu/niyet/internal/nlu"
	"github.com/niyet-nlu/niyet/internal/pipeline"
	"github.com/niyet-nlu/niyet/internal/text"
)

// asking is the work on one question.
type asking struct {
	*Answerer
	model     *pipeline.Model
	phrase    *phrases
	doc       text.Doc
	names     []name
	reference values.Reference
}

// Ask parses a question and answers it. previous, if not nil, is an answer whose need the text may meet.
func (a *Answerer) Ask(ctx context.Context, model *pipeline.Model, utterance string, request pipeline.Request, previous *nlu.Answer) (nlu.Reply, error) {
	if len(utterance) > MaxQuestionBytes {
		return nlu.Reply{}, fmt.Errorf("the question has %d bytes, and the limit is %d; shorten it", len(utterance), MaxQuestionBytes)
	}
	work := &asking{Answerer: a, model: model, phrase: phrasesOf(model.Language), reference: model.Reference(request, 0)}
	request.Now = work.reference.Now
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
	if previous != nil && len(request.Intents) > 0 && !slices.Contains(request.Intents, previous.Intent) {
		previous = nil
	}
	f, resumed := work.resume(previous, p.Fallback())
	switch {
	case resumed:
		reply.Intent = nlu.Intent{Name: f.Intent, Confidence: 1}
		answer.Parameters = maps.Clone(previous.Parameters)
	case p.Fallback():
		answer.Status, answer.Text = nlu.Fallback, work.phrase.withSample(work.phrase.offTopic, a.sample(p.Ranking))
		return reply, nil
	default:
		var chance float64
		if reply.Intent, f, chance = work.choose(p.Ranking); chance < leastChance || !work.hasWordsOf(f.question) {
			answer.Status, answer.Text = nlu.Fallback, work.phrase.withSample(work.phrase.unsure, a.sample(append([]nlu.Intent{reply.Intent}, p.Ranking...)))
			return reply, nil
		}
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

// leastChance keeps an answer that is likelier wrong than right from being given.
const leastChance = 0.5

// sample returns a question of the likeliest intent that has one.
func (a *Answerer) sample(ranking []nlu.Intent) string {
	for _, intent := range ranking {
		if q := a.questions[intent.Name]; q != nil && q.Sample != "" {
			return q.Sample
		}
	}
	return ""
}

// MaxQuestionBytes is the longest question.
const MaxQuestionBytes = 4096

func (a *asking) run(ctx context.Context, answer *nlu.Answer, q *question) (err error) {
	if q.query == nil {
		answer.Status, answer.Text = nlu.Answered, a.phrase.worded(q.Answer, answer, nil)
		return nil
	}
	answer.Worded = q.Answer != nil
	answer.Query, answer.Columns = q.Query.Text, q.query.Columns()
	answer.Rows, err = q.query.Run(ctx, answer.Parameters, graph.Limits(a.Project.Limits))
	if err != nil {
		return fmt.Errorf("the query of %s failed: %w", q.Intent, err)
	}
	if !hasAnswer(answer.Rows) {
		answer.Status, answer.Text = nlu.Empty, a.phrase.empty(q.Slots, answer.Parameters)
	} else {
		answer.Status, answer.Text = nlu.Answered, a.phrase.rows(q.Answer, answer)
	}
	return nil
}

func hasAnswer(rows [][]any) bool {
	return slices.ContainsFunc(rows, func(row []any) bool { return !isBlank(row) })
}

// isBlank holds for what OPTIONAL MATCH and collect give where nothing matched.
func isBlank(value any) bool {
	if list, ok := value.([]any); ok {
		return !slices.ContainsFunc(list, func(item any) bool { return !isBlank(item) })
	}
	return value == nil || value == ""
}
