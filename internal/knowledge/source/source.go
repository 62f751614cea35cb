// Package source collects a store of facts from a SPARQL endpoint, a Wikidata dump or a property graph.
package source

import (
	"context"
	"encoding/json"
	"fmt"
	"strings"
	"time"

	"github.com/niyet-nlu/niyet/internal/knowledge"
)

// Source is an Endpoint, a Dump or a Graph.
type Source interface {
	// settle fills in the source's name and its defaults, and checks the settings.
	settle(ctx context.Context, s *Settings) error
	// collect adds to c. Whenever it returns, c's ledger says what is done, so that a later call can go on.
	collect(ctx context.Context, c *collection) error
}

// Settings decide what a store holds.
type Settings struct {
	// Source is "dump", "graph" or an endpoint's address.
	Source   string `json:"source"`
	Language string `json:"language,omitempty"`
	// Types and Properties are the source's own defaults if empty.
	Types         []string `json:"types,omitempty"`
	Properties    []string `json:"properties,omitempty"`
	MinProminence int      `json:"min_prominence,omitempty"`
}

// String tells apart any two that differ.
func (s Settings) String() string {
	words := []string{s.Source}
	for _, part := range [][2]string{{"language", s.Language}, {"types", strings.Join(s.Types, ", ")}, {"properties", strings.Join(s.Properties, ", ")}} {
		if part[1] != "" {
			words = append(words, part[0]+" "+part[1])
		}
	}
	if s.MinProminence > 0 {
		words = append(words, fmt.Sprint("prominence from ", s.MinProminence))
	}
	return strings.Join(words, "; ")
}

// SettingError is a fault in the settings, and not in the source.
type SettingError struct{ error }

// Origin says how and when a store was collected.
type Origin struct {
	Settings
	Collected time.Time `json:"collected,omitzero"`
	// Unfinished marks what an interrupted or failed run kept.
	Unfinished bool `json:"unfinished,omitempty"`
}

// ledger is the bookkeeping in a store's file.
type ledger struct {
	Origin
	// Stale is the time of an unfinished refresh, before which nothing counts as known.
	Stale time.Time `json:"stale,omitzero"`
	// Asked holds what an endpoint answered for each name, misses included.
	Asked map[string]answer `json:"asked,omitempty"`
	// Stamp identifies a dump, of which Lines have been searched for entities: all, if Searched.
	Stamp    string `json:"stamp,omitempty"`
	Lines    int    `json:"lines,omitempty"`
	Searched bool   `json:"searched,omitempty"`
}

type answer struct {
	At  time.Time `json:"at"`
	IDs []string  `json:"ids,omitempty"`
}

func ledgerOf(store *knowledge.Store, path string) (l ledger, err error) {
	if len(store.Ledger) > 0 && json.Unmarshal(store.Ledger, &l) != nil {
		return l, fmt.Errorf("%s is damaged; delete it, and collect the facts again", path)
	}
	return l, nil
}

// Open reads a store with its origin.
func Open(path string) (*knowledge.Store, Origin, error) {
	store, err := knowledge.Read(path)
	if err != nil {
		return nil, Origin{}, err
	}
	l, err := ledgerOf(store, path)
	return store, l.Origin, err
}
