//go:build unix

package main

import (
	"bufio"
	"bytes"
	"fmt"
	"io"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strings"
	"syscall"
	"testing"
	"time"

	"github.com/niyet-nlu/niyet/internal/cluster/natstest"
)

// startPool runs a server and three workers of one thread, each in an empty folder and in another zone than the client.
func startPool(t *testing.T) (*natstest.Server, []*exec.Cmd) {
	if testing.Short() {
		t.Skip("builds nats-server")
	}
	t.Parallel()
	server := must(natstest.Start(t.TempDir(), natstest.JetStream))
	t.Cleanup(server.Kill)
	workers := make([]*exec.Cmd, 3)
	for i := range workers {
		w := exec.Command("niyet", "worker", "--nats", server.URL(), "--threads", "1")
		w.Dir, w.SysProcAttr = t.TempDir(), &syscall.SysProcAttr{Setpgid: true}
		w.Env, w.Stderr = append(w.Environ(), "TZ=Asia/Shanghai", "TMPDIR="+w.Dir, "NEO4J_URI="), t.Output()
		ready := bufio.NewReader(must(w.StdoutPipe()))
		must(0, w.Start())
		t.Cleanup(func() {
			if w.ProcessState == nil {
				syscall.Kill(-w.Process.Pid, syscall.SIGKILL)
				w.Wait()
			}
		})
		if line, _ := ready.ReadString('\n'); !strings.Contains(line, "works for "+server.URL()+" with 1 thread") {
			t.Fatalf("the worker said %q", line)
		}
		workers[i] = w
	}
	return server, workers
}

// timings are all that may differ between a local run and one on a pool.
var timings = regexp.MustCompile(`"(\w+_)?seconds":[^,}]+`)

func TestPoolGivesWhatALocalRunDoes(t *testing.T) {
	server, workers := startPool(t)
	folder := t.TempDir()
	for name, from := range map[string]string{"ex": "../../examples", "bert": "../../internal/checkpoint/testdata/tiny/bert", "tagger": "../../internal/checkpoint/testdata/taggers/roberta"} {
		must(0, os.CopyFS(filepath.Join(folder, name), os.DirFS(from)))
	}
	for name, content := range map[string]string{
		// The first text and its reply pass the server's max_payload. Summer time starts in New York on 10 March.
		"lines":       strings.Repeat("fly ", 1<<18) + "\n\nbad \xff\nfly to Oslo next Monday at 9 for 3 days\nhow heavy may my bag be\n" + strings.Repeat("x", 1<<20+1) + "\n",
		"questions":   "Which teams work in Oslo?\nWhich teams work?\nmy boiler is leaking\n",
		"mine.yaml":   "augment: on\nnoise: {synonyms: words.txt}\npreprocess: {stop_words: stop.txt}\n",
		"words.txt":   "ticket fare\nprinter copier\nalone\n",
		"stop.txt":    "the\nmy\n",
		"terms/a.txt": "hard disk\n", "b.txt": "log in\n", "keys.txt": "password\nprinter\n",
		"vectors.txt": "4 2\nmy 0.1 0.2\nthe 0.3 0.1\npassword 0.9 -0.2\nprinter -0.5 0.4\n",
	} {
		must(0, os.MkdirAll(filepath.Dir(filepath.Join(folder, name)), 0o777))
		must(0, os.WriteFile(filepath.Join(folder, name), []byte(content), 0o666))
	}
	// run returns the status, the results, the warnings, and what was written to out*.
	run := func(line string, more ...string) (status int, all string) {
		line, input, piped := strings.Cut(line, " < ")
		cmd := exec.Command("niyet", append(strings.Fields(line), more...)...)
		var stdout, stderr bytes.Buffer
		cmd.Dir, cmd.Stdout, cmd.Stderr = folder, &stdout, &stderr
		if cmd.Env = append(cmd.Environ(), "TZ=America/New_York"); piped {
			cmd.Stdin = bytes.NewReader(must(os.ReadFile(filepath.Join(folder, input))))
		}
		cmd.Run()
		if strings.HasPrefix(line, "tune") {
			stderr.Reset() // it lists the trials as they end
		}
		for _, pattern := range []string{"out*/*", "out*"} {
			for _, path := range must(filepath.Glob(filepath.Join(folder, pattern))) {
				content, _ := os.ReadFile(path)
				stdout.Write(content)
				must(0, os.Remove(path))
			}
		}
		return cmd.ProcessState.ExitCode(), stderr.String() + timings.ReplaceAllString(stdout.String(), "")
	}
	for _, line := range []string{
		"train ex/travel/train.yml --set values=all --set keep_examples=true -o travel.niyet",
		"train ex/incidents/labelled.tsv --recipe ex/incidents/notices.yaml -o notices.niyet",
		"train ex/offices/en -o offices.niyet",
		"facts ex/people/train.csv --graph ex/people/graph -o people.facts",
	} {
		if status, all := run(line); status != 0 {
			t.Fatalf("%s: %s", line, all)
		}
	}
	const once = " --threads 1 --json --test-share 0.3 --set neural.training.epochs=1"
	for line, wanted := range map[string]int{
		"parse travel.niyet --now 2024-03-08T12:00 < lines":                                              1,
		"parse travel.niyet --now 2024-03-08 --timezone Europe/Istanbul -i ex/travel/test.yml --explain": 0,
		"parse travel.niyet --now 2024-03-08 -i ex/helpdesk/test.csv --intents greet -o out.xlsx":        0,
		"parse travel.niyet --now 2024-03-08 -i ex/travel/test.yml --explain -o out.csv":                 0,
		"parse notices.niyet --now 2024-06-01 --records -i ex/incidents/reports":                         0,
		"parse notices.niyet --now 2024-06-01 --records -i ex/incidents/reports --graph out":             0,
		"parse tagger --table < questions":                                                               0,
		"ask offices.niyet < questions":                                                                  0,
		"ask offices.niyet -o out.csv < questions":                                                       0,

		"compare ex/helpdesk/train.csv --recipe fast,mine.yaml --folds 2 --json":                               0,
		"compare ex/helpdesk/train.csv --recipe fast,preprocess.stop_words=absent.txt --test-share 0.3 --json": 1,
		"compare ex/people/train.csv --facts people.facts --set facts.mentions=tagger --test-share 0.3 --json": 0,
		"eval ex/offices/en --folds 2 --json":                                                                  0,
		"eval ex/helpdesk/train.csv --recipe accurate --encoder bert" + once:                                   0,
		"eval ex/helpdesk/train.csv --recipe keyword-weight --set neural.vectors=vectors.txt" + once +
			" --set neural.words.dictionaries=terms,b.txt --set neural.keywords.source=keys.txt": 0,
		"tune ex/helpdesk/train.csv --recipe mine.yaml --folds 2 --trials 6 -o out.niyet --json": 0,
		"tune ex/helpdesk/train.csv --valid ex/helpdesk/test.csv --trials 3 -o out.niyet --json": 0,
	} {
		status, local := run(line)
		if status != wanted {
			t.Errorf("%s: status %d: %.500s", line, status, local)
		}
		if status, pooled := run(line, "--nats", server.URL()); status != wanted || pooled != local {
			t.Errorf("%s: status %d on the pool\n%s", line, status, firstDifference(pooled, local))
		}
	}
	for _, w := range workers {
		w.Process.Signal(syscall.SIGTERM)
		if err := w.Wait(); err != nil || len(must(os.ReadDir(w.Dir))) > 0 {
			t.Errorf("a worker that was stopped: %v, and left %v", err, must(os.ReadDir(w.Dir)))
		}
	}
}

func firstDifference(got, want string) string {
	at := 0
	for at < min(len(got), len(want)) && got[at] == want[at] {
		at++
	}
	at = max(at-100, 0)
	return fmt.Sprintf("got  %.300q\nwant %.300q", got[at:], want[at:])
}

func TestPoolSurvivesAKilledWorkerAndARestartedServer(t *testing.T) {
	server, workers := startPool(t)
	const count = 60_000
	var input strings.Builder
	for i := range count {
		fmt.Fprintln(&input, strings.Repeat("fly to Oslo ", i%4), i)
	}
	args := []string{"parse", trainTravel(t), "--now", "2024-03-01"}
	local := exec.Command("niyet", args...)
	local.Stdin = strings.NewReader(input.String())
	want := string(must(local.Output()))

	cmd, stdin, stdout, _ := start(t, append(args, "--nats", server.URL())...)
	go func() {
		io.WriteString(stdin, input.String())
		stdin.Close()
	}()
	// The client reads only so far ahead of its output, so each of these comes in mid-job.
	mishaps := map[int]func(){
		1_000:  func() { syscall.Kill(-workers[0].Process.Pid, syscall.SIGKILL) },
		20_000: func() { server.Kill(); time.Sleep(300 * time.Millisecond); must(0, server.Resume()) },
		35_000: func() { workers[1].Process.Signal(syscall.SIGTERM) },
	}
	var got strings.Builder
	for i := 0; ; i++ {
		if mishaps[i] != nil {
			mishaps[i]()
		}
		line, err := stdout.ReadString('\n')
		if got.WriteString(line); err != nil {
			break
		}
	}
	if err := cmd.Wait(); err != nil || got.String() != want {
		t.Errorf("%v\n%s", err, firstDifference(got.String(), want))
	}
}

func TestCtrlCEndsAParseOnAPool(t *testing.T) {
	server, _ := startPool(t)
	cmd, stdin, stdout, _ := start(t, "parse", trainTravel(t), "--nats", server.URL())
	io.WriteString(stdin, "hello\n")
	expectReply(t, stdout, "hello")
	cmd.Process.Signal(os.Interrupt)
	if cmd.Wait(); cmd.ProcessState.ExitCode() != exitInterrupted {
		t.Errorf("got %v", cmd.ProcessState)
	}
}
