package tune

import (
	"bytes"
	"crypto/sha256"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"maps"
	"os"
	"slices"
	"time"

	"github.com/niyet-nlu/niyet"
	"github.com/niyet-nlu/niyet/internal/atomicfile"
	"github.com/niyet-nlu/niyet/internal/project"
	"github.com/niyet-nlu/niyet/internal/terminal"
	"github.com/niyet-nlu/niyet/internal/textfile"
)

// An entry is a line of the journal. The swarm is not saved: with the same seed, plan and
// costs it proposes the same points, so a search resumes by starting again and looking its trials up.
type entry struct {
	Search  string        `json:"search"`
	Plan    int           `json:"plan"`
	Elapsed time.Duration `json:"elapsed"`
	Trial   *Trial        `json:"trial"`
}

// journal keeps finished trials in a file, if it has one.
type journal struct {
	path  string
	file  *os.File
	whole []byte // the lines that were found, which the file starts with
	last  entry
	found map[string]*Trial
}

func openJournal(opts *Options, fingerprint string) (*journal, error) {
	j := &journal{path: opts.StateFile, last: entry{Search: fingerprint}, found: map[string]*Trial{}}
	content, err := os.ReadFile(j.path)
	if j.path == "" || errors.Is(err, fs.ErrNotExist) {
		return j, nil
	} else if err != nil {
		return nil, textfile.CannotRead(j.path, err)
	}
	for line := range bytes.Lines(content) {
		var e entry
		// A kill can cut the last line short.
		if !bytes.HasSuffix(line, []byte("\n")) || json.Unmarshal(line, &e) != nil || e.Search != fingerprint || e.Trial == nil {
			break
		}
		j.last, j.found[keyOf(e.Trial.Set)], j.whole = e, e.Trial, append(j.whole, line...)
	}
	switch {
	case len(j.found) > 0:
		opts.warnf("%s: resuming the interrupted search after %s", j.path, terminal.Count(len(j.found), "trial"))
	case bytes.HasPrefix(content, []byte(`{"search":`)):
		opts.warnf("%s: the interrupted search had other data or settings, so this one starts afresh", j.path)
	case len(content) > 0:
		return nil, fmt.Errorf("%s is not an interrupted search and would be overwritten; move it, or name another output", j.path)
	}
	return j, nil
}

func (j *journal) add(trial *Trial, plan int, elapsed time.Duration) (err error) {
	// A failure may pass, as a download's does, so it is tried again.
	if j.path == "" || trial.Failure != "" {
		return nil
	}
	line := entry{j.last.Search, plan, elapsed, trial}
	if j.file != nil {
		return json.NewEncoder(j.file).Encode(line)
	}
	// The first line is written whole, as a part of one would be taken for someone else's file.
	err = atomicfile.Write(j.path, func(w io.Writer) error {
		if _, err := w.Write(j.whole); err != nil {
			return err
		}
		return json.NewEncoder(w).Encode(line)
	})
	if err == nil {
		j.file, err = os.OpenFile(j.path, os.O_WRONLY|os.O_APPEND, 0)
	}
	return err
}

func (j *journal) close() {
	if j.file != nil {
		j.file.Close()
	}
}

// fingerprint covers all that decides the trials and their scores, but for the budget, which may be raised.
func (s *search) fingerprint(data *niyet.Dataset) (string, error) {
	hash, train := sha256.New(), &s.Train
	fmt.Fprintln(hash, s.space.own, s.space.ranges, s.Random, train.Seed, train.Language, train.Device)
	for _, r := range s.space.ranges {
		fmt.Fprintln(hash, r.Key)
	}
	fmt.Fprintln(hash, data.Lookups, data.Regexes, data.Synonyms)
	sets := [][]niyet.Example{data.Examples}
	for _, fold := range s.folds {
		sets = append(sets, fold.Test)
	}
	for _, examples := range sets {
		fmt.Fprintln(hash, len(examples))
		for _, e := range examples {
			fmt.Fprintf(hash, "%q %q %q %v\n", e.Text, e.Label(), e.Family(), e.Entities)
		}
	}
	// Any setting may name a file, such as one of vectors.
	files := slices.Sorted(maps.Values(s.space.own))
	for _, r := range s.space.ranges {
		files = append(files, r.Choices...)
	}
	if data.Project != "" {
		p, err := project.Read(data.Project, data.Encoding)
		if err != nil {
			return "", err
		}
		files = append(files, p.Files()...)
	}
	for _, file := range files {
		if info, err := os.Stat(file); err == nil && info.Mode().IsRegular() {
			fmt.Fprintln(hash, file, info.Size(), info.ModTime().UnixNano())
		}
	}
	return fmt.Sprintf("%x", hash.Sum(nil)[:12]), nil
}
