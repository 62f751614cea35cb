package pipeline

import (
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"maps"
	"slices"
	"sync/atomic"
	"unicode/utf8"

	"github.com/niyet-nlu/niyet/internal/entity"
	"github.com/niyet-nlu/niyet/internal/nlu"
	"github.com/niyet-nlu/niyet/internal/text"
)

// course is the examples, checked, with their labels numbered and their entities on tokens.
type course struct {
	examples     []*nlu.Example // those to learn from, then the user's validation data, then noisy copies and drills
	quotes       []quote        // what release keeps of them
	items        []nlu.Item
	annotations  [][]*nlu.Entity // by item: the entity behind each of its spans
	links        [][]nlu.Linked  // by item, if there are facts
	keys         []uint64        // of the examples to learn from
	classes      []class
	types        []string
	classNumbers map[class]int
	typeNumbers  map[string]int
	medianTokens int
	readError    atomic.Pointer[error]
}

type quote struct {
	text   string
	source nlu.Source
}

// release lets go of the examples, most of whose memory the learner can then
// have, unless the caller still holds them.
func (c *course) release() {
	c.quotes = make([]quote, len(c.examples))
	for i, example := range c.examples {
		c.quotes[i] = quote{example.Text, example.Source}
	}
	c.examples, c.annotations = nil, nil
}

var errNoData = errors.New("there is no data to train on")

func newCourse(data *nlu.Dataset, opts Options) (*course, error) {
	if data == nil {
		return nil, errNoData
	}
	c := &course{}
	c.numberLabels(data.Examples, opts.Drills)
	n := len(data.Examples)
	c.examples, c.items, c.keys = make([]*nlu.Example, 0, n), make([]nlu.Item, 0, n), make([]uint64, 0, n)
	lengths := make([]int32, 0, n)
	var doc text.Doc
	var unlabelled []*nlu.Example
	var overlaps int
	var firstOverlap nlu.Source
	for i := range data.Examples {
		example := &data.Examples[i]
		if err := checkExample(example); err != nil {
			return nil, exampleProblem(example, i, err)
		}
		if doc.Reset(example.Text); len(doc.Tokens) == 0 {
			opts.Warn(exampleProblem(example, i, errors.New("the text is empty, so the example is skipped")))
			continue
		}
		item := nlu.Item{Class: -1, Fold: nlu.Never}
		if example.Intent != "" {
			item.Class = c.classNumbers[classOf(example)]
		} else if len(c.classes) > 0 && len(example.Entities) == 0 {
			unlabelled = append(unlabelled, example)
		}
		if lost := c.add(&doc, example, item, opts.Warn); lost > 0 {
			overlaps, firstOverlap = overlaps+lost, cmp.Or(firstOverlap, example.Source)
		}
		c.keys = append(c.keys, doc.Key())
		lengths = append(lengths, int32(len(doc.Tokens)))
	}
	if overlaps > 0 {
		opts.Warn(firstOverlap.Problemf("entities overlap, so only the longest, or the first, is learned; this leaves out %d in all", overlaps))
	}
	if len(unlabelled) > 0 {
		opts.Warn(unlabelled[0].Source.Problemf("this example and %d more have no intent, so they teach none", len(unlabelled)-1))
	}
	if len(lengths) > 0 {
		slices.Sort(lengths)
		c.medianTokens = int(lengths[len(lengths)/2])
	} else if n > 0 {
		return nil, errors.New("every example's text is empty")
	}
	return c, c.addValidation(opts)
}

// add returns how many of the example's entities are lost to others that overlap them.
func (c *course) add(doc *text.Doc, example *nlu.Example, item nlu.Item, warn func(nlu.Problem)) (lost int) {
	if len(c.types) > 0 {
		var annotations []*nlu.Entity
		if item.Spans, annotations, lost = alignEntities(doc, example, c.typeNumbers, warn); item.Fold == nlu.Always {
			annotations = nil // roles and groups are not learned from validation data
		}
		c.annotations = append(c.annotations, annotations)
	}
	c.examples, c.items = append(c.examples, example), append(c.items, item)
	return lost
}

// numberLabels sorts the labels, so that their numbers do not depend on the order of the examples.
func (c *course) numberLabels(sets ...[]nlu.Example) {
	classNumbers, typeNumbers := map[class]int{}, map[string]int{}
	for _, examples := range sets {
		for i := range examples {
			if examples[i].Intent != "" {
				classNumbers[classOf(&examples[i])] = 0
			}
			for j := range examples[i].Entities {
				typeNumbers[examples[i].Entities[j].Type] = 0
			}
		}
	}
	c.classes = slices.SortedFunc(maps.Keys(classNumbers), func(a, b class) int {
		return cmp.Or(cmp.Compare(a.Intent, b.Intent), cmp.Compare(a.ResponseKey, b.ResponseKey))
	})
	c.types = slices.Sorted(maps.Keys(typeNumbers))
	for number, class := range c.classes {
		classNumbers[class] = number
	}
	for number, name := range c.types {
		typeNumbers[name] = number
	}
	c.classNumbers, c.typeNumbers = classNumbers, typeNumbers
}

func (c *course) addValidation(opts Options) error {
	if opts.Valid == nil {
		return nil
	}
	warned := map[class]bool{}
	var doc text.Doc
	for i := range opts.Valid.Examples {
		example := &opts.Valid.Examples[i]
		if err := checkExample(example); err != nil {
			return exampleProblem(example, i, err)
		}
		number, ok := c.classNumbers[classOf(example)]
		if len(c.classes) == 0 && len(c.types) > 0 {
			number, ok = -1, true
		}
		if ok {
			doc.Reset(example.Text)
			c.add(&doc, example, nlu.Item{Class: number, Fold: nlu.Always}, func(nlu.Problem) {})
		} else if example.Intent != "" && !warned[classOf(example)] {
			warned[classOf(example)] = true
			opts.Warn(example.Source.Problemf("the training data has no intent %q, so its validation examples are not calibrated on", example.Label()))
		}
	}
	return nil
}

// exampleProblem names an example by its number if it came from no file.
func exampleProblem(example *nlu.Example, i int, err error) nlu.Problem {
	if example.Source.File == "" {
		return nlu.Problem{Message: fmt.Sprintf("example %d: %v", i+1, err)}
	}
	return example.Source.Problemf("%v", err)
}

func checkText(s string) error {
	if len(s) > nlu.MaxTextBytes {
		return fmt.Errorf("the text has %d bytes, and the limit is %d; split it", len(s), nlu.MaxTextBytes)
	}
	if !utf8.ValidString(s) {
		return errors.New("the text is not valid UTF-8; convert it")
	}
	return nil
}

func checkExample(example *nlu.Example) error {
	if err := checkText(example.Text); err != nil || len(example.Entities) == 0 {
		return err
	}
	length := utf8.RuneCountInString(example.Text)
	for _, e := range example.Entities {
		if e.Type == "" {
			return fmt.Errorf("the entity at %d to %d has no type; name one", e.Start, e.End)
		}
		if e.Start < 0 || e.Start >= e.End || e.End > length {
			return fmt.Errorf("the entity %s at %d to %d is not a span of this text of %d characters; count code points from 0, with the end excluded",
				e.Type, e.Start, e.End, length)
		}
		switch e.Value.(type) {
		case nil, string, json.Number:
		default:
			return fmt.Errorf("the value of the entity %s is a %T; use a string or a json.Number", e.Type, e.Value)
		}
	}
	return nil
}

// alignEntities widens each entity to whole tokens. Of entities that overlap, it keeps the longest.
func alignEntities(doc *text.Doc, example *nlu.Example, typeNumbers map[string]int, warn func(nlu.Problem)) (spans []nlu.Span, annotations []*nlu.Entity, lost int) {
	if len(example.Entities) == 0 {
		return nil, nil, 0
	}
	all := make([]candidate, 0, len(example.Entities))
	for i, e := range example.Entities {
		label, learned := typeNumbers[e.Type]
		if !learned {
			continue // validation data can have other types
		}
		from, to := doc.Cover(e.Start, e.End)
		if from == to {
			warn(example.Source.Problemf("the entity %s at %d to %d holds only spaces, so it is skipped", e.Type, e.Start, e.End))
			continue
		}
		if int(doc.Tokens[from].Start) < e.Start || int(doc.Tokens[to-1].End) > e.End {
			warn(example.Source.Problemf("the entity %s at %d to %d cuts a word, so it is learned as %q", e.Type, e.Start, e.End, doc.Slice(from, to)))
		}
		all = append(all, candidate{Span: nlu.Span{From: from, To: to, Label: label, Confidence: 1}, origin: i})
	}
	count := len(all)
	kept := longestFirst(all, make([]bool, len(doc.Tokens)))
	spans, annotations = slices.Grow(spans, len(kept)), slices.Grow(annotations, len(kept))
	for _, c := range kept {
		spans, annotations = append(spans, c.Span), append(annotations, &example.Entities[c.origin])
	}
	return spans, annotations, count - len(kept)
}

// lesson releases the examples.
func (c *course) lesson(rules *entity.Rules, folds int, opts Options) *nlu.Lesson {
	c.release()
	names := make([]string, len(c.classes))
	for i, class := range c.classes {
		names[i] = class.words()
	}
	return &nlu.Lesson{
		Classes: names, OffTopic: slices.Index(c.classes, class{Intent: nlu.FallbackIntent}),
		Types: len(c.types), Items: c.items, Folds: folds,
		Seed: opts.Seed, Threads: opts.Threads, Progress: opts.Progress, Epoch: opts.Epoch,
		Warn: opts.Warn, CUDA: opts.CUDA, StateFile: opts.StateFile,
		Read: func(i int, in *nlu.Input) {
			if in.Reset(c.quotes[i].text); c.links != nil {
				in.Links = c.links[i]
			}
			if c.readError.Load() != nil {
				in.Matches, in.Masks = nil, nil
			} else if err := rules.Match(in, &entity.Reading{}); err != nil {
				var problem error = exampleProblem(&nlu.Example{Source: c.quotes[i].source}, i, err)
				c.readError.Store(&problem)
			}
		},
	}
}
