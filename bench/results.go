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
	At      time.Time `json:"at,omitzero"`
	Machine string    `json:"machine,omitzero"`

	scores
	// Setting names the one that a peer ran with: of several, the one that scored best.
	Setting      string  `json:"setting,omitzero"`
	TrainSeconds float64 `json:"train_seconds,omitzero"`
	TextSeconds  float64 `json:"text_seconds,omitzero"`

	CalibrationError float64 `json:"calibration_error,omitzero"`

	Examples       int     `json:"examples,omitzero"`
	TrainPeakBytes int64   `json:"train_peak_bytes,omitzero"`
	ModelBytes     int64   `json:"model_bytes,omitzero"`
	StartSeconds   float64 `json:"start_seconds,omitzero"`
	ParsePeakBytes int64   `json:"parse_peak_bytes,omitzero"`
	LinesPerSecond float64 `json:"lines_per_second,omitzero"`

	Encoder      string  `json:"encoder,omitzero"`
	EncoderShare float64 `json:"encoder_share,omitzero"`
	// EveryText is scored with every text sent to the encoder.
	EveryText scores `json:"every_text,omitzero"`
	// ImportSeconds is the part of TrainSeconds that Python took to import its libraries.
	ImportSeconds float64 `json:"import_seconds,omitzero"`
	Curve         []epoch `json:"curve,omitzero"`
	// CurveScore is niyet's accuracy on the split that a peer's Curve is taken on.
	CurveScore     float64 `json:"curve_score,omitzero"`
	BatchSeconds   float64 `json:"batch_seconds,omitzero"`
	SlowestSeconds float64 `json:"slowest_seconds,omitzero"`

	// Columns holds the figures that only one section has. A survey's go by the titles of its columns.
	Columns map[string]float64 `json:"columns,omitzero"`
}

// scores are shares, from 0 to 1.
type scores struct {
	// Score is accuracy, span F1 where entities alone are scored, or a bot's weighted intent F1.
	Score              float64 `json:"score,omitzero"`
	EntityF1           float64 `json:"entity_f1,omitzero"`
	InScopeRight       float64 `json:"in_scope_right,omitzero"`
	OutOfScopeRejected float64 `json:"out_of_scope_rejected,omitzero"`
}

// An epoch has the accuracy after it, and the CPU time up to its end.
type epoch struct {
	Score   float64 `json:"score"`
	Seconds float64 `json:"seconds"`
}

// results holds the latest figures under keys such as "intents/snips/niyet".
type results struct {
	path    string
	Figures map[string]figures `json:"figures"`
}

func openResults(path string) (*results, error) {
	r := &results{path: path, Figures: map[string]figures{}}
	if err := readJSON(path, r); err != nil && !errors.Is(err, fs.ErrNotExist) {
		return nil, err
	}
	return r, nil
}

// record takes one measurement and saves it at once, so that a stopped run can resume.
func (b *bench) record(key string, measure func() (figures, error)) error {
	b.mu.Lock()
	_, saved := b.results.Figures[key]
	b.mu.Unlock()
	if saved && b.resume {
		return nil
	}
	fmt.Fprintln(os.Stderr, key)
	measured, err := measure()
	if err != nil {
		return fmt.Errorf("%s: %w", key, err)
	}
	measured.At, measured.Machine = time.Now().UTC().Truncate(time.Second), machine()
	b.mu.Lock()
	defer b.mu.Unlock()
	// Another run may have saved figures meanwhile.
	latest, err := openResults(b.results.path)
	if err != nil {
		return err
	}
	latest.Figures[key], b.results = measured, latest
	return writeJSON(latest.path, latest)
}

func readJSON(path string, into any) error {
	text, err := os.ReadFile(path)
	if err != nil {
		return err
	}
	if err := json.Unmarshal(text, into); err != nil {
		return fmt.Errorf("%s: %w; delete it to start afresh", path, err)
	}
	return nil
}

func writeJSON(path string, value any) error {
	return atomicfile.Write(path, func(w io.Writer) error {
		encoder := json.NewEncoder(w)
		encoder.SetIndent("", "  ")
		return encoder.Encode(value)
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
