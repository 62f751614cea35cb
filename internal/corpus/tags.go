package corpus

import (
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/niyet-nlu/niyet/internal/nlu"
)

// token is a word with its tag, in BIO, BIOES, BILOU or BMES.
type token struct {
	word, tag string
	line      int
	// start and end are its place in the text, in code points.
	start, end int
}

const outside = "O"

func isTag(tag string) bool {
	return tag == outside || len(tag) > 2 && strings.IndexByte("BIMELSU", tag[0]) >= 0 && (tag[1] == '-' || tag[1] == '_')
}

// tagsToEntities reads the entities off tokens that have been placed in their text.
func (r *reader) tagsToEntities(tokens []token, file string) ([]nlu.Entity, error) {
	var entities []nlu.Entity
	open := false
	for _, t := range tokens {
		at := nlu.Source{File: file, Line: t.line}
		if !isTag(t.tag) {
			return nil, at.Problemf("%q is not a tag; write O, or B- or I- before the entity's name", t.tag)
		}
		if t.tag == outside {
			open = false
			continue
		}
		position, name := t.tag[0], t.tag[2:]
		continues := strings.IndexByte("IMEL", position) >= 0
		if continues && open && entities[len(entities)-1].Type == name {
			entities[len(entities)-1].End = t.end
		} else {
			if continues {
				r.mended.note(at, "a tag continues an entity that has not begun, and was read as its start")
			}
			entities = append(entities, nlu.Entity{Type: name, Start: t.start, End: t.end})
		}
		open = strings.IndexByte("BIM", position) >= 0
	}
	return entities, nil
}

// unspaced reports whether a character belongs to writing that puts no spaces between words.
func unspaced(r rune) bool {
	const cjkStart, cjkPunctuationEnd, fullWidthStart, fullWidthEnd = 0x3000, 0x303F, 0xFF00, 0xFFEF
	return r >= cjkStart && (r <= cjkPunctuationEnd || fullWidthStart <= r && r <= fullWidthEnd ||
		unicode.In(r, unicode.Han, unicode.Hiragana, unicode.Katakana))
}

// joinTokens makes a text of tokens, and places them in it. Chinese gets no
// spaces; nor do its digits and Latin letters if it comes a character at a time.
func joinTokens(tokens []token) string {
	byCharacter := !slices.ContainsFunc(tokens, func(t token) bool { return utf8.RuneCountInString(t.word) > 1 }) &&
		slices.ContainsFunc(tokens, func(t token) bool { return strings.ContainsFunc(t.word, unspaced) })
	var text strings.Builder
	length := 0
	for i := range tokens {
		t := &tokens[i]
		if i > 0 && !byCharacter {
			before, _ := utf8.DecodeLastRuneInString(tokens[i-1].word)
			after, _ := utf8.DecodeRuneInString(t.word)
			if !unspaced(before) && !unspaced(after) {
				text.WriteByte(' ')
				length++
			}
		}
		text.WriteString(t.word)
		t.start, t.end = length, length+utf8.RuneCountInString(t.word)
		length = t.end
	}
	return text.String()
}

// placeTokens finds tokens in a given text, and reports whether all are there, in order.
func placeTokens(tokens []token, text string) bool {
	length := 0
	for i := range tokens {
		t := &tokens[i]
		gap, rest, found := strings.Cut(text, t.word)
		if !found {
			return false
		}
		t.start = length + utf8.RuneCountInString(gap)
		t.end = t.start + utf8.RuneCountInString(t.word)
		text, length = rest, t.end
	}
	return true
}

// entitiesToTags cuts a text at spaces, Chinese characters and the edges of entities, and tags it in BIO.
func entitiesToTags(example *nlu.Example, lost *tally) []token {
	runes := []rune(example.Text)
	// owner holds, for each character, the entity that covers it.
	owner := make([]*nlu.Entity, len(runes))
	for i := range example.Entities {
		entity := &example.Entities[i]
		if !fits(*entity, len(runes)) || slices.ContainsFunc(owner[entity.Start:entity.End], func(e *nlu.Entity) bool { return e != nil }) {
			lost.note(example.Source, "left out an entity that overlaps another or does not fit its text")
			continue
		}
		if unicode.IsSpace(runes[entity.Start]) || unicode.IsSpace(runes[entity.End-1]) {
			lost.note(example.Source, "the spaces at the edge of an entity were left out of it")
		}
		for j := entity.Start; j < entity.End; j++ {
			owner[j] = entity
		}
	}
	var tokens []token
	var previous *nlu.Entity
	for start, end := 0, 0; start < len(runes); start = end {
		if end = start + 1; unicode.IsSpace(runes[start]) {
			continue
		}
		entity := owner[start]
		for end < len(runes) && owner[end] == entity && !unicode.IsSpace(runes[end]) && !unspaced(runes[end]) && !unspaced(runes[start]) {
			end++
		}
		tag := outside
		if entity != nil {
			position := "B-"
			if entity == previous {
				position = "I-"
			}
			tag = position + oneWord(entity.Type, example.Source, lost)
		}
		tokens, previous = append(tokens, token{word: string(runes[start:end]), tag: tag}), entity
	}
	return tokens
}
