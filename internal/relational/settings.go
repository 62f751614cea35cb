// Package relational classifies a text by a frozen encoder's vector of it, and of what is known of the entities that it names.
package relational

import (
	"errors"
	"fmt"
	"slices"
	"strings"
)

// Settings is the relational part of a recipe. The recipe "relational" explains each.
type Settings struct {
	Facts      string  `yaml:"facts" json:"facts"`
	FactWeight float64 `yaml:"fact_weight" json:"fact_weight"`
	Head       string  `yaml:"head" json:"head"`
	Cost       float64 `yaml:"cost" json:"cost"`
	Blend      bool    `yaml:"blend" json:"blend"`
}

// The values of Settings.Facts. The paper's equations join vectors, and its prose appends words.
const joined, appended, ignored = "join", "append", "none"

// The values of Settings.Head.
const svm, logistic, mlp, cnn = "svm", "logistic", "mlp", "cnn"

// Heads lists the values of Settings.Head.
func Heads() []string { return []string{svm, logistic, mlp, cnn} }

// Validate reports a setting that is out of range.
func (s *Settings) Validate() error {
	switch {
	case s.Facts != joined && s.Facts != appended && s.Facts != ignored:
		return errors.New("relational.facts must be join, append or none")
	case !(s.FactWeight >= 0.01 && s.FactWeight <= 10):
		return errors.New("relational.fact_weight must be from 0.01 to 10")
	case !slices.Contains(Heads(), s.Head):
		return fmt.Errorf("relational.head must be one of: %s", strings.Join(Heads(), ", "))
	case !(s.Cost >= 0.001 && s.Cost <= 1000):
		return errors.New("relational.cost must be from 0.001 to 1000")
	}
	return nil
}
