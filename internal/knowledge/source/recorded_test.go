package source

import (
	"bytes"
	"encoding/json"
	"os"
	"path/filepath"
	"testing"
)

// recorded reads files that Wikidata really sent: the test data of maxlath/wikibase-sdk, in the folders sparql and entities.
func recorded(t *testing.T, pattern string) map[string][]byte {
	folder := os.Getenv("NIYET_WIKIDATA_REPLIES")
	if folder == "" {
		t.Skip("set NIYET_WIKIDATA_REPLIES to a folder of recorded replies")
	}
	paths, _ := filepath.Glob(filepath.Join(folder, pattern))
	if len(paths) == 0 {
		t.Fatalf("%s has no %s", folder, pattern)
	}
	files := map[string][]byte{}
	for _, path := range paths {
		content, err := os.ReadFile(path)
		if err != nil {
			t.Fatal(err)
		}
		files[filepath.Base(path)] = bytes.TrimSpace(content)
	}
	return files
}

func TestRecordedResults(t *testing.T) {
	for name, content := range recorded(t, "sparql/*.json") {
		rows, err := decodeRows(content, nil)
		if err != nil || len(rows) == 0 {
			t.Errorf("%s: %d rows, %v", name, len(rows), err)
		}
		for _, row := range rows {
			for variable, value := range row {
				if value.id() == "" && !value.isLiteral() && value.Type != "bnode" {
					t.Errorf("%s: ?%s is not understood: %v", name, variable, value)
				}
			}
		}
		for cut := 0; cut < len(content); cut += 1 + len(content)/200 {
			if _, err := decodeRows(content[:cut], nil); err == nil {
				t.Errorf("%s: its first %d bytes passed for a whole reply", name, cut)
			}
		}
	}
}

func TestRecordedEntities(t *testing.T) {
	var dump bytes.Buffer
	for _, content := range recorded(t, "entities/Q*.json") {
		if err := json.Compact(&dump, content); err != nil {
			t.Fatal(err)
		}
		dump.WriteString("\n")
	}
	job := newJob(t, Dump(writeFile(t, "dump.json", dump.String())))
	job.Settings = Settings{Language: "zh", Properties: []string{"P106", "P569", "P1082", "P625"}}
	store := mustRun(t, job).Store
	wantEntities(t, store, "Q328212 韦罗妮卡·罗思 [Veronica Roth] 29")
	wantFacts(t, store, "Veronica Roth", "description: American fiction writer", "P569: 1988-08-19")

	// A big city, among other things.
	job.Settings.Language, job.Settings.Types = "tr", []string{"Q1549591"}
	if store = mustRun(t, job).Store; store.Len() != 1 {
		t.Errorf("got %d cities", store.Len())
	}
	for e := range store.Entities() {
		if e.ID != "Q2112" || e.Label != "Bielefeld" || len(e.Claims) != 1 || e.Claims[0].Property != "P1082" {
			t.Errorf("got %+v, want Bielefeld with its population of the best rank", e)
		}
	}
}
