package experiment

import (
	"encoding/json"
	"fmt"
	"maps"
	"math/big"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"sync"

	"github.com/niyet-nlu/niyet"
	"github.com/niyet-nlu/niyet/internal/batch"
	"github.com/niyet-nlu/niyet/internal/metric"
	"github.com/niyet-nlu/niyet/internal/nlu"
	"github.com/niyet-nlu/niyet/internal/text"
)

// AnswerScores divides the questions that have gold answers into three shares.
type AnswerScores struct {
	// Right counts the replies whose first column is exactly the gold set, which may be empty.
	Right metric.Rate `json:"right"`
	// Wrong counts the replies with other values, and Unanswered those with none.
	Wrong      Share `json:"wrong"`
	Unanswered Share `json:"unanswered"`
	// Statuses divides Unanswered by the reply's status.
	Statuses map[string]Share `json:"statuses,omitempty"`
}

// Share is a number of questions, and its Value as a part of all that were scored.
type Share struct {
	Value float64 `json:"value"`
	Count int     `json:"count"`
}

// add scores one reply, and returns its fault if it has one.
func (s *AnswerScores) add(gold []any, answer *niyet.Answer) []Fault {
	got := valueSet(batch.FirstColumn(answer))
	right := maps.Equal(valueSet(gold), got)
	s.Right.Add(right)
	switch {
	case right:
		return nil
	case len(got) > 0:
		s.Wrong.Count++
		return []Fault{WrongAnswer}
	}
	if s.Unanswered.Count++; s.Statuses == nil {
		s.Statuses = map[string]Share{}
	}
	status := string(answer.Status)
	s.Statuses[status] = Share{Count: s.Statuses[status].Count + 1}
	return []Fault{Unanswered}
}

// finish works out the shares, and is nil if nothing was scored.
func (s AnswerScores) finish() *AnswerScores {
	if s.Right.Total == 0 {
		return nil
	}
	share := func(of Share) Share { return Share{float64(of.Count) / float64(s.Right.Total), of.Count} }
	s.Wrong, s.Unanswered = share(s.Wrong), share(s.Unanswered)
	for status, count := range s.Statuses {
		s.Statuses[status] = share(count)
	}
	return &s
}

// answerNames are the names that the field of gold answers may have, folded, the likeliest first.
var answerNames = []string{"answers", "answer", "答案", "cevaplar", "cevap", "yanitlar", "yanit"}

// goldAnswers returns the answers among an example's fields or metadata. It is nil
// if there are none to score by, and empty if the question is to get no answer.
func goldAnswers(example *niyet.Example) []any {
	var value any
	for _, name := range answerNames {
		if i := slices.IndexFunc(example.Fields, func(f nlu.Field) bool { return text.Fold(f.Name) == name }); i >= 0 {
			value = example.Fields[i].Value
			break
		}
		if value = example.Metadata[name]; value != nil {
			break
		}
	}
	switch value := value.(type) {
	case nil:
		return nil
	case []any:
		return value
	case string:
		return answersInCell(strings.TrimSpace(value))
	}
	return []any{value}
}

// answersInCell reads a JSON list, or a|b.
func answersInCell(cell string) (answers []any) {
	if strings.HasPrefix(cell, "[") && json.Valid([]byte(cell)) {
		decoder := json.NewDecoder(strings.NewReader(cell))
		if decoder.UseNumber(); decoder.Decode(&answers) == nil {
			return answers
		}
	}
	for answer := range strings.FieldsFuncSeq(cell, func(r rune) bool { return r == '|' || r == '｜' }) {
		answers = append(answers, strings.TrimSpace(answer))
	}
	return answers
}

var decimal = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`^[-+]?\d{1,40}(\.\d{1,40})?([eE][-+]?\d{1,3})?$`) })

// valueSet spells values so that case, width, spacing and the form of a number do not count.
func valueSet(values []any) map[string]bool {
	set := map[string]bool{}
	for _, value := range values {
		spelled := strings.Join(strings.Fields(text.Fold(fmt.Sprint(value))), " ")
		if decimal().MatchString(spelled) {
			number, _ := new(big.Rat).SetString(spelled)
			if spelled = number.RatString(); !number.IsInt() {
				// Twelve digits, as a reply shows them, leave out the binary residue of a sum.
				rounded, _ := number.Float64()
				spelled = strconv.FormatFloat(rounded, 'g', 12, 64)
			}
		}
		if value != nil && spelled != "" {
			set[spelled] = true
		}
	}
	return set
}

// GoldAnswers returns the example's, or nil if it has none.
func (m *Mistake) GoldAnswers() []any { return goldAnswers(m.Example) }
