package source

import (
	"context"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/niyet-nlu/niyet/internal/knowledge"
	"github.com/niyet-nlu/niyet/internal/text"
)

func newJob(t *testing.T, source Source, names ...string) *Job {
	output := filepath.Join(t.TempDir(), "test.facts")
	return &Job{Source: source, Names: names, Output: output, Partial: output + ".partial", Progress: func(string, int, int) {}}
}

// run leaves the job as it was, so that it can be run again.
func run(ctx context.Context, job *Job) (Result, error) {
	once := *job
	if err := once.Settle(ctx); err != nil {
		return Result{}, err
	}
	return once.Run(ctx)
}

func mustRun(t *testing.T, job *Job) Result {
	t.Helper()
	result, err := run(t.Context(), job)
	if err != nil {
		t.Fatal(err)
	}
	if exists(job.Partial) {
		t.Error("the unfinished store was left behind")
	}
	if result.Store, result.Origin, err = Open(job.Output); err != nil || result.Origin.Unfinished {
		t.Fatalf("the store is not whole: %v", err)
	}
	return result
}

func exists(path string) bool {
	_, err := os.Stat(path)
	return err == nil
}

func writeFile(t *testing.T, name, content string) string {
	path := filepath.Join(t.TempDir(), name)
	if err := os.WriteFile(path, []byte(content), 0o666); err != nil {
		t.Fatal(err)
	}
	return path
}

func wantError(t *testing.T, err error, parts ...string) {
	t.Helper()
	for _, part := range parts {
		if err == nil || !strings.Contains(err.Error(), part) {
			t.Errorf("got %v, want an error with %q", err, part)
		}
	}
}

// wantEntities takes lines of the form "id label [aliases] prominence", in order.
func wantEntities(t *testing.T, store *knowledge.Store, want ...string) {
	t.Helper()
	var got []string
	for e := range store.Entities() {
		got = append(got, fmt.Sprintf("%s %s [%s] %v", e.ID, e.Label, strings.Join(e.Aliases, "|"), e.Prominence))
	}
	if slices.Sort(got); !slices.Equal(got, want) {
		t.Errorf("got entities %q, want %q", got, want)
	}
}

func wantFacts(t *testing.T, store *knowledge.Store, name string, want ...string) {
	t.Helper()
	var doc text.Doc
	doc.Reset(name)
	var got []string
	for _, link := range store.LinkMentions(nil, &doc, []knowledge.Mention{{To: len(doc.Tokens)}}) {
		for _, fact := range link.Facts {
			got = append(got, fact.Property+": "+fact.Words())
		}
	}
	if !slices.Equal(got, want) {
		t.Errorf("%s: got facts %q, want %q", name, got, want)
	}
}
