package main

import (
	"regexp"
	"slices"
	"strconv"
	"strings"
	"unicode"

	"github.com/niyet-nlu/niyet/internal/pinyin"
	"github.com/niyet-nlu/niyet/internal/text"
)

var (
	romanNumerals   = strings.Fields("i ii iii iv v vi vii viii ix x xi xii xiii xiv xv xvi xvii xviii")
	chineseNumerals = strings.Split("一二三四五六七八九", "")

	// mayBeNumeral takes whole words, because \b would find a Roman numeral in "Xích".
	mayBeNumeral = regexp.MustCompile(`\d+|[\p{Latin}']+|` + strings.Join(chineseNumerals, "|"))
	longWord     = regexp.MustCompile(`[A-Za-z]{5,}`)
)

// spellingOf is equal for names that differ only in case, spaces, or the script of a numeral: 醉拳三 is 醉拳III.
func spellingOf(name string) string {
	return strings.ReplaceAll(mayBeNumeral.ReplaceAllStringFunc(text.Fold(name), func(word string) string {
		if i := max(slices.Index(romanNumerals, word), slices.Index(chineseNumerals, word)); i >= 0 {
			return strconv.Itoa(i + 1)
		}
		return word
	}), " ", "")
}

// renumber gives a name's last numeral another value, in the same script. It returns "" for a name without one.
func (g generator) renumber(name string) string {
	found := slices.DeleteFunc(mayBeNumeral.FindAllStringIndex(name, -1), func(at []int) bool {
		return unicode.Is(unicode.Latin, []rune(name[at[0]:])[0]) && !isRoman(name[at[0]:at[1]])
	})
	if len(found) == 0 {
		return ""
	}
	start, end := found[len(found)-1][0], found[len(found)-1][1]
	old, step := name[start:end], 1+g.IntN(4)
	n, _ := strconv.Atoi(old)
	other := strconv.Itoa(n + step)
	for _, series := range [][]string{romanNumerals, chineseNumerals} {
		if i := slices.Index(series, strings.ToLower(old)); i >= 0 {
			other = series[(i+step)%len(series)]
		}
	}
	if old != strings.ToLower(old) {
		other = strings.ToUpper(other)
	}
	return name[:start] + other + name[end:]
}

// misspell makes one slip: a homophone for a Chinese character, or else a letter swapped, dropped, doubled or
// replaced in a word of five or more. It leaves numerals alone, and returns "" for a name with no place for a slip.
func (g generator) misspell(name string) string {
	letters := []rune(name)
	for _, i := range g.Perm(len(letters)) {
		others := slices.DeleteFunc(pinyin.Homophones(letters[i]), isNumeral)
		if len(letters) > 1 && len(others) > 0 && !isNumeral(letters[i]) {
			letters[i] = pick(g, others)
			return string(letters)
		}
	}
	words := slices.DeleteFunc(longWord.FindAllStringIndex(name, -1), func(at []int) bool { return isRoman(name[at[0]:at[1]]) })
	if len(words) == 0 {
		return ""
	}
	word := pick(g, words)
	i := word[0] + g.IntN(word[1]-word[0]-1)
	this, next := name[i:i+1], name[i+1:i+2]
	return name[:i] + pick(g, []string{next + this, this, this + next + next, this + string(rune('a'+g.IntN(26)))}) + name[i+2:]
}

func isRoman(word string) bool { return slices.Contains(romanNumerals, strings.ToLower(word)) }

func isNumeral(r rune) bool {
	return strings.ContainsRune("零一二两三四五六七八九十百千万亿", r)
}
