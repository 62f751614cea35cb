package main

import (
	"cmp"
	"context"
	"encoding/json"
	"path"
	"slices"
	"strings"
	"time"

	"github.com/niyet-nlu/niyet"
	"github.com/niyet-nlu/niyet/internal/nlu"
)

// servingPasses is that of peers/serve.py too. An encoder's pass takes seconds.
const servingPasses = 3

// A server is a job's kept model, and the way that it is run.
type server struct {
	job
	everyText bool
}

func serversOn(set string) (servers []server) {
	for _, j := range allJobs {
		if j.set != set {
			continue
		}
		if j.system == accurateSystem {
			servers = append(servers, server{j, false}, server{j, true})
		} else if j.system == fastSystem || slices.ContainsFunc(conversions, func(c job) bool { return c.system == j.system }) {
			servers = append(servers, server{j, false})
		}
	}
	return servers
}

func (s server) timesKey() string {
	if s.everyText {
		return path.Join("serving", s.set, s.system+"-every-text")
	}
	return path.Join("serving", s.set, s.system)
}

// measureServing trains nothing, and runs the servers in turn so that a machine's drift affects them alike.
func (b *bench) measureServing(ctx context.Context) error {
	for _, set := range fullSets {
		for _, s := range serversOn(set) {
			if !b.selects(s.job) {
				continue
			}
			if err := b.record(s.timesKey(), func() (figures, error) { return b.timeServer(ctx, s) }); err != nil {
				return err
			}
		}
	}
	return nil
}

func (b *bench) timeServer(ctx context.Context, s server) (f figures, err error) {
	if err := b.requireKept(s.job); err != nil {
		return f, err
	}
	if s.isPeer() {
		reply, err := b.runKeptPeer(ctx, "serve", s.job)
		if err != nil {
			return f, err
		}
		err = json.Unmarshal(reply, &f)
		return f, err
	}
	test, err := b.load(ctx, s.set, testSplit)
	if err != nil {
		return f, err
	}
	texts := namesOf(test, func(e nlu.Example) string { return e.Text })
	model, err := b.loadKept(s.job, s.everyText)
	if err != nil {
		return f, err
	}
	defer model.Close()
	perText := func(pass func() error) (float64, error) {
		seconds, err := medianOf(servingPasses, func() (float64, error) { return timed(pass) })
		return seconds / float64(len(texts)), err
	}

	seen := 0
	f.TextSeconds, err = perText(func() error {
		for _, text := range texts {
			start := time.Now()
			if _, err := model.Parse(text); err != nil {
				return err
			}
			if seen++; seen <= len(texts) {
				f.SlowestSeconds = max(f.SlowestSeconds, time.Since(start).Seconds())
			}
		}
		return nil
	})
	if err != nil {
		return f, err
	}
	var predictions []niyet.Prediction
	f.BatchSeconds, err = perText(func() (err error) {
		predictions, err = model.ParseAll(texts)
		return err
	})
	if err != nil || s.everyText {
		return f, err
	}
	// The cascade stops early only where it is sure, so its least sure text has reached the encoder.
	leastSure := slices.MinFunc(predictions, func(a, b niyet.Prediction) int {
		return cmp.Compare(a.BestGuess().Confidence, b.BestGuess().Confidence)
	})
	f.StartSeconds, f.ParsePeakBytes, err = b.footprint(ctx, s.job, leastSure.Text, texts)
	return f, err
}

// footprint is the time of `niyet parse` on one text, and its memory on all.
func (b *bench) footprint(ctx context.Context, j job, one string, all []string) (seconds float64, peakBytes int64, err error) {
	if err := b.buildProgram(ctx); err != nil {
		return 0, 0, err
	}
	parse := func(texts ...string) (cost, error) {
		return costOf(ctx, strings.NewReader(strings.Join(texts, "\n")), b.niyet, "parse", b.keptPath(j, modelFile))
	}
	seconds, err = medianOfPasses(func() (float64, error) {
		spent, err := parse(one)
		return spent.Seconds, err
	})
	if err != nil {
		return 0, 0, err
	}
	spent, err := parse(all...)
	return seconds, spent.PeakBytes, err
}
