package corpus

import (
	"errors"
	"path/filepath"
	"slices"
	"strings"

	"github.com/niyet-nlu/niyet/internal/nlu"
)

// stem is a name without its extension, unless that names a split.
func stem(e *entry) string {
	name := e.name()
	if ext := filepath.Ext(name); !e.isFolder && splitKind(ext) == "" {
		return strings.TrimSuffix(name, ext)
	}
	return name
}

func stems(entries []*entry) []string {
	names := make([]string, len(entries))
	for i, e := range entries {
		names[i] = stem(e)
	}
	slices.Sort(names)
	return slices.Compact(names)
}

// division sorts the members of a folder that holds splits. The extras hold examples
// and are in no split. Any other member, such as a file of lookups, goes with every split.
type division struct{ splits, extras []*entry }

// divide returns nil for an ordinary folder. Unless their names are bare, splits must
// outnumber the extras: "driving_test" and "driving_training" may be two of many intents.
func (r *reader) divide(children []*entry) *division {
	if len(splitsAmong(stems(children))) == 0 {
		return nil
	}
	// Only YAML holds lookups, and "train_stations.yml" may be one.
	members := slices.DeleteFunc(slices.Clone(children), func(e *entry) bool {
		return isYAML(e) && !isBareSplit(stem(e)) && !r.holdsExamples(e)
	})
	names := splitsAmong(stems(members))
	var d division
	for _, e := range members {
		if _, isSplit := slices.BinarySearch(names, stem(e)); isSplit {
			d.splits = append(d.splits, e)
		} else if isYAML(e) || r.holdsExamples(e) {
			d.extras = append(d.extras, e)
		}
	}
	if len(d.splits) <= len(d.extras) && !slices.ContainsFunc(names, isBareSplit) {
		return nil
	}
	return &d
}

// holdsExamples reads up to the first example. Data that cannot be read may hold some.
func (r *reader) holdsExamples(e *entry) bool {
	trial := &reader{opts: r.opts, data: new(nlu.Dataset), visit: func(nlu.Example) error { return errors.New("an example") }}
	trial.opts.Warn = nil
	return trial.readMember(e) != nil
}

func (r *reader) readSplits(folder *entry, children []*entry, d *division) error {
	picked, err := r.pickSplits(folder.whole(), stems(d.splits), stems(d.extras))
	if err != nil {
		return err
	}
	isExtra := map[*entry]bool{}
	for i, e := range slices.Concat(d.splits, d.extras) {
		isExtra[e] = i >= len(d.splits)
	}
	for _, child := range children {
		switch extra, divided := isExtra[child]; {
		case !divided:
			err = r.readMember(child)
		case r.wantsAll() || slices.Contains(picked, stem(child)):
			if extra {
				err = r.readMember(child)
			} else {
				err = r.readEntry(child)
			}
		case extra && len(r.opts.Splits) == 0:
			r.warn(child.whole().Problemf("skipped, as it is in no split; add it with --split %s,%s", picked[0], stem(child)))
		}
		if err != nil {
			return err
		}
	}
	return nil
}

// warnOfHeldOut speaks up when what looks like a test or validation set is read with
// its neighbours: "test" anywhere, and "nlu_test" beside "nlu" or "train".
func (r *reader) warnOfHeldOut(children []*entry) {
	if r.verbatim || r.wantsAll() || len(children) < 2 {
		return
	}
	isHeldOut := func(word string) bool { return word != "" && splitWord(word) != splitTrain }
	trained := map[string]bool{}
	for _, e := range children {
		if word, rest := cutSplitWord(stem(e)); !isHeldOut(word) && (word != "" || rest != "") {
			trained[rest] = true
		}
	}
	for _, e := range children {
		if word, rest := cutSplitWord(stem(e)); isHeldOut(word) && (rest == "" || trained[rest] || trained[""]) {
			r.warn(e.whole().Problemf("this looks like held-out data, and was read with the rest of its folder; name the files you mean"))
		}
	}
}
