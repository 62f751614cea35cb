// Package rewrite has a language model reword examples, and keeps their entities whole.
package rewrite

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/niyet-nlu/niyet/internal/augment"
	"github.com/niyet-nlu/niyet/internal/llm"
	"github.com/niyet-nlu/niyet/internal/nlu"
	"github.com/niyet-nlu/niyet/internal/text"
)

// The kinds of rewriting.
const (
	Paraphrase    = "paraphrase"
	Backtranslate = "backtranslate"
)

// Kinds lists every kind of rewriting.
var Kinds = []string{Paraphrase, Backtranslate}

const keepPlaceholders = " Keep the meaning and any negation, and write numbers as they are written. A word in curly braces is a placeholder for a name: " +
	"copy each one exactly, once, with its braces and untranslated, and add no other."

var languageNames = map[string]string{"en": "English", "zh": "Chinese", "tr": "Turkish"}

// Options say how to rewrite.
type Options struct {
	Kinds []string
	// Copies is how many rewrites of each kind to ask for.
	Copies int
	// Language is that of the texts, and Via the one to translate through. Each is a code or a name.
	Language, Via string
}

// Report counts what became of the texts and of their rewrites.
type Report struct {
	llm.Usage
	// Broken rewrites lost, repeated or invented a placeholder or a number.
	Broken int `json:"broken"`
	// Duplicates counts the copies that equalled a text which was there already.
	Duplicates int `json:"duplicates"`
}

type rewriter struct {
	client *llm.Client
	Report
}

// Examples returns the rewritten copies of each example, and a report even if it fails.
// The examples must pass augment.CheckAll.
func Examples(ctx context.Context, client *llm.Client, examples []nlu.Example, opts Options) ([][]nlu.Example, *Report, error) {
	steps, err := opts.steps()
	if err != nil {
		return nil, &Report{}, err
	}
	masks, known := make([]masked, len(examples)), map[uint64]bool{}
	var texts []string
	for i := range examples {
		masks[i], known[text.Key(examples[i].Text)] = mask(&examples[i]), true
		// A bare name has no wording to change.
		if strings.TrimSpace(masks[i].text) != "" && masks[i].hidden[masks[i].text] == nil {
			texts = append(texts, masks[i].text)
		}
	}
	r := &rewriter{client: client}
	copies := make([][]nlu.Example, len(examples))
	for _, kind := range opts.Kinds {
		rewrites, err := r.through(ctx, steps[kind], texts)
		if err != nil {
			return nil, &r.Report, err
		}
		for i, m := range masks {
			for _, rewrite := range rewrites[m.text] {
				filled := m.fill(rewrite)
				if key := text.Key(filled.Text); known[key] {
					r.Duplicates++
				} else {
					known[key], copies[i] = true, append(copies[i], augment.Derive(examples[i], filled, kind))
				}
			}
		}
	}
	return copies, &r.Report, nil
}

// steps returns the tasks of each kind. The way back is a request of its own, or the model would copy the original.
func (o Options) steps() (map[string][]llm.Task, error) {
	nameOf := func(language string) string { return cmp.Or(languageNames[strings.ToLower(language)], language) }
	home, via := nameOf(o.Language), nameOf(o.Via)
	if via == "" {
		if via = "English"; home == via {
			via = "German"
		}
	}
	if slices.Contains(o.Kinds, Backtranslate) {
		if home == "und" {
			return nil, errors.New("back-translation must know the language of the texts; name it with --language")
		}
		if strings.EqualFold(home, via) {
			return nil, fmt.Errorf("the texts are in %s already; name another language with --via", home)
		}
	}
	translate := func(name, into string, answers int) llm.Task {
		return llm.Task{Name: name, Answers: answers, Instruction: "Translate each text into " + into + ", in natural wording." + keepPlaceholders}
	}
	return map[string][]llm.Task{
		Paraphrase: {{Name: "paraphrasing", Answers: o.Copies,
			Instruction: "Reword each text as other people might say it, in the language that it is written in." + keepPlaceholders}},
		Backtranslate: {translate("translating", via, o.Copies), translate("translating back", home, 1)},
	}, nil
}

// through passes texts through one task after another, and drops a rewrite as soon as it is broken.
func (r *rewriter) through(ctx context.Context, tasks []llm.Task, texts []string) (map[string][]string, error) {
	answers, err := r.client.Each(ctx, tasks[0], texts, &r.Usage)
	if err != nil {
		return nil, err
	}
	rewrites := map[string][]string{}
	var all []string
	for _, original := range texts {
		for _, answer := range answers[original] {
			if answer = strings.TrimSpace(answer); keeps(original, answer) {
				rewrites[original], all = append(rewrites[original], answer), append(all, answer)
			} else {
				r.Broken++
			}
		}
		delete(answers, original)
	}
	if len(tasks) == 1 {
		return rewrites, nil
	}
	onward, err := r.through(ctx, tasks[1:], all)
	for original, between := range rewrites {
		rewrites[original] = nil
		for _, answer := range between {
			rewrites[original] = append(rewrites[original], onward[answer]...)
		}
	}
	return rewrites, err
}
