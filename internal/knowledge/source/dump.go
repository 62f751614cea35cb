package source

import (
	"cmp"
	"context"
	"crypto/sha256"
	"fmt"
	"os"
	"slices"
	"strings"

	"github.com/niyet-nlu/niyet/internal/nlu"
	"github.com/niyet-nlu/niyet/internal/textfile"
)

// Dump is the path of a Wikidata JSON dump, plain or packed by gzip or bzip2.
type Dump string

func (Dump) settle(_ context.Context, s *Settings) error {
	s.Source = "dump"
	return wikidataIDs(s, false)
}

// dumpReading holds no words but those in use. A value that comes after the first entity that uses it is named on the
// way, and a second pass goes back for the others.
type dumpReading struct {
	*collection
	path    string
	decoder *lineDecoder
	// unnamed gives for each id in use the line from which the first pass looked for it. met holds every id in use.
	unnamed map[string]int
	met     map[string]bool
}

func (d Dump) collect(ctx context.Context, c *collection) error {
	r := &dumpReading{c, string(d), newLineDecoder(c.Settings), map[string]int{}, map[string]bool{}}
	stamp, err := r.stamp()
	switch l := &c.ledger; {
	case err != nil:
		return err
	case l.Stamp == stamp && l.Unfinished:
		c.goOn()
		for _, id := range slices.Concat(c.builder.Unnamed(), c.Settings.Types, c.Settings.Properties) {
			r.use(id, l.Lines+1)
		}
	case l.Stamp == stamp && l.Collected.After(c.stale):
		return nil
	default:
		c.earlier, l.Stamp, l.Lines, l.Searched = nil, stamp, 0, false
		for _, id := range slices.Concat(c.Settings.Types, c.Settings.Properties) {
			r.use(id, 0)
		}
	}
	if !c.ledger.Searched {
		if err := r.scan(ctx, "reading entities", r.search); err != nil {
			return err
		}
		c.ledger.Searched, c.changed = true, c.builder.Len() > 0
	}
	if c.builder.Len() == 0 {
		return fmt.Errorf("%s holds no entity to keep (%v); check --type, --language and --min-prominence", r.path, c.Settings)
	}
	return r.nameTheRest(ctx)
}

// stamp changes with the file, and with the names if only those are kept.
func (r *dumpReading) stamp() (string, error) {
	info, err := os.Stat(r.path)
	if err != nil {
		return "", textfile.CannotRead(r.path, err)
	}
	if !info.Mode().IsRegular() {
		return "", fmt.Errorf("%s is a folder or a pipe; --dump takes a file, which it reads twice", r.path)
	}
	stamp := fmt.Sprint(info.Size(), info.ModTime().UnixNano())
	if r.OnlyNames {
		stamp += fmt.Sprintf(" %x", sha256.Sum256([]byte(strings.Join(r.Names, "\n"))))
	}
	return stamp, nil
}

func (r *dumpReading) scan(ctx context.Context, stage string, visit func(number int, line []byte) error) error {
	progress := func(thousandths int) { r.Progress(stage, thousandths, 1000) }
	return scanDump(ctx, r.path, progress, func(at nlu.Source, line []byte) error {
		err := visit(at.Line, line)
		if err != nil && err != errEnough {
			return at.Problemf("this is not an entity in Wikidata's JSON: %v; "+layoutAdvice, err)
		}
		return err
	})
}

func (r *dumpReading) use(id string, line int) {
	if !r.met[id] {
		r.met[id], r.unnamed[id] = true, line
	}
}

func (r *dumpReading) search(number int, line []byte) error {
	if number <= r.ledger.Lines {
		return nil
	}
	if err := r.name(line); err != nil {
		return err
	}
	if r.decoder.mayFit(line) {
		it, err := r.decoder.item(line)
		if err != nil {
			return err
		}
		if entity := it.entity(); len(it.types) > 0 && r.wants(&entity) {
			r.builder.Add(entity)
			r.changed = true
			for _, claim := range it.claims {
				if !claim.Literal && !r.met[claim.Value] && !r.builder.Has(claim.Value) {
					r.use(claim.Value, number)
				}
			}
		}
	}
	r.ledger.Lines = number
	return nil
}

// name takes the words of the line's entity, if they are looked for.
func (r *dumpReading) name(line []byte) error {
	id, err := r.decoder.id(line)
	if _, wanted := r.unnamed[id]; !wanted || err != nil {
		return err
	}
	it, err := r.decoder.item(line)
	if err != nil {
		return err
	}
	r.builder.Name(id, cmp.Or(it.label(), fallbackLabel(id)), it.descriptions.first())
	delete(r.unnamed, id)
	return nil
}

// nameTheRest reads no further than the first pass may have missed a word.
func (r *dumpReading) nameTheRest(ctx context.Context) error {
	last := 0
	for _, line := range r.unnamed {
		last = max(last, line)
	}
	err := r.scan(ctx, "naming values", func(number int, line []byte) error {
		if number >= last || len(r.unnamed) == 0 {
			return errEnough
		}
		return r.name(line)
	})
	if err != nil {
		return err
	}
	for id := range r.unnamed {
		r.builder.Name(id, fallbackLabel(id), "")
	}
	return nil
}
