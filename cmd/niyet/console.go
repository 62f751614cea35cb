package main

import (
	"bufio"
	"encoding/json"
	"fmt"
	"os"
	"strings"
	"sync"

	"github.com/niyet-nlu/niyet"
	"github.com/niyet-nlu/niyet/internal/terminal"
	"github.com/niyet-nlu/niyet/internal/vec"
)

// shownWarnings keeps a file with a fault on every row from burying the result.
const shownWarnings = 20

// console sends results to standard output, and progress and warnings to standard error.
type console struct {
	json     bool
	out      *bufio.Writer
	progress *terminal.Progress

	mu     sync.Mutex
	warned int
}

func newConsole() *console {
	return &console{out: bufio.NewWriter(os.Stdout), progress: terminal.NewProgress(os.Stderr)}
}

// result writes value with --json, and otherwise calls print.
func (c *console) result(value any, print func()) error {
	c.endWarnings()
	if !c.json {
		print()
		return nil
	}
	encoder := json.NewEncoder(c.out)
	encoder.SetEscapeHTML(false)
	if terminal.Is(os.Stdout) {
		encoder.SetIndent("", "  ")
	}
	return encoder.Encode(value)
}

// printf writes a line of the result.
func (c *console) printf(format string, args ...any) { terminal.Printf(c.out, format, args...) }

func (c *console) warn(problem niyet.Problem) {
	c.mu.Lock()
	defer c.mu.Unlock()
	if c.warned++; c.warned <= shownWarnings {
		c.progress.Clear()
		terminal.Printf(os.Stderr, "warning: %v", problem)
	}
}

func (c *console) warnAll(problems []niyet.Problem) {
	for _, problem := range problems {
		c.warn(problem)
	}
}

const slowBuild = "this niyet was built without GOEXPERIMENT=simd, so networks run many times slower; build it with \"make build\""

// warnIfSlow is called before a network runs.
func (c *console) warnIfSlow() {
	if !vec.SIMD {
		c.warn(niyet.Problem{Message: slowBuild})
	}
}

func (c *console) loadModel(path string) (*niyet.Model, error) {
	model, err := niyet.Load(path, niyet.WithProgress(c.progress.Update))
	c.progress.Clear()
	if _, absent := os.Stat(path); err != nil && absent == nil && strings.HasSuffix(path, stateSuffix) {
		return nil, fmt.Errorf("%s holds an interrupted training, not a model; run the same \"niyet train\" again to finish it", path)
	}
	if err == nil && model.Info().Encoder != "" {
		c.warnIfSlow()
	}
	return model, err
}

func (c *console) endWarnings() {
	c.mu.Lock()
	defer c.mu.Unlock()
	c.progress.Clear()
	if c.warned > shownWarnings {
		terminal.Printf(os.Stderr, "warning: and %d more; 'niyet check' lists every fault in the data", c.warned-shownWarnings)
	}
	c.warned = 0
}

func (c *console) close() error {
	c.endWarnings()
	return c.out.Flush()
}

// note writes a line to standard error.
func (c *console) note(format string, args ...any) {
	c.progress.Clear()
	terminal.Printf(os.Stderr, format, args...)
}
