package load_test

import (
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/rogpeppe/go-internal/txtar"

	"github.com/niyet-nlu/niyet/internal/graph"
	"github.com/niyet-nlu/niyet/internal/graph/load"
	"github.com/niyet-nlu/niyet/internal/nlu"
	"github.com/niyet-nlu/niyet/internal/project"
)

// loadFiles reads a project in the current folder whose graph.files is the YAML in files. It
// returns a sorted line for each node and edge, then one for each warning and for the error.
func loadFiles(t *testing.T, files string) (lines []string) {
	t.Helper()
	write(t, "questions.yaml", "- intent: greet\n  templates: [hello]\n")
	write(t, "niyet.yaml", "questions: questions.yaml\ngraph:\n files:\n"+files)
	p, err := project.Read("niyet.yaml", "")
	if err != nil {
		return []string{"error: " + err.Error()}
	}
	var warnings []string
	store, err := load.Files(p.Graph.Files, "", func(problem nlu.Problem) { warnings = append(warnings, "warning: "+filepath.ToSlash(problem.Error())) })
	if err != nil {
		return append(warnings, "error: "+filepath.ToSlash(err.Error()))
	}
	for _, node := range store.Nodes() {
		lines = append(lines, "("+strings.Join(node.Labels, ":")+spell(node.Properties)+")")
	}
	name := func(node graph.NodeID) any { return store.NodeProperty(node, store.Name("name")) }
	for id, edge := range store.Edges() {
		from, to := store.Ends(id)
		lines = append(lines, fmt.Sprintf("%v -%s%s-> %v", name(from), edge.Type, spell(edge.Properties), name(to)))
	}
	slices.Sort(lines)
	return append(lines, warnings...)
}

func spell(properties map[string]any) string {
	var pairs []string
	for name, value := range properties {
		pairs = append(pairs, fmt.Sprintf(" %s=%s", name, strings.ReplaceAll(fmt.Sprintf("%#v", value), "[]interface {}", "")))
	}
	slices.Sort(pairs)
	return strings.Join(pairs, "")
}

func write(t *testing.T, path, content string) {
	t.Helper()
	if err := os.MkdirAll(filepath.Dir(path), 0o777); err != nil {
		t.Fatal(err)
	}
	if err := os.WriteFile(path, []byte(content), 0o666); err != nil {
		t.Fatal(err)
	}
}

// expect compares lines. A wanted line that ends in "…" needs only to begin the same.
func expect(t *testing.T, got []string, want string) {
	t.Helper()
	if !slices.EqualFunc(got, strings.Split(strings.TrimSpace(want), "\n"), func(got, want string) bool {
		start, isCut := strings.CutSuffix(want, "…")
		return got == want || isCut && strings.HasPrefix(got, start)
	}) {
		t.Errorf("got\n%s\nwant\n%s", strings.Join(got, "\n"), want)
	}
}

// TestArchives runs testdata/*.txtar. There, a file "load NAME" holds the value of graph.files and,
// after a line of "==", what loading it gives. Any order of the listed files must give the same graph.
func TestArchives(t *testing.T) {
	paths, _ := filepath.Glob("testdata/*.txtar")
	for _, path := range paths {
		archive, err := txtar.ParseFile(path)
		if err != nil {
			t.Fatal(err)
		}
		t.Run(filepath.Base(path), func(t *testing.T) {
			t.Chdir(t.TempDir())
			for _, file := range archive.Files {
				write(t, file.Name, string(file.Data))
			}
			for _, file := range archive.Files {
				if files, want, ok := strings.Cut(string(file.Data), "==\n"); ok && strings.HasPrefix(file.Name, "load ") {
					t.Run(file.Name, func(t *testing.T) {
						expect(t, loadFiles(t, files), want)
						if items := strings.Split("\n"+files, "\n - ")[1:]; len(items) > 1 && !strings.Contains(want, ": ") {
							slices.Reverse(items)
							expect(t, loadFiles(t, " - "+strings.Join(items, "\n - ")), want)
						}
					})
				}
			}
		})
	}
}
