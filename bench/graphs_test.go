package main

import (
	"fmt"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/niyet-nlu/niyet/internal/corpus"
	"github.com/niyet-nlu/niyet/internal/nlu"
	"github.com/niyet-nlu/niyet/internal/pinyin"
	"github.com/niyet-nlu/niyet/internal/project"
)

// writeFootball invents a set in the layout of wc2014. Of its three test questions, one is in training and one has a wrong answer.
func writeFootball(t *testing.T, folder string) {
	var kb, questions, paths strings.Builder
	g := newGenerator()
	players := []string{"ann lee"}
	for range 40 {
		players = append(players, g.inventWord()+" "+g.inventWord())
	}
	for i, player := range players {
		club := []string{"fc north", "south united"}[i%2]
		fmt.Fprintf(&kb, "%s|plays in club|%s\n%[1]s|plays position|forward\n", player, club)
	}
	kb.WriteString("fc north|is in country|norland\nsouth united|is in country|sudia\n")
	for _, wording := range []string{"which club does %s play for", "name the team of %s", "what side is %s signed to"} {
		fmt.Fprintf(&questions, wording+"\tfc north\n", "ann_lee")
		paths.WriteString("ann_lee#plays_in_club#fc_north\n")
	}
	for _, wording := range []string{"in which country does %s work", "where is %s based", "what land employs %s"} {
		fmt.Fprintf(&questions, wording+"\tnorland\n", "ann_lee")
		paths.WriteString("ann_lee#plays_in_club#fc_north#is_in_country#norland\n")
	}
	other := strings.ReplaceAll(players[1], " ", "_")
	files := map[string]string{"kb.txt": kb.String(), "qa_train.txt": questions.String(), "qa_train_qtype.txt": paths.String()}
	for _, split := range bothSplits {
		files["qa_"+split+".txt"] = "name the team of ann_lee\tfc north\nwhere is " + other + " based\tsudia\nname the team of " + other + "\tfc north\n"
		files["qa_"+split+"_qtype.txt"] = "ann_lee#plays_in_club#x\n" + other + "#plays_in_club#x#is_in_country#x\n" + other + "#plays_in_club#x\n"
	}
	for name, content := range files {
		writeFile(t, filepath.Join(folder, name), content)
	}
}

func TestAPathSetBecomesAProjectAndIsScored(t *testing.T) {
	data, work := t.TempDir(), t.TempDir()
	writeFootball(t, filepath.Join(data, football))
	checkHolds(t, printed(t, "-data", data, "-work", work, "-sets", football, "-sections", "answers,absent"),
		"| wc2014 | 3 | 66.7 | 33.3 | 0.0 | 2 | 50.0 |", "taken out of the graph")

	folder := filepath.Join(work, "kg", football)
	whole, err := listNames(t.Context(), filepath.Join(folder, projectFile))
	if err != nil {
		t.Fatal(err)
	}
	_, reduced, err := loadGraph(filepath.Join(folder, "niyet.reduced.yaml"))
	if err != nil {
		t.Fatal(err)
	}
	var left []string
	for _, node := range reduced.Nodes() {
		left = append(left, node.Properties["name"].(string))
	}
	b := &bench{split: testSplit}
	for _, player := range whole.values["player"] {
		if slices.Contains(left, player) == b.holdsOut(player) {
			t.Errorf("%s is held out: %v, but the graph says otherwise", player, b.holdsOut(player))
		}
	}
	if len(left) == whole.store.NodeCount() {
		t.Error("no name was taken out")
	}
}

func TestPathQueryTurnsInverseStepsAround(t *testing.T) {
	want := "MATCH (:Entity {name: $country})<-[:plays_for]-(n1)\nMATCH (n1)-[:plays_in]->(n2)\nRETURN DISTINCT n2.name AS answer\n"
	if got := pathQuery("country", []string{"plays_for_inverse", "plays_in"}); got != want {
		t.Errorf("got:\n%swant:\n%s", got, want)
	}
}

func TestMetaQATakesLookupsFromDevAlone(t *testing.T) {
	source, folder := t.TempDir(), t.TempDir()
	for name, content := range map[string]string{
		"qa_dev.txt": "who made [Blue Étude]\tAnn Lee|Bo Ek\n", "qa_dev_qtype.txt": "movie_to_director\n",
		"qa_test.txt": "é [Cy Ó] acts in\tRed Sky\n", "qa_test_qtype.txt": "actor_to_movie\n",
	} {
		writeFile(t, filepath.Join(source, "1hop", name), content)
	}
	if err := writeMetaQA(source, folder); err != nil {
		t.Fatal(err)
	}
	data, err := corpus.Read([]string{filepath.Join(folder, "test.jsonl"), filepath.Join(folder, "lookups.yml")}, corpus.Options{})
	if err != nil {
		t.Fatal(err)
	}
	if got := data.Examples[0]; got.Text != "é Cy Ó acts in" || !slices.Equal(mentions(got), []string{"person=Cy Ó"}) {
		t.Errorf("got %q with %q", got.Text, mentions(got))
	}
	got := namesOf(data.Lookups, func(l nlu.Lookup) string { return fmt.Sprintf("%s %q", l.Name, l.Values) })
	if want := []string{`movie ["Blue Étude"]`, `person ["Ann Lee" "Bo Ek"]`}; !slices.Equal(got, want) {
		t.Errorf("got %s, want %s", got, want)
	}
}

func TestSlipsChangeOneThing(t *testing.T) {
	g := newGenerator()
	for range 50 {
		for name, want := range map[string]string{
			"Line 7": `^Line (8|9|10|11)$`, "Level II": `^Level (III|IV|V|VI)$`, "louis ix of mix": `^louis (x|xi|xii|xiii) of mix$`,
			"一号线": `^[二三四五]号线$`, "Vivid": `^$`, "Xích": `^$`,
		} {
			if got := g.renumber(name); !regexp.MustCompile(want).MatchString(got) {
				t.Errorf("%s was renumbered as %q", name, got)
			}
		}
		if got := []rune(g.misspell("七线")); got[0] != '七' || !slices.Contains(pinyin.Homophones('线'), got[1]) {
			t.Errorf("七线 was misspelt as %s", string(got))
		}
		if got := g.misspell("Henry VIII"); !regexp.MustCompile(`^\w{4,6} VIII$`).MatchString(got) {
			t.Errorf("Henry VIII was misspelt as %q", got)
		}
	}
}

func TestOwnProjectsAreWellFormed(t *testing.T) {
	for _, name := range []string{movies, diseases, "large"} {
		p, err := project.Read(filepath.Join("projects", name, projectFile), "")
		if err != nil || len(p.Warnings) > 0 {
			t.Errorf("%s: %v, %v", name, p, err)
		}
	}
}
