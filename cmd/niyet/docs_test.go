//go:build unix

package main

import (
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/spf13/cobra"

	"github.com/niyet-nlu/niyet/internal/recipe"
)

const clone = "../.."

// page is a Markdown file, taken apart.
type page struct {
	path   string
	prose  string
	blocks []block
}

type block struct{ language, text string }

var (
	fence    = regexp.MustCompile("(?ms)^```(\\w*)\n(.*?)^```$")
	codeSpan = regexp.MustCompile("`([^`]+)`")
	link     = regexp.MustCompile(`\]\(([^)\s]+)(?: "\w+")?\)`)
	heading  = regexp.MustCompile(`(?m)^#+ (.*)$`)
	// notInAnchor is what GitHub leaves out of a heading's anchor.
	notInAnchor = regexp.MustCompile(`[^\pL\pN _-]`)
	dottedKey   = regexp.MustCompile(`^(?:linear|neural|noise|relational|preprocess|facts)(?:\.[a-z_]+)+(?:=\S+)?$`)
	flagStart   = regexp.MustCompile(`^--[a-z]`)
	goName      = regexp.MustCompile(`^(?:niyet|Model)\.([A-Z]\w*)`)
)

func readPage(path string) page {
	text := string(must(os.ReadFile(path)))
	p := page{path: path, prose: fence.ReplaceAllString(text, "")}
	for _, found := range fence.FindAllStringSubmatch(text, -1) {
		p.blocks = append(p.blocks, block{found[1], found[2]})
	}
	return p
}

// TestDocs fails where a page no longer agrees with the program. docs/architecture.md says what it checks.
func TestDocs(t *testing.T) {
	if testing.Short() {
		t.Skip("it trains every model that the docs show")
	}
	cache := hubCache(t)
	for _, pattern := range []string{"*.md", "*/*.md", "examples/*/*.md"} {
		for _, path := range must(filepath.Glob(filepath.Join(clone, pattern))) {
			p := readPage(path)
			t.Run(must(filepath.Rel(clone, path)), func(t *testing.T) {
				// Cobra's commands are made one at a time, since making them sets a global.
				p.checkLinks(t)
				p.checkSpans(t)
				p.checkBlocks(t)
				t.Parallel()
				p.follow(t, cache)
			})
		}
	}
}

func TestHelpExamplesParse(t *testing.T) {
	for pending := []*cobra.Command{rootCommand(newConsole())}; len(pending) > 0; pending = append(pending[1:], pending[0].Commands()...) {
		page{blocks: []block{{"sh", pending[0].Example}}}.checkBlocks(t)
	}
}

func (p page) checkLinks(t *testing.T) {
	for _, found := range link.FindAllStringSubmatch(codeSpan.ReplaceAllString(p.prose, ""), -1) {
		if strings.Contains(found[1], "://") {
			continue
		}
		file, anchor, _ := strings.Cut(found[1], "#")
		target := p.path
		if file != "" {
			target = filepath.Join(filepath.Dir(p.path), file)
		}
		if _, err := os.Stat(target); err != nil {
			t.Errorf("the link to %s leads to no file", found[1])
		} else if anchor != "" && !readPage(target).has(anchor) {
			t.Errorf("the link to %s leads to no heading", found[1])
		}
	}
}

func (p page) has(anchor string) bool {
	return slices.ContainsFunc(heading.FindAllStringSubmatch(p.prose, -1), func(found []string) bool {
		return strings.ReplaceAll(notInAnchor.ReplaceAllString(strings.ToLower(found[1]), ""), " ", "-") == anchor
	})
}

// checkSpans checks the names in backticks, among which may stand placeholders such as DATA.
func (p page) checkSpans(t *testing.T) {
	root, api := rootCommand(newConsole()), ""
	for _, path := range must(filepath.Glob(clone + "/*.go")) {
		if !strings.HasSuffix(path, "_test.go") {
			api += string(must(os.ReadFile(path)))
		}
	}
	for _, found := range codeSpan.FindAllStringSubmatch(p.prose, -1) {
		span, words := found[1], strings.Fields(found[1])
		switch name := goName.FindStringSubmatch(span); {
		case len(words) == 0:
		case name != nil && !regexp.MustCompile(`(?m)^(func (\(.*?\) )?|type |var |const |\t)`+name[1]+`\b`).MatchString(api):
			t.Errorf("%s: the package has no %s", span, name[1])
		case dottedKey.MatchString(span):
			checkSetting(t, span)
		case words[0] == "niyet" && len(words) > 1 && words[1] != "completion":
			cmd, _, err := root.Find(words[1:])
			if err != nil {
				t.Errorf("%s: %v", span, err)
			}
			checkFlags(t, cmd, words)
		case flagStart.MatchString(span) && words[0] != "--user": // which is Docker's
			checkFlags(t, root, words)
		}
	}
}

// checkFlags looks for each flag in cmd and the commands below it.
func checkFlags(t *testing.T, cmd *cobra.Command, words []string) {
	for i, word := range words {
		name, isFlag := strings.CutPrefix(word, "--")
		if name, _, _ = strings.Cut(name, "="); isFlag && name != "" && !hasFlag(cmd, name) {
			t.Errorf("%s has no flag --%s", cmd.CommandPath(), name)
		}
		if word == "--set" && i+1 < len(words) {
			checkSetting(t, words[i+1])
		}
	}
}

func hasFlag(cmd *cobra.Command, name string) bool {
	cmd.InitDefaultHelpFlag()
	cmd.InitDefaultVersionFlag()
	return cmd.Flag(name) != nil || slices.ContainsFunc(cmd.Commands(), func(below *cobra.Command) bool { return hasFlag(below, name) })
}

// checkSetting takes a key, the start of some keys, or KEY=VALUE.
func checkSetting(t *testing.T, setting string) {
	key, _, _ := strings.Cut(strings.TrimSuffix(setting, ".…"), "=")
	for known := range must(recipe.Load("", []string{"sentences=true", "topics.age=person"})).Values() {
		if key == "KEY" || strings.HasPrefix(known+".", key+".") {
			return
		}
	}
	t.Errorf("there is no setting %s", key)
}

// checkBlocks checks every command, whether or not it can be run here, and finds the Go in the Example tests.
func (p page) checkBlocks(t *testing.T) {
	flat := func(text string) string { return strings.Join(strings.Fields(text), " ") }
	for _, b := range p.blocks {
		if b.language == "go" && !strings.Contains(flat(string(must(os.ReadFile(clone+"/example_test.go")))), flat(b.text)) {
			t.Errorf("example_test.go lacks:\n%s", b.text)
		}
		for _, c := range b.commands() {
			switch c.program() {
			case "make":
				if !strings.Contains(string(must(os.ReadFile(clone+"/Makefile"))), "\n"+c.words[1]+":") {
					t.Errorf("%s: there is no such target", c.line)
				}
			case "niyet":
				cmd, args, err := rootCommand(newConsole()).Find(c.words[1:])
				if cmd.InitDefaultVersionFlag(); err == nil {
					err = cmd.ParseFlags(args)
				}
				if err == nil {
					err = cmd.ValidateArgs(cmd.Flags().Args())
				}
				if err != nil {
					t.Errorf("%s: %v", c.line, err)
				}
				checkFlags(t, cmd, c.words)
			}
		}
	}
}
