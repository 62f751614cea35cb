//go:build !race

package vectors

import "testing"

// Threads update the vectors without locks, by design, which the race detector would report.
func TestThreadsLearnTogether(t *testing.T) {
	c := topical(smallCorpus / 5)
	for method, epochs := range map[string]int{Word2Vec: 3, CBOW: 3, GloVe: 200} {
		checkTopics(t, method, mustTrain(t, c, TrainOptions{Method: method, Width: 16, Epochs: epochs, Threads: 2}))
	}
}
