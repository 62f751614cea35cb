package source

import (
	"bytes"
	"compress/gzip"
	"context"
	"errors"
	"fmt"
	"os"
	"strings"
	"testing"
)

func sampleDump(t *testing.T) string {
	content, err := os.ReadFile("testdata/dump.json")
	if err != nil {
		t.Fatal(err)
	}
	return string(content)
}

func gzipped(s string) string {
	var packed bytes.Buffer
	w := gzip.NewWriter(&packed)
	w.Write([]byte(s))
	w.Close()
	return packed.String()
}

func TestDumpInEveryForm(t *testing.T) {
	plain := sampleDump(t)
	bzipped, _ := os.ReadFile("testdata/dump.json.bz2")
	for name, content := range map[string]string{
		"plain":      plain,
		"gzip":       gzipped(plain[:500]) + gzipped(plain[500:]),
		"bzip2":      string(bzipped),
		"Windows":    "\uFEFF" + strings.ReplaceAll(plain, "\n", "\r\n\r\n"),
		"JSON Lines": strings.ReplaceAll(strings.Trim(plain, "[]\n"), ",\n", "\n"),
		"spaced":     strings.ReplaceAll(plain, `":`, `": `),
		"long line":  strings.Replace(plain, `"id":"Q615",`, `"id":"Q615","x":"`+strings.Repeat("x", 3<<20)+`",`, 1),
	} {
		t.Run(name, func(t *testing.T) {
			store := mustRun(t, newJob(t, Dump(writeFile(t, "dump", content)))).Store
			wantEntities(t, store, "Q615 Lionel Messi [Leo Messi] 2", "Q7259 Ada Lovelace [] 0", "Q8016 Winston Churchill [] 1")
			// The values come before and after those who use them.
			wantFacts(t, store, "Lionel Messi", "description: Argentine footballer", "occupation: footballer, person who plays football")
			wantFacts(t, store, "Ada Lovelace", "occupation: mathematician")
			wantFacts(t, store, "Winston Churchill", "position held: prime minister")
		})
	}
}

func TestDumpSettings(t *testing.T) {
	job := newJob(t, Dump("testdata/dump.json"))
	job.Settings = Settings{Language: "tr", Properties: []string{"P106", "P569", "P570", "P2048", "P742", "P1477", "P625"}, MinProminence: 2}
	store := mustRun(t, job).Store
	wantEntities(t, store, "Q615 Lionel Messi [Leo Messi] 2")
	wantFacts(t, store, "Lionel Messi", "description: Arjantinli futbolcu", "meslek: futbolcu, person who plays football",
		"P569: 1987-06-24", "P2048: 1.70", "P742: La Pulga", "P1477: Lionel Andrés Messi")

	job.Settings, job.Names, job.OnlyNames = Settings{Language: "en"}, []string{"LEO MESSI"}, true
	wantEntities(t, mustRun(t, job).Store, "Q615 Lionel Messi [Leo Messi] 2")
	job.Names = []string{"Ada Lovelace"}
	wantEntities(t, mustRun(t, job).Store, "Q7259 Ada Lovelace [] 0")
	job.Settings.Types, job.OnlyNames = []string{"Q1015"}, false
	wantEntities(t, mustRun(t, job).Store, "Q1002 Paris Opera [] 0")
}

func TestDates(t *testing.T) {
	for _, test := range []struct {
		time      string
		precision int
		want      string
	}{
		{"+1987-00-00T00:00:00Z", 9, "1987"}, {"+1987-01-01T00:00:00Z", 9, "1987"}, {"+1987-06-00T00:00:00Z", 11, "1987-06"},
		{"+1987-06-24T00:00:00Z", 10, "1987-06"}, {"+00000001900-02-31T00:00:00Z", 14, "1900-02-31"}, {"-0044-03-15T00:00:00Z", 11, "-44-03-15"},
	} {
		if got := date(test.time, test.precision); got != test.want {
			t.Errorf("%v: got %s", test, got)
		}
	}
}

func TestBadDumps(t *testing.T) {
	plain := sampleDump(t)
	packed := gzipped(plain)
	bzipped, _ := os.ReadFile("testdata/dump.json.bz2")
	for _, test := range []struct{ content, message string }{
		{strings.TrimSuffix(plain, "]\n"), "cut short"},
		{plain[:len(plain)/2], "cut short"},
		{plain[2 : strings.Index(plain, `"}}`)+3], "cut short"},
		{packed[:len(packed)-20], "cut short"},
		{string(bzipped[:len(bzipped)-20]), "cut short"},
		{strings.Replace(plain, `"rank":"preferred"`, `"rank":preferred`, 1), "dump.json:3"},
		{strings.ReplaceAll(plain, "\n", ""), "on each line"},
		{strings.ReplaceAll(plain, "{", "{\n"), "on each line"},
		{`{"text": "hello"}`, "no id"},
		{"<html>", "not an entity"},
		{"[\n]\n", "no entity to keep"},
		{"", "no entity to keep"},
	} {
		job := newJob(t, Dump(writeFile(t, "dump.json", test.content)))
		_, err := run(t.Context(), job)
		if wantError(t, err, test.message); exists(job.Output) {
			t.Errorf("a store was written despite %v", err)
		}
	}
}

func TestDumpResumes(t *testing.T) {
	var dump strings.Builder
	const people = 3 * linesPerReport
	dump.WriteString(`{"id":"P39","labels":{"en":{"value":"office"}}}` + "\n")
	for i := range people {
		// Each holds an office that is named 1,500 lines before or after. Only the later ones have a claim.
		property := map[bool]string{true: "P39", false: "P106"}[i > 2*linesPerReport]
		fmt.Fprintf(&dump, `{"id":"Q%d","labels":{"en":{"value":"Person %[1]d"}},"claims":{"P31":[%s],"%s":[%s]}}`+"\n", 10+2*i, snak("Q5"), property, snak(fmt.Sprint("Q", 11+2*((i+750)%people))))
		fmt.Fprintf(&dump, `{"id":"Q%d","labels":{"en":{"value":"office %[1]d"}}}`+"\n", 11+2*i)
	}
	job := newJob(t, Dump(writeFile(t, "dump.json", dump.String())))
	for _, stage := range []string{"reading entities", "naming values"} {
		ctx, cancel := context.WithCancel(t.Context())
		job.Progress = func(now string, _, _ int) {
			if now == stage {
				cancel()
			}
		}
		if result, err := run(ctx, job); !errors.Is(err, context.Canceled) || !result.Kept || exists(job.Output) {
			t.Fatalf("%s: got %v, kept %v", stage, err, result.Kept)
		}
	}
	job.Progress = func(stage string, _, _ int) {
		if stage == "reading entities" {
			t.Error("the dump was searched again")
		}
	}
	store := mustRun(t, job).Store
	if info := store.Info(); info.Entities != people || info.Facts != people {
		t.Errorf("got %+v, want %d entities with a fact each", info, people)
	}
	wantFacts(t, store, "Person 6010", "office: office 1367")
	mustRun(t, job)
}

func snak(id string) string {
	return `{"mainsnak":{"datavalue":{"type":"wikibase-entityid","value":{"id":"` + id + `"}}}}`
}
