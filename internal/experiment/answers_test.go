package experiment

import (
	"encoding/json"
	"slices"
	"testing"

	"github.com/niyet-nlu/niyet/internal/graph"
	"github.com/niyet-nlu/niyet/internal/nlu"
)

func TestAnswersAreComparedAsSets(t *testing.T) {
	wrong := []Fault{WrongAnswer}
	for _, c := range []struct {
		gold   any
		column []any
		want   []Fault
	}{
		{"IĞDIR | new  york", []any{"New York", "Iğdır", "Iğdır", nil}, nil},
		{"廣州｜７号线", []any{[]any{"广州", "7号线"}}, nil},
		{`["a|b", 2.50]`, []any{2.5, "a|b"}, nil},
		{"[draft]", []any{"[draft]"}, nil},
		{"010|1000000000000000000000", []any{int64(10), 1e21}, nil},
		{json.Number("0.3"), []any{0.30000000000000004}, nil},
		{true, []any{true}, nil},
		{"Oslo", []any{graph.Node{Properties: map[string]any{"name": "Oslo"}}}, nil},
		{"[]", []any{nil}, nil},
		{"[]", []any{"a"}, wrong},
		{"a|b", []any{"a"}, wrong},
		{"a", []any{"a", "b"}, wrong},
		{"9007199254740993", []any{int64(9007199254740992)}, wrong},
		{"a", nil, []Fault{Unanswered}},
	} {
		answer := nlu.Answer{Columns: []string{"first", "second"}}
		for _, value := range c.column {
			answer.Rows = append(answer.Rows, []any{value, "other"})
		}
		gold := goldAnswers(&nlu.Example{Fields: []nlu.Field{{Name: "Answer", Value: c.gold}}})
		if got := new(AnswerScores).add(gold, &answer); gold == nil || !slices.Equal(got, c.want) {
			t.Errorf("%v against %v has the faults %v, want %v", c.column, gold, got, c.want)
		}
	}
}
