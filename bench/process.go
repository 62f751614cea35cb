package main

import (
	"bytes"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"os"
	"os/exec"
	"time"
)

// output runs a program and returns what it printed. On failure the error holds its complaint.
func output(program *exec.Cmd) ([]byte, error) {
	var complaint bytes.Buffer
	program.Stderr = &complaint
	printed, err := program.Output()
	if err != nil {
		return nil, fmt.Errorf("%s: %w\n%s", program, err, bytes.TrimSpace(complaint.Bytes()))
	}
	return printed, nil
}

// cost is the wall time, the CPU time and the peak resident memory of a process.
type cost struct {
	Seconds, CPUSeconds float64
	PeakBytes           int64
}

const watchCommand = "watch"

// costOf runs a program on one thread, and discards its output.
func costOf(ctx context.Context, input io.Reader, program ...string) (cost, error) {
	return costOfPrinting(ctx, input, os.DevNull, program)
}

// costOfPrinting sends the output to a file. Linux starts a child's peak memory at its
// parent's, so the program is started by a fresh, small copy of the harness.
func costOfPrinting(ctx context.Context, input io.Reader, file string, program []string) (spent cost, err error) {
	self, err := os.Executable()
	if err != nil {
		return spent, err
	}
	watcher := exec.CommandContext(ctx, self, append([]string{watchCommand, file}, program...)...)
	watcher.Stdin, watcher.Env = input, append(watcher.Environ(), "GOMAXPROCS=1")
	reply, err := output(watcher)
	if err != nil {
		return spent, err
	}
	err = json.Unmarshal(reply, &spent)
	return spent, err
}

// watch is the other end of costOfPrinting. It prints the program's cost.
func watch(ctx context.Context, args []string, out io.Writer) error {
	if len(args) < 2 {
		return errors.New("watch needs a file for the output, and a program to run")
	}
	printed, err := os.Create(args[0])
	if err != nil {
		return err
	}
	defer printed.Close()
	program := exec.CommandContext(ctx, args[1], args[2:]...)
	program.Stdin, program.Stdout, program.Stderr = os.Stdin, printed, os.Stderr
	start := time.Now()
	if err := program.Run(); err != nil {
		return err
	}
	seconds := time.Since(start).Seconds()
	peak, err := peakBytes(program.ProcessState)
	if err != nil {
		return err
	}
	cpu := program.ProcessState.UserTime() + program.ProcessState.SystemTime()
	return json.NewEncoder(out).Encode(cost{seconds, cpu.Seconds(), peak})
}
