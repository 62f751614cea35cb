package fuzz

import (
	"archive/zip"
	"bytes"
	"encoding/json"
	"io"
	"math/rand/v2"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/niyet-nlu/niyet"
	"github.com/niyet-nlu/niyet/internal/knowledge"
	"github.com/niyet-nlu/niyet/internal/knowledge/source"
	"github.com/niyet-nlu/niyet/internal/text"
)

// damageMember changes one member of a zip archive, and gives it the right checksum.
func damageMember(t *testing.T, r *rand.Rand, packed []byte) []byte {
	members := must(zip.NewReader(bytes.NewReader(packed), int64(len(packed)))).File
	hit := pick(r, members)
	// Members that describe others have more to get wrong.
	for tries := r.IntN(8); tries > 0 && !slices.Contains([]string{".json", ".pkl", ".xml"}, filepath.Ext(hit.Name)); tries-- {
		hit = pick(r, members)
	}
	var out bytes.Buffer
	archive := zip.NewWriter(&out)
	for _, member := range members {
		if member != hit {
			archive.Copy(member)
			continue
		}
		before := must(io.ReadAll(must(member.Open())))
		after, same := damage(r, before), 0
		for same < min(len(before), len(after)) && before[same] == after[same] {
			same++
		}
		t.Logf("%s: %.100q became %.100q", member.Name, before[max(same-40, 0):], after[max(same-40, 0):])
		must(archive.CreateHeader(&zip.FileHeader{Name: member.Name})).Write(after)
	}
	archive.Close()
	return out.Bytes()
}

func written(t testing.TB, content []byte) string {
	path := filepath.Join(t.TempDir(), "file.niyet")
	if err := os.WriteFile(path, content, 0o666); err != nil {
		t.Fatal(err)
	}
	return path
}

// storedModels are those of every format, with the texts that they were tested on.
func storedModels() (paths []string, texts map[string][]string) {
	paths, texts = must(filepath.Glob("../../testdata/format*/*.niyet")), map[string][]string{}
	for _, path := range paths {
		for line := range bytes.Lines(must(os.ReadFile(strings.TrimSuffix(path, ".niyet") + ".jsonl"))) {
			var reply struct{ Text string }
			json.Unmarshal(line, &reply)
			texts[path] = append(texts[path], reply.Text)
		}
	}
	return paths, texts
}

// FuzzModel checks that a model which is wrong inside is refused, or else works.
func FuzzModel(f *testing.F) {
	paths, textsOf := storedModels()
	addDice(f, 100)
	f.Fuzz(func(t *testing.T, dice string) {
		r := roll(dice)
		path := pick(r, paths)
		t.Log(path)
		if model, err := niyet.Load(written(t, damageMember(t, r, must(os.ReadFile(path))))); err == nil {
			useModel(t, model, textsOf[path]...)
		}
	})
}

func useModel(t *testing.T, model *niyet.Model, more ...string) {
	model.Info()
	model.Record(texts[1], niyet.RecordOptions{})
	for _, text := range slices.Concat(more[:min(len(more), 4)], texts[:3], model.Samples()) {
		if p, err := model.Parse(text, niyet.Explain()); err == nil {
			wantSpans(t, &p)
		}
		model.Ask(t.Context(), text)
	}
}

func sampleStore(f *testing.F) (path string) {
	path = filepath.Join(f.TempDir(), "people.facts")
	job := source.Job{Source: source.Dump("../knowledge/source/testdata/dump.json"), Output: path, Partial: path + ".partial", Progress: func(string, int, int) {}}
	if err := job.Settle(f.Context()); err != nil {
		f.Fatal(err)
	}
	must(job.Run(f.Context()))
	return path
}

func FuzzStore(f *testing.F) {
	whole := must(os.ReadFile(sampleStore(f)))
	addDice(f, 100)
	f.Fuzz(func(t *testing.T, dice string) { useStore(t, damageMember(t, roll(dice), whole)) })
}

func useStore(t *testing.T, content []byte) {
	store, _, err := source.Open(written(t, content))
	if err != nil {
		return
	}
	store.Info()
	names := []string{"Lionel Messi, Leo Messi, Ada Lovelace and Churchill"}
	for entity := range store.Entities() {
		names = append(names, entity.Label)
	}
	var doc text.Doc
	doc.Reset(strings.ToValidUTF8(strings.Join(names, " met "), ""))
	for _, link := range store.LinkMentions(store.Link(nil, &doc), &doc, knowledge.Candidates(&doc)) {
		wantSpan(t, doc.Text, link.Start, link.End, link.Text)
	}
	store.Builder().Store()
}
