package corpus

import (
	"fmt"
	"slices"
	"strings"

	"github.com/niyet-nlu/niyet/internal/nlu"
)

// splitChoice is the splits that some data held, and those of them that were read.
type splitChoice struct{ splits, picked []string }

// alternative is what to pass to --split for a split that was not read, a validation split if there is one.
func (c splitChoice) alternative() string {
	rest := slices.DeleteFunc(slices.Clone(c.splits), func(name string) bool { return slices.Contains(c.picked, name) })
	if valid := matchSplit(splitValid, rest); len(valid) > 0 {
		rest = valid
	}
	if len(rest) == 0 {
		return ""
	}
	if word, _ := cutSplitWord(rest[0]); slices.Equal(matchSplit(word, c.splits), rest[:1]) {
		return word
	}
	return rest[0]
}

// pickSplits chooses among the splits of some data, and never takes them all unasked.
// The extras are parts that are in no split, which only their names or "all" pick.
func (r *reader) pickSplits(at nlu.Source, splits, extras []string) (picked []string, err error) {
	names, listed := slices.Concat(splits, extras), strings.Join(splits, ", ")
	if r.wantsAll() {
		picked = names
	} else if len(r.opts.Splits) == 0 {
		if r.opts.DefaultSplit != "" {
			picked = matchSplit(r.opts.DefaultSplit, splits)
		}
		if len(picked) != 1 {
			return nil, at.Problemf("this holds several splits (%s); pick with --split, or pass --split all", listed)
		}
		r.warn(at.Problemf("this holds several splits (%s), and only %s was read; --split picks others", listed, picked[0]))
	} else {
		for _, want := range r.opts.Splits {
			matches := matchSplit(want, splits)
			if i := slices.Index(extras, strings.ToLower(want)); i >= 0 {
				matches = extras[i : i+1]
			}
			if len(matches) != 1 {
				return nil, at.Problemf("--split %s does not name one split here; use some of %s", want, strings.Join(names, ", "))
			}
			picked = append(picked, matches[0])
		}
	}
	r.choice = splitChoice{splits, picked}
	return picked, nil
}

func (r *reader) wantsAll() bool {
	return slices.ContainsFunc(r.opts.Splits, func(want string) bool { return strings.EqualFold(want, splitAll) })
}

// matchSplit returns the names that best answer to want: "val" answers to
// "valid" better than "oos_val" does.
func matchSplit(want string, names []string) []string {
	kind := splitWord(want)
	for _, answers := range []func(string) bool{
		func(name string) bool { return strings.EqualFold(name, want) },
		func(name string) bool { return kind != "" && splitWord(name) == kind },
		func(name string) bool { return kind != "" && splitKind(name) == kind },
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
	return name == "" || r.wantsAll() || slices.ContainsFunc(r.opts.Splits, func(want string) bool {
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
		if len(r.opts.Splits) > 0 && r.choice.splits == nil && !r.wantsAll() {
			r.warn(at.Problemf("--split had no effect, as the data is not divided into splits"))
		}
		return nil
	}
	picked, err := r.pickSplits(at, names, nil)
	r.data.Examples = slices.DeleteFunc(r.data.Examples, func(example nlu.Example) bool {
		name := rowSplit(&example)
		return name != "" && !slices.Contains(picked, name)
	})
	return err
}
