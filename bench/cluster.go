package main

import (
	"bufio"
	"bytes"
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"os/exec"
	"path"
	"path/filepath"
	"strings"

	"github.com/niyet-nlu/niyet/internal/cluster/natstest"
	"github.com/niyet-nlu/niyet/internal/nlu"
)

const (
	poolSet    = "banking77-10shot"
	poolRounds = 3

	poolMethod = "The models are those of " + poolSet + ", and the lines its test texts, repeated. Each worker has one thread, and so has the " +
		"local run. The client, nats-server and the workers share the machine, over loopback. A time is from the client's start to its exit, " +
		"with each worker's loading of the model. The three ways take turns, and a figure is the median of three rounds, after one that fills " +
		"the workers' caches. Every output is checked against the local one, byte for byte. The client's figures are with two workers."
)

// poolCopies is how often each recipe gets the test texts, so that a run takes seconds.
var poolCopies = []struct {
	system string
	copies int
}{{accurateSystem, 10}, {fastSystem, 100}}

func (b *bench) measureWorkers(ctx context.Context) error {
	for _, row := range poolCopies {
		for _, j := range trainings {
			if j.set != poolSet || j.system != row.system || !b.selects(j) {
				continue
			}
			if err := b.record(path.Join("workers", poolSet, j.system), func() (figures, error) { return b.timePools(ctx, j, row.copies) }); err != nil {
				return err
			}
		}
	}
	return nil
}

func (b *bench) timePools(ctx context.Context, j job, copies int) (f figures, err error) {
	if err = b.buildProgram(ctx); err == nil && b.requireKept(j) != nil {
		err = b.trainRecipe(ctx, j)
	}
	if err != nil {
		return f, err
	}
	test, err := b.load(ctx, j.set, testSplit)
	if err != nil {
		return f, err
	}
	lines := strings.Repeat(strings.Join(namesOf(test, func(e nlu.Example) string { return e.Text }), "\n")+"\n", copies)
	f.Examples = strings.Count(lines, "\n")
	folder, err := os.MkdirTemp(b.work, "pool-")
	if err != nil {
		return f, err
	}
	defer os.RemoveAll(folder)
	// The flags of each way, by its number of workers.
	ways := [][]string{{"--threads", "1"}}
	for workers := 1; workers <= 2; workers++ {
		url, stop, err := b.startPool(ctx, folder, workers)
		defer stop()
		if err != nil {
			return f, err
		}
		ways = append(ways, []string{"--nats", url})
	}
	rounds, replies := map[string][]float64{}, filepath.Join(folder, "replies.jsonl")
	for range 1 + poolRounds {
		var local []byte
		for workers, flags := range ways {
			spent, err := costOfPrinting(ctx, strings.NewReader(lines), replies, append([]string{b.niyet, "parse", b.keptPath(j, modelFile)}, flags...))
			if err != nil {
				return f, err
			}
			got, err := os.ReadFile(replies)
			if err != nil {
				return f, err
			}
			if workers == 0 {
				local = got
			} else if !bytes.Equal(got, local) {
				return f, errors.New("the pool's replies differ from the local ones")
			}
			for name, value := range map[string]float64{"seconds": spent.Seconds, "cpu": spent.CPUSeconds, "memory": float64(spent.PeakBytes)} {
				key := fmt.Sprint(name, "/", workers)
				rounds[key] = append(rounds[key], value)
			}
		}
	}
	f.Columns = map[string]float64{}
	for key, values := range rounds {
		f.Columns[key] = median(values[1:])
	}
	return f, nil
}

// startPool returns a stop function even with an error.
func (b *bench) startPool(ctx context.Context, folder string, workers int) (url string, stop func(), err error) {
	var running []*exec.Cmd
	var server *natstest.Server
	stop = func() {
		for _, worker := range running {
			worker.Process.Signal(os.Interrupt)
			worker.Wait()
		}
		if url != "" {
			server.Kill()
		}
	}
	if folder, err = os.MkdirTemp(folder, ""); err != nil {
		return "", stop, err
	}
	if server, err = natstest.Start(folder, natstest.JetStream); err != nil {
		return "", stop, err
	}
	for url = server.URL(); len(running) < workers; {
		worker := exec.CommandContext(ctx, b.niyet, "worker", "--nats", url, "--threads", "1")
		worker.Env, worker.Stderr = append(worker.Environ(), "GOMAXPROCS=1"), os.Stderr
		ready, err := worker.StdoutPipe()
		if err == nil {
			err = worker.Start()
		}
		if err != nil {
			return url, stop, err
		}
		running = append(running, worker)
		if _, err := bufio.NewReader(ready).ReadString('\n'); err != nil {
			return url, stop, errors.New("a worker did not start")
		}
	}
	return url, stop, nil
}

func (b *bench) printWorkers(out io.Writer) {
	var rows [][]string
	for _, row := range poolCopies {
		f, saved := b.results.Figures[path.Join("workers", poolSet, row.system)]
		if !saved || !b.sets.has(poolSet) {
			continue
		}
		rate := func(key string) string { return count(int(float64(f.Examples) / f.Columns[key])) }
		rows = append(rows, []string{
			"`" + row.system + "`", count(f.Examples), rate("seconds/0"), rate("seconds/1"), rate("seconds/2"),
			fmt.Sprintf("%.2f×", f.Columns["seconds/1"]/f.Columns["seconds/2"]), duration(f.Columns["cpu/2"] / float64(f.Examples)), megabytes(int64(f.Columns["memory/2"])),
		})
	}
	printExplained(out, "`parse` on a pool of workers, in lines a second", poolMethod,
		[]string{"Recipe", "Lines", "Local", "One worker", "Two workers", "Two against one", "Client's CPU a line", "Client's memory"}, rows)
}
