package load_test

import (
	"io"
	"strings"
	"testing"

	"github.com/xuri/excelize/v2"
	"golang.org/x/text/encoding/simplifiedchinese"

	"github.com/niyet-nlu/niyet/internal/textfile"
)

// writeBook takes a sheet's name, then its rows as lines of cells set apart by commas, and so on.
func writeBook(t *testing.T, path string, finish func(*excelize.File), sheets ...string) {
	t.Helper()
	book := excelize.NewFile()
	for i := 0; i < len(sheets); i += 2 {
		book.NewSheet(sheets[i])
		for y, line := range strings.Split(sheets[i+1], "\n") {
			cell, _ := excelize.CoordinatesToCellName(1, y+1)
			book.SetSheetRow(sheets[i], cell, new(strings.Split(line, ",")))
		}
	}
	finish(book)
	if err := textfile.Write(path, func(w io.Writer) error { return book.Write(w) }); err != nil {
		t.Fatal(err)
	}
}

func TestEverySheetIsRead(t *testing.T) {
	t.Chdir(t.TempDir())
	writeBook(t, "g.xlsx.gz", func(book *excelize.File) { book.SetSheetVisible("Old", false) },
		"Edges", ":START_ID,:END_ID,:TYPE\n1,2,NEAR",
		"Notes", "Ask the depot",
		"Nodes", ":ID,name,:LABEL\n1,Oslo,City\n2,Moss,City",
		"Old", ":ID,name\n3,Kristiania",
		"Facts", "subject,relation,object\nMoss,lies in,Norway")
	expect(t, loadFiles(t, " - g.xlsx.gz"), `
( name="Norway")
(City name="Moss")
(City name="Oslo")
Moss -lies_in-> Norway
Oslo -NEAR-> Moss
warning: g.xlsx.gz: skipped the hidden sheet "Old"…
warning: g.xlsx.gz[Notes]:1: skipped it: cannot tell what the columns mean…`)
	expect(t, loadFiles(t, " - {path: g.xlsx.gz, sheet: edges}"), `error: g.xlsx.gz[Edges]:2: no node has the ID "1"…`)
	expect(t, loadFiles(t, " - {path: g.xlsx.gz, sheet: Old}"), `( name="Kristiania")`)
	expect(t, loadFiles(t, " - {path: g.xlsx.gz, sheet: New}"), `error: niyet.yaml:4: g.xlsx.gz has no sheet "New"…`)
}

func TestMergedCellsRepeat(t *testing.T) {
	t.Chdir(t.TempDir())
	writeBook(t, "plans.xlsx", func(book *excelize.File) {
		book.MergeCell("Plans", "A2", "A3")
		book.MergeCell("Plans", "B2", "B3")
	}, "Plans", "city,plan,team,duty\nOslo,Flood,Fire,pump\n,,Police,guard\nMoss,Flood,Fire,sandbag")
	expect(t, loadFiles(t, `
 - path: plans.xlsx
   nodes: {Plan: plan as name + city}
   edges:
     - City(city) -HAS-> Plan
     - Plan -ASSIGNS-> Team(team): duty`), `
(City name="Moss")
(City name="Oslo")
(Plan city="Moss" name="Flood")
(Plan city="Oslo" name="Flood")
(Team name="Fire")
(Team name="Police")
Flood -ASSIGNS duty="guard"-> Police
Flood -ASSIGNS duty="pump"-> Fire
Flood -ASSIGNS duty="sandbag"-> Fire
Moss -HAS-> Flood
Oslo -HAS-> Flood`)
}

func TestEncodingAndGzip(t *testing.T) {
	t.Chdir(t.TempDir())
	if err := textfile.Write("kb.txt.gz", func(w io.Writer) error {
		_, err := io.WriteString(simplifiedchinese.GB18030.NewEncoder().Writer(w), "北京|属于|中国\r\n")
		return err
	}); err != nil {
		t.Fatal(err)
	}
	expect(t, loadFiles(t, " - {path: kb.txt.gz, encoding: gb18030}"), "( name=\"中国\")\n( name=\"北京\")\n北京 -属于-> 中国")
	expect(t, loadFiles(t, " - kb.txt.gz"), "error: kb.txt.gz:1: byte 0xB1 is not UTF-8…")
}
