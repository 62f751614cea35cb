package experiment

import (
	"cmp"
	"slices"
	"unicode/utf8"

	"github.com/niyet-nlu/niyet/internal/nlu"
)

// addTopics scores each sentence against the topic of the gold entities that start in it, which is how training labels it.
func (s *scorer) addTopics(gold []nlu.Entity, sentences []nlu.Part) (faults []Fault) {
	gold = slices.SortedStableFunc(slices.Values(gold), func(a, b nlu.Entity) int { return a.Start - b.Start })
	for _, sentence := range sentences {
		inside := 0
		for inside < len(gold) && gold[inside].Start < sentence.End {
			inside++
		}
		topic := s.topicOf.Of(gold[:inside])
		s.report.TopicAccuracy.Add(topic == sentence.Name)
		if s.topics.Add(topic, sentence.Name); topic != sentence.Name {
			faults = []Fault{WrongTopic}
		}
		gold = gold[inside:]
	}
	return faults
}

// addCharacters scores each character's tag. Most are O, so this is far above span F1; the TBR-NER paper reports it.
func (s *scorer) addCharacters(text string, gold, predicted []nlu.Entity) {
	length := utf8.RuneCountInString(text)
	found := characterTags(length, predicted)
	for i, tag := range characterTags(length, gold) {
		s.report.CharacterAccuracy.Add(tag == found[i])
	}
}

// characterTag is B, I or, as the zero value, O.
type characterTag struct {
	entityType string
	begins     bool
}

// characterTags keeps the longest, or the first, of entities that overlap, as training does.
func characterTags(length int, entities []nlu.Entity) []characterTag {
	tags := make([]characterTag, length)
	for _, e := range slices.SortedStableFunc(slices.Values(entities), func(a, b nlu.Entity) int {
		return cmp.Or((b.End-b.Start)-(a.End-a.Start), a.Start-b.Start)
	}) {
		if e.Start < 0 || e.End <= e.Start || e.End > length || tags[e.Start].entityType != "" || tags[e.End-1].entityType != "" {
			continue
		}
		for i := e.Start; i < e.End; i++ {
			tags[i] = characterTag{e.Type, i == e.Start}
		}
	}
	return tags
}
