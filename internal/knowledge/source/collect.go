package source

import (
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"slices"
	"time"

	"github.com/niyet-nlu/niyet/internal/knowledge"
	"github.com/niyet-nlu/niyet/internal/text"
)

// Job is one run of collecting.
type Job struct {
	Source Source
	// Settings without a Language take that of the store that is added to, or else English.
	Settings Settings
	// Names are asked of an endpoint. A dump or a graph gives every entity of the types, unless OnlyNames is set.
	Names     []string
	OnlyNames bool
	// Output is only ever written whole. Partial keeps the work of a run that stops early.
	Output, Partial string
	// Refresh asks again for everything, and MaxAge, if above 0, for what is older.
	Refresh  bool
	MaxAge   time.Duration
	Progress func(stage string, done, total int)
}

// Result is what a Job did.
type Result struct {
	Store  *knowledge.Store
	Origin Origin
	// Asked counts the names that were sent to an endpoint.
	Asked int
	// Kept reports, after a failure, that Partial holds work to go on from.
	Kept bool
}

// collection is a store in the making.
type collection struct {
	*Job
	ledger  ledger
	builder *knowledge.Builder
	// earlier is the store that the ledger came with, until a source goes on from it.
	earlier *knowledge.Store
	// stale is the time before which an answer is too old.
	stale   time.Time
	asked   int
	changed bool
	// keys are those of the Names, with OnlyNames.
	keys map[uint64]bool
}

// Settle gives the settings the source's defaults, and checks them. It must come before Run.
func (j *Job) Settle(ctx context.Context) error { return j.Source.settle(ctx, &j.Settings) }

// Run collects what Output lacks, and writes it.
func (j *Job) Run(ctx context.Context) (Result, error) {
	c := &collection{Job: j, builder: new(knowledge.Builder)}
	if err := c.open(); err != nil {
		return Result{}, err
	}
	resumed := c.ledger.Unfinished
	if err := j.Source.collect(ctx, c); err != nil {
		if c.changed {
			if keepErr := c.keep(); keepErr != nil {
				return Result{}, fmt.Errorf("%v\n%w", err, keepErr)
			}
		}
		return Result{Kept: c.changed || resumed}, err
	}
	if !c.changed && !resumed && c.earlier != nil {
		return Result{Store: c.earlier, Origin: c.ledger.Origin}, nil
	}
	c.Progress("indexing", 0, 0)
	c.ledger.Unfinished, c.ledger.Stale = false, time.Time{}
	store, err := c.write(j.Output)
	if err != nil {
		return Result{}, err
	}
	if err := os.Remove(j.Partial); err != nil && !errors.Is(err, fs.ErrNotExist) {
		return Result{}, err
	}
	return Result{Store: store, Origin: c.ledger.Origin, Asked: c.asked}, nil
}

// open goes on from the unfinished store, or else the finished one, if it has the same settings.
func (c *collection) open() error {
	asked := map[string]answer{}
	for _, path := range []string{c.Partial, c.Output} {
		if info, err := os.Stat(path); err != nil || info.Size() == 0 {
			continue
		}
		store, err := knowledge.Read(path)
		if err != nil {
			return fmt.Errorf("%w\n%s was left as it is; name another output, or delete it first", err, path)
		}
		old, err := ledgerOf(store, path)
		if err != nil {
			return err
		}
		if old.Source == c.Settings.Source {
			c.Settings.Language = cmp.Or(c.Settings.Language, old.Language)
		}
		if old.Settings.String() == c.settled().String() {
			c.ledger, c.earlier = old, store
			break
		}
		// Answers took an endpoint's time, and are not thrown away unasked.
		if len(old.Asked) > 0 && !c.Refresh {
			return fmt.Errorf("%s was collected with other settings; repeat those, name another output, or pass --refresh to collect it anew\n\tthen: %v\n\tnow:  %v", path, old.Settings, c.settled())
		}
		// No endpoint is sent the names that were meant for another.
		if old.Source == c.Settings.Source {
			for name := range old.Asked {
				asked[name] = answer{}
			}
		}
	}
	if c.Settings = c.settled(); c.ledger.Asked == nil {
		c.ledger.Asked = asked
	}
	if c.ledger.Settings = c.Settings; c.Refresh && c.ledger.Stale.IsZero() {
		c.ledger.Stale = time.Now()
	}
	if c.stale = c.ledger.Stale; c.MaxAge > 0 && time.Since(c.stale) > c.MaxAge {
		c.stale = time.Now().Add(-c.MaxAge)
	}
	return nil
}

func (c *collection) settled() Settings {
	s := c.Settings
	if s.Language = cmp.Or(s.Language, "en"); s.Source == graphName {
		s.Language = ""
	}
	return s
}

// goOn takes up what the earlier store holds.
func (c *collection) goOn() {
	if c.earlier != nil {
		c.builder, c.earlier = c.earlier.Builder(), nil
	}
}

// wants applies the floor on prominence and OnlyNames.
func (c *collection) wants(e *knowledge.Entity) bool {
	if e.Label == "" || e.Prominence < float64(c.Settings.MinProminence) {
		return false
	}
	if !c.OnlyNames {
		return true
	}
	if c.keys == nil {
		c.keys = map[uint64]bool{}
		for _, name := range c.Names {
			c.keys[text.Key(name)] = true
		}
	}
	mentioned := func(name string) bool { return c.keys[text.Key(name)] }
	return mentioned(e.Label) || slices.ContainsFunc(e.Aliases, mentioned)
}

func (c *collection) keep() error {
	c.ledger.Unfinished = true
	_, err := c.write(c.Partial)
	return err
}

func (c *collection) write(path string) (store *knowledge.Store, err error) {
	c.goOn()
	c.ledger.Collected = time.Now().UTC()
	builder := c.builder
	if !c.ledger.Unfinished {
		c.builder = nil // its memory is then free while the store is indexed
	}
	store = builder.Store()
	if store.Ledger, err = json.Marshal(c.ledger); err != nil {
		return nil, err
	}
	return store, store.Write(path)
}
