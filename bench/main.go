// Command bench measures niyet beside fastText, scikit-learn, CRFsuite, PyTorch, SetFit,
// ONNX Runtime, OpenVINO and Rasa, and prints the tables of docs/benchmarks.md.
// Run it from the repository's root.
package main

import (
	"context"
	"errors"
	"flag"
	"fmt"
	"io"
	"os"
	"os/signal"
	"path/filepath"
	"runtime"
	"slices"
	"strings"
	"sync"
)

// bench is one run of the harness.
type bench struct {
	data, work, split                        string
	sections, sets, only                     choice
	resume, printOnly, prepareOnly, mistakes bool
	jobs                                     int

	// mu guards what follows while jobs run at once.
	mu                        sync.Mutex
	results                   *results
	prepared                  map[string]bool
	peers, encoderPeers, rasa environment
	// niyet is the program's path, once it is built.
	niyet string
}

// A section measures what the flags select, and prints what has been measured.
type section struct {
	name    string
	measure func(*bench, context.Context) error
	print   func(*bench, io.Writer)
}

var sections = []section{
	{"intents", intents.measure, intents.print},
	{"entities", entities.measure, entities.print},
	{"fallback", (*bench).measureFallback, (*bench).printFallback},
	{"command", commandLine.measure, commandLine.print},
	{"lookup", bigLookup.measure, bigLookup.print},
	{"scale", tenfold.measure, tenfold.print},
	millionExamples.section(),
	recipeGrowth.section(),
	commandGrowth.section(),
	streamGrowth.section(),
	answerSets.section(),
	questionTypes.section(),
	newTemplates.section(),
	noise.section(),
	absentNames.section(),
	otherNumerals.section(),
	misspeltNames.section(),
	twoHops.section(),
	wholeProjects.section(),
	largeGraphs.section(),
	{"encoders", (*bench).measureEncoders, (*bench).printEncoders},
	{"serving", (*bench).measureServing, (*bench).printServing},
	{"bots", (*bench).measureBots, (*bench).printBots},
	{"server", (*bench).measureServer, (*bench).printServer},
	swaps.section(),
	{"workers", (*bench).measureWorkers, (*bench).printWorkers},
	conversation.section(),
	crossValidation.section(),
	{"vectors", (*bench).measureVectors, (*bench).printVectors},
	search,
	multiple.section(),
	builtInValues.section(),
	{"notices", (*bench).measureNotices, (*bench).printNotices},
	longDocuments.section(),
	{"vector-mlp", (*bench).measureVectorMLP, (*bench).printVectorMLP},
	{"keywords/folds", (*bench).measureKeywordFolds, (*bench).printKeywordFolds},
	{"keywords/splits", (*bench).measureKeywordSplits, (*bench).printKeywordSplits},
	{"keywords/planted", (*bench).measurePlanted, (*bench).printPlanted},
	{"relational", (*bench).measureRelational, (*bench).printRelational},
	lstmEpoch.section(),
	graphMemory.section(),
	wikidataDump.section(),
	linkPrecision.section(),
	largeStore.section(),
	factGains.section(),
	occupations.section(),
}

func main() {
	// With one processor, the garbage collector's work counts in niyet's times.
	runtime.GOMAXPROCS(1)
	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt)
	defer stop()
	if err := run(ctx, os.Args[1:], os.Stdout); err != nil {
		fmt.Fprintln(os.Stderr, "bench:", err)
		os.Exit(1)
	}
}

func run(ctx context.Context, args []string, out io.Writer) error {
	if len(args) > 0 {
		switch args[0] {
		case "convert":
			return convert(args[1:])
		case watchCommand:
			return watch(ctx, args[1:], out)
		case millionCommand:
			return writeMillion(args[1:])
		case apiCommand:
			return useAPI(ctx, args[1:])
		case emptyCommand:
			return serveNothing(args[1:])
		}
	}
	b, err := newBench(args)
	if err != nil {
		return err
	}
	if b.prepareOnly {
		return b.prepareAll(ctx)
	}
	chosen := slices.DeleteFunc(slices.Clone(sections), func(s section) bool { return !b.sections.has(s.name) })
	if b.printOnly && len(b.results.Figures) == 0 {
		return errors.New("no figures are saved yet; run without -print")
	}
	if !b.printOnly {
		for _, section := range chosen {
			if err := section.measure(b, ctx); err != nil {
				return err
			}
		}
	}
	b.results.printConditions(out)
	for _, section := range chosen {
		section.print(b, out)
	}
	return nil
}

func newBench(args []string) (*bench, error) {
	const advice = "the peers need Python 3.11 or 3.12: name it with -python"
	b := &bench{
		prepared:     map[string]bool{},
		peers:        environment{folder: "venv", requirements: "requirements.txt", advice: advice},
		encoderPeers: environment{folder: "venv-encoders", requirements: "requirements-encoders.txt", advice: advice},
		rasa: environment{folder: "venv-rasa", requirements: "requirements-rasa.txt", base: "python3.10",
			advice: "Rasa needs Python 3.10: put python3.10 on the path, name an interpreter that has Rasa with -rasa-python"},
	}
	b.sections.known = append(namesOf(sections, func(s section) string { return s.name }), "keywords", "linking", "timing")
	b.sets.known = slices.Concat(namesOf(sets, func(s set) string { return s.name }),
		namesOf(graphSets, func(s graphSet) string { return s.name }), rail, largeGraphs.sets, wikidataDump.sets, botSets, conversation.sets, []string{mixSet, accurateMixSet}, []string{tenthSet, millionSet}, factGains.sets, occupations.sets)
	b.only.known = append(namesOf(systems, func(s system) string { return s.name }), neo4jSystem, dietSystem, gensimSystem)
	b.only.known = append(b.only.known, slices.Compact(slices.Sorted(slices.Values(slices.Concat(timedSubjects(), keywordSystemNames(), noticeSystemNames(), namesOf(allJobs, func(j job) string { return j.system })))))...)

	flags := flag.NewFlagSet("bench", flag.ExitOnError)
	flags.StringVar(&b.data, "data", "../shared/data", "the `folder` of data sets, laid out as in bench/README.md")
	flags.StringVar(&b.work, "work", "bench/work", "the `folder` for prepared sets, models, Python and results.json")
	flags.StringVar(&b.peers.base, "python", "python3", "the `interpreter` to make the peers' environment with")
	for name, env := range map[string]*environment{"encoder-python": &b.encoderPeers, "rasa-python": &b.rasa} {
		flags.Func(name, "an `interpreter` that has "+env.requirements+" already, in place of a new environment", func(path string) (err error) {
			env.python, err = filepath.Abs(path)
			return err
		})
	}
	flags.IntVar(&b.jobs, "jobs", 1, "the `number` of trainings that the encoders section runs at once")
	flags.Var(&b.sections, "sections", "only these `names`: "+strings.Join(b.sections.known, ", "))
	flags.Var(&b.sets, "sets", "only these `names`: "+strings.Join(b.sets.known, ", "))
	flags.Var(&b.only, "only", "measure only these `systems`: "+strings.Join(b.only.known, ", "))
	flags.StringVar(&b.split, "split", testSplit, "the `split`, dev or test, on which to score question answering and keywords")
	flags.BoolVar(&b.mistakes, "mistakes", false, "with -split dev, list the questions that were answered about another name")
	flags.BoolVar(&b.resume, "resume", false, "keep the saved figures, and measure the missing ones")
	flags.BoolVar(&b.printOnly, "print", false, "print the saved figures, and measure nothing")
	flags.BoolVar(&b.prepareOnly, "prepare", false, "write the sets as JSON Lines and projects, and measure nothing")
	flags.Usage = func() {
		fmt.Fprintf(flags.Output(), "usage:\n  go run ./bench [flags]\n%s\n\nflags (lists take commas):\n", convertUsage)
		flags.PrintDefaults()
	}
	err := flags.Parse(args)
	if err != nil {
		return nil, err
	}
	b.encoderPeers.base = b.peers.base
	if flags.NArg() > 0 {
		return nil, fmt.Errorf("unexpected argument %q; -h lists the flags", flags.Arg(0))
	}
	if !slices.Contains(bothSplits, b.split) {
		return nil, fmt.Errorf("-split is dev or test, not %q", b.split)
	}
	if b.jobs < 1 {
		return nil, fmt.Errorf("-jobs is at least 1, not %d", b.jobs)
	}
	if b.work, err = filepath.Abs(b.work); err != nil {
		return nil, err
	}
	b.results, err = openResults(filepath.Join(b.work, "results.json"))
	return b, err
}

func (b *bench) prepareAll(ctx context.Context) error {
	for _, set := range sets {
		if !b.sets.has(set.name) {
			continue
		}
		if err := b.prepare(ctx, set.name); err != nil {
			return err
		}
	}
	for _, set := range graphSets {
		if !b.sets.has(set.name) {
			continue
		}
		if _, err := b.folderOf(set.name); err != nil {
			return err
		}
	}
	return nil
}

// choice is a flag that picks some of the known names. Unset, it picks all.
type choice struct{ known, picked []string }

// has takes "keywords" to pick "keywords/folds" too.
func (c *choice) has(name string) bool {
	whole, _, _ := strings.Cut(name, "/")
	return c.picked == nil || slices.Contains(c.picked, name) || slices.Contains(c.picked, whole)
}

func (c *choice) String() string { return strings.Join(c.picked, ",") }

func (c *choice) Set(list string) error {
	for name := range strings.SplitSeq(list, ",") {
		if name = strings.TrimSpace(name); !slices.Contains(c.known, name) {
			return fmt.Errorf("%q is not one of %s", name, strings.Join(c.known, ", "))
		}
		c.picked = append(c.picked, name)
	}
	return nil
}

func namesOf[T any](items []T, name func(T) string) []string {
	names := make([]string, len(items))
	for i, item := range items {
		names[i] = name(item)
	}
	return names
}
