package corpus

import (
	"maps"
	"slices"
	"strings"

	"go.yaml.in/yaml/v4"

	"github.com/niyet-nlu/niyet/internal/nlu"
	"github.com/niyet-nlu/niyet/internal/textfile"
)

const responsePrefix = "utter_"

func isRasaProject(folder *entry) bool {
	if domain := folder.child("domain"); domain != nil && domain.isFolder {
		if children, _ := domain.list(); slices.ContainsFunc(children, isYAML) {
			return true
		}
	}
	return folder.child("domain.yml", "domain.yaml") != nil ||
		folder.child("data") != nil && folder.child("config.yml", "config.yaml") != nil
}

func isYAML(e *entry) bool { return formatOf(e.path).name == formatRasa }

// readRasaProject reads all that is under data/, and any other YAML that holds NLU data or a domain.
func (r *reader) readRasaProject(project *entry) error {
	if data := project.child("data"); data != nil && data.isFolder {
		// A folder that cannot be listed fails in the walk.
		children, _ := data.list()
		r.warnOfHeldOut(children)
	}
	skip := func(e *entry) bool {
		if e.parent != project {
			return r.skipPaperwork(e)
		}
		return e.isFolder && slices.Contains([]string{"models", "tests", "results", "train_test_split"}, e.name())
	}
	return project.walk(skip, func(e *entry) error {
		top := e
		for top.parent != project {
			top = top.parent
		}
		isData := top.isFolder && top.name() == "data"
		switch {
		case isYAML(e):
			if wanted, err := r.holdsRasaKeys(e); err != nil || !wanted && !isData {
				return err
			}
		case textfile.Ext(e.path) == ".md" && isData && looksLikeRasaMarkdown(r.headOf(e), &r.opts):
			return r.skipIfNotData(r.readEntry(e))
		case formatOf(e.path).name == "" && isData:
			r.warn(e.whole().Problemf("skipped, as its name is not that of a data file"))
			return nil
		case !isData && top != e || formatOf(e.path).name == "":
			return nil
		case !isData:
			r.warn(e.whole().Problemf("skipped, as it is not in the project's data folder"))
			return nil
		}
		return r.readMember(e)
	})
}

// holdsRasaKeys looks without parsing, since a project's other YAML may be templates that do not parse.
func (r *reader) holdsRasaKeys(e *entry) (bool, error) {
	in, err := r.open(e)
	if err != nil {
		return false, err
	}
	defer in.raw.Close()
	raw, err := textfile.ReadWhole(in.text, in.path)
	content := string(raw)
	if hasTopKey(content, "pipeline") {
		r.warnOfExtractors(e, content)
	}
	// In endpoints.yml, "nlu:" holds the address of a server.
	isAddress := strings.Contains(content, "url:") && !strings.Contains(content, "examples:")
	return hasTopKey(content, "nlu") && !isAddress || hasTopKey(content, "responses", "entities", "intents", "slots"), err
}

// warnOfExtractors names the parts of a pipeline that find entities without examples, which the bot would miss.
func (r *reader) warnOfExtractors(config *entry, content string) {
	for line := range strings.Lines(content) {
		line, _, _ = strings.Cut(line, "#")
		for _, extractor := range []string{"DucklingEntityExtractor", "DucklingHTTPExtractor", "SpacyEntityExtractor"} {
			remedy := "give its entities examples, lookups or regexes"
			if strings.HasPrefix(extractor, "Duckling") {
				remedy = "train with --set values=all for its numbers, money, durations and times"
			}
			if strings.Contains(line, extractor) {
				r.warn(config.whole().Problemf("the pipeline's %s is left behind; %s", extractor, remedy))
			}
		}
	}
}

// readDomain notes that there is a domain, and its entities.
func (f rasaFile) readDomain(key string, value *yaml.Node) {
	if f.domain == nil {
		f.domain = map[string]bool{}
	}
	if key != "entities" {
		return
	}
	for item := range items(value) {
		f.domain[item.Value] = true
		// An entity with roles or groups is a mapping.
		for name := range pairs(item) {
			f.domain[name.Value] = true
		}
	}
}

func (f rasaFile) readResponses(responses *yaml.Node) error {
	for key, list := range pairs(responses) {
		if !strings.Contains(key.Value, "/") {
			continue
		}
		var variations []map[string]any
		for item := range items(list) {
			value := plainValue(item)
			if variation, ok := value.(map[string]any); ok {
				variations = append(variations, variation)
			}
		}
		if len(variations) == 0 || len(variations) != len(list.Content) {
			return f.at(key).Problemf(`the response %s must be a list whose items start with "- text:"`, key.Value)
		}
		if f.data.Responses == nil {
			f.data.Responses = map[string][]map[string]any{}
		}
		f.data.Responses[key.Value] = variations
	}
	return nil
}

// finishRasa settles what depends on all the files: which responses are needed,
// and which lookups and regexes name no entity.
func (r *reader) finishRasa() {
	r.data.Warnings = slices.DeleteFunc(r.data.Warnings, func(skipped nlu.Problem) bool { return r.lookupFiles[skipped.File] })
	if r.domain == nil && r.data.Responses == nil && r.olderRasa == nil {
		return
	}
	needed, annotated := map[string]bool{}, map[string]bool{}
	for _, example := range r.data.Examples {
		if example.ResponseKey != "" {
			needed[responsePrefix+example.Label()] = true
		}
		for _, entity := range example.Entities {
			annotated[entity.Type] = true
		}
	}
	maps.DeleteFunc(r.data.Responses, func(name string, _ []map[string]any) bool { return !needed[name] })
	// Rasa's older formats come from a time when lookups and regexes were only features.
	featureOnly := func(name string, at nlu.Source) bool {
		return (r.domain != nil || r.olderRasa[at.File]) && !r.domain[name] && !annotated[name]
	}
	for i, lookup := range r.data.Lookups {
		r.data.Lookups[i].FeatureOnly = lookup.FeatureOnly || featureOnly(lookup.Name, lookup.Source)
	}
	for i, regex := range r.data.Regexes {
		r.data.Regexes[i].FeatureOnly = regex.FeatureOnly || featureOnly(regex.Name, regex.Source)
	}
}

// extractedTypes names the lookups and regexes that give entities, and reports whether any does not.
func extractedTypes(data *nlu.Dataset) (names []string, others bool) {
	note := func(name string, featureOnly bool) {
		if others = others || featureOnly; !featureOnly && !slices.Contains(names, name) {
			names = append(names, name)
		}
	}
	for _, lookup := range data.Lookups {
		note(lookup.Name, lookup.FeatureOnly)
	}
	for _, regex := range data.Regexes {
		note(regex.Name, regex.FeatureOnly)
	}
	return names, others
}
