package cypher

import (
	"fmt"
	"strings"

	"golang.org/x/text/width"
)

// parser reads tokens by recursive descent, and stops at the first fault.
type parser struct {
	text    string
	tokens  []token
	next    int
	depth   int
	clauses int
	bar     int // the token that starts the result of the current comprehension: its | joins no labels
}

func parse(text string, tokens []token) *query {
	p := &parser{text: text, tokens: tokens}
	q := p.query(true)
	p.accept(";")
	if p.peek(0).kind != endToken {
		p.unexpected("the end of the query")
	}
	return q
}

func (p *parser) peek(ahead int) token { return p.tokens[min(p.next+ahead, len(p.tokens)-1)] }

func (p *parser) at() int { return p.peek(0).start }

// since returns the text from a place to the end of the last token taken.
func (p *parser) since(at int) string { return p.text[at:p.tokens[p.next-1].end] }

func (t token) is(text string) bool {
	return (t.kind == wordToken || t.kind == symbolToken) && strings.EqualFold(t.text, text)
}

func (t token) isName() bool { return t.kind == wordToken || t.kind == quotedToken }

// sees reports whether the keywords or symbols in phrase, separated by spaces, start some tokens ahead.
func (p *parser) sees(ahead int, phrase string) bool {
	for text := range strings.SplitSeq(phrase, " ") {
		if !p.peek(ahead).is(text) {
			return false
		}
		ahead++
	}
	return true
}

// acceptAny takes the first of the phrases that comes next and returns it, or returns "".
func (p *parser) acceptAny(phrases ...string) string {
	for _, phrase := range phrases {
		if p.sees(0, phrase) {
			p.next += 1 + strings.Count(phrase, " ")
			return phrase
		}
	}
	return ""
}

func (p *parser) accept(phrase string) bool { return p.acceptAny(phrase) != "" }

func (p *parser) expect(phrase string) {
	if !p.accept(phrase) {
		p.unexpected(`"` + phrase + `"`)
	}
}

func (p *parser) name(what string) string {
	t := p.peek(0)
	if !t.isName() || t.text == "" {
		p.unexpected(what)
	}
	p.next++
	return t.text
}

// commas calls read for each item of a list that has at least one.
func (p *parser) commas(read func()) {
	for read(); p.accept(","); {
		read()
	}
}

// commasUntil calls read for each item of a list that may be empty, and takes the closing bracket.
func (p *parser) commasUntil(closer string, read func()) {
	if !p.accept(closer) {
		p.commas(read)
		p.expect(closer)
	}
}

// enclosed looks through the brackets that open at the next token. It returns how
// far ahead they close, and how far ahead their last own | is, or 0.
func (p *parser) enclosed() (closer, bar int) {
	for depth := 0; ; closer++ {
		switch t := p.peek(closer); {
		case t.is("(") || t.is("[") || t.is("{"):
			depth++
		case t.is(")") || t.is("]") || t.is("}"):
			depth--
		case t.is("|") && depth == 1:
			bar = closer
		case t.kind == endToken:
			depth = 0
		}
		if depth == 0 {
			return closer, bar
		}
	}
}

// nest guards a recursion. Its result ends it.
func (p *parser) nest() func() {
	if p.depth++; p.depth > maxDepth {
		fail(p.at(), "the query nests more than %d deep; name its parts with WITH", maxDepth)
	}
	return func() { p.depth-- }
}

func (p *parser) unexpected(wanted string) {
	t := p.peek(0)
	found := fmt.Sprintf("%q", p.text[t.start:t.end])
	switch t.kind {
	case faultToken:
		fail(t.start, "%s", t.text)
	case endToken:
		found = "the end of the query"
	case wordToken, symbolToken:
		if refusal := refusal(strings.ToUpper(t.text)); refusal != "" {
			fail(t.start, "%s %s", found, refusal)
		}
		if narrow := width.Narrow.String(t.text); narrow != t.text && len(narrow) == 1 {
			fail(t.start, "%s is a full-width character; type %q", found, narrow)
		}
	}
	fail(t.start, "expected %s, found %s", wanted, found)
}

// refusal explains a word or symbol that is out of place wherever it stands.
func refusal(text string) string {
	switch text {
	case "CREATE", "INSERT", "MERGE", "SET", "DELETE", "DETACH", "REMOVE", "DROP", "FOREACH":
		return "would change the graph, and queries only read; change the graph's files instead"
	case "CALL", "LOAD", "USE", "USING", "SHOW", "EXPLAIN", "PROFILE", "SHORTEST":
		return notEmbedded
	case "!=":
		return "is not Cypher; write <>"
	case "==":
		return "is not Cypher; write ="
	case "&&", "||":
		return "is not supported; write AND or OR for conditions, and + for strings and lists"
	case "‘", "’", "“", "”":
		return "is a curly quote; type ' or \""
	}
	return ""
}

const notEmbedded = "is not supported by the embedded graph; do without it, or use Neo4j"
