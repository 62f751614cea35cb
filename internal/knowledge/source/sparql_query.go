package source

import (
	"fmt"
	"slices"
	"strings"
	"unicode"

	"golang.org/x/text/cases"
	"golang.org/x/text/language"
	"golang.org/x/text/unicode/norm"
)

const (
	rdfType     = "http://www.w3.org/1999/02/22-rdf-syntax-ns#type"
	rdfsLabel   = "http://www.w3.org/2000/01/rdf-schema#label"
	rdfsComment = "http://www.w3.org/2000/01/rdf-schema#comment"
	prefLabel   = "http://www.w3.org/2004/02/skos/core#prefLabel"
	altLabel    = "http://www.w3.org/2004/02/skos/core#altLabel"
	description = "http://schema.org/description"
	sitelinks   = "http://wikiba.se/ontology#sitelinks"
	xsdDateTime = "http://www.w3.org/2001/XMLSchema#dateTime"
)

const prefixes = `PREFIX rdf: <http://www.w3.org/1999/02/22-rdf-syntax-ns#>
PREFIX rdfs: <http://www.w3.org/2000/01/rdf-schema#>
PREFIX skos: <http://www.w3.org/2004/02/skos/core#>
PREFIX xsd: <http://www.w3.org/2001/XMLSchema#>
PREFIX wd: <` + entityPrefix + `>
PREFIX wdt: <` + directPrefix + `>
`

// wordPredicates give a thing its label and description.
var wordPredicates = []string{rdfsLabel, prefLabel, description, rdfsComment}

// namesQuery finds the items of the types that have one of the spellings as a label or an alias. It asks for exact
// literals, which every store has an index of.
func namesQuery(spellings []string, tags languages, types []string) string {
	var literals []string
	for _, spelling := range spellings {
		for _, tag := range tags {
			literals = append(literals, strings.TrimSuffix(quote(spelling)+"@"+tag, "@"))
		}
		// Servers older than RDF 1.1 tell this from a plain string.
		literals = append(literals, quote(spelling)+"^^xsd:string")
	}
	return prefixes + fmt.Sprintf(`SELECT DISTINCT ?item ?name WHERE {
  VALUES ?name { %s }
  ?item rdfs:label|skos:prefLabel|skos:altLabel ?name .
  ?item wdt:P31|rdf:type ?type .
  FILTER(?type IN (%s))
}`, strings.Join(literals, " "), strings.Join(references("wd:", types), ", "))
}

// valuesQuery gives a row for each value, so that the rows are the sum of the values and not their product.
func valuesQuery(ids, predicates []string, tags languages) string {
	quoted := make([]string, len(tags))
	for i, tag := range tags {
		quoted[i] = quote(tag)
	}
	return prefixes + fmt.Sprintf(`SELECT DISTINCT ?item ?predicate ?value WHERE {
  VALUES ?item { %s }
  VALUES ?predicate { %s }
  ?item ?predicate ?value .
  FILTER(!isLiteral(?value) || LCASE(LANG(?value)) IN (%s))
}`, strings.Join(references("wd:", ids), " "), strings.Join(references("wdt:", predicates), " "), strings.Join(quoted, ", "))
}

// references writes each id once, and leaves out any that is neither Wikidata's nor a well-formed IRI.
func references(prefix string, ids []string) (written []string) {
	for _, id := range slices.Compact(slices.Sorted(slices.Values(ids))) {
		if isWikidata(id) {
			written = append(written, prefix+id)
		} else if isIRI(id) {
			written = append(written, "<"+id+">")
		}
	}
	return written
}

// quote writes a SPARQL string. The standard undoes \u escapes before it reads strings, and many servers do so
// inside them; a u that follows a backslash is itself escaped, which both read alike.
func quote(s string) string {
	var quoted strings.Builder
	var previous rune
	for _, r := range s {
		switch special := strings.IndexRune("\"\\\n\r\t", r); {
		case special >= 0:
			quoted.WriteString(`\` + `"\nrt`[special:special+1])
		case previous == '\\' && (r == 'u' || r == 'U') || unicode.IsControl(r):
			fmt.Fprintf(&quoted, `\u%04X`, r)
		default:
			quoted.WriteRune(r)
		}
		previous = r
	}
	return `"` + quoted.String() + `"`
}

// spellingsOf lists the ways in which a label may write a name from a text, such as one from a headline.
func spellingsOf(name, tag string) []string {
	usual := strings.ReplaceAll(norm.NFC.String(name), "’", "'")
	spellings := []string{name, usual}
	if usual == strings.ToUpper(usual) || usual == strings.ToLower(usual) {
		// In a Turkish text, MESSI is Messi and ILGAZ is Ilgaz, but ARIKAN is Arıkan.
		spellings = append(spellings, cases.Title(language.Make(tag)).String(usual), cases.Title(language.Und).String(usual))
	}
	slices.Sort(spellings)
	return slices.Compact(spellings)
}
