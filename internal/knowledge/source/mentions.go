package source

import (
	"context"
	"maps"
	"regexp"
	"slices"
	"strings"
	"sync"
	"unicode"

	"github.com/niyet-nlu/niyet/internal/knowledge"
	"github.com/niyet-nlu/niyet/internal/nlu"
	"github.com/niyet-nlu/niyet/internal/text"
)

const (
	// maxNameBytes keeps a heading in capitals from being sent as a name.
	maxNameBytes = 120
	textsPerFind = 32
)

// Finder gives the entities of texts, such as a model finds.
type Finder func(texts []string) ([]nlu.Prediction, error)

// Corpus is texts, with their mentions if a finder was named.
type Corpus struct {
	Texts []string
	// found is nil without a finder.
	found [][]knowledge.Mention
}

// Find has a finder mark the mentions. Numbers, dates and the like are none.
func (c *Corpus) Find(ctx context.Context, find Finder, progress func(stage string, done, total int)) error {
	c.found = make([][]knowledge.Mention, 0, len(c.Texts))
	var doc text.Doc
	for texts := range slices.Chunk(c.Texts, textsPerFind) {
		progress("finding names", len(c.found), len(c.Texts))
		predictions, err := find(texts)
		if err != nil {
			return err
		} else if ctx.Err() != nil {
			return ctx.Err()
		}
		for i := range predictions {
			doc.Reset(texts[i])
			entities := slices.DeleteFunc(predictions[i].Entities, func(e nlu.Entity) bool { return e.Normal != nil })
			c.found = append(c.found, knowledge.MentionsOf(&doc, entities))
		}
	}
	return nil
}

// Names lists the distinct names to ask about. Of a finder's mentions, those count whose type is one of mentionTypes
// or, with none of those, fits the store's types; others lists the types that did not.
func (c *Corpus) Names(types, mentionTypes []string) (names, others []string) {
	distinct, unfit := map[string]bool{}, map[string]bool{}
	fits := func(mentionType string) bool {
		if len(mentionTypes) > 0 {
			return slices.ContainsFunc(mentionTypes, func(t string) bool { return strings.EqualFold(t, mentionType) })
		}
		return knowledge.MayBe(mentionType, types)
	}
	// A capitalised word with a digit is a code, an account or a password sooner than a person.
	noCodes := c.found == nil && !knowledge.MayBe("ORG", types) && !knowledge.MayBe("LOC", types)
	var doc text.Doc
	for i := range c.Texts {
		doc.Reset(c.Texts[i])
		addresses := addressesIn(doc.Text)
		var mentions []knowledge.Mention
		if c.found == nil {
			mentions = knowledge.Candidates(&doc)
		} else {
			mentions = c.found[i]
		}
		for _, m := range mentions {
			if c.found != nil && !fits(m.Type) {
				unfit[m.Type] = true
			} else if name := nameOf(&doc, m); name != "" && !overlaps(addresses, &doc, m) && !(noCodes && strings.ContainsFunc(name, unicode.IsDigit)) {
				distinct[name] = true
			}
		}
	}
	return slices.Sorted(maps.Keys(distinct)), slices.Sorted(maps.Keys(unfit))
}

// address matches an e-mail address or a URL, whose parts may be private and are not asked about.
var address = sync.OnceValue(func() *regexp.Regexp {
	return regexp.MustCompile(`[\p{Latin}\d._%+-]+@[\p{Latin}\d.-]+|(?i:[a-z]+://|www\.)[!-~\p{Latin}]+`)
})

// addressesIn spares most texts the regex.
func addressesIn(s string) [][]int {
	if !slices.ContainsFunc([]string{"@", "://", "www.", "WWW."}, func(sign string) bool { return strings.Contains(s, sign) }) {
		return nil
	}
	return address().FindAllStringIndex(s, -1)
}

// overlaps reports whether the mention shares a byte with one of the spans, which are in order.
func overlaps(spans [][]int, doc *text.Doc, m knowledge.Mention) bool {
	start, end := int(doc.Tokens[m.From].ByteStart), int(doc.Tokens[m.To-1].ByteEnd)
	next, _ := slices.BinarySearchFunc(spans, start+1, func(span []int, at int) int { return span[1] - at })
	return next < len(spans) && spans[next][0] < end
}

// nameOf leaves off a suffix such as 's or 'nin, and undoes the wrapping of lines.
func nameOf(doc *text.Doc, m knowledge.Mention) string {
	name := func(to int) string {
		return strings.Join(strings.FieldsFunc(doc.Slice(m.From, to), func(r rune) bool { return unicode.IsSpace(r) || unicode.IsControl(r) }), " ")
	}
	// The ending of O'Neal is no suffix.
	if last := doc.Tokens[m.To-1]; m.To-m.From > 1 && last.Kind == text.Suffix && doc.Tokens[m.To-2].End-doc.Tokens[m.To-2].Start > 1 {
		m.To--
	}
	if written := name(m.To); len(written) <= maxNameBytes && strings.ContainsFunc(written, unicode.IsLetter) {
		return written
	}
	return ""
}

// Each calls visit with the links of each text in turn.
func (c *Corpus) Each(store *knowledge.Store, visit func(text string, links []nlu.Linked)) {
	var doc text.Doc
	for i, s := range c.Texts {
		if doc.Reset(s); c.found == nil {
			visit(s, store.Link([]nlu.Linked{}, &doc))
		} else {
			visit(s, store.LinkMentions([]nlu.Linked{}, &doc, c.found[i]))
		}
	}
}

// Coverage says how much a store knows of some texts.
type Coverage struct {
	Texts       int `json:"texts"`
	LinkedTexts int `json:"linked_texts"`
	Mentions    int `json:"linked_mentions"`
	// Entities and Facts count each linked entity, and its facts, once.
	Entities int `json:"entities"`
	Facts    int `json:"facts"`
}

// Cover links the texts, and counts what is found.
func (c *Corpus) Cover(store *knowledge.Store) *Coverage {
	coverage, seen := &Coverage{Texts: len(c.Texts)}, map[string]bool{}
	c.Each(store, func(_ string, links []nlu.Linked) {
		coverage.LinkedTexts += min(len(links), 1)
		coverage.Mentions += len(links)
		for _, link := range links {
			if !seen[link.ID] {
				seen[link.ID] = true
				coverage.Entities++
				coverage.Facts += len(link.Facts)
			}
		}
	})
	return coverage
}
