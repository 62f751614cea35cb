package corpus

import "github.com/niyet-nlu/niyet/internal/nlu"

// tally turns a remark that may apply to thousands of rows into one problem, at the first of them.
type tally []remark

type remark struct {
	at      nlu.Source
	message string
	count   int
}

// note counts one case. Its message must be one of a few fixed ones.
func (t *tally) note(at nlu.Source, message string) {
	for i := range *t {
		if (*t)[i].message == message {
			(*t)[i].count++
			return
		}
	}
	*t = append(*t, remark{at, message, 1})
}

func (t tally) problems() []nlu.Problem {
	var problems []nlu.Problem
	for _, r := range t {
		problem := nlu.Problem{Source: r.at, Message: r.message}
		if r.count > 1 {
			problem = r.at.Problemf("%s (and %d more like it)", r.message, r.count-1)
		}
		problems = append(problems, problem)
	}
	return problems
}
