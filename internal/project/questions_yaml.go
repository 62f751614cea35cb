package project

import (
	"slices"
	"strings"

	"go.yaml.in/yaml/v4"

	"github.com/niyet-nlu/niyet/internal/nlu"
	"github.com/niyet-nlu/niyet/internal/table"
	"github.com/niyet-nlu/niyet/internal/textfile"
)

// questions reads the project's list, whose items are files and questions.
func (f *yamlFile) questions(node *yaml.Node, encoding string, warn func(nlu.Problem)) (drafts []*draft, err error) {
	items := members(node)
	if len(items) == 0 {
		return nil, nlu.Source{File: f.path}.Problemf(`the project has no questions; name their file, as in "questions: questions.yaml"`)
	}
	for _, item := range items {
		var more []*draft
		if item.Kind == yaml.ScalarNode || hasKey(item, "path") {
			more, err = f.questionFile(item, encoding, warn)
		} else {
			more, err = f.drafts(item)
		}
		if err != nil {
			return nil, err
		}
		drafts = append(drafts, more...)
	}
	return drafts, nil
}

func hasKey(node *yaml.Node, key string) bool {
	for pair := range slices.Chunk(node.Content, 2) {
		if node.Kind == yaml.MappingNode && pair[0].Value == key {
			return true
		}
	}
	return false
}

// questionFile reads the file that an item names, alone or as "path:" beside "sheet:".
func (f *yamlFile) questionFile(item *yaml.Node, encoding string, warn func(nlu.Problem)) (drafts []*draft, err error) {
	var sheet written
	if item.Kind == yaml.MappingNode {
		keys, err := f.fields(item, "a file of questions", "path", "sheet")
		if err != nil {
			return nil, err
		}
		if sheet, err = f.scalar(keys["sheet"]); err != nil {
			return nil, err
		}
		item = keys["path"]
	}
	path, err := f.existingPath(item)
	switch ext := textfile.Ext(path); {
	case err != nil:
	case sheet.text != "" && table.FormatOf(path) != table.XLSX:
		err = sheet.at.Problemf("only an .xlsx workbook has sheets; remove this")
	case table.FormatOf(path) != "":
		drafts, err = readQuestionSheet(path, sheet.text, encoding, warn)
	case ext == ".yaml" || ext == ".yml":
		drafts, err = readQuestionYAML(path)
	default:
		err = f.at(item).Problemf("cannot read questions from %s; name a .yaml, .csv, .tsv or .xlsx file", path)
	}
	if err == nil && len(drafts) == 0 {
		err = nlu.Source{File: path}.Problemf("the file holds no questions")
	}
	return drafts, err
}

func readQuestionYAML(path string) ([]*draft, error) {
	f, err := openYAML(path)
	if err != nil {
		return nil, err
	}
	var items []*yaml.Node
	for _, document := range f.documents {
		// The list may keep the key that it has in the project file.
		if len(document.Content) == 2 && hasKey(document, "questions") {
			document = document.Content[1]
		}
		items = append(items, members(document)...)
	}
	return f.drafts(items...)
}

func (f *yamlFile) drafts(items ...*yaml.Node) ([]*draft, error) {
	drafts := make([]*draft, len(items))
	for i, item := range items {
		keys, err := f.fields(item, "a question", "intent", "templates", "slots", "query", "answer")
		if err != nil {
			return nil, err
		}
		d := &draft{}
		if d.intent, err = f.scalar(keys["intent"]); err != nil {
			return nil, err
		} else if d.intent.text == "" {
			return nil, f.at(item).Problemf(`the question has no name; add one, as in "intent: duty"`)
		}
		if d.templates, err = f.templates(keys["templates"]); err != nil {
			return nil, err
		}
		if d.slots, err = f.slotList(keys["slots"]); err != nil {
			return nil, err
		}
		if d.query, err = f.cypher(keys["query"]); err != nil {
			return nil, err
		}
		if d.answer, err = f.scalar(keys["answer"]); err != nil {
			return nil, err
		}
		drafts[i] = d
	}
	return drafts, nil
}

// templates reads a list, or a block with a template on each line.
func (f *yamlFile) templates(node *yaml.Node) (templates []written, err error) {
	for _, item := range members(node) {
		value, err := f.scalar(item)
		if err != nil {
			return nil, err
		}
		if item.Style == 0 && item.LineComment != "" && !strings.HasPrefix(item.LineComment, "# ") {
			return nil, value.at.Problemf("YAML drops %q as a comment; put the template in double quotes, or a space after the #", item.LineComment)
		}
		for offset, line := range templateLines(value.text) {
			at := value.at
			if item.Style&yaml.LiteralStyle != 0 {
				at.Line += offset
			}
			templates = append(templates, written{line, at})
		}
	}
	return templates, nil
}

// slotList spells "[city, from: city]", and its like, as a sheet's cell would.
func (f *yamlFile) slotList(node *yaml.Node) (list written, err error) {
	for _, item := range members(node) {
		list.at = f.at(node)
		parts, after := []*yaml.Node{item}, []string{","}
		if item.Kind == yaml.MappingNode {
			parts, after = item.Content, []string{":", ","}
		}
		for i, part := range parts {
			if part.Kind != yaml.ScalarNode || isBlank(part) {
				return list, f.at(part).Problemf(`list the slots as in "slots: [team, from:city]"`)
			}
			list.text += part.Value + after[i%2]
		}
	}
	return list, nil
}
