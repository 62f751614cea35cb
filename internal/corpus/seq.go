package corpus

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"path/filepath"
	"strings"

	"github.com/niyet-nlu/niyet/internal/nlu"
	"github.com/niyet-nlu/niyet/internal/textfile"
)

// The three files of the seq format hold an example's text, tags and intent on the same line.
const (
	seqTexts  = "seq.in"
	seqTags   = "seq.out"
	seqLabels = "label"
)

func (r *reader) readSeq(in *input) error {
	folder := in.parent
	if folder == nil {
		folder = &entry{path: filepath.Dir(in.path)}
	}
	if _, err := folder.list(); err != nil {
		return err
	}
	// A file that is absent is a nil member.
	files := []*textfile.Lines{in.lines(), nil, nil}
	prefix := strings.TrimSuffix(in.name(), seqTexts)
	for i, name := range []string{seqTags, seqLabels} {
		if e := folder.child(prefix + name); e != nil {
			beside, err := r.open(e)
			if err != nil {
				return err
			}
			defer beside.raw.Close()
			files[i+1] = beside.lines()
		}
	}
	for {
		var row [3]string
		var ended, going *textfile.Lines
		more := false
		for i, file := range files {
			switch {
			case file == nil:
			case file.Next():
				more = true
				if row[i] = strings.TrimSpace(file.Text()); row[i] != "" {
					going = file
				}
			case file.Err() != nil:
				return file.Err()
			default:
				ended = file
			}
		}
		switch {
		case !more:
			return nil
		case going == nil:
			continue
		case ended != nil:
			return going.At.Problemf("%s has no such line; the files must match line for line", ended.At.File)
		case row[0] == "":
			return files[0].At.Problemf("the line is blank, but not in %s; the files must match line for line", going.At.File)
		}
		example := nlu.Example{Text: row[0], Intent: row[2], Source: files[0].At}
		var err error
		if files[1] != nil {
			err = r.tagSeq(&example, strings.Fields(row[1]), files[1].At)
		}
		if err == nil {
			err = r.add(example)
		}
		if err := r.goOn(err); err != nil {
			return err
		}
	}
}

func (r *reader) tagSeq(example *nlu.Example, tags []string, at nlu.Source) (err error) {
	words := strings.Fields(example.Text)
	if len(words) != len(tags) {
		return at.Problemf("there are %d tags for the %d words in %s; give each word one", len(tags), len(words), example.Source)
	}
	tokens := make([]token, len(words))
	for i := range tokens {
		tokens[i] = token{word: words[i], tag: tags[i], line: at.Line}
	}
	example.Text = joinTokens(tokens)
	example.Entities, err = r.tagsToEntities(tokens, at.File)
	return err
}

func refuseSeq(io.Writer, *nlu.Dataset, *tally) error {
	return errors.New("the seq format is three files; name a folder to write them to")
}

// writeSeq writes the three files into the folder path, or beside it if it names seq.in.
// It writes all three, so that none is left over from other data.
func writeSeq(path string, data *nlu.Dataset, lost *tally) error {
	var texts, tags, labels bytes.Buffer
	for _, example := range data.Examples {
		tokens := entitiesToTags(&example, lost)
		if joinTokens(tokens) != example.Text {
			lost.note(example.Source, "the spacing of a text changed, as the format holds only its words")
		}
		var lineWords, lineTags []string
		for _, t := range tokens {
			lineWords, lineTags = append(lineWords, t.word), append(lineTags, t.tag)
		}
		fmt.Fprintln(&texts, strings.Join(lineWords, " "))
		fmt.Fprintln(&tags, strings.Join(lineTags, " "))
		fmt.Fprintln(&labels, oneLine(example.Label(), example.Source, lost))
	}
	folder, prefix, suffix := path, "", ""
	if i := strings.LastIndex(filepath.Base(path), seqTexts); i >= 0 {
		folder, prefix, suffix = filepath.Dir(path), filepath.Base(path)[:i], filepath.Base(path)[i+len(seqTexts):]
	}
	for name, content := range map[string]*bytes.Buffer{seqTexts: &texts, seqTags: &tags, seqLabels: &labels} {
		err := textfile.Write(filepath.Join(folder, prefix+name+suffix), func(w io.Writer) error {
			_, err := content.WriteTo(w)
			return err
		})
		if err != nil {
			return err
		}
	}
	return nil
}
