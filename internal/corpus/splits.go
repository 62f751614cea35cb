package corpus

import (
	"fmt"
	"path/filepath"
	"slices"
	"strings"
	"unicode"

	"github.com/niyet-nlu/niyet/internal/nlu"
)

const (
	splitTrain = "train"
	splitAll   = "all"
)

// splitWord is the kind of split that a whole word names, if any.
func splitWord(word string) string {
	switch strings.ToLower(word) {
	case "train", "training":
		return splitTrain
	case "valid", "validation", "val", "dev", "devel":
		return "valid"
	case "test", "testing", "testa", "testb":
		return "test"
	}
	return ""
}

// splitKind is the kind of split that a name such as "oos_val" or "wnut17train" mentions last.
func splitKind(name string) (kind string) {
	for word := range strings.FieldsFuncSeq(name, func(r rune) bool { return !unicode.IsLetter(r) }) {
		if k := splitWord(word); k != "" {
			kind = k
		}
	}
	return kind
}

// stem is a name without its extension, unless that names a split.
func stem(e *entry) string {
	name := e.name()
	if ext := filepath.Ext(name); !e.isFolder && splitKind(ext) == "" {
		return strings.TrimSuffix(name, ext)
	}
	return name
}

// holdsSplits reports whether a folder's members are splits of two kinds. Names
// that merely mention one, as "book_train" does, must make up half the folder.
func holdsSplits(children []*entry) bool {
	exact, mentioned, count := map[string]bool{}, map[string]bool{}, 0
	for _, child := range children {
		if kind := splitKind(stem(child)); kind != "" {
			count++
			mentioned[kind] = true
			if splitWord(stem(child)) != "" {
				exact[kind] = true
			}
		}
	}
	return len(exact) > 1 || len(mentioned) > 1 && 2*count >= len(children)
}

// warnIfHeldOut speaks up when a lone test or validation set is read with its neighbours.
func (r *reader) warnIfHeldOut(e *entry) {
	if kind := splitWord(stem(e)); kind != "" && kind != splitTrain && len(e.parent.children) > 1 {
		r.warn(e.whole().Problemf("this looks like held-out data, and was read with the rest of its folder; name the files you mean"))
	}
}

func (r *reader) readSplits(folder *entry, children []*entry) error {
	var names []string
	for _, child := range children {
		if !slices.Contains(names, stem(child)) {
			names = append(names, stem(child))
		}
	}
	picked, err := r.pickSplits(folder.whole(), names)
	if err != nil {
		return err
	}
	for _, child := range children {
		if slices.Contains(picked, stem(child)) {
			if err := r.readEntry(child); err != nil {
				return err
			}
		} else if slices.Contains(r.opts.Splits, splitAll) {
			r.warn(child.whole().Problemf("skipped, as its name is not that of a split; add it with --split %s", stem(child)))
		}
	}
	return nil
}

// pickSplits chooses among the named parts of some data. It never takes them all unasked.
func (r *reader) pickSplits(at nlu.Source, names []string) ([]string, error) {
	r.split = true
	listed := strings.Join(names, ", ")
	wanted := r.opts.Splits
	if len(wanted) == 0 {
		var picked []string
		if r.opts.DefaultSplit != "" {
			picked = matchSplit(r.opts.DefaultSplit, names)
		}
		if len(picked) != 1 {
			return nil, at.Problemf("this holds several splits (%s); pick with --split, or pass --split all", listed)
		}
		r.warn(at.Problemf("this holds several splits (%s), and only %s was read; --split picks others", listed, picked[0]))
		return picked, nil
	}
	var picked []string
	for _, want := range wanted {
		matches := matchSplit(want, names)
		if len(matches) == 0 || len(matches) > 1 && want != splitAll {
			return nil, at.Problemf("--split %s does not name one split here; use some of %s", want, listed)
		}
		picked = append(picked, matches...)
	}
	return picked, nil
}

// matchSplit returns the names that best answer to want: "val" answers to
// "valid" better than "oos_val" does.
func matchSplit(want string, names []string) []string {
	kind := splitWord(want)
	for _, answers := range []func(string) bool{
		func(name string) bool { return strings.EqualFold(name, want) },
		func(name string) bool { return kind != "" && splitWord(name) == kind },
		func(name string) bool { return kind != "" && splitKind(name) == kind },
		func(name string) bool { return want == splitAll && splitKind(name) != "" },
	} {
		if matches := slices.DeleteFunc(slices.Clone(names), func(name string) bool { return !answers(name) }); len(matches) > 0 {
			return matches
		}
	}
	return nil
}

// rowSplit is the split that a row names in a column of its own, if it does.
func rowSplit(example *nlu.Example) string {
	for _, field := range example.Fields {
		if strings.EqualFold(field.Name, "split") || strings.EqualFold(field.Name, "partition") {
			if name := fmt.Sprint(field.Value); splitKind(name) != "" {
				return name
			}
		}
	}
	return ""
}

// wantsRow applies Splits to one row of a stream.
func (r *reader) wantsRow(example *nlu.Example) bool {
	name := rowSplit(example)
	return name == "" || slices.ContainsFunc(r.opts.Splits, func(want string) bool {
		return matchSplit(want, []string{name}) != nil
	})
}

// pickRows keeps the wanted rows of data that has a split column.
func (r *reader) pickRows() error {
	var names []string
	var at nlu.Source
	known := map[string]bool{"": true}
	for i := range r.data.Examples {
		if name := rowSplit(&r.data.Examples[i]); !known[name] {
			known[name], names, at.File = true, append(names, name), r.data.Examples[i].Source.File
		}
	}
	if len(names) < 2 {
		if len(r.opts.Splits) > 0 && !r.split {
			r.warn(at.Problemf("--split had no effect, as the data is not divided into splits"))
		}
		return nil
	}
	picked, err := r.pickSplits(at, names)
	r.data.Examples = slices.DeleteFunc(r.data.Examples, func(example nlu.Example) bool {
		name := rowSplit(&example)
		return name != "" && !slices.Contains(picked, name)
	})
	return err
}
