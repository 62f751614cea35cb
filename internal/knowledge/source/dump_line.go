package source

import (
	"bytes"
	"encoding/json/jsontext"
	"encoding/json/v2"
	"errors"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/niyet-nlu/niyet/internal/knowledge"
)

// lineDecoder reads the wanted parts of an entity in Wikidata's JSON, and steps over the rest.
type lineDecoder struct {
	tags              languages
	types, properties []string
	// needles are the ends of the types' ids. They start with a rarer byte than a quote, so a search is quicker.
	needles [][]byte

	line bytes.Buffer
	json jsontext.Decoder
}

func newLineDecoder(s Settings) *lineDecoder {
	d := &lineDecoder{tags: languagesFor(s.Language), types: s.Types, properties: s.Properties}
	for _, id := range s.Types {
		d.needles = append(d.needles, []byte(id+`"`))
	}
	return d
}

// mayFit is false, without any parsing, for nearly all lines of other types.
func (d *lineDecoder) mayFit(line []byte) bool {
	if slices.ContainsFunc(d.needles, func(needle []byte) bool { return bytes.Contains(line, needle) }) {
		return true
	}
	// Old dumps give a value's number, and no id after it.
	_, value, found := bytes.Cut(line, []byte(`numeric-id"`))
	value, _, _ = bytes.Cut(value, []byte("}"))
	return found && !bytes.Contains(value, []byte(`"id"`))
}

func (d *lineDecoder) start(line []byte) {
	// A decoder reads a Buffer in place. Looking for repeated names would take it half as long again.
	d.line = *bytes.NewBuffer(line)
	d.json.Reset(&d.line, jsontext.AllowDuplicateNames(true), jsontext.AllowInvalidUTF8(true))
}

var errFound = errors.New("found")

// id reads no further than the entity's id, which a dump gives near the start.
func (d *lineDecoder) id(line []byte) (id string, err error) {
	d.start(line)
	err = d.members(func(name []byte) error {
		if string(name) != "id" {
			return d.json.SkipValue()
		}
		if err := json.UnmarshalDecode(&d.json, &id); err != nil {
			return err
		}
		return errFound
	})
	if err == errFound {
		return id, nil
	} else if err == nil {
		err = errors.New("it has no id")
	}
	return "", err
}

func (d *lineDecoder) item(line []byte) (it item, err error) {
	d.start(line)
	err = d.members(func(name []byte) error {
		switch string(name) {
		case "id":
			return json.UnmarshalDecode(&d.json, &it.id)
		case "labels":
			return d.terms(&it.labels)
		case "descriptions":
			return d.terms(&it.descriptions)
		case "aliases":
			return d.terms(&it.aliases)
		case "claims":
			return d.members(func(property []byte) error { return d.statements(&it, property) })
		case "sitelinks":
			return d.members(func([]byte) error { it.sitelinks++; return d.json.SkipValue() })
		}
		return d.json.SkipValue()
	})
	if err == nil && d.json.InputOffset() < int64(len(line)) {
		err = errors.New("more follows it on the line")
	}
	it.sortClaims(d.properties)
	return it, err
}

// members calls read at each value of an object. Wikidata writes an empty object as [].
func (d *lineDecoder) members(read func(name []byte) error) error {
	opening, err := d.json.ReadToken()
	if err != nil {
		return err
	}
	if kind := opening.Kind(); kind != '{' && (kind != '[' || d.json.PeekKind() != ']') {
		return fmt.Errorf("%s is not an object", d.json.StackPointer())
	}
	for d.json.PeekKind() == '"' {
		name, err := d.json.ReadValue()
		if err != nil {
			return err
		}
		if err := read(name[1 : len(name)-1]); err != nil {
			return err
		}
	}
	_, err = d.json.ReadToken()
	return err
}

type word struct {
	Value string `json:"value"`
}

func (d *lineDecoder) terms(into *terms) error {
	return d.members(func(tag []byte) (err error) {
		i := slices.Index(d.tags, string(tag))
		if i < 0 {
			return d.json.SkipValue()
		}
		words := make([]word, 1)
		if d.json.PeekKind() == '[' {
			err = json.UnmarshalDecode(&d.json, &words)
		} else {
			err = json.UnmarshalDecode(&d.json, &words[0])
		}
		for _, word := range words {
			d.tags.add(into, d.tags[i], word.Value)
		}
		return err
	})
}

type statement struct {
	Rank string `json:"rank"`
	// The snaks for an unknown value and for none have no datavalue.
	Snak struct {
		Data struct {
			Type  string         `json:"type"`
			Value jsontext.Value `json:"value"`
		} `json:"datavalue"`
	} `json:"mainsnak"`
}

// statements takes those of the best rank, as wdt: does in SPARQL.
func (d *lineDecoder) statements(it *item, name []byte) error {
	wanted, isType := slices.Index(d.properties, string(name)), string(name) == instanceOf
	if wanted < 0 && !isType {
		return d.json.SkipValue()
	}
	var all []statement
	if err := json.UnmarshalDecode(&d.json, &all); err != nil {
		return err
	}
	anyPreferred := slices.ContainsFunc(all, func(s statement) bool { return s.Rank == "preferred" })
	for _, s := range all {
		if s.Rank == "deprecated" || anyPreferred && s.Rank != "preferred" || s.Snak.Data.Value == nil {
			continue
		}
		claim, err := d.claim(s.Snak.Data.Type, s.Snak.Data.Value)
		if err != nil {
			return err
		}
		if isType && slices.Contains(d.types, claim.Value) && !slices.Contains(it.types, claim.Value) {
			it.types = append(it.types, claim.Value)
		}
		if wanted >= 0 {
			claim.Property = d.properties[wanted]
			it.claim(claim)
		}
	}
	return nil
}

// claim has no value for what is not words, such as coordinates.
func (d *lineDecoder) claim(kind string, data jsontext.Value) (claim knowledge.Claim, err error) {
	claim.Literal = kind != "wikibase-entityid"
	var value struct {
		ID        string  `json:"id"`
		Number    int     `json:"numeric-id"`
		Entity    string  `json:"entity-type"`
		Time      string  `json:"time"`
		Precision float64 `json:"precision"`
		Amount    string  `json:"amount"`
		Text      string  `json:"text"`
		Language  string  `json:"language"`
	}
	if data.Kind() == '"' {
		err = json.Unmarshal(data, &claim.Value)
		return claim, err
	}
	err = json.Unmarshal(data, &value)
	switch {
	case !claim.Literal && value.ID == "" && value.Entity == "item":
		claim.Value = "Q" + strconv.Itoa(value.Number)
	case !claim.Literal:
		claim.Value = value.ID
	case kind == "time":
		claim.Value = date(value.Time, int(value.Precision))
	case kind == "quantity":
		claim.Value = strings.TrimPrefix(value.Amount, "+")
	case kind == "monolingualtext" && slices.Contains(d.tags, value.Language):
		claim.Value = value.Text
	}
	return claim, err
}
