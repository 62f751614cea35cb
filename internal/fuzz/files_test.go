package fuzz

import (
	"archive/tar"
	"bytes"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"reflect"
	"slices"
	"strings"
	"testing"

	"golang.org/x/tools/txtar"

	"github.com/niyet-nlu/niyet"
	"github.com/niyet-nlu/niyet/internal/checkpoint"
	"github.com/niyet-nlu/niyet/internal/checkpoint/subword"
	"github.com/niyet-nlu/niyet/internal/corpus"
	"github.com/niyet-nlu/niyet/internal/graph/load"
	"github.com/niyet-nlu/niyet/internal/knowledge/source"
	"github.com/niyet-nlu/niyet/internal/nlu"
	"github.com/niyet-nlu/niyet/internal/project"
	"github.com/niyet-nlu/niyet/internal/recipe"
	"github.com/niyet-nlu/niyet/internal/segment"
	"github.com/niyet-nlu/niyet/internal/vectors"
	"github.com/niyet-nlu/niyet/internal/vectors/lexicon"
)

// FuzzData reads every format, with its inline markup, and converts what it gets.
func FuzzData(f *testing.F) {
	fuzzFolders(f, "data.txtar", func(t *testing.T, folder string) error {
		paths := []string{folder}
		corpus.Check(paths, corpus.Options{})
		corpus.Each(paths, corpus.Options{}, func(nlu.Example) error { return nil })
		data, err := corpus.Read(paths, corpus.Options{DefaultSplit: "train"})
		if err != nil {
			return err
		}
		for _, format := range []string{"rasa", "fasttext", "conll", "csv"} {
			corpus.WriteTo(io.Discard, data, format)
		}
		copied := filepath.Join(folder, "copy.jsonl")
		if _, err := corpus.Write(copied, data, ""); err != nil || len(data.Examples) == 0 {
			return err
		}
		again, err := corpus.Read([]string{copied}, corpus.Options{Unlabelled: true, Format: "jsonl", Splits: []string{"all"}})
		if err != nil {
			return err
		}
		same := func(a, b nlu.Example) bool { return a.Text == b.Text && len(a.Entities) == len(b.Entities) }
		if !slices.EqualFunc(data.Examples, again.Examples, same) {
			t.Fatalf("%+v came back as %+v", data.Examples, again.Examples)
		}
		return nil
	})
}

// FuzzArchive damages a workbook and a tar archive from outside, and the workbook from inside too.
func FuzzArchive(f *testing.F) {
	var book, packed bytes.Buffer
	must(corpus.WriteTo(&book, &nlu.Dataset{Examples: []nlu.Example{{Text: "hello", Intent: "greet"}, {Text: "7", Intent: "count"}}}, "xlsx"))
	members := tar.NewWriter(&packed)
	members.WriteHeader(&tar.Header{Name: "data/a.ft", Size: 14})
	members.Write([]byte("__label__a hi\n"))
	members.Close()
	addDice(f, 20)
	f.Fuzz(func(t *testing.T, dice string) {
		r := roll(dice)
		file := txtar.File{Name: "a.xlsx"}
		switch r.IntN(6) {
		case 0:
			file = txtar.File{Name: "a.tar", Data: damage(r, packed.Bytes())}
		case 1:
			file.Data = damage(r, book.Bytes())
		default:
			file.Data = damageMember(t, r, book.Bytes())
		}
		corpus.Check([]string{filepath.Join(writeDamaged(t, []txtar.File{file}, ""), file.Name)}, corpus.Options{})
	})
}

// FuzzProject reads projects with their templates, mappings and graph files, and generates their examples.
func FuzzProject(f *testing.F) {
	fuzzFolders(f, "projects.txtar", func(t *testing.T, folder string) error {
		p, err := project.Read(filepath.Join(folder, "niyet.yaml"), "")
		if err != nil {
			return err
		}
		outside := func(file project.GraphFile) bool { return !strings.HasPrefix(file.Path, folder) }
		if p.Graph.Neo4j != "" || p.PerTemplate > 100 || slices.ContainsFunc(p.Graph.Files, outside) {
			t.Skip()
		}
		if _, err := load.Files(p.Graph.Files, "", func(nlu.Problem) {}); err != nil {
			return err
		}
		data, err := niyet.Generate(t.Context(), &niyet.Dataset{Project: p.File}, niyet.TrainOptions{})
		if err != nil {
			return err
		}
		for _, example := range data.Examples {
			for _, e := range example.Entities {
				wantSpan(t, example.Text, e.Start, e.End, "")
			}
		}
		return nil
	})
}

// FuzzWords reads vectors, WordNet, and lists of pairs, ratings and terms.
func FuzzWords(f *testing.F) {
	fuzzFolders(f, "words.txtar", func(t *testing.T, folder string) error {
		in := func(name string) string { return filepath.Join(folder, name) }
		table, err := vectors.Read(t.Context(), in("words.vec"), vectors.ReadOptions{})
		if err != nil || len(table.Words) == 0 {
			return err
		}
		if len(table.Values) != len(table.Words)*table.Width {
			t.Fatalf("%d numbers for %d words of width %d", len(table.Values), len(table.Words), table.Width)
		}
		if table.Write(t.Context(), in("words.bin")) == nil {
			binary := must(os.ReadFile(in("words.bin")))
			os.WriteFile(in("words.bin"), damage(roll(string(binary)), binary), 0o666)
			vectors.Read(t.Context(), in("words.bin"), vectors.ReadOptions{})
		}
		pairs, err := lexicon.Sources{WordNet: in("dict"), Synonyms: []string{in("pairs.txt")}, Hypernyms: []string{in("pairs.txt")}}.Read(table)
		if err != nil {
			return err
		}
		ratings, err := lexicon.ReadRatings(in("ratings.tsv"), "")
		if err != nil {
			return err
		}
		table.Evaluate(ratings, pairs)
		return segment.New().AddList(in("terms.txt"), func(nlu.Problem) {})
	})
}

// FuzzRecipe checks that a recipe which loads prints as one that loads the same, and that a range yields values.
func FuzzRecipe(f *testing.F) {
	for _, name := range recipe.Names() {
		f.Add(must(recipe.Load(name, nil)).YAML(), name)
	}
	for _, path := range must(filepath.Glob("../recipe/spaces/*.yaml")) {
		f.Add(must(os.ReadFile(path)), filepath.Base(path))
	}
	f.Fuzz(func(t *testing.T, content []byte, dice string) {
		path := filepath.Join(writeDamaged(t, []txtar.File{{Name: "r.yaml", Data: content}}, dice), "r.yaml")
		if space, err := recipe.ReadSpace(path); err == nil {
			for _, r := range space {
				r.Extremes()
				r.Place(r.At(0.4))
			}
		}
		if r, err := recipe.Load(path, nil); err == nil {
			os.WriteFile(path, r.YAML(), 0o666)
			if again, err := recipe.Load(path, nil); err != nil || !reflect.DeepEqual(r.Values(), again.Values()) {
				t.Fatalf("%s came back otherwise: %v", r.YAML(), err)
			}
		}
	})
}

func FuzzDump(f *testing.F) {
	for i := range 10 {
		f.Add(must(os.ReadFile("../knowledge/source/testdata/dump.json")), fmt.Sprint(i))
	}
	f.Fuzz(func(t *testing.T, content []byte, dice string) {
		path := filepath.Join(writeDamaged(t, []txtar.File{{Name: "dump", Data: content}}, dice), "dump")
		job := source.Job{Source: source.Dump(path), Output: path + ".facts", Partial: path + ".partial", Progress: func(string, int, int) {}}
		job.Settings.Properties = []string{"P106", "P569", "P2048", "P742", "P1477", "P625"}
		if err := job.Settle(t.Context()); err != nil {
			t.Fatal(err)
		}
		if _, err := job.Run(t.Context()); err == nil {
			useStore(t, must(os.ReadFile(job.Output)))
		}
	})
}

// FuzzCheckpoint reads configurations, safetensors and pickles.
func FuzzCheckpoint(f *testing.F) {
	folders := must(filepath.Glob("../checkpoint/testdata/t*/*/config.json"))
	addDice(f, 30)
	f.Fuzz(func(t *testing.T, dice string) {
		r := roll("kind" + dice)
		files := filesIn(filepath.Dir(pick(r, folders)))
		for i, file := range files {
			if r.IntN(2) == 0 && bytes.HasPrefix(file.Data, []byte("PK")) {
				files[i].Data, dice = damageMember(t, r, file.Data), ""
			}
		}
		folder := writeDamaged(t, files, dice)
		checkpoint.Open(t.Context(), folder, nil)
		checkpoint.OpenMasked(t.Context(), folder, nil)
		if tagger, err := niyet.Load(folder); err == nil {
			useModel(t, tagger)
		}
	})
}

// FuzzSubword damages each kind of tokenizer's files, and cuts a text with what loads.
func FuzzSubword(f *testing.F) {
	folders := must(filepath.Glob("../checkpoint/subword/testdata/checkpoints/*"))
	for i := range 40 {
		f.Add(texts[i%len(texts)], fmt.Sprint(i))
	}
	f.Fuzz(func(t *testing.T, text, dice string) {
		r, text := roll(dice), strings.ToValidUTF8(text, "")
		folder := pick(r, folders)
		files := filesIn(folder)
		if hit := r.IntN(len(files) + 1); hit < len(files) {
			files[hit].Data = damage(r, files[hit].Data)
		}
		family, _, _ := strings.Cut(filepath.Base(folder), "-")
		tokenizer, err := subword.Read(func(name string) ([]byte, error) {
			if i := slices.IndexFunc(files, func(f txtar.File) bool { return f.Name == name }); i >= 0 {
				return files[i].Data, nil
			}
			return nil, os.ErrNotExist
		}, strings.Replace(family, "xlmr", "xlm-roberta", 1))
		if err != nil {
			return
		}
		for _, p := range tokenizer.Append(nil, text) {
			if p.ID < 0 || int(p.ID) >= tokenizer.Size() || p.Start < 0 || p.End < p.Start || int(p.End) > len([]rune(text)) {
				t.Fatalf("%q has the piece %+v", text, p)
			}
		}
	})
}
