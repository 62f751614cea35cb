// Package recipe reads recipes: short YAML files that choose a model's parts and settings.
package recipe

import (
	"embed"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/niyet-nlu/niyet/internal/augment"
	"github.com/niyet-nlu/niyet/internal/cascade"
	"github.com/niyet-nlu/niyet/internal/linear"
	"github.com/niyet-nlu/niyet/internal/neural"
	"github.com/niyet-nlu/niyet/internal/neural/network"
	"github.com/niyet-nlu/niyet/internal/nlu"
	"github.com/niyet-nlu/niyet/internal/preprocess"
	"github.com/niyet-nlu/niyet/internal/relational"
	"github.com/niyet-nlu/niyet/internal/textfile"
	"go.yaml.in/yaml/v4"
)

// Default is the recipe used when none is named. Other recipes take what they leave out from it, or from neuralDefault.
const Default, neuralDefault = "fast", "accurate"

// ErrSetting marks an error in a recipe's name or settings.
var ErrSetting = errors.New("bad setting")

//go:embed *.yaml
var builtIn embed.FS

// Recipe is every choice that training makes from settings.
type Recipe struct {
	Name         string              `yaml:"-" json:"name"`
	Description  string              `yaml:"description" json:"description"`
	Learner      string              `yaml:"learner" json:"learner,omitempty"`
	Fallback     Switch              `yaml:"fallback" json:"fallback"`
	Intents      Intents             `yaml:"intents" json:"intents,omitzero"`
	ValueKinds   nlu.Kind            `yaml:"values" json:"values,omitzero"`
	Dates        Dates               `yaml:"dates" json:"dates,omitzero"`
	Sentences    bool                `yaml:"sentences" json:"sentences,omitempty"`
	LearnTopics  bool                `yaml:"learn_topics" json:"learn_topics,omitempty"`
	Topics       map[string]string   `yaml:"topics,omitempty" json:"topics,omitempty"`
	KeepExamples bool                `yaml:"keep_examples" json:"keep_examples"`
	Augment      Switch              `yaml:"augment" json:"augment"`
	Noise        augment.Settings    `yaml:"noise" json:"noise"`
	Preprocess   preprocess.Settings `yaml:"preprocess" json:"preprocess,omitzero"`
	Facts        Facts               `yaml:"facts" json:"facts,omitzero"`
	Linear       linear.Settings     `yaml:"linear" json:"linear"`
	Neural       neural.Settings     `yaml:"neural,omitempty" json:"neural,omitzero"`
	Relational   relational.Settings `yaml:"relational,omitempty" json:"relational,omitzero"`
}

// Method returns the learner that the recipe's parts make.
func (r *Recipe) Method() nlu.Method {
	var method nlu.Method = &r.Linear
	switch r.Learner {
	case "neural":
		method = &r.Neural
	case "both":
		method = cascade.Method{Linear: &r.Linear, Neural: &r.Neural}
	case relationalLearner:
		method = relational.Method{Settings: &r.Relational, Neural: &r.Neural, Linear: &r.Linear}
	}
	if !r.Preprocess.IsZero() {
		method = preprocess.Method{Settings: r.Preprocess, Inner: method}
	} else if r.Learner != relationalLearner && r.Neural.Parts.Tagger != network.LinearTagger {
		return method
	}
	return cascade.Pair{Intents: method, Entities: &r.Linear}
}

// relationalLearner is also the name of the recipe that holds its default settings.
const relationalLearner = "relational"

// HasNetwork reports whether the recipe has a neural network.
func (r *Recipe) HasNetwork() bool {
	return r.Learner == "neural" || r.Learner == "both" || r.Learner == relationalLearner
}

// WithoutFolders returns the recipe as a model keeps it, which should not say where its owner keeps files.
func (r Recipe) WithoutFolders() *Recipe {
	for _, path := range r.Paths() {
		// Only a hub's name has a slash and is no path. Of a list of paths, the last one's name is left.
		if _, err := os.Stat(*path.Value); err == nil || !path.MayBeOnHub {
			*path.Value = filepath.Base(*path.Value)
		}
	}
	return &r
}

// Names lists the built-in recipes, Default first.
func Names() []string {
	files, _ := fs.Glob(builtIn, "*.yaml")
	names := []string{Default}
	for _, file := range files {
		if name := strings.TrimSuffix(file, ".yaml"); name != Default {
			names = append(names, name)
		}
	}
	return names
}

// Source returns the commented YAML of a built-in recipe.
func Source(name string) ([]byte, error) {
	source, err := builtIn.ReadFile(name + ".yaml")
	if err != nil {
		return nil, settingError{fmt.Errorf("there is no recipe %q; name a recipe file or one of: %s", name, strings.Join(Names(), ", "))}
	}
	return source, nil
}

// Load reads a built-in recipe or a file, and applies settings of the form key=value. An empty name means Default.
func Load(nameOrFile string, set []string) (*Recipe, error) {
	r := &Recipe{}
	var usual Recipe
	for _, name := range []string{relationalLearner, neuralDefault, Default, nameOrFile} {
		if usual = *r; name == "" {
			break
		}
		if err := r.read(name); err != nil {
			return nil, err
		}
	}
	for _, setting := range set {
		if err := r.set(setting); err != nil {
			return nil, settingError{err}
		}
	}
	if r.Learner == "linear" && r.Neural != usual.Neural {
		return nil, settingError{fmt.Errorf("the recipe %q has no network, so an encoder or a neural setting would change nothing; use the recipe %q", r.Name, suited(&r.Neural, &usual.Neural))}
	}
	if r.Learner != relationalLearner && r.Relational != usual.Relational {
		return nil, settingError{fmt.Errorf("a relational setting would change nothing in the recipe %q; use the recipe %q", r.Name, relationalLearner)}
	}
	if err := errors.Join(r.Noise.Validate(), r.Linear.Validate(), r.Neural.Validate(), r.validateFacts()); err != nil {
		return nil, settingError{err}
	}
	if r.Learner != relationalLearner {
		r.Relational = relational.Settings{}
	} else if err := (relational.Method{Settings: &r.Relational, Neural: &r.Neural}).Validate(); err != nil {
		return nil, settingError{err}
	}
	switch {
	case r.Sentences && r.Intents == Multiple:
		return nil, settingError{errors.New("a recipe reads by sentences or has intents=multiple, not both")}
	case !r.Sentences && len(r.Topics) > 0:
		return nil, settingError{errors.New("topics are those of sentences; set sentences=true, or use the recipe \"topic-ner\"")}
	case r.Learner == "both" && r.Neural.Parts.Tagger == network.LinearTagger:
		return nil, settingError{errors.New("with learner both, the network tags entities too; set neural.parts.tagger to crf or softmax")}
	case r.HasNetwork():
	case r.Learner != "linear":
		return nil, settingError{errors.New("learner must be linear, neural, both or relational")}
	default:
		r.Neural = neural.Settings{}
	}
	return r, nil
}

// suited names a recipe that takes the settings which differ from the usual ones.
func suited(given, usual *neural.Settings) string {
	switch {
	case given.Words != usual.Words || given.Keywords != usual.Keywords:
		return "keyword-weight"
	case given.Vectors != usual.Vectors:
		return "vector-mlp"
	}
	return neuralDefault
}

// Choose is Load with the choices that have flags of their own. Either may be empty.
func Choose(nameOrFile string, set []string, encoder, device string) (*Recipe, error) {
	if encoder != "" {
		set = append(slices.Clip(set), "neural.encoder="+encoder)
	}
	r, err := Load(nameOrFile, set)
	switch {
	case err != nil || device == "" || device == "cpu":
		return r, err
	case device != "cuda":
		return nil, settingError{fmt.Errorf("there is no device %q; name cpu or cuda", device)}
	case !r.HasNetwork():
		return nil, settingError{fmt.Errorf("the recipe %q has no network, and trains on the CPU; use the recipe %q, or leave the device out", r.Name, neuralDefault)}
	}
	return r, nil
}

func (r *Recipe) read(name string) error {
	source, err := sourceOrFile(name)
	if err != nil {
		return err
	}
	r.Name = strings.TrimSuffix(filepath.Base(name), filepath.Ext(name))
	return eachSetting(name, source, "a recipe is a map of settings; \"niyet recipe fast\" prints one", r.assign)
}

func sourceOrFile(name string) ([]byte, error) {
	source, unknown := Source(name)
	if unknown == nil {
		return source, nil
	}
	source, err := textfile.ReadFile(name)
	if errors.Is(err, fs.ErrNotExist) {
		return nil, unknown
	}
	return source, err
}

// YAML returns the recipe with every setting, as a file that Load reads.
func (r *Recipe) YAML() []byte {
	out, err := yaml.Dump(r)
	if err != nil {
		panic(err)
	}
	return out
}

type settingError struct{ error }

func (settingError) Is(target error) bool { return target == ErrSetting }
