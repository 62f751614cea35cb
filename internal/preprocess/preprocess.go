// Package preprocess rewrites a text before an intent classifier reads it: it cleans
// it, lowers its case, removes stop words and stems. Entities are found in the text as it was.
package preprocess

import (
	"cmp"
	"context"
	"slices"
	"strings"

	"github.com/niyet-nlu/niyet/internal/bundle"
	"github.com/niyet-nlu/niyet/internal/nlu"
)

// Settings is the preprocessing part of a recipe. The zero value does nothing.
type Settings struct {
	Clean bool `yaml:"clean" json:"clean,omitempty"`
	Fold  bool `yaml:"fold" json:"fold,omitempty"`
	// StopWords is none, auto or a file.
	StopWords string `yaml:"stop_words" json:"stop_words,omitempty"`
	Stem      bool   `yaml:"stem" json:"stem,omitempty"`
}

// IsZero reports whether the settings leave every text as it is.
func (s Settings) IsZero() bool { return !s.Clean && !s.Fold && !s.Stem && !s.removesStopWords() }

func (s Settings) removesStopWords() bool {
	return !strings.EqualFold(cmp.Or(s.StopWords, "none"), "none")
}

// Method is an intent classifier that reads rewritten texts. Its learner is an nlu.Heavy if Inner's is.
type Method struct {
	Settings Settings
	Inner    nlu.Method
}

// saved is what a model keeps beside the settings, so that it needs neither a file nor today's built-in lists.
type saved struct {
	Language  string   `json:"language"`
	StopWords []string `json:"stop_words,omitempty"`
}

const savedName = "preprocess.json"

// Fit implements nlu.Method.
func (m Method) Fit(ctx context.Context, lesson *nlu.Lesson) (nlu.Learner, error) {
	stopWords, err := m.Settings.stopWords(lesson)
	if err != nil {
		return nil, err
	}
	r := newRewriter(m.Settings, saved{lesson.Language, stopWords})
	if m.Settings.Stem && r.stemmer == nil {
		warnOfLanguage(lesson, "preprocess.stem has no stemmer", "")
	}
	inner, err := m.Inner.Fit(ctx, r.lesson(lesson))
	if err != nil {
		return nil, err
	}
	return wrap(r, inner), nil
}

// Load implements nlu.Method.
func (m Method) Load(r *bundle.Reader, classes, _ int) nlu.Learner {
	var s saved
	r.JSON(savedName, &s)
	return wrap(newRewriter(m.Settings, s), m.Inner.Load(r, classes, 0))
}

func warnOfLanguage(lesson *nlu.Lesson, what, remedy string) {
	lesson.Warn(nlu.Problem{Message: what + " for the language \"" + lesson.Language + "\", and changes nothing; if that is not the data's, give --language" + remedy})
}

// lesson returns the given one with rewritten texts and no entities. The two share their HeldOut.
func (r *rewriter) lesson(given *nlu.Lesson) *nlu.Lesson {
	read := func(i int, in *nlu.Input, masked bool) {
		w := works.Get().(*work)
		defer works.Put(w)
		if given.Read(i, &w.in); masked {
			given.Mask(i, &w.in)
		}
		r.rewrite(w, &w.in, in)
	}
	l := *given
	l.Types, l.Items, l.Classes = 0, slices.Clone(l.Items), slices.Clone(l.Classes)
	l.Read = func(i int, in *nlu.Input) { in.Reset(""); read(i, in, false) }
	if l.Mask != nil {
		l.Mask = func(i int, in *nlu.Input) { read(i, in, true) }
	}
	for i := range l.Items {
		l.Items[i].Spans = nil
	}
	var w work
	for i, name := range l.Classes {
		w.in.Reset(name)
		l.Classes[i] = r.compose(&w, &w.in)
	}
	return &l
}
