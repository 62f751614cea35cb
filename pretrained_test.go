package niyet_test

import (
	"cmp"
	"fmt"
	"net/http"
	"net/http/httptest"
	"os"
	"os/exec"
	"path/filepath"
	"reflect"
	"strings"
	"sync/atomic"
	"testing"

	"github.com/niyet-nlu/niyet"
)

const tinyTaggers = "internal/checkpoint/testdata/taggers/"

func TestTaggerIsAModel(t *testing.T) {
	model, err := niyet.Load(tinyTaggers + "roberta")
	check(t, err)
	if info := model.Info(); fmt.Sprint(info.Entities, info.Intents, info.Encoder) != "[LOC PER] []roberta" {
		t.Errorf("got %+v", info)
	}
	wantEntities(t, model, "how much money is in my account", "PER 4-14 much money, PER 21-23 my", "", "")
	path, content := saved(t, model)
	if strings.Contains(string(content), "testdata") {
		t.Error("the model names the checkpoint's folder")
	}
	loaded, err := niyet.Load(path)
	check(t, err)
	long := strings.Repeat("trains leave the city at six. ", 40)
	want := parse(t, model, long, niyet.Explain())
	if got := parse(t, loaded, long, niyet.Explain()); !reflect.DeepEqual(got, want) || want.Entities[len(want.Entities)-1].End < len(long)-60 {
		t.Errorf("got %v, want %v, up to the end", got.Entities, want.Entities)
	}
}

func TestCheckpointThatCannotTag(t *testing.T) {
	_, err := niyet.Load(tinyEncoders + "distilbert")
	wantError(t, err, "no head that tags entities", "DistilBertForSequenceClassification", "--encoder")

	folder := t.TempDir()
	check(t, os.CopyFS(folder, os.DirFS(tinyTaggers+"roberta")))
	config, err := os.ReadFile(filepath.Join(folder, "config.json"))
	check(t, err)
	for change, want := range map[string]string{
		`"1": "LABEL_1",`:         "does not name label 1",
		`"1": "LOC", "3": "ORG",`: "classifier.weight has the shape [3 32], not [4 32]",
	} {
		check(t, os.WriteFile(filepath.Join(folder, "config.json"), []byte(strings.Replace(string(config), `"1": "LOC",`, change, 1)), 0o666))
		_, err = niyet.Load(folder)
		wantError(t, err, want)
	}
}

func TestMistypedPathsStayOffTheHub(t *testing.T) {
	var requests atomic.Int32
	hub := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		requests.Add(1)
		w.Header().Set("X-Error-Code", "RepoNotFound")
		w.WriteHeader(http.StatusNotFound)
	}))
	defer hub.Close()
	t.Setenv("HF_ENDPOINT", hub.URL)
	t.Setenv("HF_HOME", t.TempDir())
	t.Setenv("HF_HUB_CACHE", t.TempDir())
	t.Setenv("HF_HUB_OFFLINE", "0")
	t.Chdir(t.TempDir())
	check(t, os.Mkdir("trained", 0o777))
	for path, isHubName := range map[string]bool{
		"my-bot": false, "models/bot.niyet": false, "out/bot": false, "out/my-bot": false, "team/bot": false, "team/my-bot.niyet": false,
		"team/my-bot.tar.gz": false, "trained/my-bot": false, "./team/my-bot": false, "a/b/my-bot": false, "team/bot@v2.niyet": false,
		"owner/bert-ner": true, "owner/ner@main": true,
	} {
		_, err := niyet.Load(path)
		if wantError(t, err, "cannot read the model"); requests.Swap(0) > 0 != isHubName {
			t.Errorf("%s: the hub should be asked: %t; got %v", path, isHubName, err)
		}
	}
}

func TestRealTaggerAgreesWithTransformers(t *testing.T) {
	if !*models {
		t.Skip("needs -models")
	}
	const name = "dslim/bert-base-NER@d1a3e8f13f8c3566299d95fcfc9a8d2382a9affc"
	people := []string{"Ada Lovelace", "Orhan Pamuk", "Yao Ming", "Ngozi Okonjo-Iweala", "Gabriel García Márquez"}
	places := []string{"London", "São Paulo", "the U.S.", "New South Wales"}
	var texts []string
	for _, template := range []string{
		"%s lived in %s.", "Reuters said on Monday that %s had left %s for good.", "Did %s, who once advised 3M, ever visit %s?",
		"%s's speech at the World Cup drew crowds from %s and NATO.", "\"I like German cars,\" %s told the BBC (in %s).",
	} {
		for _, person := range people {
			for _, place := range places {
				texts = append(texts, fmt.Sprintf(template, person, place))
			}
		}
	}
	input, output := filepath.Join(t.TempDir(), "texts.txt"), filepath.Join(t.TempDir(), "reference.jsonl")
	check(t, os.WriteFile(input, []byte(strings.Join(texts, "\n")), 0o666))
	script := exec.Command(cmp.Or(os.Getenv("NIYET_PYTHON"), "python3"), "internal/checkpoint/testdata/tagger.py", name, input, output)
	if log, err := script.CombinedOutput(); err != nil {
		t.Fatalf("%v\n%s", err, log)
	}
	model, err := niyet.Load(name)
	check(t, err)
	spans := func(entities []niyet.Entity) (all string) {
		for _, e := range entities {
			all += fmt.Sprintf("%s %d-%d; ", e.Type, e.Start, e.End)
		}
		return all
	}
	var same int
	for _, want := range read(t, output).Examples {
		if got := spans(parse(t, model, want.Text).Entities); got == spans(want.Entities) {
			same++
		} else {
			t.Logf("%q: got %s, want %s", want.Text, got, spans(want.Entities))
		}
	}
	// int8 may turn a close call.
	if t.Logf("%d of %d texts agree", same, len(texts)); same < len(texts)-3 {
		t.Fail()
	}
}
