package corpus

import (
	"archive/tar"
	"bytes"
	"compress/gzip"
	"flag"
	"fmt"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/niyet-nlu/niyet/internal/nlu"
)

func TestMain(m *testing.M) {
	flag.Set("rapid.seed", "1")
	flag.Set("rapid.nofailfile", "true")
	os.Exit(m.Run())
}

type files map[string]string

// create writes the files into a new working folder, and returns the names at its top.
func (f files) create(t *testing.T) (tops []string) {
	t.Chdir(t.TempDir())
	for name, content := range f {
		os.MkdirAll(filepath.Dir(name), 0o777)
		if err := os.WriteFile(name, []byte(content), 0o666); err != nil {
			t.Fatal(err)
		}
		top, _, _ := strings.Cut(name, "/")
		tops = append(tops, top)
	}
	slices.Sort(tops)
	return slices.Compact(tops)
}

func (f files) read(t *testing.T, opts Options) *nlu.Dataset {
	t.Helper()
	data, err := Read(f.create(t), opts)
	if err != nil {
		t.Fatal(err)
	}
	return data
}

func (f files) tar() string {
	var out bytes.Buffer
	archive := tar.NewWriter(&out)
	for _, name := range slices.Backward(slices.Sorted(maps.Keys(f))) {
		archive.WriteHeader(&tar.Header{Name: name, Size: int64(len(f[name]))})
		archive.Write([]byte(f[name]))
	}
	archive.Close()
	return out.String()
}

func gzipped(content string) string {
	var out bytes.Buffer
	packed := gzip.NewWriter(&out)
	packed.Write([]byte(content))
	packed.Close()
	return out.String()
}

// show gives "line intent: text", then each entity and field.
func show(e nlu.Example) string {
	line := fmt.Sprintf("%d %s: %s", e.Source.Line, e.Label(), e.Text)
	for _, entity := range e.Entities {
		line += fmt.Sprintf(" <%s %d %d", entity.Type, entity.Start, entity.End)
		if entity.Value != nil || entity.Role+entity.Group != "" {
			line += fmt.Sprintf(" %#v/%s/%s", entity.Value, entity.Role, entity.Group)
		}
		line += ">"
	}
	for _, field := range e.Fields {
		line += fmt.Sprintf(" %s=%v", field.Name, field.Value)
	}
	return line
}

// readCase expects examples and a warning for each start in warnings, or else an error that starts with failure.
type readCase struct {
	name     string
	files    files
	opts     Options
	want     []string
	warnings []string
	failure  string
}

func runReadCases(t *testing.T, cases []readCase) {
	for _, c := range cases {
		t.Run(c.name, func(t *testing.T) {
			data, err := Read(c.files.create(t), c.opts)
			if err != nil || c.failure != "" {
				if err == nil || c.failure == "" || !strings.HasPrefix(filepath.ToSlash(err.Error()), c.failure) {
					t.Fatalf("got the error %v, want %q", err, c.failure)
				}
				return
			}
			var got []string
			for _, example := range data.Examples {
				got = append(got, show(example))
			}
			if !slices.Equal(got, c.want) {
				t.Errorf("got  %q\nwant %q", got, c.want)
			}
			if !slices.EqualFunc(data.Warnings, c.warnings, func(p nlu.Problem, start string) bool { return strings.HasPrefix(filepath.ToSlash(p.Error()), start) }) {
				t.Errorf("got the warnings %q, want %q", data.Warnings, c.warnings)
			}
		})
	}
}

func TestTables(t *testing.T) {
	runReadCases(t, []readCase{
		{name: "markup and fields", files: files{"a.csv": "id,Text,Intent\n7, 😀 fly to [Oslo](city) ,book \n8,see [this](https://example.org),a/b\n"},
			want: []string{"2 book: 😀 fly to Oslo <city 9 13> id=7", "3 a/b: see [this](https://example.org) id=8"}},
		{name: "as Turkish Excel saves it", files: files{"a.CSV.gz": gzipped("\uFEFFRapor;\r\n;\r\nMETİN;NİYET\r\nselam, dostum;selam\r\n")},
			want: []string{"4 selam: selam, dostum"}, warnings: []string{"a.CSV.gz:3: this row is the header"}},
		{name: "entities column", files: files{"a.tsv": "text\tentities\n to [a](b)\t[[1, 3, \"x\"]]\nto Oslo\t{\"city\": \"Oslo\"}\n"},
			want: []string{"2 :  to [a](b) <x 1 3>", "3 : to Oslo <city 3 7>"}},
		{name: "names before numbers", files: files{"a.csv": "text,label,label_text\nhi,0,greet\n"}, want: []string{"2 greet: hi label=0"}},
		{name: "named columns", files: files{"a.csv": "text,Said,Meant\nx,hi,greet\n"}, opts: Options{TextColumn: "said", IntentColumn: "meant"},
			want: []string{"2 greet: hi text=x"}},
		{name: "no header", files: files{"a.txt": "0\t头疼\n1\t吃什么药\n0\t发烧\n"},
			want: []string{"1 0: 头疼", "2 1: 吃什么药", "3 0: 发烧"}, warnings: []string{"a.txt:1: there is no header"}},
		{name: "a label that is a column's name", files: files{"a.csv": "hi,greet\nwhy,question\nyo,greet\n"},
			want: []string{"1 greet: hi", "2 question: why", "3 greet: yo"}, warnings: []string{"a.csv:1: there is no header"}},
		{name: "numbered columns", files: files{"a.csv": "9,greet,hi\n"}, opts: Options{TextColumn: "3", IntentColumn: "2"}, want: []string{"1 greet: hi 1=9"}},
		{name: "blank cells", files: files{"a.csv": "text,intent\n,greet\nhi,\nyo,\nbye,bye\n"},
			want: []string{"3 : hi", "4 : yo", "5 bye: bye"}, warnings: []string{"a.csv:2: skipped an example that has no text", "a.csv:3: the text has no intent (and 1 more"}},
		{name: "unknown header", files: files{"a.csv": "said,meant\nhi,greet\nyo,greet\n"}, failure: "a.csv:1: found no text column"},
		{name: "wrong flag", files: files{"a.csv": "text,intent\nhi,greet\n"}, opts: Options{IntentColumn: "x"}, failure: `a.csv:1: --intent-column "x" is not among`},
		{name: "twin columns", files: files{"a.csv": "text,Text,intent\na,b,c\n"}, failure: "a.csv:1: two columns"},
		{name: "no labels", files: files{"a.csv": "text,meant\nhi,greet\n"}, failure: "a.csv: no text has an intent or an entity"},
	})
}

func TestJSON(t *testing.T) {
	splits := files{"a.json": "{\"oos_train\": [[\"x\", \"oos\"]],\n\"train\": [\n[\"hi\", \"greet\"]],\n\"val\": [[\"yo\", 3]]}"}
	rows := files{"a.jsonl": `{"text":"a","intent":"x","split":"train"}` + "\n" + `{"text":"b","intent":"x","split":"test"}`}
	runReadCases(t, []readCase{
		{name: "lines", files: files{"a.jsonl": `{"id": 12345678901234567890, "text": "to Ist", "intent": "faq", "response_key": "bag", "entities": [{"start": 3, "end": 6.0, "entity": "city", "value": "Istanbul", "role": "to", "group": 1}]}` + "\n\n" + `{"text": "Oslo", "entities": [{"start": 0, "end": 4, "entity": "city", "value": "Oslo"}, {"start": 2, "end": 99, "label": "x"}]}`},
			want: []string{`1 faq/bag: to Ist <city 3 6 "Istanbul"/to/1> id=12345678901234567890`, "3 : Oslo <city 0 4> <x 2 99>"}},
		{name: "array without its extension", files: files{"a.txt": "[\n {\n  \"query\": \"a\\nb\",\n  \"label\": [\"y\", \"x\"]\n },\n {\"text\": \"c\", \"intent\": {\"name\": \"z\"}}\n]"},
			want: []string{"2 x+y: a\nb", "6 z: c"}},
		{name: "slots as values", files: files{"a.json": `[{"text": "从北京南到北京 in Austin", "intent": "go", "slots": {"to": "北京", "from": "北京南", "p": "in", "q": "上海"}}]`},
			want: []string{"1 go: 从北京南到北京 in Austin <from 1 4> <to 5 7> <p 8 10>"}, warnings: []string{"a.json:1: skipped the slot q"}},
		{name: "one list", files: files{"a.json": `{"version": 1, "examples": [{"text": "hi", "intent": "greet"}]}`}, want: []string{"1 greet: hi"}},
		{name: "splits", files: splits, failure: "a.json: this holds several splits (oos_train, train, val)"},
		{name: "default split", files: splits, opts: Options{DefaultSplit: "train"}, want: []string{"3 greet: hi"}, warnings: []string{"a.json: this holds several splits"}},
		{name: "picked splits", files: splits, opts: Options{Splits: []string{"valid", "oos_train"}}, want: []string{"1 oos: x", "4 3: yo"}},
		{name: "absent split", files: splits, opts: Options{Splits: []string{"test"}}, failure: "a.json: --split test does not name"},
		{name: "split column", files: rows, failure: "a.jsonl: this holds several splits (train, test)"},
		{name: "picked rows", files: rows, opts: Options{Splits: []string{"test"}}, want: []string{"2 x: b split=test"}},
		{name: "syntax", files: files{"a.jsonl": "{\"text\": \"a\"}\n{'text': 'b'}\n"}, failure: "a.jsonl:2: the JSON is not valid"},
		{name: "cut", files: files{"a.json": "[{\"text\": \"a\"},\n{\"text\": \"b\""}, failure: "a.json:2: the JSON is cut short"},
		{name: "entities under label", files: files{"a.jsonl": `{"text": "a", "label": [[0, 1, "x"]]}`}, failure: `a.jsonl:1: "label" is not the name of an intent; if it holds entities, pass --entities-column label`},
		{name: "as advised", files: files{"a.jsonl": `{"text": "a", "label": [[0, 1, "x"]]}`}, opts: Options{EntitiesColumn: "label"}, want: []string{"1 : a <x 0 1>"}},
		{name: "unknown layout", files: files{"a.jsonl": `{"text": "a", "label": {"x": {"a": [[0, 0]]}}}`}, failure: `a.jsonl:1: "label" holds neither an intent nor entities`},
		{name: "no offsets", files: files{"a.jsonl": `{"text": "a", "entities": [{"entity": "x"}]}`}, failure: "a.jsonl:1: cannot read the entities"},
	})
}

func TestTags(t *testing.T) {
	runReadCases(t, []readCase{
		{name: "BIO", files: files{"a.txt": "-DOCSTART- -X- O\n\n# NN O\nNew NNP B-city\nYork NNP I-city\nRome NNP B-city\n\t\nx NN I-a\ny NN I-b\n\n1 CD O\n"},
			want: []string{"3 : # New York Rome <city 2 10> <city 11 15>", "8 : x y <a 0 1> <b 2 3>", "11 : 1"}, warnings: []string{"a.txt:8: a tag continues an entity that has not begun, and was read as its start (and 1 more"}},
		{name: "BMES", files: files{"a.bmes": "去 O\n成 B-city\n都 M-city\n市 E-city\n  O\n1 B-n\n2 E-n\n川 S-city\n"}, want: []string{"1 : 去成都市 12川 <city 1 4> <n 5 7> <city 7 8>"}},
		{name: "Chinese words", files: files{"a.tsv": "播放\tO\nLet\tB-song\nGo\tE-song\n吧\tO\n"}, want: []string{"1 : 播放Let Go吧 <song 2 8>"}},
		{name: "comments", files: files{"a.conll": "# id = 4\n# text = Rain  today?\n# intent = weather/find\n1\tRain\tw\tO\n2\t\tw\tO\n3\ttoday\tw\tB-date\n4\t?\tw\tO\n"},
			want: []string{"1 weather/find: Rain  today? <date 6 11> id=4"}},
		{name: "closing intent", files: files{"a.txt": "play O\njazz B-genre\nPlay#Rate\n\nhi O\nGreet\n"}, want: []string{"1 Play#Rate: play jazz <genre 5 9>", "5 Greet: hi"}},
		{name: "missing tag", files: files{"a.conll": "a O\nb\nc O\n"}, failure: "a.conll:2: this line has no tag"},
		{name: "missing last tag", files: files{"a.conll": "a O\nb\n\nc O\n"}, failure: "a.conll:2: this line has no tag"},
		{name: "bad tag", files: files{"a.conll": "a O\nb PER\n"}, failure: `a.conll:2: "PER" is not a tag`},
		{name: "seq", files: files{"d/seq.in.gz": gzipped("to  Oslo \n去 成 都\n"), "d/seq.out": "O B-city\nO B-city I-city\n\n", "d/label": "go\r\ngo"},
			want: []string{"1 go: to Oslo <city 3 7>", "2 go: 去成都 <city 1 3>"}},
		{name: "seq too short", files: files{"d/seq.in": "a\nb\n", "d/label": "x\n"}, failure: "d/seq.in:2: d/label has no such line"},
		{name: "seq tags", files: files{"d/seq.in": "a b\n", "d/seq.out": "O\n"}, failure: "d/seq.out:1: there are 1 tags for the 2 words"},
		{name: "fastText", files: files{"a.train": "__label__b __label__a hi  there\n\nbye __label__c\n"}, want: []string{"1 a+b: hi  there", "3 c: bye"}},
	})
}

func TestFolders(t *testing.T) {
	classes := files{"n/README.TXT": "about", "n/sport/1.txt": "\uFEFF\r\ngoal\r\nscored\r\n", "n/sport/.DS_Store": "\x00", "n/train/a/2": "late", "n/x.png": "\x00"}
	want := []string{"0 sport: goal\nscored", "0 train: late"}
	splits := files{"d/train/a/1.txt": "1", "d/train/b/2.txt": "2", "d/test/a/3.txt": "3", "d/test/b/4.txt": "4", "d/names.json": `["a"]`}
	runReadCases(t, []readCase{
		{name: "classes", files: classes, want: want, warnings: []string{"n/x.png: skipped"}},
		{name: "archive", files: files{"n.tar.gz": gzipped(classes.tar())}, want: want, warnings: []string{"n.tar.gz/n/x.png: skipped"}},
		{name: "cut archive", files: files{"n.tar": classes.tar()[:600]}, failure: "cannot read n.tar: the file is cut short"},
		{name: "splits", files: splits, failure: "d: this holds several splits"},
		{name: "default split", files: splits, opts: Options{DefaultSplit: "test"}, want: []string{"0 a: 3", "0 b: 4"}, warnings: []string{"d: this holds several splits (test, train)", "d/names.json:1: skipped"}},
		{name: "all splits", files: splits, opts: Options{Splits: []string{"all"}}, want: []string{"0 a: 3", "0 b: 4", "0 a: 1", "0 b: 2"}, warnings: []string{"d/names.json:1: skipped"}},
		{name: "rival splits", files: files{"d/train_5.ft": "", "d/train_10.ft": "", "d/test.ft": ""}, opts: Options{DefaultSplit: "train"}, failure: "d: this holds several splits"},
		{name: "data files", files: files{"d/a.csv": "text,intent\nhi,greet", "d/notes.txt": "ask Kim", "d/sub/b.txt": "__label__x yo", "d/test.ft": "__label__y bye"},
			want: []string{"2 greet: hi", "1 x: yo", "1 y: bye"}, warnings: []string{"d/test.ft: this looks like held-out data", "d/notes.txt: skipped"}},
	})
}

func TestHugeArchiveIsRefused(t *testing.T) {
	var header bytes.Buffer
	tar.NewWriter(&header).WriteHeader(&tar.Header{Name: "a/b", Size: 2 << 30})
	runReadCases(t, []readCase{{name: "tar", files: files{"a.tar": header.String()}, failure: "a.tar: the archive unpacks to more than 1 GiB"}})
}

func TestBadFiles(t *testing.T) {
	long := strings.Repeat("x", nlu.MaxTextBytes+1)
	cases := []readCase{
		{name: "empty", files: files{"a.yml": "\n"}, failure: "a.yml: the file is empty"},
		{name: "header only", files: files{"a.csv": "text,intent\n"}, failure: "found no examples in a.csv"},
		{name: "plain text", files: files{"a.txt": "hello, you\nbye, now\n"}, failure: "a.txt: found no labels"},
		{name: "old workbook", files: files{"a.xls": "\xd0\xcf"}, failure: "a.xls: .xls workbooks cannot be read"},
		{name: "unknown format", files: files{"a.csv": "x"}, opts: Options{Format: "xml"}, failure: `unknown format "xml"; use one of jsonl`},
		{name: "encoding", files: files{"a.csv": "text,intent\nI\xf0d\xfdr,x"}, opts: Options{Encoding: "windows-1254"}, want: []string{"2 x: Iğdır"}},
		{name: "long document", files: files{"d/a/1": long, "d/b/1": "x"}, failure: "d/a/1: the text is longer than 1 MiB"},
	}
	// The padding puts the fault beyond the part that detection reads.
	padding := strings.Repeat("\n", headBytes)
	for name, layout := range map[string]string{
		"a.csv":   "text,intent\n" + padding + "%s,x",
		"a.jsonl": "{\"text\": \"a\"}\n" + padding + `{"text": "%s"}`,
		"a.yml":   "nlu:\n" + padding + `- {intent: x, examples: "- %s"}`,
		"a.conll": "a O\n" + padding + "%s O",
		"a.ft":    "a\n" + padding + "__label__x %s",
	} {
		at := fmt.Sprintf("%s:%d: ", name, headBytes+2)
		cases = append(cases,
			readCase{name: "long " + name, files: files{name: fmt.Sprintf(layout, long)}, failure: at + "the text is longer than 1 MiB"},
			readCase{name: "bytes " + name, files: files{name: fmt.Sprintf(layout, "I\xf0d")}, failure: at + "byte 0xF0 is not UTF-8"})
	}
	runReadCases(t, cases)
}

func TestEach(t *testing.T) {
	paths := files{
		"a.txt": "hello, you\n\n[a](b)\n", "b.csv": "id,text\n1,a[i](x)\n2,\n", "c/1.txt": "two\nlines\n", "c/x.png": "\x00",
		"d.json": `["one", "two"]`, "e.jsonl": `{"text": "a", "split": "train"} {"text": "b", "split": "test"}`,
	}.create(t)
	var got []string
	opts := Options{Splits: []string{"test"}, Warn: func(p nlu.Problem) { got = append(got, "warning "+filepath.Base(p.File)) }}
	err := Each(paths, opts, func(e nlu.Example) error {
		got = append(got, show(e))
		return nil
	})
	want := []string{"1 : hello, you", "3 : [a](b)", "2 : a[i](x) id=1", "3 :  id=2", "0 : two\nlines\n", "warning x.png", "1 : one", "1 : two", "1 : b split=test"}
	if err != nil || !slices.Equal(got, want) {
		t.Errorf("got %q, %v", got, err)
	}
}

// A fault far down a file must not keep the first text from its visitor.
func TestEachStreams(t *testing.T) {
	for name, line := range map[string]string{"a.txt": "hi\n", "a.csv": "text\n", "a.jsonl": `{"text": "hi"}` + "\n", "a.conll": "hi O\n\n"} {
		paths := files{name: strings.Repeat(line, 20000) + "\xff"}.create(t)
		if err := Each(paths, Options{}, func(nlu.Example) error { return os.ErrClosed }); err != os.ErrClosed {
			t.Errorf("%s: got %v", name, err)
		}
	}
}
