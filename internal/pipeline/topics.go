package pipeline

import (
	"cmp"
	"maps"
	"math"
	"slices"

	"github.com/niyet-nlu/niyet/internal/nlu"
)

// OtherTopic is that of a sentence with no entity of any topic.
const OtherTopic = "other"

// Topics maps entity types to topics. A type that it lacks, as a date may, belongs to none.
type Topics map[string]string

// Of returns the topic of most of a sentence's entities. Of equals, it takes the one that comes first in the sentence.
func (t Topics) Of(entities []nlu.Entity) string {
	votes, best := map[string]int{}, OtherTopic
	entities = slices.SortedStableFunc(slices.Values(entities), func(a, b nlu.Entity) int { return a.Start - b.Start })
	for _, e := range entities {
		votes[t[e.Type]]++
	}
	most := 0
	for _, e := range entities {
		if topic := t[e.Type]; topic != "" && votes[topic] > most {
			best, most = topic, votes[topic]
		}
	}
	return best
}

// Types are joined into a topic while they are correlated by at least leastCorrelation, or there are more than mostTopics.
const leastCorrelation, mostTopics = 0.1, 8

// proposeTopics clusters entity types by the sentences that they share. A topic is named after its commonest type.
func proposeTopics(sentences []nlu.Example) Topics {
	counts, together := map[string]float64{}, map[[2]string]float64{}
	for _, sentence := range sentences {
		var types []string
		for _, e := range sentence.Entities {
			types = append(types, e.Type)
		}
		slices.Sort(types)
		types = slices.Compact(types)
		for _, a := range types {
			counts[a]++
			for _, b := range types {
				together[[2]string{a, b}]++
			}
		}
	}
	types := slices.SortedFunc(maps.Keys(counts), func(a, b string) int { return cmp.Or(cmp.Compare(counts[b], counts[a]), cmp.Compare(a, b)) })
	// links holds the mean correlation between two clusters, each at the place of its commonest type.
	n, links, clusters := float64(len(sentences)), make([][]float64, len(types)), make([][]string, len(types))
	for i, a := range types {
		clusters[i] = []string{a}
		for _, b := range types {
			spread := math.Sqrt(counts[a] * (n - counts[a]) * counts[b] * (n - counts[b]))
			links[i] = append(links[i], (n*together[[2]string{a, b}]-counts[a]*counts[b])/max(spread, 1))
		}
	}
	for left := len(types); left > 1; left-- {
		into, from := closest(links, clusters)
		if links[into][from] < leastCorrelation && left <= mostTopics {
			break
		}
		share := float64(len(clusters[from])) / float64(len(clusters[from])+len(clusters[into]))
		for other := range links {
			links[into][other] += share * (links[from][other] - links[into][other])
			links[other][into] = links[into][other]
		}
		clusters[into], clusters[from] = append(clusters[into], clusters[from]...), nil
	}
	topics := Topics{}
	for _, cluster := range clusters {
		for _, name := range cluster {
			topics[name] = cluster[0]
		}
	}
	return topics
}

func closest(links [][]float64, clusters [][]string) (first, second int) {
	best := math.Inf(-1)
	for i := range links {
		for j := i + 1; j < len(links) && clusters[i] != nil; j++ {
			if clusters[j] != nil && links[i][j] > best {
				first, second, best = i, j, links[i][j]
			}
		}
	}
	return first, second
}
