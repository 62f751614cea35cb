package recipe

import (
	"errors"
	"strings"
)

// Switch is a setting that training decides unless the user does.
type Switch string

const (
	Auto Switch = "auto"
	On   Switch = "on"
	Off  Switch = "off"
)

// UnmarshalText also takes true and false.
func (s *Switch) UnmarshalText(text []byte) error {
	value, ok := map[string]Switch{"auto": Auto, "on": On, "true": On, "off": Off, "false": Off}[strings.ToLower(string(text))]
	if !ok {
		return errors.New("expected auto, on or off")
	}
	*s = value
	return nil
}

// Intents is how many intents a text may have.
type Intents string

const (
	Single   Intents = "single"
	Multiple Intents = "multiple"
)

// IsZero leaves the default out of a model's manifest.
func (i Intents) IsZero() bool { return i != Multiple }

// UnmarshalText refuses any other word.
func (i *Intents) UnmarshalText(text []byte) error {
	if *i = Intents(strings.ToLower(string(text))); *i != Single && *i != Multiple {
		return errors.New("expected single or multiple")
	}
	return nil
}

// Dates is the way that "Friday" or "March 3" is taken.
type Dates string

const (
	Past   Dates = "past"
	Future Dates = "future"
)

// IsZero leaves the default out of a model's manifest.
func (d Dates) IsZero() bool { return d != Past && d != Future }

// UnmarshalText also takes auto.
func (d *Dates) UnmarshalText(text []byte) error {
	if *d = Dates(strings.ToLower(string(text))); d.IsZero() && *d != "auto" {
		return errors.New("expected auto, past or future")
	}
	return nil
}
