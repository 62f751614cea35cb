package main

import (
	"context"
	"fmt"
	"math/rand/v2"
	"path/filepath"
	"slices"
	"strings"

	"github.com/niyet-nlu/niyet/internal/knowledge"
	"github.com/niyet-nlu/niyet/internal/nlu"
)

var occupations = survey{
	name: "occupations", title: "Generated texts that only a person's occupation can classify, with unseen people", splits: bothSplits,
	sets:    []string{"occupations/fast", "occupations/accurate", "occupations/relational"},
	columns: gainColumns,
	take:    (*bench).scoreOccupations,
}

// No template says anything of what its person does.
var neutralTemplates = []string{
	"%s was seen in town on Tuesday.", "There is a new book about %s.", "What did %s say about it?", "We talked about %s all evening.",
	"A letter from %s has been found.", "My neighbour named her cat after %s.", "Tell me more about %s, please.", "The programme on %s starts at nine.",
}

// peoplePerClass is the most in the training data, and in the test.
const peoplePerClass = 100

// scoreOccupations labels a text with the domain of its person's occupation. The store keeps no other fact.
func (b *bench) scoreOccupations(ctx context.Context, row string) ([]float64, error) {
	whole, _, err := b.openKnowledgeBase()
	if err != nil {
		return nil, err
	}
	builder := whole.Builder()
	random := rand.New(rand.NewPCG(1, map[string]uint64{devSplit: 1, testSplit: 2}[b.split]))
	var texts []nlu.Example
	named := map[string]bool{}
	for e := range whole.Entities() {
		if i := slices.IndexFunc(e.Claims, func(c knowledge.Claim) bool { return c.Property == "domain" }); i >= 0 && !named[e.Label] {
			named[e.Label] = true
			texts = append(texts, nlu.Example{
				Text: fmt.Sprintf(neutralTemplates[random.IntN(len(neutralTemplates))], e.Label), Intent: strings.TrimPrefix(e.Claims[i].Value, "domain:"),
			})
		}
		e.Description, e.Claims = "", slices.DeleteFunc(e.Claims, func(c knowledge.Claim) bool { return c.Property != "occupation" })
		builder.Add(e)
	}
	path := filepath.Join(b.work, "occupations.facts")
	if err := builder.Store().Write(path); err != nil {
		return nil, err
	}
	var sides [2][]nlu.Example
	taken := map[string]int{}
	for _, example := range drawPerClass(texts, 2*peoplePerClass, random.Uint64()) {
		side := taken[example.Intent] % 2
		taken[example.Intent], sides[side] = taken[example.Intent]+1, append(sides[side], example)
	}
	return gainOfFacts(ctx, sides[:1], sides[1], strings.TrimPrefix(row, "occupations/"), path)
}
