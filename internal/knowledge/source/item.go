package source

import (
	"cmp"
	"slices"
	"strconv"
	"strings"

	"github.com/niyet-nlu/niyet/internal/knowledge"
)

// item is what a dump or an endpoint says of one thing.
type item struct {
	id                            string
	labels, aliases, descriptions terms
	types                         []string
	sitelinks                     int
	claims                        []knowledge.Claim
}

// label is "" for an item with no name in the wanted languages.
func (it *item) label() string { return cmp.Or(it.labels.first(), it.aliases.first()) }

// entity makes aliases of the labels in the other wanted languages: a Turkish text may use an English name.
func (it *item) entity() knowledge.Entity {
	e := knowledge.Entity{
		ID: it.id, Label: it.label(), Description: it.descriptions.first(),
		Types: it.types, Prominence: float64(it.sitelinks), Claims: it.claims,
	}
	for _, words := range slices.Concat(it.labels, it.aliases) {
		for _, word := range words {
			if word != e.Label && !slices.Contains(e.Aliases, word) {
				e.Aliases = append(e.Aliases, word)
			}
		}
	}
	return e
}

// claim adds each claim once: a position may be held for several terms.
func (it *item) claim(claim knowledge.Claim) {
	if claim.Value != "" && !slices.Contains(it.claims, claim) {
		it.claims = append(it.claims, claim)
	}
}

// sortClaims follows the order of the properties, whatever the source's.
func (it *item) sortClaims(properties []string) {
	slices.SortStableFunc(it.claims, func(a, b knowledge.Claim) int {
		return slices.Index(properties, a.Property) - slices.Index(properties, b.Property)
	})
}

// Wikidata's precisions of a time.
const (
	monthPrecision = 10
	dayPrecision   = 11
)

// date writes a time such as +1987-00-00T00:00:00Z, which time.Parse would refuse, as far as it is known.
func date(time string, precision int) string {
	day, _, _ := strings.Cut(strings.TrimLeft(time, "+-"), "T")
	parts := strings.Split(day, "-")
	if year, err := strconv.ParseInt(parts[0], 10, 64); err == nil {
		parts[0] = strconv.FormatInt(year, 10)
	}
	known := 1
	for known < len(parts) && known <= precision-monthPrecision+1 && parts[known] != "00" {
		known++
	}
	if day = strings.Join(parts[:known], "-"); strings.HasPrefix(time, "-") {
		return "-" + day
	}
	return day
}
