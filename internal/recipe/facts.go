package recipe

import (
	"errors"
	"strings"
)

// Facts names the knowledge that a model carries.
type Facts struct {
	Store    string `yaml:"store" json:"store"`
	Mentions string `yaml:"mentions" json:"mentions"`
}

// IsZero reports whether there is no store.
func (f Facts) IsZero() bool { return f.Store == "" || strings.EqualFold(f.Store, "none") }

// HasFinder reports whether a model finds the mentions, and not the store's own names.
func (f Facts) HasFinder() bool { return !strings.EqualFold(f.Mentions, "names") }

func (r *Recipe) validateFacts() error {
	switch {
	case r.Facts.Store == "":
		return errors.New("facts.store must be none, or a file that \"niyet facts\" wrote")
	case r.Facts.Mentions == "":
		return errors.New("facts.mentions must be names, a model file, or a checkpoint's hub name or folder")
	case !r.Facts.IsZero() && r.Learner == "neural" && !r.Neural.HasEncoder():
		return errors.New("a network without an encoder cannot read facts; use the recipe \"fast\", \"accurate\" or \"relational\"")
	}
	return nil
}
