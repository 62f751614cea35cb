package source

import (
	"fmt"
	"net/url"
	"strings"
	"unicode/utf8"
)

const (
	entityPrefix = "http://www.wikidata.org/entity/"
	directPrefix = "http://www.wikidata.org/prop/direct/"
	instanceOf   = "P31"
)

// People are the default, with their occupations and positions.
var (
	defaultTypes      = []string{"Q5"}
	defaultProperties = []string{"P106", "P39"}
	// knownLabels serve where a part of Wikidata lacks its properties.
	knownLabels = map[string]string{"P106": "occupation", "P39": "position held"}
)

// isWikidata reports whether id is like Q5 or P106.
func isWikidata(id string) bool {
	return len(id) > 1 && (id[0] == 'Q' || id[0] == 'P') && strings.Trim(id[1:], "0123456789") == ""
}

// isIRI reports whether s is an absolute IRI that may stand between SPARQL's angle brackets.
func isIRI(s string) bool {
	scheme, _, found := strings.Cut(s, ":")
	forbidden := func(r rune) bool { return r <= ' ' || r == utf8.RuneError || strings.ContainsRune("<>\"{}|^`\\", r) }
	return found && scheme != "" && !strings.ContainsAny(scheme, "/?#_") && !strings.ContainsFunc(s, forbidden)
}

// idOf shortens Wikidata's IRIs.
func idOf(iri string) string {
	for _, prefix := range []string{entityPrefix, directPrefix} {
		if id, ok := strings.CutPrefix(iri, prefix); ok && isWikidata(id) {
			return id
		}
	}
	return iri
}

// typedID reads an id in the forms that people copy: q5, wd:Q5, <IRI>, or the address of a Wikidata page.
func typedID(typed string) string {
	id := idOf(strings.TrimSuffix(strings.TrimPrefix(typed, "<"), ">"))
	short := id
	for _, prefix := range []string{"wd:", "wdt:", "https://www.wikidata.org/wiki/", "https://www.wikidata.org/entity/", "Property:"} {
		short = strings.TrimPrefix(short, prefix)
	}
	if short = strings.ToUpper(short); isWikidata(short) {
		return short
	}
	return id
}

// wikidataIDs gives the settings Wikidata's defaults, and checks their ids.
func wikidataIDs(s *Settings, allowIRIs bool) (err error) {
	read := func(flag string, typed, defaults []string) []string {
		if len(typed) == 0 {
			return defaults
		}
		ids := make([]string, len(typed))
		for i := range typed {
			ids[i] = typedID(typed[i])
			// A prefixed name such as foaf:Person is an IRI in form, and would match nothing.
			whole := isIRI(ids[i]) && (strings.Contains(ids[i], "://") || strings.HasPrefix(ids[i], "urn:"))
			if isWikidata(ids[i]) && ids[i][0] == defaults[0][0] || allowIRIs && whole {
				continue
			}
			err = SettingError{fmt.Errorf("%s takes a Wikidata id such as %s, or with --endpoint a whole IRI, not %q", flag, defaults[0], typed[i])}
		}
		return ids
	}
	s.Types, s.Properties = read("--type", s.Types, defaultTypes), read("--property", s.Properties, defaultProperties)
	return err
}

// fallbackLabel names what its source does not: an IRI by its last part. It is "" for a Wikidata item, whose id says nothing.
func fallbackLabel(id string) string {
	switch {
	case knownLabels[id] != "":
		return knownLabels[id]
	case isWikidata(id) && id[0] == 'Q':
		return ""
	}
	last := strings.TrimRight(id, "/#")
	last = last[strings.LastIndexAny(last, "/#:")+1:]
	if plain, err := url.PathUnescape(last); err == nil && utf8.ValidString(plain) {
		last = plain
	}
	return strings.ReplaceAll(last, "_", " ")
}
