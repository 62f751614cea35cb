//go:build unix

package main

import (
	"bufio"
	"encoding/json"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/rogpeppe/go-internal/txtar"
)

const checkpoints = clone + "/internal/checkpoint/testdata/"

var (
	typedWord = regexp.MustCompile(`(?:'[^']*'|"[^"]*"|[^\s'"])+`)
	savedAs   = regexp.MustCompile(`^# (\S+\.ya?ml)\n`)
	// needsMore finds the commands that reach for another server or a GPU.
	needsMore   = regexp.MustCompile(`://|--endpoint|nats|graph push|cuda`)
	hasNetwork  = regexp.MustCompile(`--recipe (fast,)?(accurate|rcnn|vector-mlp|keyword-|topic-ner|bilstm)`)
	digitsOrGap = regexp.MustCompile(`[\d\s]`)
)

// command is a line of an sh block. Its words run from the program's name to any comment or redirection.
type command struct {
	line  string
	words []string
}

func (b block) commands() (all []command) {
	if b.language != "sh" {
		return nil
	}
	for line := range strings.Lines(strings.ReplaceAll(b.text, "\\\n", "")) {
		c := command{line: strings.TrimSpace(line)}
		for _, word := range typedWord.FindAllString(line, -1) {
			if strings.ContainsAny(word[:1], "#<>|&") {
				break
			}
			if len(c.words) > 0 || !strings.Contains(word, "=") {
				c.words = append(c.words, strings.Trim(word, `'"`))
			}
		}
		if len(c.words) > 0 {
			all = append(all, c)
		}
	}
	return all
}

func (c command) program() string { return strings.TrimSuffix(filepath.Base(c.words[0]), "-cuda") }

// shortened is the line with less to do.
func (c command) shortened() string {
	line := strings.TrimPrefix(c.line, "./")
	if hasNetwork.MatchString(line) {
		line = strings.Replace(line, "--recipe", "--set neural.training.epochs=1 --recipe", 1)
	}
	if !strings.Contains(line, "--test") {
		line = strings.Replace(line, "niyet compare", "niyet compare --folds 2", 1)
	}
	return strings.Replace(line, "niyet tune", "niyet tune --trials 2 --folds 1", 1)
}

// hubCache holds a tiny checkpoint under the name of each model that the docs download.
func hubCache(t *testing.T) string {
	cache, commit := t.TempDir(), strings.Repeat("0", 40)
	add := func(name, commit, standIn string) {
		folder := filepath.Join(cache, "models--"+strings.ReplaceAll(name, "/", "--"))
		check(t, os.CopyFS(filepath.Join(folder, "snapshots", commit), os.DirFS(checkpoints+standIn)))
		save(t, filepath.Join(folder, "refs/main"), commit)
	}
	for _, pinned := range regexp.MustCompile(`"(\S+)@(\w{40})"`).FindAllStringSubmatch(string(must(os.ReadFile(clone+"/internal/neural/settings.go"))), -1) {
		add(pinned[1], pinned[2], "tiny/bert")
	}
	add("sentence-transformers/all-mpnet-base-v2", commit, "tiny/mpnet")
	add("dslim/bert-base-NER", commit, "taggers/bert")
	return cache
}

func check(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func save(t *testing.T, path, text string) {
	check(t, os.MkdirAll(filepath.Dir(path), 0o777))
	check(t, os.WriteFile(path, []byte(text), 0o666))
}

// shell is where a reader types.
type shell struct {
	*testing.T
	folder string
	env    []string
	// server is the URL of the last "niyet serve", and output what the last command printed.
	server, output string
}

// follow does what the page's blocks say, in order.
func (p page) follow(t *testing.T, cache string) {
	if !slices.ContainsFunc(p.blocks, func(b block) bool { return b.language == "sh" }) {
		return
	}
	s := &shell{T: t, folder: t.TempDir()}
	s.env = []string{"PATH=" + os.Getenv("PATH"), "HOME=" + s.folder, "HF_HUB_CACHE=" + cache, "HF_HUB_OFFLINE=1", "GOMAXPROCS=1"}
	check(t, os.CopyFS(filepath.Join(s.folder, "examples"), os.DirFS(clone+"/examples")))
	check(t, os.CopyFS(filepath.Join(s.folder, "my-tagger"), os.DirFS(checkpoints+"taggers/bert")))
	check(t, txtar.Write(must(txtar.ParseFile("testdata/docs/readers-files.txtar")), s.folder))
	for _, b := range p.blocks {
		if name := savedAs.FindStringSubmatch(b.text); name != nil {
			save(t, filepath.Join(s.folder, name[1]), b.text)
		}
		if b.language == "text" {
			s.expect(b.text)
		}
		for _, c := range b.commands() {
			if needsMore.MatchString(strings.Join(c.words, " ")) {
				break
			}
			s.do(c)
		}
	}
}

// do leaves out the commands of other tools, such as make and docker.
func (s *shell) do(c command) {
	switch program := c.program(); {
	case program == "cd":
		s.folder = filepath.Join(s.folder, c.words[1])
	case program == "niyet" && c.words[1] == "serve":
		s.serve(c)
	case program == "niyet":
		s.run(c.shortened())
	case program == "curl":
		path, ours := strings.CutPrefix(c.words[1], "localhost:5005")
		if !ours || s.server == "" {
			s.Fatalf("%s: the page has started no such server", c.line)
		}
		if _, err := exec.LookPath("curl"); err != nil {
			s.Skip("the rest of the page needs curl")
		}
		s.run(strings.Replace(c.line, c.words[1], "--fail --silent --show-error "+s.server+path, 1))
	}
}

func (s *shell) command(name string, args ...string) *exec.Cmd {
	cmd := exec.CommandContext(s.Context(), name, args...)
	cmd.Dir, cmd.Env = s.folder, s.env
	return cmd
}

func (s *shell) run(line string) {
	output, err := s.command("sh", "-c", line).CombinedOutput()
	if s.output = string(output); err != nil {
		s.Fatalf("%s: %v\n%s", line, err, output)
	}
}

// serve listens on a free port of loopback, whatever the page says, until the page ends.
func (s *shell) serve(c command) {
	cmd := s.command("niyet", slices.Concat(c.words[1:], []string{"--addr", "127.0.0.1:0"})...)
	log := bufio.NewScanner(must(cmd.StderrPipe()))
	check(s.T, cmd.Start())
	s.Cleanup(func() { cmd.Wait() })
	var said strings.Builder
	for log.Scan() {
		var entry struct{ Msg, URL string }
		if json.Unmarshal(log.Bytes(), &entry); entry.Msg == "listening" {
			s.server = entry.URL
			return
		}
		said.WriteString(log.Text() + "\n")
	}
	s.Fatalf("%s did not start:\n%s", c.line, &said)
}

// expect ignores digits, which may differ by processor.
func (s *shell) expect(shown string) {
	printed := digitsOrGap.ReplaceAllString(s.output, "")
	for line := range strings.Lines(shown) {
		var found bool
		if _, printed, found = strings.Cut(printed, digitsOrGap.ReplaceAllString(line, "")); !found {
			s.Fatalf("the page shows %q, but the command printed:\n%s", line, s.output)
		}
	}
}
