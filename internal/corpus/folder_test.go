package corpus

import (
	"path/filepath"
	"slices"
	"strings"
	"testing"
)

// named gives each YAML file one example, whose text is the file's name.
func named(folder string, names ...string) files {
	f := files{}
	for _, name := range names {
		f[folder+"/"+name+".yml"] = "nlu:\n- intent: x\n  examples: '- " + name + "'\n"
	}
	return f
}

func (f files) with(name, content string) files {
	f[name] = content
	return f
}

func examplesOf(names ...string) (shown []string) {
	for _, name := range names {
		shown = append(shown, "3 x: "+name)
	}
	return shown
}

func TestNoNameHidesData(t *testing.T) {
	runReadCases(t, []readCase{
		{name: "folder", files: named("d", "license", "readme").with("d/notice.txt", "__label__y hi").with("d/README.md", "|text|intent|\n|a|b|").with("d/LICENSE", "Free"),
			want: []string{"3 x: license", "1 y: hi", "3 x: readme"}},
		{name: "project", files: named("p", "config_help", "data/notice", "endpoints_faq").with("p/config.yml", "pipeline: []").with("p/endpoints.yml", "nlu:\n  url: x"),
			want: examplesOf("config_help", "data/notice", "endpoints_faq")},
		{name: "documents", files: files{"d/a.txt": "hi", "d/notice.txt": "closed today"}, opts: Options{Unlabelled: true},
			want: []string{"0 : hi"}, warnings: []string{"d/notice.txt: skipped, as it is named like"}},
		{name: "document beside folders", files: files{"d/a/1.txt": "hi", "d/b/1.txt": "bye", "d/new.txt": "late"}, opts: Options{Unlabelled: true},
			want: []string{"0 a: hi", "0 b: bye", "0 : late"}},
	})
}

func TestWhatCountsAsSplits(t *testing.T) {
	for names, want := range map[string]string{
		"bus_tickets covid_test license_renewal train_tickets": "",
		"train covid_test":                 "",
		"train_1 train_2":                  "",
		"train test train_tickets":         "train test",
		"training_data test_set":           "training_data test_set",
		"train_5 train_10 test":            "train_5 train_10 test",
		"faq_train faq_test covid_test":    "faq_train faq_test",
		"new.dev new.test old17train misc": "new.dev new.test old17train",
	} {
		if got := strings.Join(splitsAmong(strings.Fields(names)), " "); got != want {
			t.Errorf("%s: got %q", names, got)
		}
	}
}

func TestSplitFolders(t *testing.T) {
	train, all := Options{DefaultSplit: "train"}, Options{Splits: []string{"all"}}
	const picked = "d: this holds several splits (test, train), and only train was read"
	const unlabelled = `[{"text": "hi"}]`
	runReadCases(t, []readCase{
		{name: "intents", files: named("d", "bus_tickets", "covid_test", "license_renewal", "train_tickets"), opts: train,
			want: examplesOf("bus_tickets", "covid_test", "license_renewal", "train_tickets")},
		{name: "a pair among intents", files: named("d", "bye", "dog_test", "dog_training", "greet"), opts: train,
			want: examplesOf("bye", "dog_test", "dog_training", "greet"), warnings: []string{"d/dog_test.yml: this looks like held-out data"}},
		{name: "no pair", files: named("d", "nlu", "nlu_test"), opts: train, want: examplesOf("nlu", "nlu_test"), warnings: []string{"d/nlu_test.yml: this looks like held-out data"}},
		{name: "an extra", files: named("d", "more", "test", "train"), opts: train,
			want: examplesOf("train"), warnings: []string{picked, "d/more.yml: skipped, as it is in no split; add it with --split train,more"}},
		{name: "as advised", files: named("d", "more", "test", "train"), opts: Options{Splits: []string{"train", "more"}}, want: examplesOf("more", "train")},
		{name: "all", files: named("d", "all", "more", "test", "train"), opts: all, want: examplesOf("all", "more", "test", "train")},
		{name: "all lists", files: files{"a.json": `{"train": [["a", "x"]], "more": [["b", "x"]]}`}, opts: all, want: []string{"1 x: a", "1 x: b"}},
		{name: "lists of intents", files: files{"a.json": `{"train_times": [["a", "x"]], "bus": [["b", "y"]]}`}, opts: train, failure: "a.json:1: found no text"},
		{name: "unlabelled", files: files{"d/q_dev.json": unlabelled, "d/q_test.json": unlabelled, "d/q_train.json": unlabelled}, opts: Options{DefaultSplit: "test"},
			failure: "d: only the split q_test was read, and it has no labels; pick another, such as --split dev,"},
		{name: "unlabelled rows", files: files{"a.csv": "text,intent,split\na,x,train\nb,,test\n"}, opts: Options{DefaultSplit: "test"},
			failure: "a.csv: only the split test was read, and it has no labels; pick another, such as --split train,"},
	})
}

func TestLookupsGoWithEverySplit(t *testing.T) {
	lookup := func(name string) string { return "nlu:\n- lookup: " + name + "\n  examples: '- x'\n" }
	for _, splits := range [][]string{{"train", "test"}, {"q_train", "q_test"}} {
		data := named("d", splits...).with("d/lookups.yml", lookup("a")).with("d/more/b.yml", lookup("b")).
			with("d/test_names.yml", lookup("c")).with("d/train_names.yml", lookup("d")).read(t, Options{DefaultSplit: "train"})
		var names []string
		for _, l := range data.Lookups {
			names = append(names, l.Name)
		}
		if !slices.Equal(names, []string{"a", "b", "c", "d"}) || len(data.Examples) != 1 || len(data.Warnings) != 1 ||
			filepath.Base(data.Examples[0].Source.File) != splits[0]+".yml" {
			t.Errorf("got %+v", data)
		}
	}
}
