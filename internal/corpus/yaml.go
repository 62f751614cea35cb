package corpus

import (
	"bytes"
	"encoding/json"
	"iter"
	"regexp"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"go.yaml.in/yaml/v4"
)

// decodeEscapes decodes \uXXXX in a file that is all ASCII, as Rasa does. It
// leaves those that would change the file's structure.
func decodeEscapes(content []byte) []byte {
	if !bytes.Contains(content, []byte(`\u`)) || slices.ContainsFunc(content, func(b byte) bool { return b >= utf8.RuneSelf }) {
		return content
	}
	escapes := regexp.MustCompile(`\\\\|\\u[dD][89abAB][[:xdigit:]]{2}\\u[[:xdigit:]]{4}|\\u[[:xdigit:]]{4}`)
	return escapes.ReplaceAllFunc(content, func(escape []byte) []byte {
		var text string
		if json.Unmarshal([]byte(`"`+string(escape)+`"`), &text) != nil || strings.ContainsAny(text, "\"\\\t\uFFFD") || !isPrintable(text) {
			return escape
		}
		return []byte(text)
	})
}

// isPrintable reports whether YAML takes a line as it stands.
func isPrintable(line string) bool {
	return !strings.ContainsFunc(line, func(r rune) bool {
		return unicode.IsControl(r) && r != '\t' || strings.ContainsRune("\u2028\u2029\uFEFF\uFFFE\uFFFF", r)
	})
}

// hasTopKey reports whether a line of YAML starts with one of the keys.
func hasTopKey(content string, keys ...string) bool {
	for line := range strings.Lines(content) {
		if key, _, ok := strings.Cut(line, ":"); ok && slices.Contains(keys, strings.TrimRight(strings.Trim(key, `"'`), " ")) {
			return true
		}
	}
	return false
}

func resolve(node *yaml.Node) *yaml.Node {
	if node.Kind == yaml.AliasNode {
		return node.Alias
	}
	return node
}

func isNull(node *yaml.Node) bool { return node == nil || node.ShortTag() == "!!null" }

// items yields the members of a list, and nothing for any other node.
func items(node *yaml.Node) iter.Seq[*yaml.Node] {
	return func(yield func(*yaml.Node) bool) {
		for _, item := range node.Content {
			if node.Kind != yaml.SequenceNode || !yield(resolve(item)) {
				return
			}
		}
	}
}

// pairs yields the keys and values of a mapping, and nothing for any other node.
func pairs(node *yaml.Node) iter.Seq2[*yaml.Node, *yaml.Node] {
	return func(yield func(key, value *yaml.Node) bool) {
		for pair := range slices.Chunk(node.Content, 2) {
			if node.Kind != yaml.MappingNode || !yield(resolve(pair[0]), resolve(pair[1])) {
				return
			}
		}
	}
}

// plainValue turns a node into what JSON can hold.
func plainValue(node *yaml.Node) any {
	if node == nil {
		return nil
	}
	switch node.ShortTag() {
	case "!!null":
		return nil
	case "!!bool":
		return strings.EqualFold(node.Value, "true")
	case "!!int", "!!float":
		if json.Valid([]byte(node.Value)) {
			return json.Number(node.Value)
		}
	case "!!seq":
		list := []any{}
		for item := range items(node) {
			list = append(list, plainValue(item))
		}
		return list
	case "!!map":
		object := map[string]any{}
		for key, value := range pairs(node) {
			object[key.Value] = plainValue(value)
		}
		return object
	}
	return node.Value
}
