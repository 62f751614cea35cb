// Package entity finds the entities that users list or describe, and gives entities their values.
package entity

import (
	"cmp"
	"slices"

	"github.com/niyet-nlu/niyet/internal/bundle"
	"github.com/niyet-nlu/niyet/internal/nlu"
	"github.com/niyet-nlu/niyet/internal/text"
)

// Rules is a model's lookups, regexes and synonyms. It is safe for concurrent use.
type Rules struct {
	// Names is what the Label of a match numbers.
	Names    []Name    `json:"names"`
	Patterns []pattern `json:"patterns"`
	// Synonyms holds values by the hash of a type and a form.
	Synonyms map[uint64]any `json:"synonyms"`
	// Wording is that of the examples, if there are catalogs. It is in the file as an array.
	Wording Wording `json:"-"`

	lookups      *gazetteer
	linker       *Linker
	firstCatalog int // in Names
}

// Name is that of a lookup, a regex or a catalog.
type Name struct {
	Name        string `json:"name"`
	Extractor   string `json:"extractor"`
	FeatureOnly bool   `json:"feature_only,omitempty"`
}

// NewRules compiles the lookups, regexes and synonyms of data, whose spans must be in range.
func NewRules(data *nlu.Dataset, catalogs []nlu.Catalog, language string, warn func(nlu.Problem)) (*Rules, error) {
	r := &Rules{}
	numbers := map[Name]int{}
	number := func(name Name) int {
		if _, ok := numbers[name]; !ok {
			numbers[name] = len(r.Names)
			r.Names = append(r.Names, name)
		}
		return numbers[name]
	}
	formsOf := map[uint64][]nlu.Synonym{}
	for _, synonym := range data.Synonyms {
		key := text.Key(synonym.Value)
		formsOf[key] = append(formsOf[key], synonym)
	}
	count := len(data.Synonyms)
	for _, lookup := range data.Lookups {
		count += len(lookup.Values)
	}
	builder := newGazetteerBuilder(count)
	for _, lookup := range data.Lookups {
		name := number(Name{Name: lookup.Name, Extractor: "lookup", FeatureOnly: lookup.FeatureOnly})
		for _, value := range lookup.Values {
			if !builder.add(name, value) {
				warn(lookup.Source.Problemf("lookup %s: the value %.40q is skipped, because a value must have 1 to %d words", lookup.Name, value, maxValueTokens))
				continue
			}
			// Listing a value lists its synonyms too.
			for _, synonym := range formsOf[builder.doc.Key()] {
				for _, form := range synonym.Forms {
					if synonym.Type == "" || synonym.Type == lookup.Name {
						builder.add(name, form)
					}
				}
			}
		}
	}
	r.lookups = builder.build()
	for _, regex := range data.Regexes {
		if len(regex.Pattern) > maxPatternBytes {
			return nil, regex.Source.Problemf("regex %s is longer than %d KiB; put a list of words in a lookup", regex.Name, maxPatternBytes>>10)
		}
		p := pattern{Name: number(Name{Name: regex.Name, Extractor: "regex", FeatureOnly: regex.FeatureOnly}), Source: regex.Pattern}
		if err := p.compile(); err != nil {
			return nil, regex.Source.Problemf("regex %s: %v; write it as for Python's re module", regex.Name, err)
		}
		r.Patterns = append(r.Patterns, p)
	}
	r.Synonyms = collectSynonyms(data, warn)
	for _, catalog := range catalogs {
		name := Name{Name: catalog.Name, Extractor: "graph"}
		if catalog.Name == nlu.NumberType {
			name.Extractor = "number"
		} else if catalog.Kind != 0 {
			name.Extractor = nlu.ValueExtractor
		}
		r.Names = append(r.Names, name, Name{Name: name.Name, Extractor: name.Extractor, FeatureOnly: true})
	}
	if data.Project != "" {
		r.Wording = WordingOf(data.Examples)
		r.Link(catalogs, language)
	}
	return r, nil
}

// Match sets the Matches and Masks of in from its tokens, and reading from the catalogs.
func (r *Rules) Match(in *nlu.Input, reading *Reading) (err error) {
	in.Matches, in.Masks, reading.Mentions = r.lookups.appendMatches(in.Matches[:0], in.Tokens), in.Masks[:0], reading.Mentions[:0]
	listed := len(in.Matches)
	if r.linker != nil {
		r.read(&in.Doc, reading)
		r.appendMentioned(in, reading)
	}
	if len(r.Patterns) > 0 {
		in.Matches, err = r.appendPatternMatches(in.Matches, &in.Doc)
	}
	if len(in.Matches) > listed {
		slices.SortFunc(in.Matches, compareSpans)
		in.Matches = slices.Compact(in.Matches)
	}
	return err
}

func compareSpans(a, b nlu.Span) int {
	return cmp.Or(cmp.Compare(a.From, b.From), cmp.Compare(a.To, b.To), cmp.Compare(a.Label, b.Label))
}

// Value returns the value of the tokens from up to to as an entity of a type:
// their value in the graph, else their synonym, else their spelling in the lookup, else their text. lookup is
// the Label of the match that listed them, or -1.
func (r *Rules) Value(doc *text.Doc, reading *Reading, from, to int, entityType string, lookup int) (value any, isSynonym bool) {
	if value = r.linked(reading, from, to, entityType); value != nil {
		return value, false
	}
	written, key := doc.Slice(from, to), doc.SpanKey(from, to)
	if len(r.Synonyms) > 0 {
		for _, scope := range []string{entityType, ""} {
			if value, ok := r.Synonyms[synonymKey(scope, key)]; ok {
				return value, value != written
			}
		}
	}
	if lookup >= 0 {
		if spelling, ok := r.lookups.listed(key, lookup, written); ok {
			return spelling, false
		}
	}
	return written, false
}

// Save adds the rules to a model file.
func (r *Rules) Save(w *bundle.Writer) {
	w.JSON("rules.json", r)
	r.lookups.save(w)
	bundle.PutArray(w, "wording", r.Wording)
}

// LoadRules reads what Save wrote.
func LoadRules(b *bundle.Reader) *Rules {
	r := &Rules{}
	b.JSON("rules.json", r)
	for i := range r.Patterns {
		b.Fail(r.Patterns[i].compile())
		b.Require(uint(r.Patterns[i].Name) < uint(len(r.Names)), "rules.json")
	}
	r.lookups = loadGazetteer(b, len(r.Names))
	r.Wording = bundle.Array[uint64](b, "wording")
	return r
}
