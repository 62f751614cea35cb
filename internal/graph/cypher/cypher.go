// Package cypher runs read-only Cypher on the embedded store, with the meaning that Neo4j 5 gives it.
//
// Prepare parses a query and compiles it to closures over one row of slots. Each
// clause fills its slots and calls the next, so rows stream and LIMIT stops early.
package cypher

import (
	"context"
	"fmt"
	"slices"
	"strings"
	"time"
	"unicode/utf8"

	"github.com/niyet-nlu/niyet/internal/graph"
)

const (
	maxQueryBytes   = 64 << 10
	maxDepth        = 100 // of nested expressions, and of nested values
	maxHops         = 100 // of a variable-length relationship
	maxClauses      = 500
	maxMatchNodes   = 100
	maxPatternBytes = 1000 // of a regular expression
	maxMemory       = 256 << 20
)

type engine struct{ store *graph.Store }

// New returns the graph that answers queries from store.
func New(store *graph.Store) graph.Graph { return engine{store} }

func (engine) Close() error { return nil }

func (e engine) Prepare(_ context.Context, text string) (_ graph.Query, err error) {
	defer catch(text, &err)
	if len(text) > maxQueryBytes {
		fail(0, "the query is longer than %d KiB; pass long lists as parameters", maxQueryBytes>>10)
	}
	tokens := lex(text)
	c := &compiler{store: e.store, parameters: parameterNames(tokens)}
	c.slots = len(c.parameters)
	run, columns := c.query(parse(text, tokens), func(x *execution, slots []int) bool {
		x.output(slots)
		return true
	})
	return &prepared{text: text, store: e.store, parameters: c.parameters, columns: columns, slots: c.slots, run: run}, nil
}

type prepared struct {
	text                string
	store               *graph.Store
	parameters, columns []string // the parameters fill the first slots
	slots               int
	run                 func(*execution)
}

func (q *prepared) Parameters() []string { return slices.Clone(q.parameters) }

func (q *prepared) Columns() []string { return slices.Clone(q.columns) }

func (q *prepared) Run(ctx context.Context, parameters map[string]any, limits graph.Limits) (_ [][]any, err error) {
	if err := ctx.Err(); err != nil {
		return nil, err
	}
	defer catch(q.text, &err)
	x := &execution{ctx: ctx, store: q.store, limits: limits, started: time.Now(), row: make([]any, q.slots), results: [][]any{}}
	for slot, name := range q.parameters {
		value, given := parameters[name]
		if !given {
			return nil, fmt.Errorf("the query needs a value for $%s", name)
		}
		if !x.plain(value, 0) {
			return nil, fmt.Errorf("$%s must be made of nil, bool, int64, float64, string, []any and map[string]any", name)
		}
		x.row[slot] = value
	}
	q.run(x)
	return x.results, nil
}

// fault unwinds the parser, the compiler or a run, up to catch.
type fault struct {
	at  int // in bytes, or -1 if no part of the query is to blame
	err error
}

func fail(at int, format string, args ...any) {
	panic(fault{at, fmt.Errorf(format, args...)})
}

func catch(text string, err *error) {
	switch f := recover().(type) {
	case nil:
	case fault:
		if *err = f.err; f.at >= 0 {
			before := text[:f.at]
			line := before[strings.LastIndexByte(before, '\n')+1:]
			*err = &graph.QueryError{Line: 1 + strings.Count(before, "\n"), Column: 1 + utf8.RuneCountInString(line), Message: f.err.Error()}
		}
	default:
		panic(f)
	}
}
