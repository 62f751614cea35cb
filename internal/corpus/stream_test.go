package corpus

import (
	"os"
	"path/filepath"
	"slices"
	"testing"

	"github.com/niyet-nlu/niyet/internal/nlu"
)

func TestAListOfStringsIsVisitedBeforeItEnds(t *testing.T) {
	for content, want := range map[string][]string{
		`["a", "b", "c", "d", "e", "f"]`: {"a", "b", "c", "d", "e", "f"},
		`["a", "b", "c", "d", "e", oops`: {"a", "b"},
	} {
		file := filepath.Join(t.TempDir(), "texts.json")
		if err := os.WriteFile(file, []byte(content), 0o666); err != nil {
			t.Fatal(err)
		}
		var got []string
		err := Each([]string{file}, Options{}, func(e nlu.Example) error { got = append(got, e.Text); return nil })
		if !slices.Equal(got, want) || (err == nil) != (len(want) == 6) {
			t.Errorf("%s gives %q and %v, want %q", content, got, err, want)
		}
	}
}
