package source

import (
	"slices"
	"strings"
)

// languages lists language tags, in lower case, from the most wanted to the least.
type languages []string

// languagesFor falls back on "mul", the label that Wikidata keeps in place of equal ones in many languages, and on
// English. The empty tag is that of a plain RDF string.
func languagesFor(language string) languages {
	base, _, _ := strings.Cut(language, "-")
	wanted := []string{language, base}
	if base == "zh" {
		wanted = append(wanted, "zh-hans", "zh-cn", "zh-hant", "zh-tw", "zh-hk")
	}
	var tags languages
	for _, tag := range append(wanted, "mul", "en", "") {
		if !slices.Contains(tags, tag) {
			tags = append(tags, tag)
		}
	}
	return tags
}

// terms holds an item's words in each of the wanted languages, in their order.
type terms [][]string

// add drops a word in any other language.
func (l languages) add(t *terms, tag, word string) {
	if i := slices.Index(l, strings.ToLower(tag)); i >= 0 && strings.TrimSpace(word) != "" {
		if *t == nil {
			*t = make(terms, len(l))
		}
		(*t)[i] = append((*t)[i], word)
	}
}

// first is a word in the most wanted language that has any.
func (t terms) first() string {
	for _, words := range t {
		if len(words) > 0 {
			return words[0]
		}
	}
	return ""
}
