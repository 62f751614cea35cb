package corpus

import (
	"bytes"
	"cmp"
	"fmt"
	"io"
	"maps"
	"slices"
	"strconv"
	"strings"
	"unicode"

	"github.com/niyet-nlu/niyet/internal/nlu"
)

// rasaWriter lays the file out as Rasa's own tools do.
type rasaWriter struct {
	bytes.Buffer
	lost *tally
}

// rasaIntent is the examples that share a name and the intent's metadata.
type rasaIntent struct {
	name, metadata string
	// lines are marked texts, and own is the metadata of each, as JSON or "".
	lines, own []string
}

func writeRasa(w io.Writer, data *nlu.Dataset, lost *tally) error {
	out := &rasaWriter{lost: lost}
	groups, err := out.group(data.Examples)
	if err != nil {
		return err
	}
	fmt.Fprintf(out, "version: %q\n\nnlu:\n", rasaVersion)
	for _, group := range groups {
		out.intent(group)
	}
	for _, synonym := range data.Synonyms {
		if synonym.Type != "" {
			lost.note(synonym.Source, "a synonym of one entity type now applies to all")
		}
		out.item("synonym", synonym.Value, synonym.Forms, synonym.Source)
	}
	for _, regex := range data.Regexes {
		out.item("regex", regex.Name, []string{regex.Pattern}, regex.Source)
	}
	for _, lookup := range data.Lookups {
		out.item("lookup", lookup.Name, lookup.Values, lookup.Source)
	}
	// Only a domain's list of entities can say that the others are mere features.
	if names, others := extractedTypes(data); others {
		out.WriteString("\nentities:\n")
		for _, name := range names {
			fmt.Fprintf(out, "- %s\n", yamlString(name))
		}
	}
	if len(data.Responses) > 0 {
		out.WriteString("\nresponses:\n")
	}
	for _, name := range slices.Sorted(maps.Keys(data.Responses)) {
		fmt.Fprintf(out, "  %s:\n", yamlString(name))
		for _, variation := range data.Responses[name] {
			flow, err := yamlFlow(variation)
			if err != nil {
				return fmt.Errorf("cannot write the response %s: %w", name, err)
			}
			fmt.Fprintf(out, "  - %s\n", flow)
		}
	}
	_, err = out.WriteTo(w)
	return err
}

func (out *rasaWriter) group(examples []nlu.Example) ([]*rasaIntent, error) {
	var groups []*rasaIntent
	index := map[[2]string]*rasaIntent{}
	for _, example := range examples {
		line, ok := out.mark(example)
		if !ok {
			continue
		}
		// Metadata from another format belongs to the example.
		intentMetadata, exampleMetadata := example.Metadata["intent"], example.Metadata["example"]
		for key := range example.Metadata {
			if key != "intent" && key != "example" {
				intentMetadata, exampleMetadata = nil, example.Metadata
				if example.Family() == "" { // that of generated examples is found there too
					out.lost.note(example.Source, `metadata will be read back under the key "example"`)
				}
				break
			}
		}
		shared, err := yamlFlow(intentMetadata)
		own, ownErr := yamlFlow(exampleMetadata)
		if err = cmp.Or(err, ownErr); err != nil {
			return nil, example.Source.Problemf("cannot write the metadata: %v", err)
		}
		key := [2]string{out.label(example), shared}
		if index[key] == nil {
			index[key] = &rasaIntent{name: key[0], metadata: shared}
			groups = append(groups, index[key])
		}
		index[key].lines, index[key].own = append(index[key].lines, line), append(index[key].own, own)
	}
	return groups, nil
}

func (out *rasaWriter) label(example nlu.Example) string {
	if strings.Contains(example.Intent+example.ResponseKey, "/") {
		out.lost.note(example.Source, `a "/" in an intent's name became "_", as it would mark a retrieval intent`)
		example.Intent, example.ResponseKey = strings.ReplaceAll(example.Intent, "/", "_"), strings.ReplaceAll(example.ResponseKey, "/", "_")
	}
	return example.Label()
}

// mark returns the example with as many of its entities inline as will be read back right.
func (out *rasaWriter) mark(example nlu.Example) (line string, ok bool) {
	if example.Intent == "" {
		out.lost.note(example.Source, "left out an example that has no intent")
		return "", false
	}
	line, exact := writeMarkup(&example)
	if !exact {
		entities := example.Entities
		example.Entities = nil
		if line, exact = writeMarkup(&example); !exact {
			out.lost.note(example.Source, "left out an example whose brackets would be read as an entity")
			return "", false
		}
		for _, entity := range entities {
			example.Entities = append(example.Entities, entity)
			if marked, exact := writeMarkup(&example); exact {
				line = marked
			} else {
				example.Entities = example.Entities[:len(example.Entities)-1]
				out.lost.note(example.Source, "left out an entity that overlaps another, does not fit its text or meets a bracket")
			}
		}
	}
	if line != strings.TrimSpace(line) {
		out.lost.note(example.Source, "the spaces around a text were left out")
	}
	return strings.TrimSpace(line), true
}

func (out *rasaWriter) intent(group *rasaIntent) {
	fmt.Fprintf(out, "- intent: %s\n", yamlString(group.name))
	if group.metadata != "" {
		fmt.Fprintf(out, "  metadata: %s\n", group.metadata)
	}
	if strings.Join(group.own, "") == "" && !strings.ContainsAny(strings.Join(group.lines, ""), "\n\r") {
		out.block(group.lines)
		return
	}
	out.WriteString("  examples:\n")
	for i, line := range group.lines {
		fmt.Fprintf(out, "  - text: %s\n", strconv.Quote(line))
		if group.own[i] != "" {
			fmt.Fprintf(out, "    metadata: %s\n", group.own[i])
		}
	}
}

func (out *rasaWriter) item(kind, name string, values []string, at nlu.Source) {
	fmt.Fprintf(out, "- %s: %s\n", kind, yamlString(name))
	lines := make([]string, len(values))
	for i, value := range values {
		lines[i] = oneLine(value, at, out.lost)
	}
	out.block(lines)
}

// block quotes the examples if they hold something that a literal block would not keep.
func (out *rasaWriter) block(lines []string) {
	if slices.ContainsFunc(lines, func(line string) bool { return !isPrintable(line) || strings.Contains(line, `\u`) }) {
		fmt.Fprintf(out, "  examples: %s\n", strconv.Quote("- "+strings.Join(lines, "\n- ")))
		return
	}
	out.WriteString("  examples: |\n")
	for _, line := range lines {
		fmt.Fprintf(out, "    - %s\n", line)
	}
}

// yamlString quotes a name unless any YAML reader would take it as that string.
// Go's escapes are all YAML's too.
func yamlString(name string) string {
	special := strings.ContainsFunc(name, func(r rune) bool {
		return !unicode.IsLetter(r) && !unicode.IsDigit(r) && !strings.ContainsRune("_/+.-", r)
	})
	word := slices.Contains([]string{"y", "n", "yes", "no", "on", "off", "true", "false", "null"}, strings.ToLower(name))
	if special || word || strings.IndexFunc(name, unicode.IsLetter) != 0 {
		return strconv.Quote(name)
	}
	return name
}

// yamlFlow writes a value as JSON, which is YAML too. It is "" for nil.
func yamlFlow(value any) (string, error) {
	if value == nil {
		return "", nil
	}
	flow, err := encodeValue(value)
	return string(flow), err
}
