package nlu

import (
	"context"

	"github.com/niyet-nlu/niyet/internal/bundle"
	"github.com/niyet-nlu/niyet/internal/text"
)

// Span is a labelled run of tokens, From up to and without To.
type Span struct {
	From, To   int
	Label      int
	Confidence float32
}

// Input is a text as a learner sees it.
type Input struct {
	text.Doc
	// Matches are the matches of lookups and regexes, by From. They may
	// overlap, and each Label numbers a lookup's or regex's name.
	Matches []Span
	// Masks are the matches whose words say nothing about the class beyond their Label. They are in order, and do not overlap.
	Masks []Span
}

// Learner is a trained model of classes, of entity spans, or of both. It is safe for concurrent use.
type Learner interface {
	// Score writes the evidence for each class: about 0 where nothing speaks
	// for it, and about 1 for a text like its training examples.
	Score(in *Input, evidence []float32)
	// Weigh writes each token's part in the evidence for class.
	Weigh(in *Input, class int, weights []float32)
	// Tag appends the entity spans, in order. class is the text's, or -1.
	Tag(in *Input, class int, spans []Span) []Span
	Save(w *bundle.Writer)
}

// Method is one way to make a Learner, with its settings.
type Method interface {
	// Fit learns from the whole lesson, and fills in its HeldOut.
	Fit(ctx context.Context, lesson *Lesson) (Learner, error)
	// Load reads what the Learner saved.
	Load(r *bundle.Reader, classes, types int) Learner
}

// Lesson is training data with its labels numbered.
type Lesson struct {
	// Classes holds what each class's name says in words, such as "card arrival". It may be empty.
	Classes []string
	// OffTopic is the class of nlu_fallback, or -1.
	OffTopic int
	Types    int
	Items    []Item
	// Read tokenizes item i. Holding every item's tokens would take many times the memory of the texts.
	Read func(i int, in *Input)
	// Templated means that the texts come from a few templates. Their wording is
	// then thin, and their names and the order around them say more. Such
	// texts are tagged first, without their class, so that unknown names can be masked too.
	Templated bool
	// Mask does that to the Input of item i, if Templated, before it is classified.
	Mask func(i int, in *Input)
	// Folds is the number of folds to hold out, one after the other.
	Folds int

	Seed     uint64
	Threads  int
	Progress func(stage string, done, total int)
}

// Item is the labels of one text.
type Item struct {
	Class int // or -1
	Spans []Span
	// Fold is the fold in which the item is held out, Always or Never.
	Fold int
	// HeldOut has room for every class if the item is calibrated on. It
	// receives the evidence from a model that has not seen the item.
	HeldOut []float32
}

const (
	// Never marks an item that is never held out.
	Never = -1
	// Always marks an item of the user's validation data, which is not learned from.
	Always = -2
)
