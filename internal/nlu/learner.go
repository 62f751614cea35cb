package nlu

import (
	"cmp"
	"context"
	"slices"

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
	// Links are the mentions that a knowledge base knows, in order.
	Links []Linked
	// Memo is the learner's, for costly work that its methods share.
	Memo any
	// Failure is set by a learner that could not do its work.
	Failure error
}

// Reset makes in hold another text.
func (in *Input) Reset(s string) {
	in.Doc.Reset(s)
	in.Links, in.Memo, in.Failure = nil, nil, nil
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

// Heavy is a Learner with a neural network.
type Heavy interface {
	Learner
	Network
}

// Network is what a Heavy learner adds.
type Network interface {
	// Prepare runs the network on many texts at once, which is faster. It changes no result.
	Prepare(inputs []*Input)
	Describe() NetworkInfo
	// Keywords returns them in order, each with its class as Label and its strength as Confidence. It needs a KeywordSource.
	Keywords(in *Input) []Span
}

// NetworkInfo describes a model's neural network. It is empty if there is none.
type NetworkInfo struct {
	// Encoder is a hub name with its commit, a folder's name, or "none" for word embeddings alone.
	Encoder string `json:"encoder,omitempty"`
	// EncoderShare is the share of held-out texts that the cascade sent on to the network.
	EncoderShare float64 `json:"encoder_share,omitempty"`
	// KeywordSource is policy, frequency, tfidf or list, if the model names keywords.
	KeywordSource string  `json:"keyword_source,omitempty"`
	Curve         []Epoch `json:"curve,omitempty"`
}

// Epoch is one pass of training. The held-out figures are absent once those examples are learned too.
type Epoch struct {
	// Loss is the mean over the Examples that the pass took.
	Loss     float64 `json:"loss"`
	Examples int     `json:"examples"`
	// HeldOutAccuracy counts a text as right if its intent and all its tags are.
	HeldOutLoss     *float64 `json:"held_out_loss,omitempty"`
	HeldOutAccuracy *float64 `json:"held_out_accuracy,omitempty"`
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
	// Documents means that the texts are long and never fall back, so that only the order of the evidence counts.
	Documents bool
	// Folds is the number of folds to hold out, one after the other.
	Folds int

	Language string
	// CUDA trains a network on the GPU.
	CUDA bool
	// StateFile, if named, keeps a network's progress, so that training can resume.
	StateFile string
	Warn      func(Problem)

	Seed     uint64
	Threads  int
	Progress func(stage string, done, total int)
	Epoch    func(Epoch)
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

// IsHeldOut reports whether the item is left out of the first fold's training.
func (item *Item) IsHeldOut() bool { return item.Fold == 0 || item.Fold == Always }

// EachHeldOut visits the first fold's items, read as a text to parse is, and prepared for a learner.
func (l *Lesson) EachHeldOut(ctx context.Context, learner Heavy, visit func(in *Input, item *Item)) error {
	var heldOut []int
	for i := range l.Items {
		if l.Items[i].IsHeldOut() && (l.Items[i].HeldOut != nil || l.Items[i].Class < 0) {
			heldOut = append(heldOut, i)
		}
	}
	for chunk := range slices.Chunk(heldOut, 256) {
		inputs := make([]*Input, len(chunk))
		for j, i := range chunk {
			inputs[j] = &Input{}
			l.Read(i, inputs[j])
		}
		learner.Prepare(inputs)
		for j, i := range chunk {
			if l.Templated {
				l.Mask(i, inputs[j])
			}
			if visit(inputs[j], &l.Items[i]); inputs[j].Failure != nil || ctx.Err() != nil {
				return cmp.Or(ctx.Err(), inputs[j].Failure)
			}
		}
	}
	return nil
}

const (
	// Never marks an item that is never held out.
	Never = -1
	// Always marks an item of the user's validation data, which is not learned from.
	Always = -2
)
