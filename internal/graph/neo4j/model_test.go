package neo4j_test

import (
	"archive/zip"
	"io/fs"
	"os"
	"path/filepath"
	"reflect"
	"strings"
	"testing"

	"github.com/niyet-nlu/niyet"
)

const teamsProject = `
language: en
graph:
  neo4j: ADDRESS
slots:
  team: MATCH (t:Team) RETURN t.name
questions:
- intent: city
  templates: ["where is {team} based", "which city is home to {team}", "where do {team} work"]
  query: "MATCH (t:Team {name: $team}) RETURN t.city"
- intent: founded
  templates: ["when was {team} founded", "on what date did {team} start", "how old is {team}"]
  query: "MATCH (t:Team {name: $team}) RETURN t.founded + duration({days: 1})"
`

func TestModelReadsTheLiveGraph(t *testing.T) {
	emptyServer(t)
	write(t, "UNWIND ['Signals', 'Night Crew', 'Ticketing', 'Track Care'] AS name CREATE (:Team {name: name, city: 'Oslo', founded: date('2020-02-28')})")
	r, folder := newRelay(t), t.TempDir()
	file := filepath.Join(folder, "teams.niyet")
	if err := os.WriteFile(filepath.Join(folder, "niyet.yaml"), []byte(strings.Replace(teamsProject, "ADDRESS", r.uri(), 1)), 0o644); err != nil {
		t.Fatal(err)
	}
	data, err := niyet.Read([]string{folder}, niyet.ReadOptions{})
	if err != nil {
		t.Fatal(err)
	}
	trained, err := niyet.Train(t.Context(), data, niyet.TrainOptions{})
	if err != nil {
		t.Fatal(err)
	}
	defer trained.Close()
	if err := trained.Save(file); err != nil {
		t.Fatal(err)
	}
	wantNoPassword(t, file)

	ask := func(question string) (niyet.Reply, error) {
		model, err := niyet.Load(file)
		if err != nil {
			return niyet.Reply{}, err
		}
		defer model.Close()
		return model.Ask(t.Context(), question)
	}
	wantAnswer := func(question string, want any) {
		t.Helper()
		if reply, err := ask(question); err != nil || !reflect.DeepEqual(reply.Answer.Rows, [][]any{{want}}) {
			t.Errorf("%s: %+v, %v; want %v", question, reply.Answer, err, want)
		}
	}
	wantAnswer("when was Night Crew founded", "2020-02-29")
	const question = "where is Wayfinding based"
	if reply, err := ask(question); err != nil || reply.Answer.Status == niyet.Answered {
		t.Errorf("before the team exists: %+v, %v", reply.Answer, err)
	}
	write(t, "CREATE (:Team {name: 'Wayfinding', city: 'İzmir'})")
	wantAnswer(question, "İzmir")

	r.stop()
	_, err = trained.Ask(t.Context(), "where is Signals based")
	wantError(t, err, "cannot reach Neo4j at "+r.uri())
	_, err = ask(question)
	wantError(t, err, "cannot reach Neo4j at "+r.uri())
	t.Setenv("NEO4J_URI", serverURI)
	wantAnswer(question, "İzmir")
}

func wantNoPassword(t *testing.T, file string) {
	archive, err := zip.OpenReader(file)
	if err != nil {
		t.Fatal(err)
	}
	defer archive.Close()
	for _, part := range archive.File {
		if content, err := fs.ReadFile(archive, part.Name); err != nil || strings.Contains(string(content), password) {
			t.Errorf("%s in the model holds the password, or cannot be read: %v", part.Name, err)
		}
	}
}
