package main

import (
	"encoding/json"
	"fmt"
	"io"
	"path/filepath"
	"slices"
	"strings"

	"go.yaml.in/yaml/v4"

	"github.com/niyet-nlu/niyet/internal/textfile"
)

// A publishedQuestion is a line of qa_SPLIT.txt with its line of qa_SPLIT_qtype.txt.
type publishedQuestion struct {
	text, kind string
	answers    []string
}

func readPublished(source, split string) (questions []publishedQuestion, err error) {
	var kinds []string
	kindsPath := locate(source, "qa_"+split+"_qtype.txt")
	if err := eachLine(kindsPath, func(line string) error { kinds = append(kinds, line); return nil }); err != nil {
		return nil, err
	}
	err = eachLine(locate(source, "qa_"+split+".txt"), func(line string) error {
		text, answers, ok := strings.Cut(line, "\t")
		if !ok || len(questions) == len(kinds) {
			return fmt.Errorf("expected a question, a tab and its answers, for each line of %s", kindsPath)
		}
		questions = append(questions, publishedQuestion{text, kinds[len(questions)], strings.Split(answers, "|")})
		return nil
	})
	return questions, err
}

// A pathSet has a graph of triples, and gives each question's path through it, as in "ada#parents#byron#gender#male".
type pathSet struct {
	// slots holds the query of each slot type.
	slots map[string]string
	// slotOf names the type of what a path starts from.
	slotOf func(firstStep string) string
}

var footballPaths = pathSet{
	slots: map[string]string{
		"player":   "MATCH (n:Entity)-[:plays_in_club]->() RETURN DISTINCT n.name",
		"club":     "MATCH (n:Entity)<-[:plays_in_club]-() RETURN DISTINCT n.name",
		"position": "MATCH (n:Entity)<-[:plays_position]-() RETURN DISTINCT n.name",
		"country":  "MATCH (n:Entity)<-[:plays_for_country|is_in_country]-() RETURN DISTINCT n.name",
	},
	slotOf: func(firstStep string) string {
		switch firstStep {
		case "is_in_country", "plays_in_club_inverse":
			return "club"
		case "is_in_country_inverse", "plays_for_country_inverse":
			return "country"
		case "plays_position_inverse":
			return "position"
		}
		return "player"
	},
}

// A person is the subject of any fact, or somebody's relative.
var peoplePaths = pathSet{
	slots: map[string]string{
		"person": "MATCH (n:Entity)-->() RETURN n.name AS name UNION MATCH (n:Entity)<-[:parents|children|spouse]-() RETURN n.name AS name",
	},
	slotOf: func(string) string { return "person" },
}

// write makes a project from the training questions, and JSON Lines with the answers from every split.
func (s pathSet) write(source, folder string) error {
	for _, split := range []string{"train", "dev", "test"} {
		questions, err := readPublished(source, split)
		if err != nil {
			return err
		}
		if err := writeAnswered(filepath.Join(folder, split+".jsonl"), questions); err != nil {
			return err
		}
		if split == "train" {
			if err := writeYAML(filepath.Join(folder, "questions.yaml"), s.intents(questions)); err != nil {
				return err
			}
		}
	}
	if err := copyUnpacked(source, "kb.txt", folder); err != nil {
		return err
	}
	triples := map[string]string{"path": "kb.txt", "label": "Entity"}
	return writeYAML(filepath.Join(folder, "niyet.yaml"), map[string]any{
		"language": "en", "graph": map[string]any{"files": []any{triples}}, "slots": s.slots, "questions": "questions.yaml",
	})
}

// path returns the entity that the question names, and the relations that lead from it to the answer.
func (q publishedQuestion) path() (start string, steps []string) {
	parts := strings.Split(q.kind, "#")
	for i := 1; i < len(parts); i += 2 {
		steps = append(steps, parts[i])
	}
	return parts[0], steps
}

func pathIntent(steps []string) string { return strings.Join(steps, ".") }

// spaced spells a name as kb.txt does.
func spaced(name string) string { return strings.ReplaceAll(name, "_", " ") }

// An intent is an item of questions.yaml.
type intent struct {
	Intent    string   `yaml:"intent"`
	Templates []string `yaml:"templates"`
	Query     string   `yaml:"query"`
}

// intents makes one of each path type. Its templates are its questions, with a slot for the entity.
func (s pathSet) intents(questions []publishedQuestion) (all []*intent) {
	byName := map[string]*intent{}
	for _, q := range questions {
		start, steps := q.path()
		name, slot := pathIntent(steps), s.slotOf(steps[0])
		if byName[name] == nil {
			byName[name] = &intent{Intent: name, Query: pathQuery(slot, steps)}
			all = append(all, byName[name])
		}
		if template := strings.Replace(q.text, start, "{"+slot+"}", 1); !slices.Contains(byName[name].Templates, template) {
			byName[name].Templates = append(byName[name].Templates, template)
		}
	}
	return all
}

// pathQuery has a MATCH for each hop, because one MATCH may not use an edge twice.
func pathQuery(slot string, steps []string) string {
	var query strings.Builder
	from := "(:Entity {name: $" + slot + "})"
	for i, step := range steps {
		arrow := "-[:%s]->"
		relation, inverse := strings.CutSuffix(step, "_inverse")
		if inverse {
			arrow = "<-[:%s]-"
		}
		to := fmt.Sprintf("(n%d)", i+1)
		fmt.Fprintf(&query, "MATCH %s"+arrow+"%s\n", from, relation, to)
		from = to
	}
	return query.String() + fmt.Sprintf("RETURN DISTINCT n%d.name AS answer\n", len(steps))
}

func writeAnswered(path string, questions []publishedQuestion) error {
	return textfile.Write(path, func(w io.Writer) error {
		for _, q := range questions {
			_, steps := q.path()
			if len(steps) == 0 {
				return fmt.Errorf("%q is not a path such as ada#parents#byron", q.kind)
			}
			row := map[string]any{"text": q.text, "intent": pathIntent(steps), "answers": namesOf(q.answers, spaced)}
			if err := json.NewEncoder(w).Encode(row); err != nil {
				return err
			}
		}
		return nil
	})
}

func writeYAML(path string, value any) error {
	text, err := yaml.Marshal(value)
	if err != nil {
		return err
	}
	return writeText(path, string(text))
}
