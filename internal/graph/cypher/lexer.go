package cypher

import (
	"slices"
	"strconv"
	"strings"
	"unicode"
	"unicode/utf16"
	"unicode/utf8"
)

type tokenKind int

const (
	endToken    tokenKind = iota
	wordToken             // a keyword or a name
	quotedToken           // a name in backticks
	parameterToken
	numberToken
	stringToken
	symbolToken
	faultToken // its text says what is wrong
)

type token struct {
	kind       tokenKind
	text       string // without quotes, escapes or $
	start, end int    // in bytes
}

// Parameters names the parameters of any Cypher text, sorted, without their $.
func Parameters(text string) []string {
	return parameterNames(lex(text))
}

func parameterNames(tokens []token) []string {
	var names []string
	for _, t := range tokens {
		if t.kind == parameterToken {
			names = append(names, t.text)
		}
	}
	slices.Sort(names)
	return slices.Compact(names)
}

// lex accepts any text, and ends with an endToken.
func lex(text string) []token {
	var tokens []token
	for at := 0; ; {
		rest := strings.TrimLeftFunc(text[at:], unicode.IsSpace)
		at = len(text) - len(rest)
		if rest == "" {
			return append(tokens, token{kind: endToken, start: at, end: at})
		}
		if length := commentLength(rest); length > 0 {
			at += length
			continue
		}
		kind, content, length := nextToken(rest)
		tokens = append(tokens, token{kind, content, at, at + length})
		at += length
	}
}

func commentLength(s string) int {
	if strings.HasPrefix(s, "//") {
		return lengthWhile(s, func(r rune) bool { return r != '\n' && r != '\r' })
	}
	if strings.HasPrefix(s, "/*") {
		if end := strings.Index(s[2:], "*/"); end >= 0 {
			return end + len("/**/")
		}
	}
	return 0
}

func nextToken(s string) (kind tokenKind, content string, length int) {
	first, width := utf8.DecodeRuneInString(s)
	switch {
	case strings.HasPrefix(s, "/*"):
		return faultToken, "this comment never ends; close it with */", len(s)
	case first == '\'' || first == '"':
		return stringLiteral(s)
	case first == '`':
		return quotedName(s, quotedToken)
	case strings.HasPrefix(s, "$`"):
		kind, content, length = quotedName(s[1:], parameterToken)
		return kind, content, length + 1
	case first == '$':
		if length = 1 + lengthWhile(s[1:], inName); length == 1 {
			return faultToken, "a parameter needs a name right after the $, as in $city", 1
		}
		return parameterToken, s[1:length], length
	case digitAt(s, 0) || first == '.' && digitAt(s, 1):
		length = numberLength(s)
		return numberToken, s[:length], length
	case unicode.In(first, unicode.L, unicode.Nl, unicode.Pc):
		length = lengthWhile(s, inName)
		return wordToken, s[:length], length
	}
	for _, pair := range []string{"<>", "<=", ">=", "=~", "..", "!=", "==", "&&", "||"} {
		if strings.HasPrefix(s, pair) {
			return symbolToken, pair, len(pair)
		}
	}
	return symbolToken, s[:width], width
}

func inName(r rune) bool {
	return unicode.In(r, unicode.L, unicode.Nd, unicode.Nl, unicode.Pc, unicode.Mn, unicode.Mc, unicode.Sc)
}

func digitAt(s string, i int) bool { return i < len(s) && '0' <= s[i] && s[i] <= '9' }

func lengthWhile(s string, accept func(rune) bool) int {
	return len(s) - len(strings.TrimLeftFunc(s, accept))
}

// numberLength takes letters too, so that 1号线 is one bad number and not a number and a name.
func numberLength(s string) int {
	n := lengthWhile(s, inName)
	if digitAt(s, n+1) && s[n] == '.' {
		n += 1 + lengthWhile(s[n+1:], inName)
	}
	if digitAt(s, n+1) && (s[n] == '-' || s[n] == '+') && (s[n-1] == 'e' || s[n-1] == 'E') && !strings.HasPrefix(s, "0x") {
		n += 1 + lengthWhile(s[n+1:], inName)
	}
	return n
}

func quotedName(s string, kind tokenKind) (tokenKind, string, int) {
	for i := 1; i < len(s); i++ {
		if strings.HasPrefix(s[i:], "``") {
			i++
		} else if s[i] == '`' {
			return kind, strings.ReplaceAll(s[1:i], "``", "`"), i + 1
		}
	}
	return faultToken, "this name never ends; close it with `", len(s)
}

func stringLiteral(s string) (tokenKind, string, int) {
	for i := 1; i < len(s); i++ {
		if s[i] == '\\' {
			i++
		} else if s[i] == s[0] {
			if content, ok := unescape(s[1:i]); ok {
				return stringToken, content, i + 1
			}
			return faultToken, `\u needs four hexadecimal digits; write a backslash as \\`, i + 1
		}
	}
	return faultToken, "this string never ends; close it with " + s[:1], len(s)
}

// unescape keeps the backslash of an unknown escape, as Neo4j does, so that '\d' works in a regular expression.
func unescape(s string) (string, bool) {
	var units []uint16 // \u escapes may spell a surrogate pair
	for {
		plain, rest, found := strings.Cut(s, `\`)
		units = append(units, utf16.Encode([]rune(plain))...)
		if !found {
			return string(utf16.Decode(units)), true
		}
		if i := strings.IndexByte(`tbnrf'"\`, rest[0]); i >= 0 {
			units, s = append(units, uint16("\t\b\n\r\f'\"\\"[i])), rest[1:]
		} else if rest[0] != 'u' {
			units, s = append(units, '\\'), rest
		} else if unit, err := strconv.ParseUint(rest[1:min(5, len(rest))], 16, 16); err == nil && len(rest) >= 5 {
			units, s = append(units, uint16(unit)), rest[5:]
		} else {
			return "", false
		}
	}
}
