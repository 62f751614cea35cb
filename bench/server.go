package main

import (
	"context"
	"fmt"
	"io"
	"math"
	"path"
	"slices"
	"strconv"
	"time"

	"github.com/niyet-nlu/niyet/internal/nlu"
)

const (
	emptySystem = "empty"
	parsePath   = "/model/parse"
	manyClients = 32
	roundLength = 1500 * time.Millisecond
	serverKey   = "server/" + servedSet

	serverMethod = "The models are those of en-sara, and the texts its test side. Each server is a process with one thread of work; the load " +
		"client has another, and keeps its connections alive over loopback. Each client waits for a reply before its next request. " +
		"The rows take turns for 1.5 s each, and a figure is the median of five rounds, after one to warm up. " +
		"The empty handler is Go's net/http, reading the body and writing `{}`. Ratios are of texts, with the same number of clients."
)

// A trial is one way of loading one server.
type trial struct {
	system, title, path string
	clients, batch      int
}

var trials = []trial{
	{emptySystem, "Empty Go handler", parsePath, manyClients, 1},
	{fastSystem, "`fast`", parsePath, manyClients, 1},
	{fastSystem, "`fast`", "/v1/parse", manyClients, 1},
	{fastSystem, "`fast`, 32 texts a request", "/v1/parse/batch", manyClients, 32},
	{accurateSystem, "`accurate`", parsePath, manyClients, 1},
	{dietSystem, "Rasa DIET", parsePath, manyClients, 1},
	{emptySystem, "Empty Go handler", parsePath, 1, 1},
	{fastSystem, "`fast`", parsePath, 1, 1},
	{accurateSystem, "`accurate`", parsePath, 1, 1},
	{dietSystem, "Rasa DIET", parsePath, 1, 1},
}

func (t trial) column(figure string) string {
	return path.Join(t.system, t.path, strconv.Itoa(t.clients), figure)
}

func (b *bench) servedTexts(ctx context.Context) ([]string, error) {
	test, err := b.load(ctx, servedSet, testSplit)
	// The file is in the order of the intents, and a slow server gets through only part of it in a round.
	texts := namesOf(test, func(e nlu.Example) string { return e.Text })
	slices.SortFunc(texts, func(a, b string) int { return slices.Compare(shuffleKey(a), shuffleKey(b)) })
	return texts, err
}

// startKept serves the model that the bots section kept.
func (b *bench) startKept(ctx context.Context, system string) (*service, error) {
	if system == emptySystem {
		return startEmpty(ctx)
	}
	j := job{set: servedSet, system: system}
	if err := b.requireKept(j); err != nil {
		return nil, err
	}
	if system == dietSystem {
		return b.startRasa(ctx, b.keptPath(j, ""), "--enable-api", "--model", "model.tar.gz")
	}
	return b.startNiyet(ctx, b.keptPath(j, modelFile))
}

// measureServer saves its trials together, because their ratios hold only within a run.
func (b *bench) measureServer(ctx context.Context) error {
	selected := func(t trial) bool {
		return slices.ContainsFunc(botJobs, func(j job) bool { return j.set == servedSet && j.system == t.system && b.selects(j) })
	}
	if !slices.ContainsFunc(trials, selected) {
		return nil
	}
	chosen := slices.DeleteFunc(slices.Clone(trials), func(t trial) bool { return t.system != emptySystem && !selected(t) })
	return b.record(serverKey, func() (figures, error) { return b.runTrials(ctx, chosen) })
}

func (b *bench) runTrials(ctx context.Context, chosen []trial) (f figures, err error) {
	texts, err := b.servedTexts(ctx)
	if err != nil {
		return f, err
	}
	services, drivers := map[string]*service{}, make([]*driver, len(chosen))
	for i, t := range chosen {
		if services[t.system] == nil {
			if services[t.system], err = b.startKept(ctx, t.system); err != nil {
				return f, err
			}
			defer services[t.system].stop()
		}
		if drivers[i], err = services[t.system].driverOf(ctx, t.path, texts, t.batch); err != nil {
			return f, err
		}
	}
	rounds := map[string][]float64{}
	for range 1 + passes {
		for i, t := range chosen {
			end := time.Now().Add(roundLength)
			got := drivers[i].run(ctx, t.clients, func(int64) bool { return time.Now().Before(end) })
			if ctx.Err() != nil {
				return f, ctx.Err()
			}
			if len(got.failures) > 0 {
				return f, fmt.Errorf("%s: %d requests failed: %w", t.column(""), len(got.failures), got.failures[0])
			}
			for figure, value := range map[string]float64{
				"rate": float64(len(got.latencies)) / got.seconds, "median": got.latency(0.5), "p99": got.latency(0.99),
				"memory": services[t.system].memory("VmRSS"),
			} {
				rounds[t.column(figure)] = append(rounds[t.column(figure)], value)
			}
		}
	}
	f.Columns = map[string]float64{}
	for column, values := range rounds {
		if value := median(values[1:]); !math.IsNaN(value) {
			f.Columns[column] = value
		}
	}
	return f, nil
}

func (b *bench) printServer(out io.Writer) {
	saved := b.results.Figures[serverKey].Columns
	var rows [][]string
	for _, t := range trials {
		rate, measured := saved[t.column("rate")]
		if !measured || !b.sets.has(servedSet) {
			continue
		}
		against := func(system string, format func(float64) string) string {
			if peer := saved[trial{system: system, path: parsePath, clients: t.clients}.column("rate")]; peer > 0 && t.system != dietSystem {
				return format(rate * float64(t.batch) / peer)
			}
			return ""
		}
		rows = append(rows, []string{
			t.title, "`" + t.path + "`", count(t.clients), count(int(math.Round(rate))), against(emptySystem, percent), against(dietSystem, times),
			duration(saved[t.column("median")]), duration(saved[t.column("p99")]), unlessZero(megabytes, int64(saved[t.column("memory")])),
		})
	}
	printExplained(out, "The server", serverMethod, []string{
		"Server", "Call", "Clients", "Requests a second", "Of the empty handler's (%)", "Against Rasa", "Median", "99th percentile", "Memory",
	}, rows)
}
