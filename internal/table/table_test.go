package table

import (
	"bytes"
	"flag"
	"io"
	"os"
	"reflect"
	"strings"
	"testing"

	"github.com/xuri/excelize/v2"
	"pgregory.net/rapid"

	"github.com/niyet-nlu/niyet/internal/textfile"
)

func TestMain(m *testing.M) {
	flag.Set("rapid.seed", "1")
	flag.Set("rapid.nofailfile", "true")
	os.Exit(m.Run())
}

var known = Options{Score: func(cells []string) (n int) {
	for _, cell := range cells {
		if name := strings.ToLower(strings.TrimSpace(cell)); name == "a" || name == "b" {
			n++
		}
	}
	return n
}}

func readAll(content []byte, format string, opts Options) (r *Reader, rows []Row, err error) {
	if format == XLSX {
		r, err = NewSheetReader(bytes.NewReader(content), "f", opts)
	} else {
		text, _ := textfile.Decode(bytes.NewReader(content), "f", "")
		r, err = NewTextReader(text, "f", opts)
	}
	for err == nil {
		var row Row
		if row, err = r.Next(); err == nil {
			rows = append(rows, row)
		}
	}
	if err == io.EOF {
		err = nil
	}
	return r, rows, err
}

func row(line int, cells ...string) Row { return Row{line, cells} }

func TestTextRows(t *testing.T) {
	for content, want := range map[string][]Row{
		"a;b\nx, y;z\n":                  {row(2, "x, y", "z")},
		"A \tB\rx\ty\r":                  {row(2, "x", "y")},
		"Report, May\n\na,b\n\n,\nx,y":   {row(6, "x", "y")},
		"sep=;\na;b;\nx;y;\nz\n":         {row(3, "x", "y"), row(4, "z", "")},
		"a, b\nx, \"y, z\"\nu, v":        {row(2, "x", "y, z"), row(3, "u", "v")},
		"a,b\n\"x\n\"\"y\"\"\",z\nu,v":   {row(2, "x\n\"y\"", "z"), row(4, "u", "v")},
		"a,b\n\"x\" y,z\nsay \"hi\",v":   {row(2, `"x" y`, "z"), row(3, `say "hi"`, "v")},
		"a\tb\n\"x\ty\nu\tv":             {row(2, `"x`, "y"), row(3, "u", "v")},
		"a,b\nx,y\n\uFEFFa,b\nu,v":       {row(2, "x", "y"), row(4, "u", "v")},
		"a\nx, y\na":                     {row(2, "x, y"), row(3, "a")},
		"1\tx, y\n2\tu, v\n3\ta":         {row(1, "1", "x, y"), row(2, "2", "u, v"), row(3, "3", "a")},
		"a,b\n'=1+1,'tis the season\n\n": {row(2, "=1+1", "'tis the season")},
	} {
		if _, got, err := readAll([]byte(content), CSV, known); err != nil || !reflect.DeepEqual(got, want) {
			t.Errorf("%q: got %#v, %v", content, got, err)
		}
	}
	for content, want := range map[string]string{
		"a,b\nx,y\nu, v,w\n": "f:3: the row has 3 cells and the header 2",
		"a,b,\nu, v,w\n":     "f:2: the row has 3 cells and the header 2",
		"a,b\n\"x,y\nu,v\n":  "f:2: a cell opens with a double quote",
	} {
		if _, _, err := readAll([]byte(content), CSV, known); err == nil || !strings.HasPrefix(err.Error(), want) {
			t.Errorf("%q: got %v", content, err)
		}
	}
}

func TestStrayQuotes(t *testing.T) {
	const doubt = "f:2: a double quote joins lines 2 to 4 into one row"
	for _, content := range []string{
		"a\tb\n\"hello\tgreet\nhi\tgreet\n12 inch\"\tbye\nok\tok\n",
		"a\tb\ngreet\t\"hello\n\nbye\t12 inch\"\n",
		"a\tb\n\"hello\tgreet\nhi\nbye\t12 inch\"\n",
		"ok\tok\n\"hello\tgreet\nhi\tgreet\n12 inch\"\tbye\n",
	} {
		if _, _, err := readAll([]byte(content), TSV, known); err == nil || !strings.HasPrefix(err.Error(), doubt) {
			t.Errorf("%q: got %v", content, err)
		}
		r, _, err := readAll([]byte(strings.ReplaceAll(content, "\t", ",")), CSV, known)
		if err != nil || len(r.Warnings) != 1 || !strings.HasPrefix(r.Warnings[0].Error(), doubt) {
			t.Errorf("%q with commas: got %v, %v", content, r.Warnings, err)
		}
	}
	for content, want := range map[string]Row{
		"a\tb\n\"x\ny\"\tz":        row(2, "x\ny", "z"),
		"a\tb\nz\t\"x\ny\"":        row(2, "z", "x\ny"),
		"a\tb\n\"x\tu\ny\"\t\"z\"": row(2, "x\tu\ny", "z"),
		"a,b,c\n1,\"x\ny\",z":      row(2, "1", "x\ny", "z"),
		"a,b\n\"Hi,\nhelp me\",z":  row(2, "Hi,\nhelp me", "z"),
		"a,b\n\"Hi, you\nhelp\",z": row(2, "Hi, you\nhelp", "z"),
		"a,b\n\"\nwhere is it\",z": row(2, "\nwhere is it", "z"),
	} {
		if r, got, err := readAll([]byte(content), CSV, known); err != nil || r.Warnings != nil || !reflect.DeepEqual(got, []Row{want}) {
			t.Errorf("%q: got %#v, %v, %v", content, got, r.Warnings, err)
		}
	}
}

func TestSheet(t *testing.T) {
	book := excelize.NewFile()
	book.SetCellValue("Sheet1", "A1", "How to fill this in")
	book.NewSheet("Data")
	for cell, value := range map[string]any{"A1": "Title", "A3": "a", "B3": "b", "A4": "x", "B4": "merged", "A5": 7, "C5": "note"} {
		book.SetCellValue("Data", cell, value)
	}
	book.MergeCell("Data", "A1", "B1")
	book.MergeCell("Data", "B4", "B5")
	content, _ := book.WriteToBuffer()

	r, got, err := readAll(content.Bytes(), XLSX, known)
	if want := []Row{row(4, "x", "merged", ""), row(5, "7", "merged", "note")}; err != nil || !reflect.DeepEqual(got, want) {
		t.Fatalf("got %#v, %v", got, err)
	}
	if len(r.Warnings) != 2 || !strings.Contains(r.Warnings[1].Message, `only "Data" was read`) {
		t.Errorf("warnings: %v", r.Warnings)
	}
	if _, got, _ := readAll(content.Bytes(), XLSX, Options{Score: known.Score, Sheet: "sheet1"}); !reflect.DeepEqual(got, []Row{row(1, "How to fill this in")}) {
		t.Errorf("--sheet gave %#v", got)
	}
}

func write(t rapid.TB, format string, rows ...[]any) []byte {
	var out bytes.Buffer
	w, err := NewWriter(&out, format)
	if err != nil {
		t.Fatal(err)
	}
	for _, cells := range rows {
		if err := w.Write(cells...); err != nil {
			t.Fatal(err)
		}
	}
	if err := w.Close(); err != nil {
		t.Fatal(err)
	}
	return out.Bytes()
}

func TestFormulasStayText(t *testing.T) {
	cells := []any{"=1+1", " @x", "-2", -2, nil, []string{"<"}}
	if got, want := string(write(t, CSV, cells)), "\uFEFF"+`'=1+1,' @x,'-2,-2,,"[""<""]"`+"\n"; got != want {
		t.Errorf("got %q", got)
	}
	book, _ := excelize.OpenReader(bytes.NewReader(write(t, XLSX, cells)))
	if kind, _ := book.GetCellType("Sheet1", "A1"); kind != excelize.CellTypeInlineString {
		t.Errorf("the cell has type %v", kind)
	}
	w, _ := NewWriter(io.Discard, XLSX)
	if w.Write(strings.Repeat("😀", 20000)) == nil {
		t.Error("a text too long for a cell was accepted")
	}
}

func TestRoundTrip(t *testing.T) {
	piece := rapid.SampledFrom([]string{"x", "007", " ", "\t", "\n", `"`, "'", ",", ";", "=", "-", "杭", "😀", "<", "&", "_x000A_"})
	rapid.Check(t, func(t *rapid.T) {
		format := rapid.SampledFrom([]string{CSV, TSV, XLSX}).Draw(t, "format")
		first, second := strings.Join(rapid.SliceOf(piece).Draw(t, "first"), ""), strings.Join(rapid.SliceOf(piece).Draw(t, "second"), "")
		r, got, err := readAll(write(t, format, []any{"a", "b", "c"}, []any{first, "x", second}), format, known)
		if err != nil || r.Warnings != nil || !reflect.DeepEqual(got, []Row{row(2, first, "x", second)}) {
			t.Fatalf("got %#v, %v", got, err)
		}
	})
}
