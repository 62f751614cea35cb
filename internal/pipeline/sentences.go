package pipeline

import (
	"cmp"
	"errors"
	"fmt"
	"maps"
	"slices"
	"sort"

	"github.com/niyet-nlu/niyet/internal/linear"
	"github.com/niyet-nlu/niyet/internal/nlu"
	"github.com/niyet-nlu/niyet/internal/recipe"
	"github.com/niyet-nlu/niyet/internal/sentence"
	"github.com/niyet-nlu/niyet/internal/terminal"
)

// bySentence returns the data and the validation data with an example for each sentence, and the topics that label them.
func bySentence(data *nlu.Dataset, r *recipe.Recipe, opts Options) (train, valid *nlu.Dataset, topics Topics, err error) {
	switch {
	case data == nil:
		return nil, nil, nil, errNoData
	case data.Project != "":
		return nil, nil, nil, errors.New("a project's questions are not documents; use a recipe without sentences, such as \"fast\"")
	}
	if i := slices.IndexFunc(data.Examples, func(e nlu.Example) bool { return e.Intent != "" }); i >= 0 {
		opts.Warn(exampleProblem(&data.Examples[i], i, errors.New("this recipe learns the topics of sentences, and not the examples' intents")))
	}
	if train, err = cutSentences(data, opts.Warn); err != nil {
		return nil, nil, nil, err
	}
	types := map[string]bool{}
	for _, example := range train.Examples {
		for _, e := range example.Entities {
			types[e.Type] = true
		}
	}
	if len(types) == 0 || len(types) > linear.MaxLabels {
		return nil, nil, nil, fmt.Errorf("topics come from 1 to %d types of annotated entities, and the data has %d", linear.MaxLabels, len(types))
	}
	if topics = maps.Clone(r.Topics); len(topics) == 0 {
		topics = proposeTopics(train.Examples)
	}
	for _, name := range slices.Sorted(maps.Keys(topics)) {
		if !types[name] {
			opts.Warn(nlu.Problem{Message: fmt.Sprintf("the recipe gives a topic to %q, and no example has an entity of that type", name)})
		}
	}
	if opts.Valid != nil {
		if valid, err = cutSentences(opts.Valid, func(nlu.Problem) {}); err != nil {
			return nil, nil, nil, err
		}
	}
	for _, set := range []*nlu.Dataset{train, valid} {
		for i := 0; set != nil && r.LearnTopics && i < len(set.Examples); i++ {
			set.Examples[i].Intent = topics.Of(set.Examples[i].Entities)
		}
	}
	return train, valid, topics, nil
}

// cutSentences keeps sentences together where an entity crosses their break.
func cutSentences(data *nlu.Dataset, warn func(nlu.Problem)) (*nlu.Dataset, error) {
	cut, crossings := *data, 0
	var first nlu.Source
	cut.Examples = nil
	for i := range data.Examples {
		document := &data.Examples[i]
		if err := checkExample(document); err != nil {
			return nil, exampleProblem(document, i, err)
		}
		spans := sentence.Split(document.Text)
		// reach holds the last sentence that an entity which starts in each one touches.
		entities, reach := make([][]nlu.Entity, len(spans)), make([]int, len(spans))
		for _, e := range document.Entities {
			from := sort.Search(len(spans), func(s int) bool { return spans[s].End > e.Start })
			to := sort.Search(len(spans), func(s int) bool { return spans[s].Start >= e.End })
			if to-from > 1 {
				crossings, first = crossings+1, cmp.Or(first, document.Source)
			}
			if from < to {
				entities[from], reach[from] = append(entities[from], e), max(reach[from], to-1)
			}
		}
		for from, last := 0, 0; from < len(spans); from = last + 1 {
			example := nlu.Example{Metadata: document.Metadata, Source: document.Source}
			last = from
			for s := from; s <= last; s++ {
				example.Entities, last = append(example.Entities, entities[s]...), max(last, reach[s])
			}
			start, end := spans[from].Start, spans[last].End
			for j := range example.Entities {
				e := &example.Entities[j]
				e.Start, e.End = max(e.Start, start)-start, min(e.End, end)-start
			}
			example.Text = document.Text[spans[from].ByteStart:spans[last].ByteEnd]
			cut.Examples = append(cut.Examples, example)
		}
	}
	if crossings > 0 {
		warn(first.Problemf("a sentence ends inside an entity, here first and %s in all; such sentences are learned as one", terminal.Count(crossings, "time")))
	}
	return &cut, nil
}

// appendSentences appends the tokens of each sentence.
func appendSentences(bounds []nlu.Span, in *nlu.Input) []nlu.Span {
	for _, span := range sentence.Split(in.Text) {
		if from, to := in.Cover(span.Start, span.End); from < to {
			bounds = append(bounds, nlu.Span{From: from, To: to})
		}
	}
	return bounds
}

// predictSentences is predict for a model of documents. It lists each sentence under its topic, and names no intent.
func (m *Model) predictSentences(s *scratch, request Request) (nlu.Prediction, error) {
	p := nlu.Prediction{Text: s.in.Text, Tokens: offsetsOf(s.in.Tokens), Entities: []nlu.Entity{}, Ranking: []nlu.Intent{}, Intents: []nlu.Part{}}
	if request.Explain {
		p.Explanation = &nlu.Explanation{Words: []nlu.Word{}}
	}
	for i, bounds := range s.bounds {
		one, err := m.predictOne(s.parts[i], request)
		if err != nil {
			return nlu.Prediction{}, err
		}
		topic := one.BestGuess()
		if topic.Name == "" {
			topic = nlu.Intent{Name: m.Topics.Of(one.Entities), Confidence: 1}
		}
		start := p.Tokens[bounds.From][0]
		p.Intents = append(p.Intents, nlu.Part{Name: topic.Name, Confidence: topic.Confidence, Start: start, End: p.Tokens[bounds.To-1][1]})
		p.Entities = appendMoved(p.Entities, one.Entities, start)
		if request.Explain {
			p.Explanation.Words = appendMovedWords(p.Explanation.Words, one.Explanation.Words, start)
		}
	}
	return p, nil
}
