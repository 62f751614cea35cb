package pipeline

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"regexp"
	"runtime"
	"slices"
	"strings"
	"sync"

	"github.com/niyet-nlu/niyet/internal/augment"
	"github.com/niyet-nlu/niyet/internal/entity"
	"github.com/niyet-nlu/niyet/internal/linear"
	"github.com/niyet-nlu/niyet/internal/nlu"
	"github.com/niyet-nlu/niyet/internal/recipe"
	"github.com/niyet-nlu/niyet/internal/text"
)

// Options is what training needs beside the data and the recipe. The zero value is fine.
type Options struct {
	Language string
	Valid    *nlu.Dataset
	// Catalogs hold the values of a graph.
	Catalogs []nlu.Catalog
	// Drills are made-up examples, which are learned from and not counted.
	Drills []nlu.Example
	// CUDA and StateFile are those of nlu.Lesson.
	CUDA      bool
	StateFile string
	Seed      uint64
	Threads   int
	Progress  func(stage string, done, total int)
	Epoch     func(nlu.Epoch)
	Warn      func(nlu.Problem)
}

// complete fills in the defaults, and lets the callbacks run one at a time.
func (o Options) complete() Options {
	if o.Threads <= 0 {
		o.Threads = runtime.GOMAXPROCS(0)
	}
	var mutex sync.Mutex
	progress := o.Progress
	o.Progress = func(stage string, done, total int) {
		if progress != nil {
			mutex.Lock()
			defer mutex.Unlock()
			progress(stage, done, total)
		}
	}
	if o.Epoch == nil {
		o.Epoch = func(nlu.Epoch) {}
	}
	if o.Warn == nil {
		o.Warn = func(nlu.Problem) {}
	}
	return o
}

// documentTokens is the median length from which texts count as whole documents.
const documentTokens = 100

// Train makes a model: it holds out, fits, and calibrates.
func Train(ctx context.Context, data *nlu.Dataset, r *recipe.Recipe, opts Options) (*Model, error) {
	opts = opts.complete()
	if r.Intents == recipe.Multiple {
		spellings := map[string]string{}
		data = withOneSpelling(spellings, data)
		opts.Valid = withOneSpelling(spellings, opts.Valid)
	}
	given := data
	var topics Topics
	if r.Sentences {
		var err error
		if data, opts.Valid, topics, err = bySentence(data, r, opts); err != nil {
			return nil, err
		}
	}
	course, err := newCourse(data, opts)
	if err != nil {
		return nil, err
	}
	m := &Model{manifest: manifest{
		Recipe: r.WithoutFolders(), NormPooled: true, Templated: data.Project != "", Examples: len(course.keys), Classes: course.classes,
		Types: course.types, Learned: len(course.types), Responses: data.Responses, Topics: topics,
	}}
	if m.Language, err = LanguageOf(data, opts.Language); err != nil {
		return nil, err
	}
	if m.rules, err = entity.NewRules(data, opts.Catalogs, m.Language, opts.Warn); err != nil {
		return nil, err
	}
	listed := map[string]bool{}
	for _, name := range m.Types {
		listed[name] = true
	}
	for _, name := range m.rules.Names {
		if !name.FeatureOnly && !listed[name.Name] {
			m.Types, listed[name.Name] = append(m.Types, name.Name), true
		}
	}
	if len(m.Classes)+len(m.Types) == 0 {
		return nil, errors.New("the data has no intents, entities, lookups or regexes to learn; \"niyet init\" writes an example")
	}
	if len(m.Types) > linear.MaxLabels {
		return nil, fmt.Errorf("the data has %d entity types, and the limit is %d", len(m.Types), linear.MaxLabels)
	}
	m.intents = newIntentTable(m.Classes)
	m.fitValued(course, opts.Catalogs)

	if m.facts, err = openFacts(ctx, r.Facts, opts); err != nil {
		return nil, err
	}

	folds := course.holdOut(opts.Seed, r.HasNetwork())
	if r.Augment == recipe.On || r.Augment == recipe.Auto && m.Templated {
		augmenter, err := augment.New(r.Noise, m.Language, data)
		if err != nil {
			return nil, err
		}
		for _, problem := range augmenter.Warnings {
			opts.Warn(problem)
		}
		course.augment(augmenter, opts.Catalogs, opts.Seed)
	}
	course.drill(opts.Drills)
	if m.Knows = m.facts != nil; m.Knows {
		if err := course.link(ctx, m.facts, opts); err != nil {
			return nil, err
		}
	}
	var needsTyper bool
	m.entities, needsTyper = newEntityModel(m.rules, m.Types)
	if err := m.entities.fitFacets(ctx, course, opts.Seed); err != nil {
		return nil, err
	}
	m.remember(course, given, r)
	lesson := course.lesson(m.rules, folds, opts)
	long := course.medianTokens >= documentTokens
	fallback := r.Fallback == recipe.On || r.Fallback == recipe.Auto && !long
	lesson.Language, lesson.Documents = m.Language, long && !fallback && r.Intents != recipe.Multiple
	if lesson.Templated = m.Templated; m.Templated {
		lesson.Mask = func(i int, in *nlu.Input) { maskNames(in, lesson.Items[i].Spans, m.rules, m.Types) }
	}
	learner, err := r.Method().Fit(ctx, lesson)
	if err != nil {
		return nil, err
	}
	m.setLearner(learner)
	if err := m.entities.fitMatches(ctx, lesson, m.Examples, needsTyper); err != nil {
		return nil, err
	}
	if r.Intents == recipe.Multiple {
		if m.splitter, err = m.fitSplitter(ctx, course, lesson); err != nil {
			return nil, err
		}
		if m.Splits = m.splitter != nil; !m.Splits {
			opts.Warn(nlu.Problem{Message: "intents=multiple needs examples of two intents, each on its own, so no text will be split"})
		}
	}
	if err := course.readError.Load(); err != nil {
		return nil, *err
	}
	var familiar []nlu.Item
	if m.Templated {
		familiar = familiarItems(lesson, m.learner)
	}
	m.Calibration = calibrate(lesson.Items, familiar, &m.intents, fallback && len(m.Classes) > 0 && !r.Sentences)
	return m, nil
}

// remember notes the texts that the model is trained on.
func (m *Model) remember(c *course, given *nlu.Dataset, r *recipe.Recipe) {
	seen := slices.Clone(c.keys)
	for i := 0; r.Sentences && i < len(given.Examples); i++ {
		seen = append(seen, text.Key(given.Examples[i].Text))
	}
	slices.Sort(seen)
	if m.seen = slices.Compact(seen); r.KeepExamples {
		m.kept = keep(c.examples[:m.Examples])
	}
}

// LanguageOf returns the base of a given language code, or else infers the language.
func LanguageOf(data *nlu.Dataset, given string) (string, error) {
	if given != "" {
		if !regexp.MustCompile(`^[a-zA-Z]{2,3}([-_]\w+)*$`).MatchString(given) {
			return "", fmt.Errorf("%w: the language %q is not a code such as en, zh or tr", recipe.ErrSetting, given)
		}
		base, _, _ := strings.Cut(strings.ReplaceAll(given, "_", "-"), "-")
		return strings.ToLower(base), nil
	}
	return text.Language(func(yield func(string) bool) {
		// Spread over the data, which is often sorted by intent.
		step := cmp.Or(len(data.Examples)/1000, 1)
		for i := 0; i < len(data.Examples) && yield(data.Examples[i].Text); i += step {
		}
	}), nil
}
