package experiment

import (
	"fmt"
	"slices"
	"strings"

	"github.com/niyet-nlu/niyet"
	"github.com/niyet-nlu/niyet/internal/recipe"
	"github.com/niyet-nlu/niyet/internal/relational"
)

// WithAndWithoutFacts puts before each candidate that has facts the same without them. A relational
// one whose head is not chosen is preceded by the paper's table: each head alone, without facts and with them.
func WithAndWithoutFacts(candidates []Candidate) (all []Candidate, err error) {
	usual, err := recipe.Load("relational", nil)
	if err != nil {
		return nil, err
	}
	for _, c := range candidates {
		r, err := recipe.Load(c.Recipe, c.Set)
		if err != nil {
			return nil, err
		}
		if r.Facts.IsZero() {
			all = append(all, c)
			continue
		}
		if isRelational(r) && r.Relational.Head == usual.Relational.Head && !c.sets("relational.head") {
			for _, head := range relational.Heads() {
				all = append(all, c.with(": "+head, "relational.head="+head, "relational.blend=false").pair()...)
			}
			if !r.Relational.Blend {
				continue // it is one of those
			}
		}
		all = append(all, c.pair()...)
	}
	for i, c := range all {
		if slices.ContainsFunc(all[:i], func(other Candidate) bool { return other.Name == c.Name }) {
			return nil, fmt.Errorf("%w: two rows would be named %q; give the recipes other names, as in fast,name=first", niyet.ErrSetting, c.Name)
		}
	}
	return all, nil
}

func (c Candidate) sets(key string) bool {
	return slices.ContainsFunc(c.Set, func(setting string) bool {
		own, _, _ := strings.Cut(setting, "=")
		return strings.TrimSpace(own) == key
	})
}

func (c Candidate) with(suffix string, set ...string) Candidate {
	c.Name, c.Set = c.Name+suffix, slices.Concat(c.Set, set)
	return c
}

func (c Candidate) pair() []Candidate {
	knowing := c.with(" + facts")
	knowing.WithoutFacts = c.Name
	return []Candidate{c.with("", "facts.store=none", "facts.mentions=names"), knowing}
}

func (c *Comparison) isOfFacts() bool {
	return slices.ContainsFunc(c.Results, func(r *Result) bool { return r.WithoutFacts != "" })
}

// named is nil if there is no such result, or if it failed.
func (c *Comparison) named(name string) *Result {
	if i := slices.IndexFunc(c.Results, func(r *Result) bool { return r.Name == name && r.Err == nil }); i >= 0 {
		return c.Results[i]
	}
	return nil
}
