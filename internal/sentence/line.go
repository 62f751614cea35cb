package sentence

import (
	"strings"
	"unicode"
)

// wrapWidth is the fewest columns at which text is taken to have been wrapped. Headings and fields are mostly shorter.
const wrapWidth = 56

// wrapped reports whether a sentence goes on over a line break, from the line's last character and width, and the
// start of the next line.
func wrapped(end rune, width int, next string) bool {
	switch {
	case listItem(next) || field(next):
		return false
	case unicode.IsLower(first(next)) || strings.ContainsRune(",，、", end):
		return true
	}
	return width >= wrapWidth && !strings.ContainsRune(":：.", end)
}

// listItem is true of a line that begins with a bullet, or with "2.", "b)", "（三）" or "三、".
func listItem(line string) bool {
	if strings.ContainsRune("•·▪●◦#", first(line)) || first(line) >= '①' && first(line) <= '⑳' {
		return true
	}
	if strings.HasPrefix(line, "- ") || strings.HasPrefix(line, "* ") {
		return true
	}
	line = strings.TrimLeft(line, "(（")
	i := strings.IndexAny(line, ".)）、")
	if i < 0 || !listNumber(line[:i]) {
		return false
	}
	// "3.5 km" is a decimal, "3. kat" an ordinal, and "a.m." no list.
	rest, isPeriod := strings.CutPrefix(line[i:], ".")
	return !isPeriod || isWide(first(rest)) || first(rest) == ' ' && !unicode.IsLower(first(rest[1:]))
}

// listNumber is true of "2", "2.1", "b" and "十二".
func listNumber(s string) bool {
	if len(s) == 1 {
		return unicode.IsDigit(first(s)) || unicode.IsLower(first(s))
	}
	for part := range strings.SplitSeq(s, ".") {
		if part == "" || strings.Trim(part, "一二三四五六七八九十") != "" && (len(part) > 2 || strings.Trim(part, "0123456789") != "") {
			return false
		}
	}
	return true
}

// field is true of a line that begins with a short name and a colon, as "Reported by: ".
func field(line string) bool {
	name := line[:len(line)-len(strings.TrimLeftFunc(line, func(r rune) bool { return r == ' ' || unicode.IsLetter(r) }))]
	rest := line[len(name):]
	return name != "" && len(name) <= 24 && !unicode.IsLower(first(name)) && (strings.HasPrefix(rest, ": ") || first(rest) == '：')
}
