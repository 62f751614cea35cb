// Package augment makes changed copies of examples whose labels stay right.
package augment

import (
	"fmt"
	"maps"
	"math/rand/v2"
	"slices"
	"strings"

	"github.com/niyet-nlu/niyet/internal/nlu"
	"github.com/niyet-nlu/niyet/internal/text"
)

// KindKey is the metadata that names the change which made a copy.
const KindKey = "augmented"

// triesPerCopy bounds the draws for a short text, which has few different copies.
const triesPerCopy = 4

// Augmenter changes examples. It is safe for concurrent use.
type Augmenter struct {
	// Warnings names what was passed over in the lexicons.
	Warnings []nlu.Problem

	settings             Settings
	kinds                []string
	language             *language
	synonyms, homophones *lexicon
	lookups              []nlu.Lookup
	mentions             mentions
	words                map[wordShelf][]string
	// known holds the keys of the data's texts. A copy that equals one would repeat it, or contradict its label.
	known map[uint64]bool
}

// New reads the lexicons. No copy will equal a text of data, which may be nil. The kinds Mention and Speech need From.
func New(settings Settings, language string, data *nlu.Dataset) (*Augmenter, error) {
	if err := settings.Validate(); err != nil {
		return nil, err
	}
	code, _, _ := strings.Cut(strings.ToLower(language), "-")
	a := &Augmenter{settings: settings, language: languageOf(code), known: map[uint64]bool{}}
	if a.kinds = DefaultKinds; settings.Kinds != "" {
		a.kinds, _ = ParseKinds(settings.Kinds, Kinds)
	}
	var err error
	if settings.Synonyms == "" {
		a.synonyms = builtInSynonyms(code)
	} else if a.synonyms, err = a.readLexicon(settings.Synonyms); err != nil {
		return nil, err
	}
	if settings.Homophones != "" {
		if a.homophones, err = a.readLexicon(settings.Homophones); err != nil {
			return nil, err
		}
	}
	if data != nil {
		for i := range data.Examples {
			a.known[text.Key(data.Examples[i].Text)] = true
		}
		a.lookups = data.Lookups
	}
	return a, nil
}

// Stock is what copies take other mentions and words from, beside the data's lookups.
type Stock struct {
	Examples []*nlu.Example
	// Catalogs hold the values of a graph.
	Catalogs []nlu.Catalog
}

// From returns an augmenter that draws on a stock.
func (a *Augmenter) From(stock Stock) *Augmenter {
	stocked := *a
	if a.Makes(Mention) {
		stocked.mentions = a.collectMentions(stock)
	}
	if a.Makes(Speech) {
		stocked.words = a.collectWords(stock)
	}
	return &stocked
}

// Makes reports whether a kind is among the chosen ones.
func (a *Augmenter) Makes(kind string) bool { return slices.Contains(a.kinds, kind) }

// Copies returns up to Settings.Copies changed copies, which differ from each other and
// from the data's texts. Each has one kind of change, and the kinds take turns. An example that fails CheckAll has none.
func (a *Augmenter) Copies(example nlu.Example, random *rand.Rand) []nlu.Example {
	if a.settings.Copies == 0 || !spansFit(&example) {
		return nil
	}
	s := a.cut(&example)
	type offer struct {
		kind  string
		edits []edit
	}
	var offers []offer
	for _, kind := range a.kinds {
		if edits := a.edits(kind, s); len(edits) > 0 {
			offers = append(offers, offer{kind, edits})
		}
	}
	random.Shuffle(len(offers), func(i, j int) { offers[i], offers[j] = offers[j], offers[i] })

	var copies []nlu.Example
	made := []uint64{text.Key(example.Text)}
	for try := 0; len(offers) > 0 && len(copies) < a.settings.Copies && try < triesPerCopy*a.settings.Copies; try++ {
		offer := offers[try%len(offers)]
		chosen := choose(offer.edits, a.settings.Rate, random)
		if len(chosen) == 0 {
			chosen = []edit{pick(offer.edits, random)}
		}
		changed := s.apply(chosen, random)
		if key := text.Key(changed.Text); !a.known[key] && !slices.Contains(made, key) && len(changed.Text) <= nlu.MaxTextBytes {
			made, copies = append(made, key), append(copies, Derive(example, changed, offer.kind))
		}
	}
	return copies
}

// Disturb returns the example with one kind of change at exactly the given rate, and so perhaps with none.
func (a *Augmenter) Disturb(example nlu.Example, kind string, rate float64, random *rand.Rand) nlu.Example {
	if !spansFit(&example) {
		return example
	}
	s := a.cut(&example)
	return s.apply(choose(a.edits(kind, s), rate, random), random)
}

// Random returns the source of an example's changes. It depends on the text and not on its
// place, so that adding an example to a file leaves the changes of the others alone.
func Random(seed uint64, example *nlu.Example) *rand.Rand {
	return rand.New(rand.NewPCG(seed, text.Key(example.Text)))
}

func choose(edits []edit, rate float64, random *rand.Rand) (chosen []edit) {
	for _, e := range edits {
		if random.Float64() < rate {
			chosen = append(chosen, e)
		}
	}
	return chosen
}

func pick[T any](items []T, random *rand.Rand) T { return items[random.IntN(len(items))] }

// WithFamily returns the example with the family that its copies have: its own, or one made from its text.
func WithFamily(example nlu.Example) nlu.Example {
	if example.Family() != "" {
		return example
	}
	return withMetadata(example, nlu.FamilyKey, fmt.Sprintf("text-%016x", text.Key(example.Text)))
}

// withMetadata sets a key in a map of the example's own, since examples may share one.
func withMetadata(example nlu.Example, key string, value any) nlu.Example {
	metadata := make(map[string]any, len(example.Metadata)+1)
	maps.Copy(metadata, example.Metadata)
	metadata[key] = value
	example.Metadata = metadata
	return example
}

// Derive marks changed as a copy of original, made by the given kind of change.
func Derive(original, changed nlu.Example, kind string) nlu.Example {
	changed.Metadata = WithFamily(original).Metadata
	return withMetadata(changed, KindKey, kind)
}
