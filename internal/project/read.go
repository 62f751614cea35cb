package project

import (
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"time"

	"go.yaml.in/yaml/v4"

	"github.com/niyet-nlu/niyet/internal/nlu"
)

const maxPerTemplate = 10_000

var defaultLimits = Limits{Time: 5 * time.Second, Rows: 10_000}

// Find returns the project file that path names: a niyet.yaml, a variant of it
// such as niyet.neo4j.yaml, or the niyet.yaml in a folder.
func Find(path string) (file string, ok bool) {
	for _, file := range []string{path, filepath.Join(path, "niyet.yaml"), filepath.Join(path, "niyet.yml")} {
		name := strings.ToLower(filepath.Base(file))
		if ext := filepath.Ext(name); !strings.HasPrefix(name, "niyet.") || ext != ".yaml" && ext != ".yml" {
			continue
		}
		if info, err := os.Stat(file); err == nil && !info.IsDir() {
			return file, true
		}
	}
	return "", false
}

// DataFiles replaces each project among paths with the data files that open returns for it.
func DataFiles(paths []string, open func(project string) (data []string, err error)) (files []string, err error) {
	for _, path := range paths {
		data := []string{path}
		if file, ok := Find(path); ok {
			if data, err = open(file); err != nil {
				return nil, err
			}
		}
		files = append(files, data...)
	}
	return files, nil
}

// Read reads a project file and its questions. The encoding is that of its CSV
// sheets. Faults in several questions come as joined errors, each an nlu.Problem.
func Read(file, encoding string) (*Project, error) {
	f, err := openYAML(file)
	if err != nil {
		return nil, err
	}
	if len(f.documents) != 1 {
		return nil, nlu.Source{File: file}.Problemf("a project is one YAML document, and this file has %d; 'niyet init --graph' writes one to start from", len(f.documents))
	}
	keys, err := f.fields(f.documents[0], "a project", "language", "graph", "slots", "questions", "data", "per_template", "limits")
	if err != nil {
		return nil, err
	}
	language, err := f.scalar(keys["language"])
	if err != nil {
		return nil, err
	}
	p := &Project{File: file, Language: language.text}
	if p.Graph, err = f.graph(keys["graph"]); err != nil {
		return nil, err
	}
	if p.Slots, err = f.slotTypes(keys["slots"]); err != nil {
		return nil, err
	}
	if p.PerTemplate, err = f.count(keys["per_template"], 0); err != nil {
		return nil, err
	} else if p.PerTemplate > maxPerTemplate {
		return nil, f.at(keys["per_template"]).Problemf("per_template may be up to %d; a few dozen are usually enough", maxPerTemplate)
	}
	if p.Limits, err = f.limits(keys["limits"]); err != nil {
		return nil, err
	}
	for _, item := range members(keys["data"]) {
		path, err := f.existingPath(item)
		if err != nil {
			return nil, err
		}
		p.Data = append(p.Data, path)
	}
	drafts, err := f.questions(keys["questions"], encoding, p.warn)
	if err != nil {
		return nil, err
	}
	if err := p.addQuestions(drafts); err != nil {
		return nil, err
	}
	hasQuery := func(q Question) bool { return q.Query.Text != "" }
	if p.Graph.Neo4j == "" && len(p.Graph.Files) == 0 && (len(p.Slots) > 0 || slices.ContainsFunc(p.Questions, hasQuery)) {
		return nil, p.Graph.Source.Problemf("the queries need a graph; under \"graph:\", list its \"files:\" or give the address of \"neo4j:\"")
	}
	return p, nil
}

// Files lists the project file, and the files of its questions and its graph.
func (p *Project) Files() []string {
	files := []string{p.File}
	for _, question := range p.Questions {
		files = append(files, question.Source.File)
	}
	for _, file := range p.Graph.Files {
		// What cannot be listed is reported when the graph is loaded.
		filepath.WalkDir(file.Path, func(path string, _ fs.DirEntry, _ error) error {
			files = append(files, path)
			return nil
		})
	}
	return slices.Compact(files)
}

func (p *Project) warn(warning nlu.Problem) { p.Warnings = append(p.Warnings, warning) }

func (f *yamlFile) existingPath(node *yaml.Node) (string, error) {
	path, err := f.pathOf(node)
	if err != nil {
		return "", err
	}
	if _, err := os.Stat(path); os.IsNotExist(err) {
		return "", f.at(node).Problemf("there is no %s; a path starts from the project's folder, and several go in a list", path)
	}
	return path, nil
}

func (f *yamlFile) graph(node *yaml.Node) (Graph, error) {
	graph := Graph{Source: nlu.Source{File: f.path}}
	keys, err := f.fields(node, "the graph", "files", "neo4j", "database")
	if err != nil || len(keys) == 0 {
		return graph, err
	}
	graph.Source = f.at(node)
	for _, item := range members(keys["files"]) {
		file, err := readGraphFile(f.path, item)
		if err != nil {
			return graph, err
		}
		graph.Files = append(graph.Files, file)
	}
	address, err := f.scalar(keys["neo4j"])
	if err != nil {
		return graph, err
	}
	database, err := f.scalar(keys["database"])
	switch {
	case err != nil:
		return graph, err
	case strings.Contains(address.text, "@"):
		return graph, address.at.Problemf("the address is saved in the model, so it must hold no credentials; set NEO4J_USERNAME and NEO4J_PASSWORD")
	case address.text != "":
		graph.Source = address.at
	case database.text != "":
		return graph, database.at.Problemf("a database is one of Neo4j's; add its address, such as \"neo4j: bolt://127.0.0.1:7687\"")
	}
	graph.Neo4j, graph.Database = address.text, database.text
	return graph, nil
}

func (f *yamlFile) slotTypes(node *yaml.Node) (types []SlotType, err error) {
	const form = `a slot type is a name with a query, as in "city: MATCH (c:City) RETURN c.name"`
	if isBlank(node) {
		return nil, nil
	}
	if node.Kind != yaml.MappingNode {
		return nil, f.at(node).Problemf(form + ", with no dash before it")
	}
	for pair := range slices.Chunk(node.Content, 2) {
		name, at := pair[0].Value, f.at(pair[0])
		query, err := f.cypher(target(pair[1]))
		switch {
		case target(pair[1]).Kind != yaml.ScalarNode || query.Text == "":
			return nil, at.Problemf(form)
		case err != nil:
			return nil, err
		case !isName(name):
			return nil, at.Problemf("%q cannot name a slot type; %s", name, nameRemedy)
		case name == NumberType:
			return nil, at.Problemf("the slot type %s is built in; give this one another name", name)
		case slices.ContainsFunc(types, func(t SlotType) bool { return t.Name == name }):
			return nil, at.Problemf("the slot type %s is repeated; keep one", name)
		}
		types = append(types, SlotType{name, query})
	}
	return types, nil
}

func (f *yamlFile) limits(node *yaml.Node) (Limits, error) {
	limits := defaultLimits
	keys, err := f.fields(node, `"limits"`, "time", "rows")
	if err != nil {
		return limits, err
	}
	if value := keys["time"]; !isBlank(value) {
		if limits.Time, err = time.ParseDuration(strings.ReplaceAll(value.Value, " ", "")); err != nil || limits.Time <= 0 {
			return limits, f.at(value).Problemf("%q is not a length of time; give it with its unit, such as 5s or 200ms", value.Value)
		}
	}
	limits.Rows, err = f.count(keys["rows"], limits.Rows)
	return limits, err
}

func (f *yamlFile) count(node *yaml.Node, otherwise int) (int, error) {
	if isBlank(node) {
		return otherwise, nil
	}
	n, err := strconv.Atoi(node.Value)
	if err != nil || n < 1 {
		return 0, f.at(node).Problemf("%q is not a count; write a whole number above 0, in digits alone", node.Value)
	}
	return n, nil
}
