//go:build unix

package main

import (
	"fmt"
	"io"
	"io/fs"
	"maps"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/niyet-nlu/niyet/internal/atomicfile"
)

// contents holds each file under a folder, hidden ones too.
func contents(folder string) map[string]string {
	files := map[string]string{}
	filepath.WalkDir(folder, func(path string, entry fs.DirEntry, err error) error {
		if err == nil && !entry.IsDir() {
			files[path] = string(must(os.ReadFile(path)))
		}
		return err
	})
	return files
}

func succeed(t *testing.T, args ...string) {
	t.Helper()
	if out, err := exec.Command("niyet", args...).CombinedOutput(); err != nil {
		t.Fatalf("%v: %s", err, out)
	}
}

// A cap on the size of files, in blocks of 512 bytes, stands for a disk that fills up.
func TestAFullDiskLosesNothing(t *testing.T) {
	model := trainTravel(t)
	notes := filepath.Join(t.TempDir(), "notes.csv")
	os.WriteFile(notes, []byte("text,note\nhello,"+strings.Repeat("x", 600)), 0o666)
	const people, encoder = "../../examples/people/", "../../internal/checkpoint/testdata/tiny/bert"
	for _, c := range []struct {
		blocks  int
		earlier []string
		command string
	}{
		{8, []string{"m.niyet"}, "train " + travel + " -o OUT/m.niyet"},
		{0, []string{"m.niyet"}, "tune " + travel + " --trials 1 --folds 1 -o OUT/m.niyet"},
		{1, []string{"a.xlsx"}, "convert " + travel + " -o OUT/a.xlsx"},
		{1, []string{"a.csv"}, "parse " + model + " --input " + travel + " -o OUT/a.csv"},
		// Only the first table is too large.
		{1, []string{"records.csv", "record-links.csv"}, "parse " + model + " --records --graph OUT --input " + notes},
		{1, nil, "facts " + people + "train.csv --graph " + people + "graph -o OUT/people.facts"},
		{20, nil, "pretrain " + travel + " --encoder " + encoder + " --epochs 1 --tuned-layers 1 -o OUT/encoder"},
		{2, nil, "init OUT --graph"},
	} {
		folder := t.TempDir()
		for _, name := range c.earlier {
			os.WriteFile(filepath.Join(folder, name), []byte("earlier"), 0o666)
		}
		before, args := contents(folder), strings.Fields(strings.ReplaceAll(c.command, "OUT", folder))
		cmd := exec.Command("sh", append([]string{"-c", fmt.Sprintf(`ulimit -f %d; exec niyet "$@"`, c.blocks), "sh"}, args...)...)
		out, _ := cmd.CombinedOutput()
		if message := string(out); cmd.ProcessState.ExitCode() != exitFailure || !strings.Contains(message, "cannot write "+folder) || strings.Contains(message, ".tmp") {
			t.Errorf("%s ended with %v: %s", args[0], cmd.ProcessState, out)
		}
		if after := contents(folder); !maps.Equal(after, before) {
			t.Errorf("%s changed the folder, which holds %q", args[0], slices.Collect(maps.Keys(after)))
		}
		if args[0] == "init" {
			succeed(t, args...)
		}
	}
}

func TestAKilledWriteKeepsTheEarlierFileAndIsSweptUp(t *testing.T) {
	folder := t.TempDir()
	output, other := filepath.Join(folder, "replies.csv"), filepath.Join(folder, "other.csv")
	os.WriteFile(output, []byte("earlier"), 0o666)
	cmd, stdin, _, _ := start(t, "parse", trainTravel(t), "-o", output)
	must(io.WriteString(stdin, strings.Repeat("hello there\n", 10_000)))
	succeed(t, "convert", travel, "-o", other)
	if files := must(os.ReadDir(folder)); len(files) != 4 {
		t.Errorf("beside a live draft and its lock, the folder holds %v", files)
	}
	cmd.Process.Kill()
	cmd.Wait()
	succeed(t, "convert", travel, "-o", other)
	if files := contents(folder); len(files) != 2 || files[output] != "earlier" {
		t.Errorf("the folder holds %q", slices.Collect(maps.Keys(files)))
	}
}

func TestRunsWithOneOutputTakeTurns(t *testing.T) {
	want := string(must(os.ReadFile(trainTravel(t))))
	model := filepath.Join(t.TempDir(), "m.niyet")
	release := must(atomicfile.Claim(t.Context(), model, nil))
	var runs []*exec.Cmd
	for range 2 {
		cmd, _, _, stderr := start(t, "train", travel, "-o", model)
		for !strings.Contains(must(stderr.ReadString('\n')), "Waiting for another run that writes "+model) {
		}
		runs = append(runs, cmd)
	}
	release()
	for _, cmd := range runs {
		if err := cmd.Wait(); err != nil {
			t.Error(err)
		}
	}
	if files := contents(filepath.Dir(model)); len(files) != 1 || files[model] != want {
		t.Errorf("the folder holds %q", slices.Collect(maps.Keys(files)))
	}
}
