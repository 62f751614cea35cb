package corpus

import (
	"maps"
	"slices"
	"strconv"
	"strings"

	"go.yaml.in/yaml/v4"

	"github.com/niyet-nlu/niyet/internal/nlu"
	"github.com/niyet-nlu/niyet/internal/textfile"
	"github.com/niyet-nlu/niyet/internal/yamldoc"
)

// rasaVersion is the newest version of Rasa's data format.
const rasaVersion = "3.1"

func looksLikeRasa(head string, _ *Options) bool { return hasTopKey(head, "nlu") }

// rasaFile reads one YAML file of a Rasa project: NLU data, a domain, or both.
type rasaFile struct {
	*reader
	path string
}

// readYAML reads the documents of Rasa and of Snips.
func (r *reader) readYAML(in *input) error {
	content, err := textfile.ReadWhole(in.text, in.path)
	if err != nil {
		return err
	}
	documents, err := yamldoc.Parse(decodeEscapes(content), in.path)
	if err != nil {
		return err
	}
	f := rasaFile{r, in.path}
	for _, root := range documents {
		parts, read := snipsDocuments(root), f.readSnipsDocument
		if parts == nil {
			parts, read = []*yaml.Node{root}, f.readDocument
		}
		for _, part := range parts {
			if err := read(part); err != nil {
				return err
			}
		}
	}
	return nil
}

func (f rasaFile) at(node *yaml.Node) nlu.Source { return nlu.Source{File: f.path, Line: node.Line} }

func (f rasaFile) readDocument(root *yaml.Node) error {
	known := isNull(root)
	for key, value := range pairs(root) {
		if key.Value == "version" && isNewer(value.Value) {
			f.warn(f.at(key).Problemf("skipped the file, as its version %s is newer than %s", value.Value, rasaVersion))
			return nil
		}
	}
	for key, value := range pairs(root) {
		var err error
		switch key.Value {
		case "nlu":
			err = f.readItems(value)
		case "responses":
			err = f.readResponses(value)
		case "entities", "intents", "slots", "actions", "forms", "session_config":
			f.readDomain(key.Value, value)
		case "stories", "rules", "pipeline", "policies":
		default:
			continue
		}
		if known = true; err != nil {
			return err
		}
	}
	if !known {
		return notData{f.at(root).Problemf(`found no "nlu:" key; Rasa data lists its intents under one`)}
	}
	return nil
}

func isNewer(version string) bool {
	numbers := func(version string) (parts [2]int) {
		for i, part := range strings.SplitN(version+".0", ".", 3)[:2] {
			parts[i], _ = strconv.Atoi(part)
		}
		return parts
	}
	given, newest := numbers(version), numbers(rasaVersion)
	return slices.Compare(given[:], newest[:]) > 0
}

func (f rasaFile) readItems(list *yaml.Node) error {
	if list.Kind != yaml.SequenceNode && !isNull(list) {
		return f.at(list).Problemf(`"nlu:" must hold a list; start each item with a dash, as in "- intent: greet"`)
	}
	for item := range items(list) {
		if err := f.goOn(f.readItem(item)); err != nil {
			return err
		}
	}
	return nil
}

// keyed returns a mapping's values. It warns of keys that are not allowed, which are likely typing mistakes.
func (f rasaFile) keyed(node *yaml.Node, allowed ...string) (map[string]*yaml.Node, error) {
	values := map[string]*yaml.Node{}
	for key, value := range pairs(node) {
		if values[key.Value] != nil {
			return nil, f.at(key).Problemf("the item has %q twice; start a new item with a dash", key.Value)
		}
		if values[key.Value] = value; !slices.Contains(allowed, key.Value) {
			f.warn(f.at(key).Problemf("skipped the unknown key %q; the keys here are %s", key.Value, strings.Join(allowed, ", ")))
		}
	}
	return values, nil
}

func (f rasaFile) readItem(item *yaml.Node) error {
	keys := []string{"intent", "synonym", "regex", "lookup", "examples", "metadata"}
	kinds, at := keys[:4], f.at(item)
	values, err := f.keyed(item, keys...)
	if err != nil {
		return err
	}
	i := slices.IndexFunc(kinds, func(kind string) bool { return values[kind] != nil })
	if i < 0 {
		f.warn(at.Problemf("skipped an item that is not an intent, a synonym, a regex or a lookup"))
		return nil
	}
	kind, examples := kinds[i], values["examples"]
	name := strings.TrimSpace(values[kind].Value)
	switch {
	case name == "":
		f.warn(at.Problemf("skipped an item whose %s has no name", kind))
		return nil
	case isNull(examples) || examples.Kind == yaml.ScalarNode && strings.TrimSpace(examples.Value) == "":
		f.warn(at.Problemf("the %s %s has no examples", kind, name))
		return nil
	case kind == "intent":
		return f.readIntent(name, at, examples, values["metadata"])
	}
	var lines []string
	err = f.eachBlockLine(examples, func(line string, at nlu.Source) error {
		if kind == "regex" {
			f.data.Regexes = append(f.data.Regexes, nlu.Regex{Name: name, Pattern: line, Source: at})
		} else {
			lines = append(lines, line)
		}
		return nil
	})
	switch kind {
	case "synonym":
		f.data.Synonyms = append(f.data.Synonyms, nlu.Synonym{Value: name, Forms: lines, Source: at})
	case "lookup":
		f.addLookup(nlu.Lookup{Name: name, Values: lines, Source: at})
	}
	return err
}

// eachBlockLine visits the lines of an examples block, without their dashes.
func (f rasaFile) eachBlockLine(block *yaml.Node, visit func(line string, at nlu.Source) error) error {
	at := f.at(block)
	if block.Kind != yaml.ScalarNode || block.Style&yaml.FoldedStyle != 0 {
		return at.Problemf(`examples are one block of text; write "examples: |" above them`)
	}
	for line := range strings.SplitSeq(block.Value, "\n") {
		if block.Style&yaml.LiteralStyle != 0 {
			at.Line++
		}
		line = strings.TrimSpace(line)
		text, dashed := strings.CutPrefix(line, "-")
		switch text = strings.TrimSpace(text); {
		case line == "":
		case !dashed:
			f.warn(at.Problemf(`skipped %.60q, as it does not start with "-"`, line))
		case text == "":
			f.warn(at.Problemf("skipped an example that has no text"))
		default:
			if err := f.goOn(visit(text, at)); err != nil {
				return err
			}
		}
	}
	return nil
}

// exampleOfIntent starts an example of an intent, whose name may hold a response key.
func exampleOfIntent(name string, at nlu.Source) (nlu.Example, error) {
	intent, key, retrieval := strings.Cut(name, "/")
	if retrieval && (intent == "" || key == "" || strings.Contains(key, "/")) {
		return nlu.Example{}, at.Problemf(`the intent %s may hold one "/", between a retrieval intent and its response key`, name)
	}
	return nlu.Example{Intent: intent, ResponseKey: key, Source: at}, nil
}

// addMarked adds an example whose text and entities are in Rasa's markup.
func (r *reader) addMarked(example nlu.Example, marked string) (err error) {
	if len(marked) > nlu.MaxTextBytes {
		return textTooLong(example.Source)
	}
	if example.Text, example.Entities, err = parseMarkup(marked); err != nil {
		return example.Source.Problemf("%v", err)
	}
	r.warnOfNearMiss(&example)
	return r.add(example)
}

func (f rasaFile) readIntent(name string, at nlu.Source, examples, intentMetadata *yaml.Node) error {
	labelled, err := exampleOfIntent(name, at)
	if err != nil {
		return err
	}
	shared := plainValue(intentMetadata)
	add := func(marked string, at nlu.Source, own any) error {
		example := labelled
		example.Source = at
		if shared != nil || own != nil {
			example.Metadata = map[string]any{"intent": shared, "example": own}
			maps.DeleteFunc(example.Metadata, func(_ string, value any) bool { return value == nil })
		}
		return f.addMarked(example, marked)
	}
	if examples.Kind != yaml.SequenceNode {
		return f.eachBlockLine(examples, func(line string, at nlu.Source) error { return add(line, at, nil) })
	}
	for item := range items(examples) {
		if err := f.goOn(f.readListedExample(item, add)); err != nil {
			return err
		}
	}
	return nil
}

// readListedExample reads an example that is a mapping of its text and metadata.
func (f rasaFile) readListedExample(item *yaml.Node, add func(marked string, at nlu.Source, metadata any) error) error {
	values, err := f.keyed(item, "text", "metadata")
	if err != nil {
		return err
	}
	text := values["text"]
	if text == nil || text.Kind != yaml.ScalarNode {
		return f.at(item).Problemf(`write "examples: |" above a block of examples, or start each one with "- text:"`)
	}
	metadata := plainValue(values["metadata"])
	at := f.at(text)
	if text.Style&(yaml.LiteralStyle|yaml.FoldedStyle) != 0 {
		at.Line++
	}
	return add(strings.TrimSpace(text.Value), at, metadata)
}
