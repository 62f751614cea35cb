package cypher

import (
	"archive/tar"
	"compress/gzip"
	"context"
	"errors"
	"io"
	"maps"
	"math"
	"os"
	"slices"
	"strings"
	"testing"

	"github.com/niyet-nlu/niyet/internal/graph"
)

// TestTCK runs the openCypher conformance scenarios, from a .tar.gz of the kit's folder.
// A scenario is inside the subset if Prepare accepts its query, and must then pass.
func TestTCK(t *testing.T) {
	archive := os.Getenv("NIYET_TCK")
	if archive == "" {
		t.Skip("set NIYET_TCK to a .tar.gz of the openCypher TCK")
	}
	counts := map[string]int{}
	for _, s := range readScenarios(t, archive) {
		outcome, detail := s.run()
		counts[outcome]++
		if outcome == "failed" {
			t.Errorf("%s\n%s\n%s", s.name, s.step("When").text, detail)
		} else if detail != "" {
			t.Logf("%s: %s: %s", outcome, s.name, detail)
		}
	}
	if t.Log(counts); counts["passed"] == 0 {
		t.Error("the archive holds no scenario that passes")
	}
}

type scenario struct {
	name  string
	steps []gherkinStep
}

type gherkinStep struct {
	line, text string
	table      [][]string
}

func readScenarios(t *testing.T, archive string) (all []scenario) {
	file, err := os.Open(archive)
	if err != nil {
		t.Fatal(err)
	}
	defer file.Close()
	unzipped, err := gzip.NewReader(file)
	if err != nil {
		t.Fatal(err)
	}
	for members := tar.NewReader(unzipped); ; {
		member, err := members.Next()
		if err == io.EOF {
			return all
		}
		text, readErr := io.ReadAll(members)
		if err := errors.Join(err, readErr); err != nil {
			t.Fatal(err)
		}
		if strings.HasSuffix(member.Name, ".feature") {
			for _, s := range readFeature(member.Name, string(text)) {
				all = append(all, s.examples()...)
			}
		}
	}
}

func readFeature(file, text string) []scenario {
	scenarios := []scenario{{}} // the first is the background
	quoted := false
	cell := strings.NewReplacer(`\\`, `\`, `\|`, "|", `\n`, "\n")
	for line := range strings.Lines(text) {
		line = strings.TrimSpace(line)
		s := &scenarios[len(scenarios)-1]
		switch word, _, _ := strings.Cut(line, " "); {
		case line == `"""`:
			quoted = !quoted
		case quoted:
			s.steps[len(s.steps)-1].text += line + "\n"
		case strings.HasPrefix(word, "Scenario"):
			scenarios = append(scenarios, scenario{file + ": " + line, slices.Clone(scenarios[0].steps)})
		case slices.Contains([]string{"Given", "And", "When", "Then", "Examples:"}, word):
			s.steps = append(s.steps, gherkinStep{line: line})
		case strings.HasPrefix(line, "|"):
			var row []string
			for start, i := 1, 1; i < len(line); i++ {
				if line[i] == '\\' {
					i++
				} else if line[i] == '|' {
					row, start = append(row, cell.Replace(strings.TrimSpace(line[start:i]))), i+1
				}
			}
			last := &s.steps[len(s.steps)-1]
			last.table = append(last.table, row)
		}
	}
	return scenarios[1:]
}

func (s scenario) step(prefix string) gherkinStep {
	for _, step := range s.steps {
		if strings.HasPrefix(step.line, prefix) {
			return step
		}
	}
	return gherkinStep{}
}

// examples makes a scenario of each row of an outline.
func (s scenario) examples() (all []scenario) {
	table := s.step("Examples:").table
	if table == nil {
		return []scenario{s}
	}
	for _, row := range table[1:] {
		var pairs []string
		for i, name := range table[0] {
			pairs = append(pairs, "<"+name+">", row[i])
		}
		fill, filled := strings.NewReplacer(pairs...).Replace, scenario{name: s.name}
		for _, step := range s.steps {
			copied := gherkinStep{line: fill(step.line), text: fill(step.text)}
			for _, cells := range step.table {
				copied.table = append(copied.table, strings.Split(fill(strings.Join(cells, "\x00")), "\x00"))
			}
			filled.steps = append(filled.steps, copied)
		}
		all = append(all, filled)
	}
	return all
}

func (s scenario) run() (outcome, detail string) {
	text, then := s.step("When").text, s.step("Then")
	wantsError := strings.Contains(then.line, "should be raised")
	var f fixture
	q, err := New(f.store()).Prepare(context.Background(), text)
	if err != nil && wantsError {
		return "refused, as it must be", ""
	} else if err != nil {
		return "outside the subset", err.(*graph.QueryError).Message
	}
	for _, step := range s.steps {
		if strings.HasPrefix(step.line, "Given the ") {
			return "graph not built", step.line
		} else if strings.HasSuffix(step.line, "having executed:") {
			if err := f.create(step.text); err != nil {
				return "graph not built", err.Error()
			}
		}
	}
	parameters := map[string]any{}
	for _, row := range s.step("And parameters").table {
		parameters[row[0]] = readValue(row[1])
	}
	rows, err := run(f.store(), text, parameters, ample)
	switch {
	case wantsError && err != nil:
		return "passed", ""
	case wantsError:
		return "failed", "no error, but " + then.line
	case err != nil:
		return "failed", err.Error()
	}
	var wanted [][]any
	for i, cells := range then.table {
		if i == 0 && !slices.Equal(cells, q.Columns()) {
			return "failed", "columns: " + strings.Join(q.Columns(), " | ")
		} else if i > 0 {
			wanted = append(wanted, nil)
			for _, cell := range cells {
				wanted[i-1] = append(wanted[i-1], readValue(cell))
			}
		}
	}
	n := notation{sortLists: strings.Contains(then.line, "ignoring element order")}
	got, want := n.rows(rows), n.rows(wanted)
	if !strings.Contains(then.line, "in order") {
		slices.Sort(got)
		slices.Sort(want)
	}
	if !slices.Equal(got, want) {
		return "failed", "got  " + strings.Join(got, "; ") + "\nwant " + strings.Join(want, "; ")
	}
	return "passed", ""
}

// readValue reads the kit's notation for results. A graph.Path has no directions, so those are dropped.
func readValue(text string) any {
	return expectedValue(&parser{text: text, tokens: lex(text)})
}

func expectedValue(p *parser) any {
	entity := func(closer string) (labels []string, properties map[string]any) {
		if p.sees(0, ":") {
			labels = labelNames(p.labels(false))
		}
		if properties = map[string]any{}; p.sees(0, "{") {
			maps.Copy(properties, expectedValue(p).(map[string]any))
		}
		p.expect(closer)
		return labels, properties
	}
	switch {
	case p.accept("NaN"):
		return math.NaN()
	case p.accept("("):
		labels, properties := entity(")")
		return graph.Node{Labels: labels, Properties: properties}
	case p.sees(1, ":") && p.accept("["):
		types, properties := entity("]")
		return graph.Relationship{Type: types[0], Properties: properties}
	case p.accept("["):
		list := []any{}
		p.commasUntil("]", func() { list = append(list, expectedValue(p)) })
		return list
	case p.accept("{"):
		entries := map[string]any{}
		p.commasUntil("}", func() {
			key := p.name("a key")
			p.expect(":")
			entries[key] = expectedValue(p)
		})
		return entries
	case p.accept("<"):
		path := graph.Path{Nodes: []graph.Node{expectedValue(p).(graph.Node)}}
		for p.acceptAny("< -", "-") != "" {
			path.Relationships = append(path.Relationships, expectedValue(p).(graph.Relationship))
			p.acceptAny("- >", "-")
			path.Nodes = append(path.Nodes, expectedValue(p).(graph.Node))
		}
		p.expect(">")
		return path
	}
	return p.signed().value
}
