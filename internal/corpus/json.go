package corpus

import (
	"bytes"
	"io"
	"slices"
	"strings"

	"github.com/niyet-nlu/niyet/internal/nlu"
	"github.com/niyet-nlu/niyet/internal/textfile"
)

func looksLikeJSON(head string, _ *Options) bool {
	head = strings.TrimSpace(head)
	rest := strings.TrimLeft(head, "[{ \t\n")
	return rest != head && strings.HasPrefix(rest, `"`)
}

// jsonReader reads examples from any run of JSON values: objects, lists of
// objects or of [text, intent] pairs, or an object of named lists.
type jsonReader struct {
	*reader
	*jsonStream
	file *entry
	// importers are the formats that may claim an object.
	importers []format
	// names and columns are the last object's, which the next usually shares.
	names   []string
	columns layout
}

// maxMendedBytes is the longest file in which Check goes on past bad syntax.
const maxMendedBytes = 128 << 20

func (r *reader) readJSON(in *input) error {
	at := nlu.Source{File: in.path, Line: 1}
	if !r.checking {
		_, err := r.readValues(in.entry, in.text, at)
		return err
	}
	// A decoder cannot go on from bad syntax, so a new one starts at the next line that opens an object.
	content, err := io.ReadAll(io.LimitReader(in.text, maxMendedBytes))
	if err == nil && len(content) == maxMendedBytes {
		_, err = r.readValues(in.entry, io.MultiReader(bytes.NewReader(content), in.text), at)
		return err
	}
	for err == nil {
		start, failure := r.readValues(in.entry, bytes.NewReader(content), at)
		failed := bytes.TrimLeft(content[start:], " \t\n")
		next := bytes.Index(failed, []byte("\n{"))
		if failure == nil || next < 0 || failed[0] == '[' {
			return failure
		}
		passed := len(content) - len(failed) + next
		at.Line += bytes.Count(content[:passed], []byte("\n"))
		content, err = content[passed:], r.goOn(failure)
	}
	return err
}

// readValues also returns how many bytes came before the value that it failed on.
func (r *reader) readValues(file *entry, text io.Reader, at nlu.Source) (start int64, err error) {
	j := &jsonReader{reader: r, jsonStream: newJSONStream(text, at), file: file, importers: r.jsonImporters()}
	if j.room = textfile.MaxWholeBytes; formatOf(at.File).name == "jsonl" {
		j.room = textfile.MaxLineBytes
	}
	for err == nil {
		j.startPiece()
		switch start = j.InputOffset(); j.PeekKind() {
		case '{':
			err = j.readObject(true)
		case '[':
			err = j.readList(!r.opts.Unlabelled || textfile.Ext(at.File) != ".json")
		default:
			if done, err := j.atEnd(); done || err != nil {
				return start, err
			}
			err = notData{j.here().Problemf(wantExample)}
		}
	}
	return start, err
}

// jsonImporters is the importer that --format names, or else all those of JSON.
func (r *reader) jsonImporters() []format {
	if named, _ := formatNamed(r.opts.Format); named.claims != nil {
		return []format{named}
	}
	return slices.DeleteFunc(importers(), func(f format) bool { return f.claims == nil })
}

const wantExample = `expected an example, such as {"text": "hello", "intent": "greet"}`

// maxLooseTexts bounds a list of strings that is held until its end shows what it is.
const maxLooseTexts = 1_000_000

// readList reads a list of examples. A list of strings is a pair, or else texts without labels.
func (j *jsonReader) readList(pairAllowed bool) error {
	if _, err := j.ReadToken(); err != nil {
		return j.failure(err)
	}
	at := j.here()
	loose := make([]nlu.Example, 0, 4)
	for j.PeekKind() != ']' {
		// Three strings are no pair, so the ones before them need not wait for the list's end.
		if len(loose) == 4 && j.opts.Unlabelled && j.StackDepth() == 1 {
			if err := j.add(loose[0]); err != nil {
				return err
			}
			loose = slices.Delete(loose, 0, 1)
			j.startPiece()
		} else if len(loose) == 0 {
			j.startPiece()
		} else if len(loose) >= maxLooseTexts {
			return at.Problemf("the list has more than %d texts; write one on each line of a text file", maxLooseTexts)
		}
		var err error
		switch kind := j.PeekKind(); {
		case kind == '{' && len(loose) == 0:
			err = j.readObject(false)
		case kind == '[' && len(loose) == 0:
			err = j.readList(true)
		default:
			value, err := j.value()
			if err != nil {
				return err
			}
			text, ok := labelText(value.raw)
			if !ok {
				return notData{value.at.Problemf(wantExample)}
			}
			loose = append(loose, nlu.Example{Text: text, Source: value.at})
		}
		if err != nil {
			return err
		}
	}
	if _, err := j.ReadToken(); err != nil {
		return j.failure(err)
	}
	switch {
	case len(loose) == 0:
		return nil
	case len(loose) == 2 && pairAllowed:
		return j.add(nlu.Example{Text: loose[0].Text, Intent: loose[1].Text, Source: at})
	case !j.opts.Unlabelled || j.StackDepth() > 0:
		return j.goOn(notData{at.Problemf(wantExample + `, or ["hello", "greet"]`)})
	}
	for _, example := range loose {
		if err := j.add(example); err != nil {
			return err
		}
	}
	return nil
}

func (j *jsonReader) readObject(top bool) error {
	at, members, err := j.object()
	if err != nil {
		return err
	}
	if j.names == nil || !slices.EqualFunc(members, j.names, func(m member, name string) bool { return m.name == name }) {
		j.names = object(members).names()
		j.columns = findColumns(j.names, &j.opts)
	}
	i := j.columns[textColumn]
	hasText := i >= 0 && members[i].raw.Kind() != '{' && members[i].raw.Kind() != '['
	// A row with a text is taken as it stands if it is to be parsed, or if the user said how to read it.
	isPlain := j.verbatim || len(j.importers) > 1 && j.opts.IntentColumn+j.opts.EntitiesColumn+j.opts.Format != ""
	for _, f := range j.importers {
		if (!hasText || f.claimsRows && !isPlain) && f.claims(members) {
			return j.goOn(f.readObject(j, at, members))
		}
	}
	if hasText {
		example, err := j.exampleOf(at, members, j.columns)
		if err == nil {
			err = j.add(example)
		}
		return j.goOn(err)
	}
	if len(j.importers) == 1 {
		return j.goOn(notData{at.Problemf("this is not laid out as the format %s is; leave out --format, or export the file again", j.importers[0].name)})
	}
	if top {
		if found, err := j.readNamedLists(members); found {
			return err
		}
	}
	return j.goOn(notData{at.Problemf(`found no text under the keys %.40q; call it "text", or name it with --text-column`, j.names[:min(len(j.names), 12)])})
}

// readNamedLists reads the one list of examples in an object, or picks among several.
func (j *jsonReader) readNamedLists(members []member) (found bool, err error) {
	var names []string
	members = slices.DeleteFunc(slices.Clone(members), func(m member) bool {
		return m.firstItem() != '{' && m.firstItem() != '['
	})
	for _, m := range members {
		names = append(names, m.name)
	}
	if len(names) > 1 && (len(j.opts.Splits) > 0 || slices.ContainsFunc(names, isBareSplit) || len(splitsAmong(names)) > 0) {
		if names, err = j.pickSplits(nlu.Source{File: j.start.File}, names, nil); err != nil {
			return true, err
		}
	} else if len(names) != 1 || j.columns[entitiesColumn] >= 0 {
		return false, nil
	}
	for _, m := range members {
		if slices.Contains(names, m.name) {
			list := &jsonReader{reader: j.reader, jsonStream: m.stream(), file: j.file, importers: j.importers}
			if err := list.readList(false); err != nil {
				return true, err
			}
		}
	}
	return true, nil
}

func (j *jsonReader) exampleOf(at nlu.Source, members []member, columns layout) (example nlu.Example, err error) {
	if example.Source = at; columns[textColumn] >= 0 {
		example.Text, _ = scalarText(members[columns[textColumn]].raw)
	}
	for i, m := range members {
		ok := true
		switch kind := slices.Index(columns[:], i); {
		case kind == textColumn:
		case kind == intentColumn:
			example.Intent, ok = labelText(m.raw)
		case kind == responseKeyColumn:
			example.ResponseKey, ok = scalarText(m.raw)
		case kind == entitiesColumn:
			if example.Entities, err = j.decodeEntities(m.raw, &example); err != nil {
				return example, err
			}
		case kind == metadataColumn && m.raw.Kind() == '{':
			example.Metadata, _ = decodeValue(m.raw).(map[string]any)
		default:
			example.Fields = append(example.Fields, nlu.Field{Name: m.name, Value: decodeValue(m.raw)})
		}
		if !ok && j.verbatim {
			example.Fields = append(example.Fields, nlu.Field{Name: m.name, Value: decodeValue(m.raw)})
		} else if !ok {
			return example, notAnIntent(m, example)
		}
	}
	return example, nil
}

// notAnIntent points to --entities-column only where that would read the value.
func notAnIntent(m member, example nlu.Example) error {
	if _, err := new(reader).decodeEntities(m.raw, &example); err == nil {
		return m.at.Problemf("%q is not the name of an intent; if it holds entities, pass --entities-column %s", m.name, m.name)
	}
	return m.at.Problemf("%q holds neither an intent nor entities in a layout that is read; rewrite it as a name, or as %s", m.name, entityLayouts)
}
