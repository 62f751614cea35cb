package corpus

import (
	"archive/tar"
	"bytes"
	"fmt"
	"strings"
	"testing"

	"github.com/xuri/excelize/v2"

	"github.com/niyet-nlu/niyet/internal/textfile"
)

func tarred(name, content string) string {
	var out bytes.Buffer
	archive := tar.NewWriter(&out)
	archive.WriteHeader(&tar.Header{Name: name, Size: int64(len(content))})
	archive.Write([]byte(content))
	archive.Close()
	return out.String()
}

func TestInputPastALimitIsRefused(t *testing.T) {
	aliases := "a0: &a0 [hello, there]\n"
	for i := range 30 {
		aliases += fmt.Sprintf("a%d: &a%[1]d [*a%d, *a%[2]d]\n", i+1, i)
	}
	nested := tarred("a.ft", "__label__a hi")
	for range maxArchiveDepth {
		nested = tarred("a.tar", nested)
	}
	overlapping := `{"text": "` + strings.Repeat("a", 100_000) + `", "entities": [` + strings.Repeat(`[0, 100000, "x"], `, 100) + `[0, 1, "x"]]}`
	book := excelize.NewFile()
	book.SetCellStr("Sheet1", "XFD1", "a note")
	for row := range 2000 {
		book.SetCellStr("Sheet1", fmt.Sprint("A", row+2), "hi")
	}
	stray, _ := book.WriteToBuffer()
	runReadCases(t, []readCase{
		{name: "aliases", files: files{"a.yml": aliases}, failure: "a.yml:20: the aliases up to here repeat more than 16 MiB"},
		{name: "JSON line", files: files{"a.jsonl": `{"text": "` + strings.Repeat("a", textfile.MaxLineBytes)}, failure: "a.jsonl:1: the JSON value that starts here or just after is longer than 16 MiB"},
		{name: "JSON nesting", files: files{"a.json": strings.Repeat("[", 10_001)}, failure: "a.json:1: the JSON is not valid here or just before: exceeded max depth"},
		{name: "YAML nesting", files: files{"a.yml": "nlu: " + strings.Repeat("[", 10_001)}, failure: "a.yml:1: the YAML is not valid: exceeded max depth of 10000"},
		{name: "path", files: files{"a.tar": tarred(strings.Repeat("a/", 600)+"b", "")}, failure: `a.tar: the path "a/a/`},
		{name: "archives", files: files{"a.tar": nested}, failure: "a.tar/a.tar/a.tar/a.tar: the archive lies inside 3 others"},
		{name: "columns", files: files{"a.csv": "text,intent" + strings.Repeat(",x", 16_383) + "\nhi,a"}, failure: "a.csv:1: the table has 16385 columns"},
		{name: "cells", files: files{"a.xlsx": stray.String()}, failure: `a.xlsx: cannot read the sheet "Sheet1": it spans more than 30000000 cells; clear XFD1`},
		{name: "slots", files: files{"a.jsonl": `{"text": "a", "intent": "x", "slots": {"b": [` + strings.Repeat(`"a", `, 1000) + `"a"]}}`},
			want: []string{"1 x: a"}, warnings: []string{"a.jsonl:1: skipped the slots"}},
		{name: "spans", files: files{"a.jsonl": overlapping}, failure: "a.jsonl:1: the entities cover more than"},
	})
}

// A search from each bracket to the end would take minutes.
func TestUnclosedAnnotationsAreText(t *testing.T) {
	for _, unit := range []string{"[a](", "[a](b:", "[a]{"} {
		marked := strings.Repeat(unit, 2<<20) + "]"
		if text, entities, err := parseMarkup(marked); text != marked || entities != nil || err != nil {
			t.Errorf("%s gave %d entities, %v", unit, len(entities), err)
		}
	}
}
