package corpus

import (
	"encoding/json"
	"fmt"
	"slices"
	"strings"

	"github.com/niyet-nlu/niyet/internal/nlu"
)

const (
	keywordsName = "keywords"
	// maxKeywords bounds the searches of one text.
	maxKeywords = 1000
)

// takeKeywords turns a field that lists keywords into marks. Many files have a column of that name for
// another purpose, so any other value stays a field, and a keyword that is not in the text is no error.
func (r *reader) takeKeywords(example *nlu.Example) {
	i := slices.IndexFunc(example.Fields, func(f nlu.Field) bool { return plainName(f.Name) == keywordsName })
	if i < 0 {
		return
	}
	keywords := keywordsIn(example.Fields[i].Value)
	if len(keywords) > maxKeywords {
		r.mended.note(example.Source, fmt.Sprintf("a list of more than %d keywords is not scored; shorten it", maxKeywords))
		return
	}
	if keywords == nil {
		return
	}
	example.Keywords, example.Fields = keywords, slices.Delete(example.Fields, i, i+1)
	// Check names each one.
	if _, absent := example.KeywordSpans(); len(absent) > 0 && !r.checking {
		r.mended.note(example.Source, "a keyword is not in its text, so that text's keywords are not scored; niyet check names it")
	}
}

// HasPlainKeywords reports whether an example has a keywords field that is text, and so marks nothing.
func HasPlainKeywords(example *nlu.Example) bool {
	return slices.ContainsFunc(example.Fields, func(f nlu.Field) bool {
		cell, _ := f.Value.(string)
		return cell != "" && plainName(f.Name) == keywordsName
	})
}

// keywordsIn is nil unless the value is a list, or a table's cell with one, of strings and spans.
func keywordsIn(value any) []nlu.Keyword {
	if cell, ok := value.(string); ok && strings.HasPrefix(cell, "[") {
		value = decodeValue([]byte(cell))
	}
	items, ok := value.([]any)
	if !ok {
		return nil
	}
	keywords := make([]nlu.Keyword, len(items))
	for i, item := range items {
		keyword := &keywords[i]
		if keyword.Text, ok = item.(string); ok {
			continue
		}
		span, _ := item.(map[string]any)
		start, hasStart := wholeNumber(json.Number(fmt.Sprint(span["start"])))
		end, hasEnd := wholeNumber(json.Number(fmt.Sprint(span["end"])))
		if !hasStart || !hasEnd {
			return nil
		}
		keyword.Start, keyword.End = start, end
		keyword.Text, _ = span["text"].(string)
	}
	return keywords
}

// withKeywordFields moves the marks to a field, for a table's column.
func withKeywordFields(examples []nlu.Example) []nlu.Example {
	examples = slices.Clone(examples)
	for i := range examples {
		if e := &examples[i]; e.Keywords != nil {
			e.Fields, e.Keywords = append([]nlu.Field{{Name: keywordsName, Value: e.Keywords}}, e.Fields...), nil
		}
	}
	return examples
}

func (c *checker) checkKeywords(example *nlu.Example) {
	const kind = "keyword_not_in_text"
	_, absent := example.KeywordSpans()
	for _, k := range absent {
		if k.HasOffsets() {
			c.report(SeverityWarning, kind, example.Source, "the keyword from %d to %d does not fit its text; count code points from 0, the end excluded", k.Start, k.End)
		} else {
			c.report(SeverityWarning, kind, example.Source, "the keyword %.60q is not in its text; write whole words as they stand there, or give a start and an end", k.Text)
		}
	}
}
