// Package load builds a graph from files: tables in the headers of Neo4j's
// import tool, ordinary tables with a mapping, triples and N-Triples.
package load

import (
	"fmt"

	"github.com/niyet-nlu/niyet/internal/graph"
	"github.com/niyet-nlu/niyet/internal/nlu"
	"github.com/niyet-nlu/niyet/internal/project"
)

// Files reads files and folders into one graph. encoding is for the files that name none. warn may be nil.
func Files(files []project.GraphFile, encoding string, warn func(nlu.Problem)) (*graph.Store, error) {
	l := &loader{nodes: newNodes(), encoding: encoding, keys: map[string][]project.ColumnMapping{}, terms: map[string]string{}}
	l.nodes.notes = &l.notes
	err := l.load(files)
	if warn != nil {
		l.notes.report(warn)
	}
	if err != nil {
		return nil, err
	}
	return l.build(), nil
}

type loader struct {
	*nodes
	notes    notes
	encoding string
	parts    []*part
	// spaces lists the ID spaces of the import tables.
	spaces []string
	// keys holds, by label, the columns that identify a mapped node by themselves.
	keys map[string][]project.ColumnMapping
	// defined counts the nodes that files define, which come before those that edges make.
	defined int
	// terms holds the IRI that first had each local name.
	terms map[string]string
}

// load makes the nodes before the edges, and those with the firmer identity
// first, so that the order of the files cannot change what is joined to what.
func (l *loader) load(files []project.GraphFile) error {
	if err := l.findParts(files); err != nil {
		return err
	}
	for _, step := range []func() error{
		l.each(nodeTable, l.importNodes),
		l.readRDF,
		l.mapAllNodes,
		l.each(mappedTable, l.mapEdges),
		l.each(tripleTable, l.readTriples),
		l.each(edgeTable, l.importEdges),
	} {
		if err := step(); err != nil {
			return err
		}
	}
	if len(l.labels) == 0 && len(files) > 0 {
		return files[0].Source.Problemf("found no nodes in %s; give tables or triples that have rows", files[0].Path)
	}
	return nil
}

func (l *loader) each(kind partKind, read func(*part) error) func() error {
	return func() error {
		for _, p := range l.parts {
			if p.kind == kind {
				if err := read(p); err != nil {
					return err
				}
			}
		}
		return nil
	}
}

// notes keeps the first warning of each topic in each file, and counts the others.
type notes struct {
	first  []*note
	topics map[[2]string]*note
}

type note struct {
	nlu.Problem
	more int
}

func (n *notes) add(topic string, problem nlu.Problem) {
	key := [2]string{problem.File, topic}
	if seen := n.topics[key]; seen != nil {
		seen.more++
		return
	}
	if n.topics == nil {
		n.topics = map[[2]string]*note{}
	}
	n.topics[key] = &note{Problem: problem}
	n.first = append(n.first, n.topics[key])
}

func (n *notes) addAll(problems ...nlu.Problem) {
	for _, problem := range problems {
		n.add(problem.Message, problem)
	}
}

func (n *notes) report(warn func(nlu.Problem)) {
	for _, first := range n.first {
		if first.more > 0 {
			first.Message += fmt.Sprintf(" (and %d more like it)", first.more)
		}
		warn(first.Problem)
	}
}
