package sentence

import (
	"strings"
	"unicode"
	"unicode/utf8"
)

// Lists of words in lower case, with a space on both sides of each.
const (
	// titles come before a name, so they never end a sentence.
	titles = " mr mrs ms dr prof rev hon gen col maj capt lt sgt insp supt gov sen mt messrs vs cf e.g i.e " +
		"doç yrd uzm av sn müh öğr gör arş alb yzb org hz bkz örn "
	// abbreviations may also end a sentence.
	abbreviations = " st ave rd blvd no nos fig figs vol ch sec art para pp approx est dept inc ltd co corp jr sr etc al " +
		"ext tel ref jan feb mar apr jun jul aug sep sept oct nov dec mon tue tues wed thu thur thurs fri sat sun " +
		"mah mh cad cd sok sk bul blv apt şti vb vd yy md "
	// openers are a sign that a sentence begins after an abbreviation.
	openers = " the a an this that these those it he she they we i you there his her their its our but then however " +
		"at in on after before when by no nobody bu şu o bir ancak ama sonra daha ayrıca saat "
	// counted words follow a Turkish ordinal in names.
	counted = " cadde sokak kat bölge peron hat vagon etap dünya ordu lig madde blok ceza noter "
)

func among(list, word string) bool { return strings.Contains(list, " "+strings.ToLower(word)+" ") }

// shortened reports whether a period between before and after marks an abbreviation, an initial, an ordinal or a
// list's number, and not the end of the sentence.
func shortened(before, after string, turkish bool) bool {
	tail := before[max(0, len(before)-reach):]
	word := tail[len(strings.TrimRightFunc(tail, inWord)):]
	next := after[:len(after)-len(strings.TrimLeftFunc(after, unicode.IsLetter))]
	letters := utf8.RuneCountInString(word)
	switch {
	case word == "":
		return false
	case word == before && listNumber(word), among(titles, word):
		return true
	case letters <= 3 && strings.Trim(word, "0123456789") == "":
		// A Turkish sentence ends in its verb, and hardly ever in a number.
		return turkish || word == before || unicode.IsLower(first(after)) || among(counted, next)
	case letters == 1 && unicode.IsLetter(first(word)), strings.Trim(word, "IVX") == "", among(abbreviations, word), dotted(word):
		initial := strings.HasPrefix(after[len(next):], ".")
		return initial || !unicode.IsUpper(first(after)) || !among(openers, next)
	}
	return false
}

func inWord(r rune) bool {
	return r == '.' || r == '\'' || r == '’' || r == ':' || r == '-' || !isWide(r) && (unicode.IsLetter(r) || unicode.IsDigit(r))
}

// dotted is true of "U.S", "p.m" and "Ph.D".
func dotted(word string) bool {
	for part := range strings.SplitSeq(word, ".") {
		if utf8.RuneCountInString(part) > 2 || !unicode.IsLetter(first(part)) {
			return false
		}
	}
	return strings.Contains(word, ".")
}
