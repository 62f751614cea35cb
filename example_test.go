package niyet_test

import (
	"context"
	"fmt"
	"log"
	"os"
	"path/filepath"

	"github.com/niyet-nlu/niyet"
)

func Example() {
	data, err := niyet.Read([]string{"examples/travel/train.yml"}, niyet.ReadOptions{})
	if err != nil {
		log.Fatal(err)
	}
	model, err := niyet.Train(context.Background(), data, niyet.TrainOptions{})
	if err != nil {
		log.Fatal(err)
	}
	p, err := model.Parse("I need a ticket from Lisbon to NYC")
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(p.Intent.Name)
	for _, e := range p.Entities {
		fmt.Println(e.Type, e.Role, e.Value, e.Start, e.End)
	}
	// Output:
	// book_flight
	// city from Lisbon 21 27
	// city to New York 31 34
}

func lamps() *niyet.Model {
	data := &niyet.Dataset{
		Examples: []niyet.Example{
			{Text: "turn on the kitchen lamp", Intent: "on"},
			{Text: "switch on the light", Intent: "on"},
			{Text: "turn off the hall lamp", Intent: "off"},
			{Text: "switch off the light", Intent: "off"},
		},
		Lookups: []niyet.Lookup{{Name: "room", Values: []string{"kitchen", "hall", "living room"}}},
	}
	model, err := niyet.Train(context.Background(), data, niyet.TrainOptions{})
	if err != nil {
		log.Fatal(err)
	}
	return model
}

func ExampleModel_Parse() {
	model := lamps()
	for _, text := range []string{"turn off the Living Room light", "my boiler is leaking"} {
		p, _ := model.Parse(text)
		fmt.Println(p.Intent.Name, len(p.Entities))
	}
	// Output:
	// off 1
	// nlu_fallback 0
}

func ExampleExplain() {
	p, _ := lamps().Parse("lamp off please", niyet.Explain())
	fmt.Println(p.Explanation.Words[0].Text)
	// Output: off
}

func ExampleOnlyIntents() {
	p, _ := lamps().Parse("switch the light", niyet.OnlyIntents("on"))
	fmt.Println(p.Intent.Name, len(p.Ranking))
	// Output: on 1
}

func ExampleLoad() {
	folder, err := os.MkdirTemp("", "niyet")
	if err != nil {
		log.Fatal(err)
	}
	defer os.RemoveAll(folder)
	path := filepath.Join(folder, "lamps.niyet")
	if err := lamps().Save(path); err != nil {
		log.Fatal(err)
	}
	model, err := niyet.Load(path)
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(model.Info().Intents)
	// Output: [off on]
}

func ExampleModel_Record() {
	data, err := niyet.Read([]string{"examples/incidents/labelled.tsv"}, niyet.ReadOptions{})
	if err != nil {
		log.Fatal(err)
	}
	model, err := niyet.Train(context.Background(), data, niyet.TrainOptions{Set: []string{"sentences=true", "values=time"}})
	if err != nil {
		log.Fatal(err)
	}
	document := "On 3 March 2026, smoke was seen at Alder Quay. On 2 March 2026, a power cut stopped a tram near Dock Gate."
	record, err := model.Record(document, niyet.RecordOptions{Attributes: []string{"reporter"}})
	if err != nil {
		log.Fatal(err)
	}
	for _, event := range record.Events {
		fmt.Println(event.TimeText)
	}
	// Output:
	// 2 March 2026
	// 3 March 2026
}
