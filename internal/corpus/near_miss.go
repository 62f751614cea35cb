package corpus

import (
	"regexp"
	"strings"
	"sync"

	"github.com/niyet-nlu/niyet/internal/nlu"
)

// nearMissPattern matches what parseMarkup left in a text that was probably meant as an entity.
var nearMissPattern = sync.OnceValue(func() *regexp.Regexp {
	const (
		span = `(?:[\[【［][^\[\]【】［］]*)?`
		name = `\pL[\pL\pN_.-]*`
	)
	return regexp.MustCompile(strings.Join([]string{
		// A space, full-width marks or no opening bracket: [Oslo] (city), 【上海】（city）.
		span + `[\]】］][\s\p{Zs}]*[(（]` + name + `(?:[:：][^/)）][^)）]*)?[)）]`,
		// JSON that is unclosed or set apart: [Bern]{"entity": "city".
		span + `[\]】］][\s\p{Zs}]*\[?[{｛]\s*["'“]?(?:entity|role|group|value)[^}]*}?`,
		// No closing parenthesis: [Rome](city. A colon and a slash would make it a link.
		span + `\][({]` + name + `(?:$|:[^/]|[^\pL\pN_.:/-])`,
		// No closing bracket: [Rome(city).
		`\[[^\[\]()]+\(` + name + `\)[^\]]*$`,
	}, "|"))
})

const nearMissRemedy = `to mark an entity, write [text](type) or [text]{"entity": "type"}, closed, in ASCII brackets and with no space between them`

// nearMiss returns the first mistyped annotation in an example, if there is one.
func (r *reader) nearMiss(example *nlu.Example) string {
	if r.verbatim || !strings.ContainsAny(example.Text, "[]】］") {
		return ""
	}
	return strings.TrimSpace(nearMissPattern().FindString(example.Text))
}

func (r *reader) warnOfNearMiss(example *nlu.Example) {
	if found := r.nearMiss(example); found != "" {
		r.warn(example.Source.Problemf("kept %.80s as text; %s", found, nearMissRemedy))
	}
}

// noteNearMiss is for tables, whose texts may be documents with brackets of their own.
// It passes over long ones that mark no entity and, unless checking, warns once a file.
func (r *reader) noteNearMiss(example *nlu.Example) {
	const documentBytes = 500
	switch {
	case len(example.Text) > documentBytes && len(example.Entities) == 0:
	case r.checking:
		r.warnOfNearMiss(example)
	case r.nearMiss(example) != "":
		r.mended.note(example.Source, "kept brackets as text; "+nearMissRemedy)
	}
}
