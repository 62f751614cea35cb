package main

import (
	"io"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/niyet-nlu/niyet/internal/nlu"
)

func writeFile(t *testing.T, path, content string) string {
	t.Helper()
	if err := os.MkdirAll(filepath.Dir(path), 0o777); err != nil {
		t.Fatal(err)
	}
	if err := os.WriteFile(path, []byte(content), 0o666); err != nil {
		t.Fatal(err)
	}
	return path
}

// mentions lists the entities of an example as "type=text".
func mentions(example nlu.Example) []string {
	return namesOf(example.Entities, func(e nlu.Entity) string {
		return e.Type + "=" + string([]rune(example.Text)[e.Start:e.End])
	})
}

func checkExample(t *testing.T, path, text, intent string, want ...string) {
	t.Helper()
	examples, err := readExamples(path)
	if err != nil {
		t.Fatal(err)
	}
	if len(examples) != 1 {
		t.Fatalf("%s has %d examples, want 1", path, len(examples))
	}
	if got := examples[0]; got.Text != text || got.Intent != intent || !slices.Equal(mentions(got), want) {
		t.Errorf("got %q, %q, %q; want %q, %q, %q", got.Text, got.Intent, mentions(got), text, intent, want)
	}
}

func TestMassiveSlotsIndexThePlainText(t *testing.T) {
	folder := t.TempDir()
	source := writeFile(t, filepath.Join(folder, "locale.jsonl"), "\ufeff"+
		`{"partition":"train","intent":"go","utt":"后天去 new york玩","annot_utt":"[date : 后天] 去 [place : new york] 玩"}`+"\r\n\r\n"+
		`{"partition":"dev","intent":"call","utt":"ışıl değil ışıl ara","annot_utt":"ışıl değil [person : ışıl] ara"}`+"\r\n")
	if err := run(t.Context(), []string{"convert", "massive", source, folder}, io.Discard); err != nil {
		t.Fatal(err)
	}
	checkExample(t, filepath.Join(folder, "train.jsonl"), "后天去 new york玩", "go", "date=后天", "place=new york")
	valid, err := readExamples(filepath.Join(folder, "valid.jsonl"))
	if err != nil || valid[0].Entities[0].Start != 11 {
		t.Errorf("got %+v, %v; want the second ışıl, at 11", valid, err)
	}
}

func TestWeiboKeepsDigitsThatAreCharacters(t *testing.T) {
	folder := t.TempDir()
	source := writeFile(t, filepath.Join(folder, "posts.train"), "小0\tB-PER.NAM\n林1\tI-PER.NAM\n买0\tO\n30\tO\n本12\tO\n\n")
	converted := filepath.Join(folder, "train.jsonl")
	if err := run(t.Context(), []string{"convert", "weibo", source, converted}, io.Discard); err != nil {
		t.Fatal(err)
	}
	checkExample(t, converted, "小林买3本", "", "PER.NAM=小林")
}

func TestConvertersNameTheBadLine(t *testing.T) {
	for _, c := range []struct{ layout, content, want string }{
		{"massive", `{"partition":"test","intent":"a","utt":"wake me","annot_utt":"wake [person : us]"}`, "in:1: left out the slots"},
		{"massive", `{"partition":"test","intent":"a","utt":"wake","annot_utt":"wake [person : ]"}`, "in:1: left out the slots"},
		{"massive", `{"intent":"a","utt":"wake me","annot_utt":"wake me"}`, "in:1: the partition"},
		{"weibo", "小0\tO\n林\tO\n", "in:2: "},
	} {
		folder := t.TempDir()
		err := convert([]string{c.layout, writeFile(t, filepath.Join(folder, "in"), c.content), filepath.Join(folder, "out.jsonl")})
		if err == nil || !strings.Contains(err.Error(), c.want) {
			t.Errorf("%s %s: got %v, want %q", c.layout, c.content, err, c.want)
		}
	}
}
