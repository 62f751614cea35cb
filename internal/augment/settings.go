package augment

import (
	"errors"
	"fmt"
	"slices"
	"strings"
)

// The kinds of change.
const (
	Synonym   = "synonym"
	Homophone = "homophone" // or, in an alphabet, a typing slip
	Delete    = "delete"
	Swap      = "swap"
	Mention   = "mention"
	Speech    = "speech" // a word becomes another of its part of speech
)

// Kinds lists every kind of change. DefaultKinds leaves out the one that changes what a text says.
var (
	Kinds        = []string{Synonym, Homophone, Delete, Swap, Mention, Speech}
	DefaultKinds = []string{Synonym, Homophone, Delete, Swap, Mention}
)

// otherSpellings are the words that people try for a kind.
var otherSpellings = strings.NewReplacer("deletion", Delete, "typo", Homophone, "back-", "back", "translation", "translate")

// MaxCopies is the most copies that one example may get.
const MaxCopies = 100

// Settings say how examples are changed.
type Settings struct {
	// Copies is how many changed copies each example gets, at most.
	Copies int `yaml:"copies" json:"copies"`
	// Rate is the chance that an eligible word, character or mention is changed.
	Rate float64 `yaml:"rate" json:"rate"`
	// Kinds is a comma list. Empty means DefaultKinds.
	Kinds string `yaml:"kinds" json:"kinds"`
	// Names lets entities be mistyped too.
	Names bool `yaml:"names" json:"names"`
	// Synonyms and Homophones are lexicon files that replace the built-in ones, and Encoding is their charset.
	Synonyms   string `yaml:"synonyms" json:"-"`
	Homophones string `yaml:"homophones" json:"-"`
	Encoding   string `yaml:"encoding" json:"-"`
}

// Validate fails for a value that is out of range. The zero Settings are valid, and make no copies.
func (s Settings) Validate() error {
	if s.Copies < 0 || s.Copies > MaxCopies {
		return fmt.Errorf("the number of copies cannot be %d; use 0 to %d", s.Copies, MaxCopies)
	}
	if s.Copies > 0 || s.Rate != 0 {
		if err := CheckRate(s.Rate); err != nil {
			return err
		}
	}
	_, err := ParseKinds(s.Kinds, Kinds)
	return err
}

// CheckRate fails for a number that is no rate.
func CheckRate(rate float64) error {
	if !(rate > 0 && rate <= 1) {
		return fmt.Errorf("the rate cannot be %v; use a chance above 0 and up to 1, such as 0.1", rate)
	}
	return nil
}

// ParseKinds reads a comma list of the known kinds. An empty one means all of them.
func ParseKinds(list string, known []string) ([]string, error) {
	if list == "" {
		return known, nil
	}
	var kinds []string
	for name := range strings.FieldsSeq(strings.ReplaceAll(list, ",", " ")) {
		kind := strings.TrimSuffix(otherSpellings.Replace(strings.ToLower(name)), "s")
		if !slices.Contains(known, kind) {
			return nil, fmt.Errorf("there is no kind %q; the kinds are %s", name, strings.Join(known, ", "))
		}
		if !slices.Contains(kinds, kind) {
			kinds = append(kinds, kind)
		}
	}
	if kinds == nil {
		return nil, errors.New("no kind was named; the kinds are " + strings.Join(known, ", "))
	}
	return kinds, nil
}
