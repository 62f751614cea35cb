package main

import (
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"maps"
	"os"
	"regexp"
	"runtime"
	"slices"
	"time"

	"github.com/niyet-nlu/niyet/internal/atomicfile"
)

// figures is one measurement. Each section fills the fields that it prints.
type figures struct {
	At      time.Time `json:"at"`
	Machine string    `json:"machine"`

	// Score is accuracy or span F1. It and the other shares run from 0 to 1.
	Score float64 `json:"score,omitzero"`
	// Setting names the one that scored best, of a peer that has several.
	Setting      string  `json:"setting,omitzero"`
	TrainSeconds float64 `json:"train_seconds,omitzero"`
	TextSeconds  float64 `json:"text_seconds,omitzero"`

	InScopeRight       float64 `json:"in_scope_right,omitzero"`
	OutOfScopeRejected float64 `json:"out_of_scope_rejected,omitzero"`
	CalibrationError   float64 `json:"calibration_error,omitzero"`

	Examples       int     `json:"examples,omitzero"`
	TrainPeakBytes int64   `json:"train_peak_bytes,omitzero"`
	ModelBytes     int64   `json:"model_bytes,omitzero"`
	StartSeconds   float64 `json:"start_seconds,omitzero"`
	ParsePeakBytes int64   `json:"parse_peak_bytes,omitzero"`
	LinesPerSecond float64 `json:"lines_per_second,omitzero"`

	// Columns holds a survey's figures, by the titles of its columns.
	Columns map[string]float64 `json:"columns,omitzero"`
}

// results holds the latest figures under keys such as "intents/snips/niyet".
type results struct {
	path    string
	Figures map[string]figures `json:"figures"`
}

func openResults(path string) (*results, error) {
	r := &results{path: path, Figures: map[string]figures{}}
	saved, err := os.ReadFile(path)
	if errors.Is(err, fs.ErrNotExist) {
		return r, nil
	}
	if err != nil {
		return nil, err
	}
	if err := json.Unmarshal(saved, r); err != nil {
		return nil, fmt.Errorf("%s: %w; delete it to start afresh", path, err)
	}
	return r, nil
}

// record takes one measurement and saves it at once, so that a stopped run can resume.
func (b *bench) record(key string, measure func() (figures, error)) error {
	if _, saved := b.results.Figures[key]; saved && b.resume {
		return nil
	}
	fmt.Fprintln(os.Stderr, key)
	measured, err := measure()
	if err != nil {
		return fmt.Errorf("%s: %w", key, err)
	}
	measured.At, measured.Machine = time.Now().UTC().Truncate(time.Second), machine()
	b.results.Figures[key] = measured
	return atomicfile.Write(b.results.path, func(w io.Writer) error {
		encoder := json.NewEncoder(w)
		encoder.SetIndent("", "  ")
		return encoder.Encode(b.results)
	})
}

// printConditions says where and when the figures were taken, which shows if they mix runs.
func (r *results) printConditions(out io.Writer) {
	times := map[string][]time.Time{}
	for _, f := range r.Figures {
		times[f.Machine] = append(times[f.Machine], f.At)
	}
	const layout = "2006-01-02 15:04"
	for _, machine := range slices.Sorted(maps.Keys(times)) {
		first, last := slices.MinFunc(times[machine], time.Time.Compare), slices.MaxFunc(times[machine], time.Time.Compare)
		fmt.Fprintf(out, "Measured from %s to %s UTC on one thread of %s.\n", first.Format(layout), last.Format(layout), machine)
	}
}

func machine() string {
	// Only Linux has this file; elsewhere the processor goes unnamed.
	info, _ := os.ReadFile("/proc/cpuinfo")
	var processor string
	if m := regexp.MustCompile(`model name\s*: (.+)`).FindSubmatch(info); m != nil {
		processor = string(m[1])
	}
	return fmt.Sprintf("%s (%s/%s, %s)", cmp.Or(processor, "a processor"), runtime.GOOS, runtime.GOARCH, runtime.Version())
}
