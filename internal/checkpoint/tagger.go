package checkpoint

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/niyet-nlu/niyet/internal/checkpoint/hub"
)

// Tagger is an encoder with a head that labels each piece. Its Weights add:
//
//	tags.weight    [len(Labels), Width]
//	tags.bias      [len(Labels)]
type Tagger struct {
	*Checkpoint
	// Labels are as config.json writes them, such as O, B-PER or LOC.
	Labels []string
}

// maxLabels is far more than any tagger has.
const maxLabels = 2000

// OpenTagger takes what Open does. It refuses any other kind of checkpoint before it downloads the weights.
func OpenTagger(ctx context.Context, name string, progress func(stage string, done, total int)) (*Tagger, error) {
	from, err := locate(ctx, name, progress)
	if errors.Is(err, fs.ErrNotExist) {
		return nil, fmt.Errorf("cannot read the model: %w", err)
	} else if err != nil {
		return nil, err
	}
	config, parts, err := readConfig(ctx, from)
	if err != nil {
		return nil, err
	}
	t := &Tagger{}
	if t.Labels, err = readLabels(ctx, from); err != nil {
		return nil, err
	}
	head := partList{parts: parts}
	head.dense("tags", "classifier", config.Width, len(t.Labels))
	if t.Checkpoint, err = from.readEncoder(ctx, config, head.parts); err != nil {
		return nil, err
	}
	from.remember()
	return t, nil
}

func readLabels(ctx context.Context, from source) ([]string, error) {
	var config struct {
		Classes []string       `json:"architectures"`
		Labels  map[int]string `json:"id2label"`
	}
	if err := from.readJSON(ctx, "config.json", &config); err != nil {
		return nil, err
	}
	// The head of a classifier of whole texts has the same names, so only this tells them apart.
	if !slices.ContainsFunc(config.Classes, func(class string) bool { return strings.HasSuffix(class, "ForTokenClassification") }) {
		return nil, fmt.Errorf("%s has no head that tags entities: its config.json names %s, not one ending in ForTokenClassification; name a checkpoint such as dslim/bert-base-NER, or train on this one with \"niyet train --recipe accurate --encoder\"",
			from.name, cmp.Or(strings.Join(config.Classes, ", "), "no architecture"))
	}
	if len(config.Labels) > maxLabels {
		return nil, fmt.Errorf("%s has %d labels, and the limit is %d", from.name, len(config.Labels), maxLabels)
	}
	labels := make([]string, max(len(config.Labels), 2))
	for id := range labels {
		// LABEL_0 is what transformers writes where nobody named it.
		if labels[id] = config.Labels[id]; labels[id] == "" || labels[id] == fmt.Sprint("LABEL_", id) {
			return nil, fmt.Errorf("config.json of %s does not name label %d; give it an \"id2label\" such as {\"0\": \"O\", \"1\": \"B-PER\", \"2\": \"I-PER\"}", from.name, id)
		}
	}
	return labels, nil
}

// usualFolders are where people keep models. A path into one is no hub name, even from the wrong working directory.
var usualFolders = []string{"bin", "bots", "build", "checkpoints", "data", "dist", "model", "models", "out", "output", "outputs", "runs", "tmp"}

// IsNamedBy reports whether what stands in place of a model file is a checkpoint: a folder with a
// config.json, or a hub's owner/name that could hardly be a mistyped path. A revision removes all doubt.
func IsNamedBy(path string) bool {
	if _, err := os.Lstat(path); err == nil {
		_, err = os.Stat(filepath.Join(path, "config.json"))
		return err == nil
	}
	model, ok := hub.ParseName(path)
	owner, name, owned := strings.Cut(model.Name, "/")
	if !ok || !owned || strings.Contains(path, ".niyet") {
		return false
	}
	_, err := os.Lstat(owner)
	isFile := err == nil || slices.Contains(usualFolders, strings.ToLower(owner)) || slices.Contains([]string{".bin", ".gz", ".partial", ".zip"}, filepath.Ext(name))
	// A published tagger's name has several parts, as bert-base-NER does.
	return model.Revision != "" || !isFile && strings.ContainsAny(name, "-_")
}

// IsNamedInPlaceOfData is IsNamedBy where data may stand too: a folder of data may have a
// config.json but no weights, and a mistyped data file, with its extension, is no hub name.
func IsNamedInPlaceOfData(path string) bool {
	if !IsNamedBy(path) {
		return false
	}
	if _, err := os.Stat(path); err != nil {
		extension := filepath.Ext(path) // or the end of a version, as in ner-v1.2
		return extension == "" || extension != ".bz2" && strings.ContainsAny(extension, "0123456789-_@")
	}
	for _, format := range formats {
		for _, name := range []string{format.file, format.file + ".index.json"} {
			if _, err := os.Stat(filepath.Join(path, name)); err == nil {
				return true
			}
		}
	}
	return false
}
