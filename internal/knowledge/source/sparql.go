package source

import (
	"cmp"
	"context"
	"crypto/sha256"
	"errors"
	"fmt"
	"maps"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/niyet-nlu/niyet/internal/knowledge"
)

// keepEvery bounds the work that is lost if the process is killed.
const keepEvery = time.Minute

func (e *Endpoint) settle(_ context.Context, s *Settings) error {
	// The query may choose a data set, and may hold a key.
	if s.Source = e.server.Address(); e.server.URL.RawQuery != "" {
		s.Source += fmt.Sprintf(" (query %.4x)", sha256.Sum256([]byte(e.server.URL.RawQuery)))
	}
	return wikidataIDs(s, true)
}

// inquiry is one run's questions to an endpoint.
type inquiry struct {
	*Endpoint
	*collection
	tags languages
	// added and named hold the ids that this run has fetched as entities, and as words.
	added, named map[string]bool
}

func (e *Endpoint) collect(ctx context.Context, c *collection) error {
	names := slices.Concat(c.Names, slices.Collect(maps.Keys(c.ledger.Asked)))
	if len(names) == 0 {
		return errors.New("there are no names to ask the endpoint about; name DATA that holds some, and for text without capitals a finder with --mentions")
	}
	slices.Sort(names)
	names = slices.DeleteFunc(slices.Compact(names), func(name string) bool { return c.ledger.Asked[name].At.After(c.stale) })
	if len(names) == 0 && !c.ledger.Unfinished {
		return nil
	}
	c.goOn()
	q := &inquiry{e, c, languagesFor(c.Settings.Language), map[string]bool{}, map[string]bool{}}
	kept := time.Now()
	for batch := range slices.Chunk(names, e.batch) {
		c.Progress("asking", c.asked, len(names))
		if err := q.ask(ctx, batch); err != nil {
			return err
		}
		if c.asked, c.changed = c.asked+len(batch), true; time.Since(kept) > keepEvery {
			if err := c.keep(); err != nil {
				return err
			}
			kept = time.Now()
		}
	}
	return nil
}

// ask changes the store and the ledger only when every query for the names has been answered.
func (q *inquiry) ask(ctx context.Context, names []string) error {
	found, err := q.find(ctx, names)
	if err != nil {
		return err
	}
	s := &q.Settings
	predicates := slices.Concat(wordPredicates, []string{altLabel, sitelinks, instanceOf, rdfType}, s.Properties)
	items, err := q.describe(ctx, slices.Concat(slices.Collect(maps.Values(found))...), predicates, q.added)
	if err != nil {
		return err
	}
	used := slices.Concat(s.Types, s.Properties)
	for _, it := range items {
		for _, claim := range it.claims {
			if !claim.Literal {
				used = append(used, claim.Value)
			}
		}
	}
	words, err := q.describe(ctx, used, wordPredicates, q.named)
	if err != nil {
		return err
	}
	for id, it := range items {
		if len(it.labels)+len(it.aliases) == 0 {
			return fmt.Errorf("%s found %s by its name, and then gave none for it; run the command again", q.server.Address(), id)
		}
	}

	for id, it := range items {
		if entity := it.entity(); q.wants(&entity) {
			q.builder.Add(entity)
		} else {
			q.builder.Remove(id)
		}
		q.added[id] = true
	}
	for id, it := range words {
		q.builder.Name(id, cmp.Or(it.label(), fallbackLabel(id)), it.descriptions.first())
		q.named[id] = true
	}
	q.record(names, found)
	return nil
}

// record enters the answers, and removes the entities that no name leads to any longer.
func (q *inquiry) record(names []string, found map[string][]string) {
	lost := map[string]bool{}
	for _, name := range names {
		for _, id := range q.ledger.Asked[name].IDs {
			if !q.added[id] {
				lost[id] = true
			}
		}
		q.ledger.Asked[name] = answer{time.Now().UTC(), slices.Compact(slices.Sorted(slices.Values(found[name])))}
	}
	if len(lost) == 0 {
		return
	}
	for _, answer := range q.ledger.Asked {
		for _, id := range answer.IDs {
			delete(lost, id)
		}
	}
	for id := range lost {
		q.builder.Remove(id)
	}
}

// find returns the ids of each name.
func (q *inquiry) find(ctx context.Context, names []string) (map[string][]string, error) {
	spelt := map[string][]string{}
	for _, name := range names {
		for _, spelling := range spellingsOf(name, q.Settings.Language) {
			spelt[spelling] = append(spelt[spelling], name)
		}
	}
	rows, err := q.rows(ctx, slices.Sorted(maps.Keys(spelt)), func(spellings []string) string {
		return namesQuery(spellings, q.tags, q.Settings.Types)
	}, "item", "name")
	found := map[string][]string{}
	for _, row := range rows {
		for _, name := range spelt[row["name"].Value] {
			if id := row["item"].id(); id != "" {
				found[name] = append(found[name], id)
			}
		}
	}
	return found, err
}

// describe returns an item for each id that is not known.
func (q *inquiry) describe(ctx context.Context, ids, predicates []string, known map[string]bool) (map[string]*item, error) {
	items := map[string]*item{}
	for _, id := range ids {
		if !known[id] {
			items[id] = &item{id: id}
		}
	}
	rows, err := q.rows(ctx, slices.Sorted(maps.Keys(items)), func(ids []string) string {
		return valuesQuery(ids, predicates, q.tags)
	}, "item", "predicate", "value")
	// A server's order is arbitrary, and the store must not be.
	slices.SortFunc(rows, func(a, b row) int {
		return cmp.Or(strings.Compare(a["predicate"].Value, b["predicate"].Value), strings.Compare(a["value"].Value, b["value"].Value))
	})
	for _, row := range rows {
		if it := items[row["item"].id()]; it != nil {
			q.fill(it, row["predicate"].id(), row["value"])
		}
	}
	for _, it := range items {
		it.sortClaims(q.Settings.Properties)
	}
	return items, err
}

func (q *inquiry) fill(it *item, predicate string, value term) {
	if slices.Contains(q.Settings.Properties, predicate) {
		claim := knowledge.Claim{Property: predicate, Value: value.id(), Literal: value.isLiteral()}
		if value.Datatype == xsdDateTime {
			claim.Value = date(value.Value, dayPrecision)
		} else if claim.Literal {
			claim.Value = value.Value
		}
		it.claim(claim)
	}
	switch predicate {
	case rdfsLabel, prefLabel:
		q.tags.add(&it.labels, value.Language, value.Value)
	case altLabel:
		q.tags.add(&it.aliases, value.Language, value.Value)
	case description, rdfsComment:
		q.tags.add(&it.descriptions, value.Language, value.Value)
	case sitelinks:
		it.sitelinks, _ = strconv.Atoi(value.Value)
	case instanceOf, rdfType:
		if id := value.id(); slices.Contains(q.Settings.Types, id) && !slices.Contains(it.types, id) {
			it.types = append(it.types, id)
		}
	}
}

// rows runs a query for each batch of keys. Where the server cuts a reply at its limit, the batches become smaller.
func (e *Endpoint) rows(ctx context.Context, keys []string, query func(keys []string) string, variables ...string) (all []row, err error) {
	for size := e.batch; len(keys) > 0; {
		size = min(size, len(keys))
		rows, err := e.query(ctx, query(keys[:size]), variables...)
		switch {
		case errors.Is(err, errTooManyRows) && size > 1:
			size /= 2
		case err != nil:
			return nil, err
		default:
			all, keys = append(all, rows...), keys[size:]
		}
	}
	return all, nil
}
