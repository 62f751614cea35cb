package page_test

import (
	"path/filepath"
	"testing"

	"github.com/niyet-nlu/niyet"
	"github.com/niyet-nlu/niyet/internal/knowledge"
)

func TestLinkedEntities(t *testing.T) {
	if !*useBrowser {
		t.Skip("needs -browser")
	}
	var builder knowledge.Builder
	builder.Add(knowledge.Entity{ID: "Q7259", Label: "Ada Lovelace", Description: "<b>mathematician</b>", Prominence: 100})
	store := filepath.Join(t.TempDir(), "people.facts")
	check(t, builder.Store().Write(store))
	data, err := niyet.Read([]string{sources["travel"]}, niyet.ReadOptions{})
	check(t, err)
	model, err := niyet.Train(t.Context(), data, niyet.TrainOptions{Set: []string{"facts.store=" + store}})
	check(t, err)
	check(t, model.Save(filepath.Join(modelFolder, "knowing.niyet")))
	p := open(t, server(t, "", "knowing"))
	p.ask("book a ticket for Ada Lovelace")
	p.shows("#links td", "Ada Lovelace", "Ada Lovelace (Q7259)", "description: <b>mathematician</b>")
}
