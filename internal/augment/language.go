package augment

import (
	"regexp"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/niyet-nlu/niyet/internal/text"
)

// guardedHan holds the Chinese numerals and negations.
const guardedHan = "〇零一二两三四五六七八九十百千万亿半壹贰叁肆伍陆柒捌玖拾佰仟不没无未非别否勿莫"

func isGuardedHan(r rune) bool { return strings.ContainsRune(guardedHan, r) }

// language is what changing a word needs to know of its language.
type language struct {
	// guarded holds number words and negations, folded and without accents.
	guarded map[string]bool
	// negative matches the words that a suffix negates.
	negative *regexp.Regexp
	keyboard keyboard
	casing   unicode.SpecialCase
	turkish  bool
	// classOf tells a word's part of speech, or gives "". It takes the words in lower case, and is nil for most languages.
	classOf func(before, word, after string) string
}

// languageOf treats any language but Turkish as typed on an English keyboard.
func languageOf(code string) *language {
	if code == "tr" {
		return &language{
			guarded: setOf(`degil yok hayir hic asla haric disinda
				sifir bir iki uc dort bes alti yedi sekiz dokuz on yirmi otuz kirk elli altmis yetmis seksen doksan yuz bin
				milyon milyar yarim bucuk ceyrek ilk birinci ikinci ucuncu dorduncu besinci altinci yedinci sekizinci dokuzuncu onuncu`),
			negative: regexp.MustCompile(`^(degil|yok|hicbir)|..(m[iu]yor|m[ae](z|d[iae]|y|m|s[aei])|m[ae]$|s[iu]z$)`),
			keyboard: newKeyboard("qwertyuıopğü", "asdfghjklşi", "zxcvbnmöç"),
			casing:   unicode.TurkishCase,
			turkish:  true,
			classOf:  turkishClasses(),
		}
	}
	l := &language{
		guarded: setOf(`no not never none nor neither nothing nobody nowhere without except cannot
			dont doesnt didnt cant wont isnt arent wasnt werent hasnt havent hadnt couldnt shouldnt wouldnt
			zero one two three four five six seven eight nine ten eleven twelve thirteen fourteen fifteen sixteen seventeen
			eighteen nineteen twenty thirty forty fifty sixty seventy eighty ninety hundred thousand million billion half quarter
			first second third fourth fifth sixth seventh eighth ninth tenth`),
		keyboard: newKeyboard("qwertyuiop", "asdfghjkl", "zxcvbnm"),
	}
	if code == "en" {
		l.classOf = englishClasses()
	}
	return l
}

func setOf(words string) map[string]bool {
	set := map[string]bool{}
	for word := range strings.FieldsSeq(words) {
		set[word] = true
	}
	return set
}

// guards reports whether a word or character is a number, Roman ones included, or a negation.
func (l *language) guards(word string) bool {
	plain := strings.Map(text.Bare, text.Fold(word))
	if r, size := utf8.DecodeRuneInString(plain); size == len(plain) && isGuardedHan(r) {
		return true
	}
	roman := strings.Trim(word, "IVX") == "" || len(plain) > 1 && strings.Trim(plain, "ivx") == ""
	return roman || l.guarded[plain] || strings.ContainsFunc(word, unicode.IsNumber) || l.negative != nil && l.negative.MatchString(plain)
}

// inCaseOf writes word in capitals, or with a first capital, if model is so written.
func (l *language) inCaseOf(model, word string) string {
	letters := []rune(model)
	switch {
	case !unicode.IsUpper(letters[0]):
		return word
	case len(letters) > 1 && !slices.ContainsFunc(letters, unicode.IsLower):
		return strings.ToUpperSpecial(l.casing, word)
	}
	first, size := utf8.DecodeRuneInString(word)
	return string(l.casing.ToUpper(first)) + word[size:]
}

// ending is equal for names that take the same form of a Turkish suffix: 'da, 'de, 'ta or 'te; 'a or 'ya; 'ı or 'u.
// It goes by spelling, which tells nothing of a name that ends in a digit: only that digit has the same ending.
func (l *language) ending(name string) string {
	if !l.turkish {
		return ""
	}
	const vowels = "aıeiouöü"
	lower := strings.ToLowerSpecial(l.casing, name)
	last, _ := utf8.DecodeLastRuneInString(lower)
	at := strings.LastIndexAny(lower, vowels)
	if at < 0 || !unicode.IsLetter(last) {
		return string(last)
	}
	vowel, _ := utf8.DecodeRuneInString(lower[at:])
	harmony := string([]rune(vowels)[slices.Index([]rune(vowels), vowel)&^1])
	switch {
	case last == vowel:
		return harmony + "V"
	case strings.ContainsRune("çfhkpsşt", last):
		return harmony + "T"
	}
	return harmony + "D"
}
