package augment

import (
	"regexp"
	"strings"
	"sync"
	"unicode"

	"github.com/niyet-nlu/niyet/internal/segment"
	"github.com/niyet-nlu/niyet/internal/text"
)

// classed is a word outside every entity, with its part of speech.
type classed struct {
	span
	text, class string
}

// wordShelf names the words that may stand for each other. The paper draws from any sentence, but it
// has no intents: a verb from another intent would make "cancel my seat" an example of booking.
type wordShelf struct{ label, class string }

func (a *Augmenter) collectWords(from Stock) map[wordShelf][]string {
	type shelvedWord struct {
		wordShelf
		text string
	}
	all, seen := map[wordShelf][]string{}, map[shelvedWord]bool{}
	for _, example := range from.Examples {
		if !spansFit(example) {
			continue
		}
		for _, w := range a.classedWords(a.cut(example)) {
			if at := (wordShelf{example.Label(), w.class}); !seen[shelvedWord{at, w.text}] {
				seen[shelvedWord{at, w.text}], all[at] = true, append(all[at], w.text)
			}
		}
	}
	return all
}

func (a *Augmenter) speechEdits(s *sentence) (edits []edit) {
	for _, w := range a.classedWords(s) {
		others := a.words[wordShelf{s.example.Label(), w.class}]
		if len(others) == 0 || len(others) == 1 && others[0] == w.text {
			continue
		}
		edits = append(edits, func(d *draft) {
			at := d.random.IntN(len(others))
			if others[at] == w.text {
				at = (at + 1 + d.random.IntN(len(others)-1)) % len(others)
			}
			d.replace(w.span, a.language.inCaseOf(s.pieces[w.from].text, others[at]))
		})
	}
	return edits
}

// classedWords returns them in lower case.
func (a *Augmenter) classedWords(s *sentence) (words []classed) {
	for i := 0; i < len(s.pieces); i++ {
		end := i
		for s.at(end).sort == ideograph && s.at(end).entities == 0 {
			end++
		}
		if end > i {
			words, i = append(words, chineseWords(s, span{i, end})...), end-1
			continue
		}
		p := s.pieces[i]
		// A capital inside a sentence marks a name.
		isName := i > 0 && strings.ContainsFunc(p.text, unicode.IsUpper)
		if a.language.classOf == nil || p.sort != word || p.guarded || isName || !s.standsFree(i) || text.IsFunctionWord(p.hash) {
			continue
		}
		lower := func(at int) string { return strings.ToLowerSpecial(a.language.casing, s.at(at).text) }
		var before, after string
		if s.at(i-1).sort == gap && s.at(i-2).sort == word {
			before = lower(i - 2)
		}
		if s.at(i+1).sort == gap && s.at(i+2).sort == word {
			after = lower(i + 2)
		}
		if class := a.language.classOf(before, lower(i), after); class != "" {
			words = append(words, classed{span{i, i + 1}, lower(i), class})
		}
	}
	return words
}

var chinese = sync.OnceValue(segment.Chinese)

// chineseWords cuts a run of ideographs.
func chineseWords(s *sentence, run span) (words []classed) {
	joined, _ := s.mention(run)
	var doc text.Doc
	if doc.Reset(joined); len(doc.Tokens) != run.to-run.from {
		return nil
	}
	for _, w := range chinese().Cut(&doc) {
		word := doc.Slice(w.From, w.To)
		if class := segment.PartOfSpeech(w.Key(&doc)); class != "" && !strings.ContainsFunc(text.Fold(word), isGuardedHan) {
			words = append(words, classed{span{run.from + w.From, run.from + w.To}, word, class})
		}
	}
	return words
}

// englishClasses tells a word's class by the closed-class word before it, and by its ending.
func englishClasses() func(before, word, after string) string {
	determiners, verbCues := setOf("the my your our their his its"), setOf("i we they please will would can could should must shall")
	closed := setOf(`above across after again against all along also always around away back because before behind below between
		both down during each every few how just last least less many more most much near next now off only other out over own per same
		since still than then through today tomorrow tonight too under until up very what when where whether which while who whose why yesterday
		ll re ve`)
	ending := regexp.MustCompile(`^[a-z]{2,}?(ing|[^e]ed|ly|[^isu]s)$`)
	isOpen := func(word string) bool {
		return len(word) > 1 && !closed[word] && !verbCues[word] && !text.IsFunctionWord(text.Hash([]rune(word)))
	}
	return func(before, word, after string) (class string) {
		if !isOpen(word) {
			return ""
		}
		suffix := ""
		if match := ending.FindStringSubmatch(word); match != nil {
			suffix = match[1][len(match[1])-1:]
		}
		switch {
		case determiners[before] || before == "a" || before == "an":
			if class = "noun"; isOpen(after) {
				class = "modifier"
			}
			// Each article suits only its own first sounds.
			if !determiners[before] {
				class += " after " + before
			}
		case verbCues[before] || before == "to" && (determiners[after] || after == "a" || after == "an"):
			class = "verb"
		case suffix == "" || suffix == "s":
			return ""
		}
		return class + " -" + suffix
	}
}

// turkishClasses tells a word's class by its last suffixes. Whole words change places, so each keeps its own harmony.
func turkishClasses() func(before, word, after string) string {
	// The first that fits is the class. I is a high vowel, A a low one, and D is d or t.
	suffixes := strings.Fields(`Iyorum Iyoruz IyorlAr Iyor AcAğIm AcAğIz AcAk AbilIr mAlI mAk mIş DIm DInIz
		lArI lAr DAki DAn DA nIn sInI ImI InI yI yA`)
	sounds := strings.NewReplacer("I", "[ıiuü]", "A", "[ae]", "D", "[dt]")
	var patterns []*regexp.Regexp
	for _, suffix := range suffixes {
		patterns = append(patterns, regexp.MustCompile(`..`+sounds.Replace(suffix)+`$`))
	}
	// These follow the harmony of the word before them.
	particle := regexp.MustCompile(`^(m[ıiuü]([sy][ıiuü][mnz].*)?|d[ae])$`)
	return func(_, word, after string) string {
		for i, pattern := range patterns {
			if pattern.MatchString(word) && !particle.MatchString(after) {
				return suffixes[i]
			}
		}
		return ""
	}
}
