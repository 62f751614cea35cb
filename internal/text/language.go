package text

import (
	"iter"
	"strings"
	"sync"
	"unicode"
)

// functionWords are the words that any topic uses, by language.
var functionWords = map[string]string{
	"en": `a about am an and any are as at be been but by can could did do does for from had has have he her him
		his i if in into is it its me my of on or our please she should so some that the their them there these
		they this those to us was we were will with would you your 's 'm 'd 'll 're 've`,
	"tr": `acaba ama bana ben beni benim bir biz bize bu bunu da de diye en gibi için ile ise kadar ki lütfen
		mi mu mü misin musun miyim o onu sana sen seni senin siz şey şu ve veya ya 'da 'de 'ta 'te 'a 'e`,
	"zh": `的 了 是 我 你 他 她 它 们 吗 呢 吧 啊 呀 这 那 个 一 在 和 与 请 把 给 就 也 都`,
}

var functionWordLanguage = sync.OnceValue(func() map[uint64]string {
	languages := map[uint64]string{}
	for _, language := range []string{"zh", "tr", "en"} {
		for word := range strings.FieldsSeq(functionWords[language]) {
			languages[Hash(appendFolded(nil, word))] = language
		}
	}
	return languages
})

// IsFunctionWord reports whether a token's hash is that of a word like "the", "ve" or 的.
func IsFunctionWord(hash uint64) bool { return functionWordLanguage()[hash] != "" }

// Language returns "en", "zh" or "tr", or "und" for texts in any other language.
func Language(texts iter.Seq[string]) string {
	var doc Doc
	var words, english, turkish, han, kana int
	for s := range texts {
		doc.Reset(s)
		for i, token := range doc.Tokens {
			switch first := doc.Folded(i)[0]; {
			case unicode.Is(unicode.Han, first):
				han++
			case token.Kind == Ideograph:
				kana++
			case token.Kind == Word:
				words++
				language := functionWordLanguage()[token.Hash]
				if language == "tr" && len(doc.Folded(i)) > 2 || strings.ContainsAny(doc.Slice(i, i+1), "ğĞşŞıİ") {
					turkish++
				} else if language == "en" && len(doc.Folded(i)) > 2 {
					english++
				}
			}
		}
		if words+han+kana > 20_000 {
			break
		}
	}
	switch {
	case han > words && han > 5*kana:
		return "zh"
	case turkish > english && turkish*20 > words:
		return "tr"
	case english*25 > words:
		return "en"
	}
	return "und"
}
