package corpus

import (
	"cmp"
	"path"
	"regexp"
	"slices"
	"strings"

	"github.com/niyet-nlu/niyet/internal/nlu"
	"github.com/niyet-nlu/niyet/internal/textfile"
)

// rasaHeading splits "## intent:greet". The kind is empty for any other line.
func rasaHeading(line string) (kind, name string) {
	rest, isHeading := strings.CutPrefix(strings.TrimSpace(line), "##")
	kind, name, found := strings.Cut(rest, ":")
	if kind = strings.TrimSpace(kind); !isHeading || !found || !slices.Contains([]string{"intent", "synonym", "regex", "lookup"}, kind) {
		return "", ""
	}
	return kind, strings.TrimSpace(name)
}

// responseLine finds the "faq/baggage" that follows a heading in a file of responses.
func responseLine(line string) (label string, ok bool) {
	label, ok = strings.CutPrefix(strings.TrimSpace(line), "*")
	label = strings.TrimSpace(label)
	return label, ok && strings.Count(label, "/") == 1 && !strings.ContainsAny(label, " :{[`")
}

func looksLikeRasaMarkdown(head string, _ *Options) bool {
	lines := strings.Split(head, "\n")
	for i, line := range lines {
		if kind, _ := rasaHeading(line); kind != "" {
			return true
		}
		if _, ok := responseLine(line); ok && 0 < i && i+1 < len(lines) &&
			strings.HasPrefix(lines[i-1], "##") && strings.HasPrefix(strings.TrimSpace(lines[i+1]), "-") {
			return true
		}
	}
	return false
}

// readRasaMarkdown reads the NLU data and the responses of Rasa 0.x and 1.x.
func (r *reader) readRasaMarkdown(in *input) error {
	content, err := textfile.ReadWhole(in.text, in.path)
	if err != nil {
		return err
	}
	r.olderRasa = with(r.olderRasa, in.path, true)
	uncommented := regexp.MustCompile(`(?s)<!--.*?-->`).ReplaceAllStringFunc(string(content), func(comment string) string {
		return strings.Repeat("\n", strings.Count(comment, "\n"))
	})
	var kind, name string
	at := in.whole()
	for line := range strings.Lines(uncommented) {
		at.Line++
		if line = strings.TrimSpace(line); line == "" {
			continue
		}
		label, isResponse := responseLine(line)
		switch isItem := strings.ContainsAny(line[:1], "-*+"); {
		case strings.HasPrefix(line, "##"):
			if kind, name = rasaHeading(line); kind != "" && name == "" {
				kind, err = "", at.Problemf(`the %s has no name; write it as in "## intent:greet"`, kind)
			} else if kind == "synonym" {
				r.data.Synonyms = append(r.data.Synonyms, nlu.Synonym{Value: name, Source: at})
			}
		case line[0] == '#':
		case isResponse && (kind == "" || kind == "response"):
			kind, name = "response", responsePrefix+label
		case kind == "":
			r.leave(at, `skipped a line that is under no heading such as "## intent:greet"`)
		case isItem:
			err = r.addMarkdownItem(kind, name, strings.TrimSpace(line[1:]), at)
		case kind == "lookup":
			err = r.readLookupFile(in.entry, name, line, at)
		default:
			r.leave(at, `skipped a line that does not start with "-"`)
		}
		if err = r.goOn(err); err != nil {
			return err
		}
	}
	return nil
}

func (r *reader) addMarkdownItem(kind, name, item string, at nlu.Source) error {
	switch {
	case kind == "intent":
		example, err := exampleOfIntent(name, at)
		if err != nil {
			return err
		}
		return r.addMarked(example, item)
	case item == "":
	case kind == "synonym":
		last := &r.data.Synonyms[len(r.data.Synonyms)-1]
		last.Forms = append(last.Forms, item)
	case kind == "regex":
		r.data.Regexes = append(r.data.Regexes, nlu.Regex{Name: name, Pattern: item, Source: at})
	case kind == "lookup":
		r.addLookup(nlu.Lookup{Name: name, Values: []string{item}, Source: at})
	default:
		r.data.Responses = with(r.data.Responses, name, append(r.data.Responses[name], map[string]any{"text": item}))
	}
	return nil
}

// readLookupFile reads a file of values. It looks only in the folder that the user named, so data cannot lead outside it.
func (r *reader) readLookupFile(from *entry, name, file string, at nlu.Source) error {
	steps := strings.Split(path.Clean(strings.ToLower(strings.ReplaceAll(file, `\`, "/"))), "/")
	for folder := from.parent; folder != nil; folder = folder.parent {
		e := folder.descend(steps)
		if e == nil || e.isFolder {
			continue
		}
		in, err := r.open(e)
		if err != nil {
			return err
		}
		defer in.raw.Close()
		r.lookupFiles = with(r.lookupFiles, e.path, true)
		return eachLine(in, func(line string, _ nlu.Source) error {
			return r.addMarkdownItem("lookup", name, strings.TrimSpace(line), at)
		})
	}
	r.warn(at.Problemf("skipped the lookup %s, as its file %.80q was not found; name the project's folder, or list the values here", name, file))
	return nil
}

func isRasaJSON(o object) bool { return o.has("rasa_nlu_data") }

// readRasaJSON reads the JSON of Rasa 0.x and 1.x.
func (j *jsonReader) readRasaJSON(at nlu.Source, o object) error {
	data, err := o.get("rasa_nlu_data").object()
	if err != nil {
		return err
	}
	j.olderRasa = with(j.olderRasa, at.File, true)
	for _, m := range data {
		switch m.name {
		case "common_examples", "intent_examples", "entity_examples":
			err = j.eachMember(m, j.addRasaExample)
		case "entity_synonyms":
			err = eachItem(j.reader, m, func(s listedValue, at nlu.Source) error {
				j.data.Synonyms = append(j.data.Synonyms, nlu.Synonym{Value: s.Value, Forms: s.Synonyms, Source: at})
				return nil
			})
		case "regex_features":
			err = eachItem(j.reader, m, func(p struct{ Name, Pattern string }, at nlu.Source) error {
				j.data.Regexes = append(j.data.Regexes, nlu.Regex{Name: p.Name, Pattern: p.Pattern, Source: at})
				return nil
			})
		case "lookup_tables":
			err = j.eachMember(m, j.addRasaLookup)
		default:
			j.warn(m.at.Problemf("skipped the unknown key %q", m.name))
		}
		if err != nil {
			return err
		}
	}
	return nil
}

func (j *jsonReader) addRasaExample(m member) error {
	o, err := m.object()
	var text, label string
	if err := cmp.Or(err, o.get("text").decode(&text), o.get("intent").decode(&label)); err != nil {
		return err
	}
	example, err := exampleOfIntent(label, m.at)
	if example.Text = text; err == nil && o.has("entities") {
		example.Entities, err = j.decodeEntities(o.get("entities").raw, &example)
	}
	if err := cmp.Or(err, o.get("metadata").decode(&example.Metadata)); err != nil {
		return err
	}
	return j.add(example)
}

func (j *jsonReader) addRasaLookup(m member) error {
	o, err := m.object()
	lookup, elements := nlu.Lookup{Source: m.at}, o.get("elements")
	if err := cmp.Or(err, o.get("name").decode(&lookup.Name)); err != nil {
		return err
	}
	if elements.raw.Kind() == '"' {
		file, _ := scalarText(elements.raw)
		return j.readLookupFile(j.file, lookup.Name, file, m.at)
	}
	if err := elements.decode(&lookup.Values); err != nil {
		return err
	}
	j.addLookup(lookup)
	return nil
}
