//go:build unix

package main

import (
	"bufio"
	"encoding/json"
	"fmt"
	"io"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"
	"time"
)

const travel = "../../examples/travel/train.yml"

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

func trainTravel(t *testing.T) string {
	model := filepath.Join(t.TempDir(), "travel.niyet")
	if out, err := exec.Command("niyet", "train", travel, "-o", model).CombinedOutput(); err != nil {
		t.Fatalf("%v: %s", err, out)
	}
	return model
}

func start(t *testing.T, args ...string) (cmd *exec.Cmd, stdin io.WriteCloser, stdout, stderr *bufio.Reader) {
	cmd = exec.CommandContext(t.Context(), "niyet", args...)
	stdin, stdout, stderr = must(cmd.StdinPipe()), bufio.NewReader(must(cmd.StdoutPipe())), bufio.NewReader(must(cmd.StderrPipe()))
	if err := cmd.Start(); err != nil {
		t.Fatal(err)
	}
	return cmd, stdin, stdout, stderr
}

func expectReply(t *testing.T, replies *bufio.Reader, text string) {
	t.Helper()
	var reply struct{ Text string }
	if err := json.Unmarshal(must(replies.ReadBytes('\n')), &reply); err != nil || reply.Text != text {
		t.Fatalf("got the reply to %q (%v), want %q", reply.Text, err, text)
	}
}

func TestParseAnswersEachLineBeforeTheNext(t *testing.T) {
	cmd, stdin, stdout, _ := start(t, "parse", trainTravel(t))
	// The first line is shorter than a byte order mark, and the last write ends inside a line.
	for _, step := range [][2]string{{"\n", ""}, {"hello\n", "hello"}, {"thanks\r\nhow he", "thanks"}, {"avy\n", "how heavy"}} {
		io.WriteString(stdin, step[0])
		expectReply(t, stdout, step[1])
	}
	stdin.Close()
	if err := cmd.Wait(); err != nil {
		t.Error(err)
	}
}

func TestParseKeepsOrderOverThreads(t *testing.T) {
	cmd, stdin, stdout, _ := start(t, "parse", trainTravel(t), "--threads", "4")
	text := func(i int) string { return fmt.Sprint(strings.Repeat("fly to Oslo ", i%7), i) }
	const count = 3000
	go func() {
		defer stdin.Close()
		for i := range count {
			fmt.Fprintln(stdin, text(i))
		}
	}()
	for i := range count {
		expectReply(t, stdout, text(i))
	}
	if err := cmd.Wait(); err != nil {
		t.Error(err)
	}
}

// interrupt sends Ctrl-C, and checks that path is unchanged and alone in its folder.
func interrupt(t *testing.T, cmd *exec.Cmd, path string, before []byte) {
	t.Helper()
	cmd.Process.Signal(os.Interrupt)
	if err := cmd.Wait(); cmd.ProcessState.ExitCode() != exitInterrupted {
		t.Errorf("ended with %v", err)
	}
	if string(must(os.ReadFile(path))) != string(before) {
		t.Errorf("%s changed", path)
	}
	if files := must(os.ReadDir(filepath.Dir(path))); len(files) != 1 {
		t.Errorf("the folder holds %v", files)
	}
}

func TestInterruptedTrainingLeavesTheEarlierModel(t *testing.T) {
	model := trainTravel(t)
	before := must(os.ReadFile(model))
	// Training warns of the overlap once it has begun, and then has many seconds of work.
	data := filepath.Join(t.TempDir(), "more.jsonl")
	lines := []byte(`{"text":"to New York","entities":[{"start":3,"end":11,"entity":"city"},{"start":7,"end":11,"entity":"city"}]}` + "\n")
	for i := range 3000 {
		lines = fmt.Appendf(lines, `{"text":"to Oslo on flight %d","entities":[{"start":3,"end":7,"entity":"city"}]}`+"\n", i)
	}
	if err := os.WriteFile(data, lines, 0o666); err != nil {
		t.Fatal(err)
	}
	cmd, _, _, stderr := start(t, "train", travel, data, "-o", model, "--set", "linear.entities.epochs=1000")
	if warning := must(stderr.ReadString('\n')); !strings.Contains(warning, "overlap") {
		t.Fatal(warning)
	}
	interrupt(t, cmd, model, before)
}

func TestInterruptedNetworkSaysHowToResume(t *testing.T) {
	model := filepath.Join(t.TempDir(), "travel.niyet")
	args := []string{"train", travel, "-o", model, "--recipe", "accurate", "--encoder", "none", "--set", "neural.training.epochs=1000", "--set", "neural.training.patience=1000"}
	// Nothing tells when the first step is made, so each try waits longer.
	for wait := 200 * time.Millisecond; ; wait *= 2 {
		cmd, _, _, stderr := start(t, args...)
		time.Sleep(wait)
		cmd.Process.Signal(os.Interrupt)
		message := string(must(io.ReadAll(stderr)))
		if cmd.Wait() == nil {
			t.Fatal("the training ended before it could be interrupted")
		}
		if strings.Contains(message, "the same command resumes from "+model+".partial") {
			break
		}
	}
	_, _, _, stderr := start(t, args...)
	for !strings.Contains(must(stderr.ReadString('\n')), "resuming the interrupted training") {
	}
}

func TestInterruptedParseLeavesTheEarlierOutput(t *testing.T) {
	output, before := filepath.Join(t.TempDir(), "replies.csv"), []byte("earlier")
	if err := os.WriteFile(output, before, 0o666); err != nil {
		t.Fatal(err)
	}
	cmd, stdin, _, _ := start(t, "parse", trainTravel(t), "-o", output)
	// This is more than a pipe holds, so the write returns only after parsing has begun.
	must(io.WriteString(stdin, strings.Repeat("hello there\n", 10_000)))
	interrupt(t, cmd, output, before)
}
