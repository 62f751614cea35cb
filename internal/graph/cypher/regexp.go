package cypher

import (
	"io"
	"regexp"
	"strings"
)

func compilePattern(at int, pattern string) *regexp.Regexp {
	if len(pattern) > maxPatternBytes {
		fail(at, "the regular expression is longer than %d bytes; use IN for a long list of alternatives", maxPatternBytes)
	}
	compiled, err := regexp.Compile(unicodeFlag(pattern))
	if err != nil {
		fail(at, "%v; the embedded graph takes RE2 syntax, which has no look-around or back-references", err)
	}
	compiled.Longest()
	return compiled
}

// unicodeFlag drops Java's flag for folding case beyond ASCII, which Go always does.
func unicodeFlag(pattern string) string {
	for _, flags := range []string{"(?iu)", "(?ui)"} {
		if rest, ok := strings.CutPrefix(pattern, flags); ok {
			return "(?i)" + rest
		}
	}
	return pattern
}

func matchesFixed(pattern *regexp.Regexp) func(*execution, []any) any {
	return bothStrings(func(x *execution, s, _ string) bool { return x.matchesWhole(pattern, s) })
}

func matchesVarying(x *execution, s, pattern string) bool {
	if last := x.patterns[x.at]; last == nil || last.String() != unicodeFlag(pattern) {
		if x.patterns == nil {
			x.patterns = map[int]*regexp.Regexp{}
		}
		x.tick(workPerCheck)
		x.patterns[x.at] = compilePattern(x.at, pattern)
	}
	return x.matchesWhole(x.patterns[x.at], s)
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
