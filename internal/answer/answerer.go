// Package answer turns a project's templates into examples, and a parsed question into the graph's answer.
package answer

import (
	"context"
	"errors"
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/niyet-nlu/niyet/internal/bundle"
	"github.com/niyet-nlu/niyet/internal/graph"
	"github.com/niyet-nlu/niyet/internal/nlu"
	"github.com/niyet-nlu/niyet/internal/project"
)

// Answerer is a project's questions, checked against its graph. Once trained or loaded it is safe for concurrent use.
type Answerer struct {
	Stored
	// Catalogs holds the values of each slot type, as the graph had them when it was opened.
	Catalogs  []nlu.Catalog
	source    *Source
	questions map[string]*question
}

// Stored is what a model file keeps of a project.
type Stored struct {
	Project *project.Project   `json:"project"`
	Habits  map[string]*habits `json:"habits"` // by intent
	Aliases []alias            `json:"aliases,omitempty"`
	store   *graph.Store
}

type question struct {
	*project.Question
	*habits
	query    graph.Query // nil if the intent is only recognised
	catalogs []int       // by slot
}

// Open reads a project and its graph, and checks every query.
func Open(ctx context.Context, file, encoding string, warn func(nlu.Problem)) (*Answerer, error) {
	p, err := project.Open(ctx, file, encoding)
	if err != nil {
		return nil, err
	}
	source, err := openSource(ctx, p.Graph, encoding, warn)
	if err != nil {
		return nil, err
	}
	a, err := newAnswerer(ctx, Stored{Project: p, Habits: map[string]*habits{}, store: source.Store}, source, warn)
	if err != nil {
		return nil, err
	}
	for i, slot := range p.Slots {
		if len(a.Catalogs[i].Values) == 0 {
			a.Close()
			return nil, slot.Query.Source.Problemf(`the query of the slot %s gives no values; compare its labels and properties with "niyet graph schema"`, slot.Name)
		}
	}
	return a, nil
}

// Connect opens the graph of a stored project, and reads the slots' values from it anew.
func (s *Stored) Connect(ctx context.Context) (*Answerer, error) {
	source, err := connect(ctx, s.Project.Graph, s.store)
	if err != nil {
		return nil, err
	}
	return newAnswerer(ctx, *s, source, func(nlu.Problem) {})
}

func newAnswerer(ctx context.Context, stored Stored, source *Source, warn func(nlu.Problem)) (_ *Answerer, err error) {
	a := &Answerer{Stored: stored, source: source, questions: map[string]*question{}}
	defer func() {
		if err != nil {
			a.Close()
		}
	}()
	for _, slot := range a.Project.Slots {
		catalog, err := a.readCatalog(ctx, slot, warn)
		if err != nil {
			return nil, err
		}
		a.Catalogs = append(a.Catalogs, catalog)
	}
	for i := range a.Project.Questions {
		q := &question{Question: &a.Project.Questions[i]}
		if q.habits = a.Habits[q.Intent]; q.habits == nil || len(q.Directions) != len(q.Slots) {
			q.habits = &habits{Directions: make([]cues, len(q.Slots))}
			a.Habits[q.Intent] = q.habits
		}
		for _, slot := range q.Slots {
			catalog := slices.IndexFunc(a.Catalogs, func(c nlu.Catalog) bool { return c.Name == slot.Type })
			if catalog < 0 { // only a built-in type passes project.Read without a query
				catalog, a.Catalogs = len(a.Catalogs), append(a.Catalogs, nlu.Catalog{Name: slot.Type, Kind: project.KindOf(slot.Type)})
			}
			q.catalogs = append(q.catalogs, catalog)
		}
		if q.Query.Text != "" {
			if q.query, err = a.prepare(ctx, q.Query, q.Intent); err != nil {
				return nil, err
			}
		}
		if err := q.check(a.Catalogs); err != nil {
			return nil, err
		}
		a.questions[q.Intent] = q
	}
	a.applyAliases()
	return a, nil
}

// prepare gives a fault in a query its line in the user's file.
func (a *Answerer) prepare(ctx context.Context, cypher project.Cypher, owner string) (graph.Query, error) {
	query, err := a.source.Graph.Prepare(ctx, cypher.Text)
	fault, ok := errors.AsType[*graph.QueryError](err)
	if !ok {
		return query, err
	}
	if at := cypher.Source; cypher.Indent >= 0 && at.File != "" {
		at.Line += fault.Line - 1
		return nil, at.Problemf("column %d: the query of %s: %s", cypher.Indent+fault.Column, owner, fault.Message)
	}
	return nil, cypher.Source.Problemf("%s: %v", owner, fault)
}

// check compares the query's parameters with the slots, and the answer's names with both.
func (q *question) check(catalogs []nlu.Catalog) error {
	var slots, lasts, known []string
	for i, slot := range q.Slots {
		if slots = append(slots, slot.Name); catalogs[q.catalogs[i]].Kind == nlu.Time {
			lasts = append(lasts, slot.Name+lastSuffix)
		}
	}
	if known = slots; q.query != nil {
		for _, parameter := range q.query.Parameters() {
			if slices.Contains(lasts, parameter) {
				known = append(slices.Clip(known), parameter)
			} else if !slices.Contains(slots, parameter) {
				return q.Query.Source.Problemf("the query of %s uses $%s, but its templates have %s; add the slot or rename the parameter", q.Intent, parameter, slotList(slots))
			}
		}
		for _, slot := range slots {
			if !slices.Contains(q.query.Parameters(), slot) {
				return q.Query.Source.Problemf("the templates of %s have the slot {%s}, but its query does not use $%s; use it or remove the slot", q.Intent, slot, slot)
			}
		}
		known = slices.Concat(known, q.query.Columns())
	}
	for _, part := range q.Answer {
		if part.Name != "" && !slices.Contains(known, part.Name) {
			return q.AnswerSource.Problemf("the answer of %s uses {%s}, which is not among its slots and columns (%s); name a column with AS",
				q.Intent, part.Name, strings.Join(known, ", "))
		}
	}
	return nil
}

func slotList(names []string) string {
	if len(names) == 0 {
		return "no slot"
	}
	return fmt.Sprintf("only {%s}", strings.Join(names, "}, {"))
}

// Queries counts the intents that have one.
func (a *Answerer) Queries() (n int) {
	for _, q := range a.questions {
		if q.query != nil {
			n++
		}
	}
	return n
}

// Samples returns a generated question of each intent that has one.
func (a *Answerer) Samples() (samples []string) {
	for _, intent := range slices.Sorted(maps.Keys(a.questions)) {
		if sample := a.questions[intent].Sample; sample != "" {
			samples = append(samples, sample)
		}
	}
	return samples
}

// Close ends the connection to Neo4j, if there is one.
func (a *Answerer) Close() error { return a.source.Graph.Close() }

const member = "questions.json"

// Save adds the questions and an embedded graph to a model file.
func (s *Stored) Save(w *bundle.Writer) {
	w.JSON(member, s)
	if s.store != nil {
		s.store.Save(w)
	}
}

// Read returns what Save wrote, or nil for a model without questions.
func Read(r *bundle.Reader) *Stored {
	if !r.Has(member) {
		return nil
	}
	s := &Stored{}
	if r.JSON(member, s); r.Require(s.Project != nil && s.Habits != nil, member) && s.Project.Graph.Neo4j == "" {
		s.store = graph.LoadStore(r)
	}
	return s
}
