package subword

import (
	"cmp"
	"encoding/json"
	"flag"
	"fmt"
	"io/fs"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/niyet-nlu/niyet/internal/bundle"
)

var models = flag.Bool("models", false, "compare with the tokenizers of real checkpoints, which needs the network and NIYET_PYTHON")

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

// A checkpoint is a folder in memory, with the pieces.txt that testdata/reference.py wrote.
type checkpoint map[string]string

func folder(dir string) checkpoint {
	c := checkpoint{}
	for _, entry := range must(os.ReadDir(dir)) {
		c[entry.Name()] = string(must(os.ReadFile(filepath.Join(dir, entry.Name()))))
	}
	return c
}

func fixture(name string) checkpoint { return folder(filepath.Join("testdata", "checkpoints", name)) }

func eachFixture(t *testing.T, test func(*testing.T, checkpoint)) {
	for _, entry := range must(os.ReadDir("testdata/checkpoints")) {
		t.Run(entry.Name(), func(t *testing.T) { test(t, fixture(entry.Name())) })
	}
}

func (c checkpoint) read() (*Tokenizer, error) {
	var config struct {
		Type string `json:"model_type"`
	}
	if err := json.Unmarshal([]byte(cmp.Or(c["config.json"], "{}")), &config); err != nil {
		return nil, err
	}
	return Read(c.file, config.Type)
}

func (c checkpoint) file(name string) ([]byte, error) {
	if content, ok := c[name]; ok {
		return []byte(content), nil
	}
	return nil, fmt.Errorf("%s: %w", name, fs.ErrNotExist)
}

func fixtureTexts() (texts []string) {
	if err := json.Unmarshal(must(os.ReadFile("testdata/texts.json")), &texts); err != nil {
		panic(err)
	}
	return texts
}

func save(t testing.TB, tokenizer *Tokenizer) string {
	file := filepath.Join(t.TempDir(), "model.niyet")
	if err := bundle.Write(file, "manifest", func(w *bundle.Writer) { tokenizer.Save(w, "subword") }); err != nil {
		t.Fatal(err)
	}
	return file
}

func load(file string) (tokenizer *Tokenizer, err error) {
	err = bundle.Read(file, new(any), func(r *bundle.Reader) { tokenizer = Load(r, "subword") })
	return tokenizer, err
}

func showPieces(pieces []Piece) string {
	var shown []string
	for _, p := range pieces {
		shown = append(shown, fmt.Sprintf("%d:%d-%d", p.ID, p.Start, p.End))
	}
	return strings.Join(shown, " ")
}

func showFrame(frame Frame) string {
	var before, after string
	for _, token := range frame.Before {
		before += fmt.Sprintf("%d:%d ", token.ID, token.Type)
	}
	for _, token := range frame.After {
		after += fmt.Sprintf(" %d:%d", token.ID, token.Type)
	}
	return fmt.Sprintf("%stext:%d%s", before, frame.Type, after)
}

// compare checks a checkpoint's tokenizer, after saving and loading it, against its pieces.txt.
func compare(t *testing.T, c checkpoint, texts []string) {
	t.Helper()
	tokenizer, err := c.read()
	if err != nil {
		t.Fatal(err)
	}
	tokenizer = must(load(save(t, tokenizer)))
	want := strings.Split(strings.ReplaceAll(c["pieces.txt"], "\r", ""), "\n")
	if got := fmt.Sprint(tokenizer.Size()); got != want[0] {
		t.Errorf("size %s, want %s", got, want[0])
	}
	if got := showFrame(tokenizer.Frame()); got != want[1] {
		t.Errorf("frame %s, want %s", got, want[1])
	}
	wrong := 0
	for i, text := range texts {
		if got := showPieces(tokenizer.Append(nil, text)); got != want[2+i] {
			if wrong++; wrong <= 3 {
				t.Errorf("%+q\n got %s\nwant %s", text, got, want[2+i])
			}
		}
	}
	t.Logf("%d of %d texts match", len(texts)-wrong, len(texts))
}

func TestFixturesMatchHuggingFace(t *testing.T) {
	eachFixture(t, func(t *testing.T, c checkpoint) { compare(t, c, fixtureTexts()) })
}

// sentences are the lines of the file that NIYET_SENTENCES names, or else of the example projects.
func sentences() (lines []string) {
	names := []string{os.Getenv("NIYET_SENTENCES")}
	if names[0] == "" {
		names = slices.Concat(must(filepath.Glob("../../../examples/*/train.*")), must(filepath.Glob("../../../examples/*/*/questions.*")))
	}
	for _, name := range names {
		lines = append(lines, strings.Split(strings.TrimSuffix(string(must(os.ReadFile(name))), "\n"), "\n")...)
	}
	return lines
}

func TestRealModelsMatchHuggingFace(t *testing.T) {
	if !*models {
		t.Skip("needs -models")
	}
	texts := append(sentences(), fixtureTexts()...)
	textsFile := filepath.Join(t.TempDir(), "texts.json")
	if err := os.WriteFile(textsFile, must(json.Marshal(texts)), 0o600); err != nil {
		t.Fatal(err)
	}
	for _, model := range []string{
		"sentence-transformers/all-MiniLM-L6-v2",
		"google-bert/bert-base-cased",
		"google-bert/bert-base-chinese",
		"sentence-transformers/all-mpnet-base-v2",
		"FacebookAI/roberta-base",
		"FacebookAI/xlm-roberta-base",
		"sentence-transformers/paraphrase-multilingual-MiniLM-L12-v2",
		"albert/albert-base-v2",
	} {
		t.Run(filepath.Base(model), func(t *testing.T) {
			dir := t.TempDir()
			script := exec.Command(cmp.Or(os.Getenv("NIYET_PYTHON"), "python3"), "testdata/reference.py", model, textsFile, dir)
			if output, err := script.CombinedOutput(); err != nil {
				t.Fatalf("%v\n%s", err, output)
			}
			c := folder(dir)
			t.Run("tokenizer.json", func(t *testing.T) { compare(t, c, texts) })
			// This class has no other source than tokenizer.json.
			if !strings.Contains(c["tokenizer_config.json"], "PreTrainedTokenizerFast") {
				delete(c, "tokenizer.json")
				t.Run("vocabulary", func(t *testing.T) { compare(t, c, texts) })
			}
		})
	}
}
