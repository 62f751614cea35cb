package experiment

import (
	"slices"
	"testing"

	"github.com/niyet-nlu/niyet"
	"github.com/niyet-nlu/niyet/internal/batch"
	"github.com/niyet-nlu/niyet/internal/nlu"
)

func TestCharactersAndTopicsAreScored(t *testing.T) {
	example := nlu.Example{Text: "张三。去北京市。好。", Intent: "notice", Entities: []nlu.Entity{
		{Type: "city", Start: 4, End: 6}, {Type: "city", Start: 4, End: 7}, {Type: "name", Start: 0, End: 2},
	}}
	reply := batch.Reply{Prediction: nlu.Prediction{
		Entities: []nlu.Entity{{Type: "name", Start: 0, End: 2}, {Type: "city", Start: 5, End: 7}},
		Intents:  []nlu.Part{{Name: "person", End: 3}, {Name: "trip", Start: 3, End: 8}, {Name: "trip", Start: 8, End: 10}},
	}}
	s, err := newScorer(niyet.Info{Entities: []string{"city", "name"}, Topics: map[string]string{"city": "trip", "name": "person"}}, []nlu.Example{example}, "")
	if err != nil {
		t.Fatal(err)
	}
	nameTheSet(&reply.Prediction, example.Intent)
	s.add(&example, &reply, false)
	report := s.finish()
	// 北 lacks its B, and 京 has a B for an I.
	if scores := report.scores(); scores["character_accuracy"] != 0.8 || scores["topic_accuracy"] != 2./3 {
		t.Errorf("the scores are %v", scores)
	}
	if report.Intents != nil || report.UnknownIntents != nil || reply.Prediction.Intent.Name != "" {
		t.Errorf("topics were taken for intents: %+v", report)
	}
	if faults := report.Mistakes[0].Faults; !slices.Equal(faults, []Fault{WrongEntities, WrongTopic}) {
		t.Errorf("the faults are %v", faults)
	}
}
