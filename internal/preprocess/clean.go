package preprocess

import (
	"regexp"
	"strings"
	"sync"
	"unicode"

	"github.com/niyet-nlu/niyet/internal/text"
)

// markupOrURL matches a script or style, a tag, a character reference or a URL. Each stops at the
// next one's start, so that a text full of unclosed ones takes no longer than any other.
var markupOrURL = sync.OnceValue(func() *regexp.Regexp {
	return regexp.MustCompile(`^(?i:<(?:script|style)\b[^<>]*>[^<]*|</?[a-z!?][^<>]*>|&#?[a-z0-9]+;|(?:https?://|ftp://|www\.)[!#-;=?-~]+)`)
})

// dropNoise marks markup, URLs, e-mail addresses, numbers and punctuation. Emoji and currency signs say something, and stay.
func dropNoise(dropped []bool, doc *text.Doc) {
	var noiseEnd int32 // in bytes
	for i := range doc.Tokens {
		token, first := &doc.Tokens[i], doc.Folded(i)[0]
		if token.ByteStart >= noiseEnd && mayStartMarkupOrURL(doc, i) {
			noiseEnd = token.ByteStart + int32(len(markupOrURL().FindString(doc.Text[token.ByteStart:])))
		}
		if first == '@' && token.Joined && !dropped[i] {
			dropJoined(dropped, doc, i)
		}
		if token.ByteStart < noiseEnd || token.Kind == text.Number || token.Kind == text.Symbol && unicode.In(first, unicode.P, unicode.Sm, unicode.Sk) {
			dropped[i] = true
		}
	}
}

// mayStartMarkupOrURL spares nearly every token the regex.
func mayStartMarkupOrURL(doc *text.Doc, i int) bool {
	first, rest := doc.Folded(i)[0], doc.Text[doc.Tokens[i].ByteEnd:]
	return first == '<' || first == '&' || strings.HasPrefix(rest, "://") || first == 'w' && strings.HasPrefix(rest, ".")
}

// dropJoined marks the tokens that form one thing with token i.
func dropJoined(dropped []bool, doc *text.Doc, i int) {
	for doc.Tokens[i].Joined {
		i--
	}
	dropped[i] = true
	for i++; i < len(doc.Tokens) && doc.Tokens[i].Joined; i++ {
		dropped[i] = true
	}
}
