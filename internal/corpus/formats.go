package corpus

import (
	"fmt"
	"io"
	"slices"
	"strings"

	"github.com/niyet-nlu/niyet/internal/nlu"
	"github.com/niyet-nlu/niyet/internal/table"
	"github.com/niyet-nlu/niyet/internal/textfile"
)

type format struct {
	name string
	// endings are the ends of the file names that imply the format.
	endings []string
	// sniff tells the format by the start of a file whose name does not.
	sniff func(head string, opts *Options) bool
	read  func(*reader, *input) error
	// claims tells a JSON object of the format by its members, and readObject reads it.
	claims     func(object) bool
	readObject func(*jsonReader, nlu.Source, object) error
	// claimsRows lets it claim an object that has a text, and so is an example as it stands.
	claimsRows bool
	// write notes in lost whatever it cannot keep of the parts in carries.
	write   func(w io.Writer, data *nlu.Dataset, lost *tally) error
	carries parts
}

const (
	formatRasa  = "rasa"
	formatSeq   = "seq"
	formatCoNLL = "conll"
	formatText  = "text"
)

// formats lists every format, in the order in which they are sniffed.
func formats() []format { return append(writtenFormats(), importers()...) }

func writtenFormats() []format {
	const row = intents | responseKeys | spans | details | metadata | fields
	return []format{
		{name: "jsonl", endings: []string{".jsonl", ".ndjson"}, sniff: looksLikeJSON, read: (*reader).readJSON, write: writeJSONLines, carries: row},
		{name: "json", endings: []string{".json"}, read: (*reader).readJSON, write: writeJSONArray, carries: row},
		{name: formatRasa, endings: []string{".yml", ".yaml"}, sniff: looksLikeRasa, read: (*reader).readYAML, write: writeRasa, carries: row&^fields | rules},
		{name: "fasttext", endings: []string{".ft", ".fasttext"}, sniff: looksLikeFastText, read: (*reader).readFastText, write: writeFastText, carries: intents},
		{name: formatCoNLL, endings: []string{".conll", ".bio", ".iob", ".iob2", ".bioes", ".bmes"}, sniff: looksLikeCoNLL, read: (*reader).readCoNLL, write: writeCoNLL, carries: intents | spans},
		{name: table.CSV, endings: []string{".csv"}, sniff: looksLikeTable, read: (*reader).readDelimited, write: tableWriter(table.CSV), carries: row},
		{name: table.TSV, endings: []string{".tsv"}, read: (*reader).readDelimited, write: tableWriter(table.TSV), carries: row},
		{name: table.XLSX, endings: []string{".xlsx", ".xlsm"}, read: (*reader).readSheet, write: tableWriter(table.XLSX), carries: row},
		{name: formatSeq, endings: []string{seqTexts}, read: (*reader).readSeq, write: refuseSeq, carries: intents | spans},
		{name: formatText, read: (*reader).readLines, write: writeLines},
	}
}

// Formats names the formats that can be read.
func Formats() []string { return namesOf(formats()) }

// WrittenFormats names the formats that can also be written.
func WrittenFormats() []string { return namesOf(writtenFormats()) }

func namesOf(formats []format) []string {
	var names []string
	for _, f := range formats {
		names = append(names, f.name)
	}
	return names
}

func formatNamed(name string) (format, error) {
	for _, f := range formats() {
		if strings.EqualFold(f.name, name) || slices.Contains(f.endings, "."+name) {
			return f, nil
		}
	}
	return format{}, fmt.Errorf("unknown format %q; use one of %s", name, strings.Join(Formats(), ", "))
}

// formatOf is the format that a file's name implies. It has no name if there is none.
func formatOf(path string) format {
	name := textfile.Name(path)
	for _, f := range formats() {
		if slices.ContainsFunc(f.endings, func(ending string) bool { return strings.HasSuffix(name, ending) }) {
			return f
		}
	}
	return format{}
}

// sniff is the format that the start of a file implies. It has no name if there is none.
func sniff(head string, opts *Options) format {
	for _, f := range formats() {
		if f.sniff != nil && f.sniff(head, opts) {
			return f
		}
	}
	return format{}
}

func (r *reader) detect(in *input) (format, error) {
	if r.opts.Format != "" {
		return formatNamed(r.opts.Format)
	}
	named := formatOf(in.path)
	switch ext := textfile.Ext(in.path); {
	case named.name == table.XLSX || named.name == formatBrat:
		return named, nil
	case ext == ".xls" || ext == ".ods" || ext == ".numbers":
		return named, notData{in.whole().Problemf("%s workbooks cannot be read; save it as .xlsx or CSV", ext)}
	case ext == ".zip":
		return formatNamed(formatDialogflow)
	case ext == ".rar" || ext == ".7z":
		return named, notData{in.whole().Problemf("%s archives cannot be read; unpack it first", ext)}
	}
	head, err := in.head()
	if problem, ok := err.(nlu.Problem); ok && named.name == "" && !isPlain(in.path) {
		return named, notData{problem}
	}
	switch {
	case err != nil:
		return named, err
	case len(head) < headBytes && strings.TrimSpace(head) == "":
		return named, notData{in.whole().Problemf("the file is empty")}
	case named.name == table.TSV && looksLikeCoNLL(head, &r.opts):
		return formatNamed(formatCoNLL)
	case named.name != "":
		return named, nil
	}
	if sniffed := sniff(head, &r.opts); sniffed.name != "" {
		return sniffed, nil
	}
	if r.opts.Unlabelled {
		return formatNamed(formatText)
	}
	return named, notData{in.whole().Problemf("found no labels in a known layout; add them, or pass --format with one of %s", strings.Join(Formats(), ", "))}
}
