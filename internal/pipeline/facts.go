package pipeline

import (
	"context"
	"fmt"
	"slices"
	"sync/atomic"

	"golang.org/x/sync/errgroup"

	"github.com/niyet-nlu/niyet/internal/bundle"
	"github.com/niyet-nlu/niyet/internal/checkpoint"
	"github.com/niyet-nlu/niyet/internal/knowledge"
	"github.com/niyet-nlu/niyet/internal/nlu"
	"github.com/niyet-nlu/niyet/internal/recipe"
	"github.com/niyet-nlu/niyet/internal/text"
)

// facts is the knowledge that a model carries.
type facts struct {
	store  *knowledge.Store
	finder *Model // nil where the store's own names are the mentions
}

// openFacts returns nil if the recipe names no store.
func openFacts(ctx context.Context, settings recipe.Facts, opts Options) (f *facts, err error) {
	if settings.IsZero() {
		if settings.Mentions != "" && settings.HasFinder() {
			opts.Warn(nlu.Problem{Message: "facts.mentions changes nothing without a store of facts; name one with --facts"})
		}
		return nil, nil
	}
	f = &facts{}
	if f.store, err = knowledge.Read(settings.Store); err != nil || !settings.HasFinder() {
		return f, err
	}
	if checkpoint.IsNamedBy(settings.Mentions) {
		f.finder, err = Pretrained(ctx, settings.Mentions, opts.Progress)
	} else {
		f.finder, err = Load(settings.Mentions, func(*bundle.Reader) {})
	}
	if err != nil {
		return nil, fmt.Errorf("facts.mentions: %w", err)
	}
	if len(f.finder.Types) == 0 {
		return nil, fmt.Errorf("facts.mentions: %s finds no entities; name a model that does, or names", settings.Mentions)
	}
	f.finder.Knows, f.finder.facts = false, nil // only its entities are used
	return f, nil
}

// link never returns a nil list, so that a reply shows that nothing was linked.
func (f *facts) link(doc *text.Doc) ([]nlu.Linked, error) {
	if f.finder == nil {
		return f.store.Link([]nlu.Linked{}, doc), nil
	}
	found, err := f.finder.Parse(doc.Text, Request{})
	return f.store.LinkMentions([]nlu.Linked{}, doc, knowledge.MentionsOf(doc, found.Entities)), err
}

// linksWithin returns the links of a part of a text, with offsets in that part.
func linksWithin(links []nlu.Linked, start, end int) (within []nlu.Linked) {
	first, _ := slices.BinarySearchFunc(links, start, func(link nlu.Linked, start int) int { return link.Start - start })
	for _, link := range links[first:] {
		if link.End > end {
			break
		}
		link.Start, link.End = link.Start-start, link.End-start
		within = append(within, link)
	}
	return within
}

// link links each example once, since the learners read them many times.
func (c *course) link(ctx context.Context, f *facts, opts Options) error {
	c.links = make([][]nlu.Linked, len(c.examples))
	var next, linked atomic.Int64
	group, ctx := errgroup.WithContext(ctx)
	for range opts.Threads {
		group.Go(func() (err error) {
			var doc text.Doc
			for i := int(next.Add(1)) - 1; i < len(c.examples) && ctx.Err() == nil; i = int(next.Add(1)) - 1 {
				doc.Reset(c.examples[i].Text)
				if c.links[i], err = f.link(&doc); err != nil {
					return exampleProblem(c.examples[i], i, err)
				}
				if len(c.links[i]) > 0 {
					linked.Add(1)
				}
				if f.finder != nil {
					opts.Progress("finding mentions", i+1, len(c.examples))
				}
			}
			return ctx.Err()
		})
	}
	err := group.Wait()
	if err == nil && linked.Load() == 0 {
		opts.Warn(nlu.Problem{Message: "no example names an entity of the store, so nothing is learned from its facts; collect them for this data with \"niyet facts\""})
	}
	return err
}

const finderFolder, finderManifest = "mentions", "model.json"

func (f *facts) save(w *bundle.Writer) {
	if f.store.Save(w); f.finder != nil {
		w.Under(finderFolder, func(w *bundle.Writer) {
			w.JSON(finderManifest, f.finder.manifest)
			f.finder.saveParts(w)
		})
	}
}

func loadFacts(r *bundle.Reader) *facts {
	f := &facts{store: knowledge.Load(r)}
	r.Under(finderFolder, func(r *bundle.Reader) {
		if r.Has(finderManifest) {
			f.finder = &Model{}
			r.JSON(finderManifest, &f.finder.manifest)
			f.finder.Knows = false
			f.finder.loadParts(r)
		}
	})
	return f
}
