package load

import (
	"net/url"
	"path/filepath"
	"strconv"
	"strings"
	"unicode/utf8"

	"github.com/cayleygraph/quad"
	"github.com/cayleygraph/quad/nquads"

	"github.com/niyet-nlu/niyet/internal/graph"
	"github.com/niyet-nlu/niyet/internal/nlu"
)

const (
	iriProperty     = "iri"
	aliasesProperty = "aliases"

	rdfType      = "http://www.w3.org/1999/02/22-rdf-syntax-ns#type"
	rdfsLabel    = "http://www.w3.org/2000/01/rdf-schema#label"
	skosLabel    = "http://www.w3.org/2004/02/skos/core#prefLabel"
	skosAltLabel = "http://www.w3.org/2004/02/skos/core#altLabel"
	xsd          = "http://www.w3.org/2001/XMLSchema#"
)

// Literals keep their spelling: the library would rewrite dates and hide malformed numbers.
func init() { nquads.AutoConvertTypedString = false }

// readRDF names the nodes that had no rdfs:label only once every file has had its say.
func (l *loader) readRDF() error {
	start := len(l.labels)
	err := l.each(rdfFile, func(p *part) error { return l.eachLine(p, l.readStatement) })()
	for node := graph.NodeID(start); int(node) < len(l.labels); node++ {
		if iri, ok := l.builder.Property(node, iriProperty).(string); ok && l.builder.Property(node, nameProperty) == nil {
			l.builder.SetProperty(node, nameProperty, localName(iri))
		}
	}
	return err
}

func (l *loader) readStatement(at nlu.Source, line string) error {
	if strings.HasPrefix(line, "#") {
		return nil
	}
	q, err := nquads.Parse(line)
	predicate, ok := q.Predicate.(quad.IRI)
	if err != nil || !ok || !isResource(q.Subject) || q.Object == nil {
		return badRowf(at, `expected N-Triples, as in <http://a.example/oslo> <http://a.example/name> "Oslo" . (convert Turtle first)`)
	}
	var value any
	if !isResource(q.Object) {
		if value, err = literal(at, q.Object); err != nil {
			return err
		}
	}
	subject, err := l.resource(at, q.Subject)
	if err != nil {
		return err
	}
	class, isIRI := q.Object.(quad.IRI)
	switch {
	case predicate == rdfType && isIRI:
		l.merge(at, subject, []string{l.term(at, class)}, nil)
	case value == nil:
		object, err := l.resource(at, q.Object)
		if err != nil {
			return err
		}
		l.builder.AddEdge(subject, object, l.term(at, predicate))
	case predicate == skosAltLabel:
		l.extend(subject, graph.Property{Name: aliasesProperty, Value: []any{textOf(value)}})
	case predicate == rdfsLabel || predicate == skosLabel || localName(string(predicate)) == nameProperty:
		if name := l.builder.Property(subject, nameProperty); name == nil {
			l.builder.SetProperty(subject, nameProperty, textOf(value))
		} else if textOf(name) != textOf(value) {
			l.extend(subject, graph.Property{Name: aliasesProperty, Value: []any{textOf(value)}})
		}
	default:
		l.extend(subject, graph.Property{Name: l.term(at, predicate), Value: value})
	}
	return nil
}

func isResource(value quad.Value) bool {
	switch value.(type) {
	case quad.IRI, quad.BNode:
		return true
	}
	return false
}

func (l *loader) resource(at nlu.Source, value quad.Value) (graph.NodeID, error) {
	if iri, ok := value.(quad.IRI); ok {
		return l.ensure(at, l.index("", iriProperty), unescapeIRI(iri))
	}
	// A blank node's name holds within its file only.
	return l.node(":BLANK", filepath.Base(filepath.Dir(at.File)), filepath.Base(at.File), value.String()), nil
}

func literal(at nlu.Source, value quad.Value) (any, error) {
	text, kind := "", ""
	switch v := value.(type) {
	case quad.String:
		text = string(v)
	case quad.LangString:
		text = string(v.Value)
	case quad.TypedString:
		text = string(v.Value)
		switch strings.TrimPrefix(string(v.Type), xsd) {
		case "boolean":
			kind = "boolean"
		case "decimal", "double", "float":
			kind = "float"
		case "integer", "long", "int", "short", "byte", "unsignedLong", "unsignedInt", "unsignedShort", "unsignedByte",
			"positiveInteger", "negativeInteger", "nonPositiveInteger", "nonNegativeInteger":
			kind = "int"
		}
	}
	parsed, err := parserOf(kind, ".")(clean(text))
	if err != nil || kind != "" && strings.Contains(text, ",") {
		return nil, badRowf(at, "%.60q is not a valid %s", text, kind)
	}
	return parsed, nil
}

// term is the label, type or property name for an IRI.
func (l *loader) term(at nlu.Source, iri quad.IRI) string {
	name := relationName(localName(unescapeIRI(iri)))
	if first, ok := l.terms[name]; !ok {
		l.terms[name] = string(iri)
	} else if first != string(iri) {
		l.notes.add(string(iri), at.Problemf("<%s> and <%s> both became %s", first, string(iri), name))
	}
	return name
}

// localName is what follows an IRI's last #, / or colon.
func localName(iri string) string {
	iri = strings.TrimRight(iri, "/#")
	at := strings.LastIndexAny(iri, "#/")
	if at < 0 {
		at = strings.LastIndex(iri, ":")
	}
	if name, err := url.PathUnescape(iri[at+1:]); err == nil && utf8.ValidString(name) {
		return clean(name)
	}
	return iri[at+1:]
}

// unescapeIRI undoes \u escapes, which the library leaves in IRIs.
func unescapeIRI(iri quad.IRI) string {
	if strings.Contains(string(iri), `\`) {
		if text, err := strconv.Unquote(`"` + string(iri) + `"`); err == nil {
			return text
		}
	}
	return string(iri)
}
