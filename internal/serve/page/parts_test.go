package page_test

import (
	"path/filepath"
	"testing"

	"github.com/niyet-nlu/niyet"
)

func TestSeveralRequests(t *testing.T) {
	if !*useBrowser {
		t.Skip("needs -browser")
	}
	data, err := niyet.Read([]string{sources["travel"]}, niyet.ReadOptions{})
	check(t, err)
	model, err := niyet.Train(t.Context(), data, niyet.TrainOptions{Set: []string{"intents=multiple"}})
	check(t, err)
	check(t, model.Save(filepath.Join(modelFolder, "several.niyet")))
	p := open(t, server(t, "", "several"))
	p.ask("🙂 book a ticket to Oslo and can I take my dog")
	p.shows("#intents td:not(:last-child)", "🙂 book a ticket to Oslo", "book", "can I take my dog", "faq/pets")
	p.mentions("[role=status]", "The intents are book, faq.")
}
