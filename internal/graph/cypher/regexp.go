package cypher

import (
	"io"
	"regexp"
	"strings"
	"sync"
)

func compilePattern(at int, pattern string) *regexp.Regexp {
	if len(pattern) > maxPatternBytes {
		fail(at, "the regular expression is longer than %d bytes; use IN for a long list of alternatives", maxPatternBytes)
	}
	compiled, err := regexp.Compile(fromJava(pattern))
	if err != nil {
		fail(at, "%v; the embedded graph takes RE2 syntax, which has no look-around or back-references", err)
	}
	compiled.Longest()
	return compiled
}

var javaOnly = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`^\(\?(iu|ui)\)|\\u[[:xdigit:]]{4}|\\.`) })

// fromJava respells \uXXXX, and drops the flag for folding case beyond ASCII, which Go always does.
func fromJava(pattern string) string {
	return javaOnly().ReplaceAllStringFunc(pattern, func(part string) string {
		switch {
		case part[0] == '(':
			return "(?i)"
		case len(part) == len(`\uXXXX`):
			return `\x{` + part[2:] + "}"
		}
		return part
	})
}

// lastPattern spares compiling a regular expression again for every row.
type lastPattern struct {
	text     string
	compiled *regexp.Regexp
}

func matchesFixed(pattern *regexp.Regexp) func(*execution, []any) any {
	return bothStrings(func(x *execution, s, _ string) bool { return x.matchesWhole(pattern, s) })
}

func matchesVarying(x *execution, s, pattern string) bool {
	if last := x.patterns[x.at]; last.compiled == nil || last.text != pattern {
		if x.patterns == nil {
			x.patterns = map[int]lastPattern{}
		}
		x.tick(workPerCheck)
		x.patterns[x.at] = lastPattern{pattern, compilePattern(x.at, pattern)}
	}
	return x.matchesWhole(x.patterns[x.at].compiled, s)
}

func (x *execution) matchesWhole(pattern *regexp.Regexp, s string) bool {
	span := pattern.FindReaderIndex(&timedReader{strings.NewReader(s), x, len(pattern.String())})
	return span != nil && span[0] == 0 && span[1] == len(s)
}

// timedReader lets the time limit stop a match in a long text.
type timedReader struct {
	io.RuneReader
	x    *execution
	work int
}

func (r *timedReader) ReadRune() (rune, int, error) {
	r.x.tick(r.work)
	return r.RuneReader.ReadRune()
}
