package pipeline

import (
	"slices"

	"github.com/niyet-nlu/niyet/internal/nlu"
)

const actionPrefix = "utter_"

// selectResponses ranks the responses of each retrieval intent, given that intent.
func (m *Model) selectResponses(evidence []float32) *nlu.ResponseSelector {
	selector := &nlu.ResponseSelector{Intents: slices.Clone(m.intents.retrieval), Selections: map[string]nlu.Selection{}}
	for _, name := range selector.Intents {
		intent, _ := slices.BinarySearch(m.intents.names, name)
		from, to := m.intents.classesOf(intent)
		if m.Classes[from].ResponseKey == "" {
			from++
		}
		own, actions := evidence[from:to], m.intents.actions[from:to]
		best, sum := strongest(own), float32(0)
		for _, e := range own {
			sum += odds(e, own[best[0]])
		}
		ranking := make([]nlu.RankedResponse, min(len(own), rankingLength))
		for i := range ranking {
			ranking[i] = nlu.RankedResponse{Key: actions[best[i]][len(actionPrefix):], Confidence: rounded(odds(own[best[i]], own[best[0]]) / sum)}
		}
		response := nlu.Response{RankedResponse: ranking[0], UtterAction: actions[best[0]]}
		if response.Responses = m.Responses[response.UtterAction]; response.Responses == nil {
			// Rasa too answers with the key where no response was written.
			response.Responses = []map[string]any{{"text": response.Key}}
		}
		selector.Selections[name] = nlu.Selection{Response: response, Ranking: ranking}
	}
	return selector
}
