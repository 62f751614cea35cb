// Package linear is the learner of the fast recipe: a linear classifier and a
// CRF over sparse word, character and gazetteer features.
package linear

import (
	"context"
	"errors"
	"fmt"

	"github.com/niyet-nlu/niyet/internal/bundle"
	"github.com/niyet-nlu/niyet/internal/crf"
	"github.com/niyet-nlu/niyet/internal/nlu"
	"golang.org/x/sync/errgroup"
)

// Settings is the linear part of a recipe.
type Settings struct {
	Intent   IntentSettings `yaml:"intent" json:"intent"`
	Entities EntitySettings `yaml:"entities" json:"entities"`
}

// IntentSettings is the classifier's settings.
type IntentSettings struct {
	Cost float64 `yaml:"cost" json:"cost"`
}

// EntitySettings is the CRF's settings.
type EntitySettings struct {
	Epochs int     `yaml:"epochs" json:"epochs"`
	Rate   float64 `yaml:"rate" json:"rate"`
}

// The columns of a row bound the number of labels, and so does the square of moves between tags.
const (
	MaxClasses = 20_000
	MaxLabels  = 1_000
)

// Validate reports a setting that is out of range.
func (s *Settings) Validate() error {
	switch {
	case !(s.Intent.Cost >= 0.001 && s.Intent.Cost <= 1000):
		return errors.New("linear.intent.cost must be from 0.001 to 1000")
	case s.Entities.Epochs < 1 || s.Entities.Epochs > 1000:
		return errors.New("linear.entities.epochs must be from 1 to 1000")
	case !(s.Entities.Rate >= 0.001 && s.Entities.Rate <= 10):
		return errors.New("linear.entities.rate must be from 0.001 to 10")
	}
	return nil
}

// Learner implements nlu.Learner.
type Learner struct {
	classifier *classifier // nil without classes
	tagger     *chain      // nil without entity types
	phrases    *rows
}

// Fit implements nlu.Method.
func (s *Settings) Fit(ctx context.Context, lesson *nlu.Lesson) (nlu.Learner, error) {
	if len(lesson.Classes) > MaxClasses {
		return nil, fmt.Errorf("the data has %d intents, and the limit is %d; check that the intent column is the right one", len(lesson.Classes), MaxClasses)
	}
	l := &Learner{}
	group, ctx := errgroup.WithContext(ctx)
	group.SetLimit(lesson.Threads)
	if len(lesson.Classes) > 0 {
		group.Go(func() (err error) {
			l.classifier, err = fitClassifier(ctx, lesson, s.Intent)
			return err
		})
	}
	if lesson.Types > 0 {
		group.Go(func() (err error) {
			l.phrases = collectPhrases(lesson)
			l.tagger, err = fitTagger(ctx, lesson, l.phrases, s.Entities)
			return err
		})
	}
	return l, group.Wait()
}

func fitTagger(ctx context.Context, lesson *nlu.Lesson, phrases *rows, settings EntitySettings) (*chain, error) {
	trainer := chainTrainer{scheme: crf.Scheme{Labels: lesson.Types, Spans: true}}
	var in nlu.Input
	var attributes attributeList
	trainer.describe = func(i int) ([]attribute, []int32) {
		item := lesson.Items[i]
		if lesson.Read(i, &in); len(in.Tokens) == 0 {
			return nil, nil
		}
		if lesson.Templated {
			item.Class = -1
		}
		attributes = appendTokenAttributes(attributes[:0], &in, item.Class)
		attributes = appendPhraseAttributes(attributes, phrases, in.Tokens, item.Spans)
		return attributes, crf.Encode(item.Spans, len(in.Tokens))
	}
	for i := range lesson.Items {
		if i%4096 == 0 && ctx.Err() != nil {
			return nil, ctx.Err()
		}
		if lesson.Items[i].Fold != nlu.Always {
			trainer.addItem(i)
		}
	}
	return trainer.fit(ctx, settings, lesson.Seed, func(done, total int) { lesson.Progress("learning entities", done, total) })
}

func (l *Learner) Score(in *nlu.Input, evidence []float32) { l.classifier.score(in, evidence) }

func (l *Learner) Weigh(in *nlu.Input, class int, weights []float32) {
	l.classifier.weigh(in, class, weights)
}

func (l *Learner) Tag(in *nlu.Input, class int, spans []nlu.Span) []nlu.Span {
	if l.tagger == nil || len(in.Tokens) == 0 {
		return spans
	}
	s := chainScratches.Get().(*chainScratch)
	defer chainScratches.Put(s)
	l.scoreTags(s, in, class)
	first := len(spans)
	spans = crf.AppendSpans(spans, l.tagger.decode(s))
	for i := first; i < len(spans); i++ {
		spans[i].Confidence = tempered(spans[i].Confidence)
	}
	return spans
}

func (l *Learner) scoreTags(s *chainScratch, in *nlu.Input, class int) {
	s.attributes = appendTokenAttributes(s.attributes[:0], in, class)
	s.attributes = appendPhraseAttributes(s.attributes, l.phrases, in.Tokens, nil)
	l.tagger.score(s, len(in.Tokens))
}

// AppendEmissions appends what Tag decodes, laid out [token][tag].
func (l *Learner) AppendEmissions(emissions []float32, in *nlu.Input, class int) []float32 {
	s := chainScratches.Get().(*chainScratch)
	defer chainScratches.Put(s)
	l.scoreTags(s, in, class)
	return append(emissions, s.emissions.inner()...)
}

// Moves returns the tagger's scores of moves, as crf.NewMoves takes them.
func (l *Learner) Moves() []float32 { return l.tagger.moveScores }

const classifierName, taggerName, phrasesName = "linear/intent", "linear/entities", "linear/phrases"

func (l *Learner) Save(w *bundle.Writer) {
	if l.classifier != nil {
		l.SaveClassifier(w, classifierName)
	}
	if l.tagger != nil {
		l.tagger.save(w, taggerName)
		l.phrases.save(w, phrasesName)
	}
}

// SaveClassifier writes the classifier alone, under a name.
func (l *Learner) SaveClassifier(w *bundle.Writer, name string) {
	l.classifier.rows.save(w, name)
	w.JSON(name+".json", l.classifier)
}

// LoadClassifier reads what SaveClassifier wrote.
func LoadClassifier(r *bundle.Reader, name string, classes int) *Learner {
	c := &classifier{rows: loadRows(r, name)}
	r.JSON(name+".json", c)
	r.Require(uint(c.Handicap.Class) < uint(classes) && c.Parts.fits(classes), name)
	c.columns = classes + c.Parts.Count
	return &Learner{classifier: c}
}

// Load implements nlu.Method.
func (s *Settings) Load(r *bundle.Reader, classes, types int) nlu.Learner {
	l := &Learner{}
	if classes > 0 {
		l = LoadClassifier(r, classifierName, classes)
	}
	if types > 0 {
		l.phrases = loadRows(r, phrasesName)
		l.tagger = loadChain(r, taggerName, crf.Scheme{Labels: types, Spans: true})
	}
	return l
}
