package experiment

import (
	"math"
	"reflect"
	"testing"

	"github.com/niyet-nlu/niyet"
	"github.com/niyet-nlu/niyet/internal/nlu"
)

func TestKeywordsAreScoredByOverlapAndExactly(t *testing.T) {
	k := keywordScorer{scores: true, lists: true, counts: map[string]map[uint64]KeywordCount{}}
	add := func(text string, marks []nlu.Keyword, spans ...[2]int) {
		explanation := &nlu.Explanation{}
		for _, s := range spans {
			explanation.Words = append(explanation.Words, nlu.Word{Text: string([]rune(text)[s[0]:s[1]]), Start: s[0], End: s[1], Intent: "treat"})
		}
		k.add(&niyet.Example{Text: text, Keywords: marks}, &nlu.Prediction{Explanation: explanation})
	}
	add("咳嗽怎么治疗", []nlu.Keyword{{Text: "怎么治疗"}}, [2]int{2, 4}, [2]int{4, 6}) // two right, one found
	add("治疗方法", []nlu.Keyword{{Text: "治"}}, [2]int{0, 4})                    // wrong, found
	add("Cure, cure", []nlu.Keyword{{Text: "cure"}}, [2]int{0, 4})           // exact, and one missed
	add("cure", []nlu.Keyword{}, [2]int{0, 4})                               // wrong
	add("cure cure", nil, [2]int{0, 4}, [2]int{5, 9})
	add("secure", []nlu.Keyword{{Text: "cure"}})
	var report Report
	k.finish(&report)
	s := report.Keywords
	if s.Precision != 0.6 || s.Recall != 0.75 || math.Abs(s.F1-2.0/3) > 1e-9 || s.Exact.Precision != 0.2 || s.Exact.Recall != 0.25 || s.Examples != 4 || report.WithoutKeywords != 2 {
		t.Errorf("got %+v, without %d", s, report.WithoutKeywords)
	}
	want := []IntentKeywords{{"treat", []KeywordCount{{"Cure", 3}, {"怎么", 1}, {"治疗", 1}, {"治疗方法", 1}}}}
	if !reflect.DeepEqual(report.TopKeywords, want) {
		t.Errorf("got %v, want %v", report.TopKeywords, want)
	}
}
