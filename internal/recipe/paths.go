package recipe

import (
	"slices"
	"strings"

	"github.com/niyet-nlu/niyet/internal/vectors"
)

// Path is a setting that names a file or a folder.
type Path struct {
	Value *string
	// IsList means that it may name several, with commas between.
	IsList     bool
	MayBeOnHub bool
	// words are its values that name no file.
	words []string
}

// Paths lists all that training may read beside the data.
func (r *Recipe) Paths() []Path {
	return slices.DeleteFunc([]Path{
		{Value: &r.Neural.Encoder, MayBeOnHub: true, words: []string{"none", "auto", "tagging"}},
		{Value: &r.Neural.Vectors, words: append(vectors.Methods(), "none")},
		{Value: &r.Neural.Words.Dictionaries, IsList: true},
		{Value: &r.Neural.Keywords.Source, words: []string{"none", "policy", "frequency", "tfidf"}},
		{Value: &r.Noise.Synonyms},
		{Value: &r.Noise.Homophones},
		{Value: &r.Preprocess.StopWords, words: []string{"none", "auto"}},
		{Value: &r.Facts.Store, words: []string{"none"}},
		{Value: &r.Facts.Mentions, MayBeOnHub: true, words: []string{"names"}},
	}, func(p Path) bool { return *p.Value == "" || slices.Contains(p.words, strings.ToLower(*p.Value)) })
}
