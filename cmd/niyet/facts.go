package main

import (
	"cmp"
	"context"
	"errors"
	"runtime/debug"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/spf13/cobra"

	"github.com/niyet-nlu/niyet"
	"github.com/niyet-nlu/niyet/internal/corpus"
	"github.com/niyet-nlu/niyet/internal/explore"
	"github.com/niyet-nlu/niyet/internal/knowledge/source"
	"github.com/niyet-nlu/niyet/internal/pipeline"
	"github.com/niyet-nlu/niyet/internal/terminal"
)

type collector struct {
	*console
	job                          source.Job
	connection                   source.Connection
	dump, finder                 string
	graph, mentionTypes, inspect []string
	data                         corpus.Options
}

func factsCommand(ui *console) *cobra.Command {
	c := &collector{console: ui, data: corpus.Options{Unlabelled: true}}
	cmd := &cobra.Command{
		Use:   "facts [DATA...] -o STORE",
		Short: "Collect facts about the people and things that texts name",
		Long: `Collect facts into a store for "niyet train --facts": from a SPARQL endpoint, which is
sent the names in DATA, or from a Wikidata dump or a graph, with nothing sent anywhere.
"niyet facts STORE [TEXT...]" shows what a store holds, or what it knows of each TEXT.`,
		Example: `  niyet facts news/ -o people.facts --endpoint wikidata --contact you@example.org
  niyet facts -o people.facts --dump latest-all.json.gz --language tr --min-prominence 5
  niyet facts -o products.facts --graph graph/ --type Product
  niyet facts people.facts "Ada Lovelace wrote to Charles Babbage"`,
	}
	flags, s := cmd.Flags(), &c.job.Settings
	cmd.RunE = action(func(args []string) error { return c.run(args, flags.Changed) })
	flags.SortFlags = false
	flags.StringVarP(&c.job.Output, "output", "o", "", "the store's `file`")
	flags.StringVar(&c.connection.Endpoint, "endpoint", "", "ask the SPARQL endpoint at this `URL`, or \"wikidata\"")
	flags.StringVar(&c.dump, "dump", "", "read this Wikidata JSON dump, a .json, .gz or .bz2 `file`")
	flags.StringArrayVar(&c.graph, "graph", nil, "read the graph at this `path`: files, a project or a model")
	flags.StringSliceVar(&s.Types, "type", nil, "keep entities of these `types`: ids, IRIs or labels (default: people)")
	flags.StringSliceVar(&s.Properties, "property", nil, "keep these `properties` (default: P106,P39; of a graph, all)")
	flags.StringVar(&s.Language, "language", "", "the `code` of the facts' language, such as tr (default: inferred)")
	flags.IntVar(&s.MinProminence, "min-prominence", 0, "keep entities with at least this `number` of sitelinks")
	flags.BoolVar(&c.job.OnlyNames, "only-mentioned", false, "of a dump or a graph, keep only what DATA names")
	flags.StringVar(&c.finder, "mentions", "", "find names with this `model` or checkpoint (default: by their capitals)")
	flags.StringSliceVar(&c.mentionTypes, "mention-type", nil, "the finder's `types` to ask about (default: those that fit --type)")
	flags.BoolVar(&c.job.Refresh, "refresh", false, "collect everything again")
	flags.Func("max-age", "collect again what is older than this `time`, such as 30d or 12h", c.setMaxAge)
	flags.StringVar(&c.connection.Contact, "contact", "", "your e-mail or web `address`, which Wikidata requires")
	flags.IntVar(&c.connection.Batch, "batch", 50, "the most `names` in one query")
	flags.DurationVar(&c.connection.Timeout, "timeout", 70*time.Second, "the longest `time` for one query")
	flags.StringArrayVarP(&c.inspect, "input", "i", nil, "count what STORE knows of this `data`")
	dataFlags(cmd, &c.data)
	cmd.MarkFlagsMutuallyExclusive("endpoint", "dump", "graph")
	cmd.MarkFlagsMutuallyExclusive("output", "input")
	return cmd
}

func (c *collector) setMaxAge(age string) (err error) {
	if days, parseErr := strconv.ParseUint(strings.TrimSuffix(age, "d"), 10, 16); parseErr == nil && strings.HasSuffix(age, "d") {
		c.job.MaxAge = time.Duration(days) * 24 * time.Hour
	} else if c.job.MaxAge, err = time.ParseDuration(age); err != nil {
		c.job.MaxAge = 0
	}
	if c.job.MaxAge <= 0 {
		return errors.New("use a time above 0, such as 30d or 12h")
	}
	return nil
}

// collectingFlags mean nothing to a look into a store.
var collectingFlags = []string{"refresh", "max-age", "type", "property", "language", "min-prominence", "only-mentioned", "mention-type", "contact", "batch", "timeout"}

func (c *collector) run(args []string, given func(flag string) bool) error {
	if c.finder == "names" { // as a recipe says it
		c.finder = ""
	}
	switch sourced := c.connection.Endpoint+c.dump != "" || c.graph != nil; {
	case c.mentionTypes != nil && c.finder == "":
		return misusef("--mention-type needs a finder; name one with --mentions")
	case !sourced && c.job.Output == "" && len(args) > 0:
		if i := slices.IndexFunc(collectingFlags, given); i >= 0 {
			return misusef("--%s is for collecting, which needs -o STORE and one of --endpoint, --dump and --graph", collectingFlags[i])
		}
		return c.show(args[0], args[1:])
	case !sourced:
		return misusef("name a source of facts with --endpoint, --dump or --graph, or a STORE to look into")
	case c.job.Output == "":
		return misusef("name the store to write with -o, such as -o people.facts")
	case c.job.OnlyNames && len(args) == 0:
		return misusef("--only-mentioned needs DATA")
	case c.job.Settings.MinProminence < 0:
		return misusef("--min-prominence cannot be negative")
	}
	return c.collect(args)
}

func (c *collector) collect(paths []string) error {
	ctx, stop := interruptible()
	defer stop()
	job := &c.job
	job.Partial, job.Progress = job.Output+stateSuffix, c.progress.Update
	inputs := slices.Concat(paths, c.graph, []string{c.dump, c.finder})
	if err := checkOutput(job.Output, inputs...); err != nil {
		return err
	}
	release, err := c.takeTurn(ctx, job.Output)
	if err != nil {
		return err
	}
	defer release()
	closeSource, err := c.openSource(ctx)
	if err != nil {
		return err
	}
	defer closeSource()
	chosen := len(job.Settings.Properties) > 0
	if err := job.Settle(ctx); err != nil {
		if _, wrong := errors.AsType[source.SettingError](err); wrong {
			return misuse{err}
		}
		return err
	}
	data := new(niyet.Dataset)
	if len(paths) > 0 {
		if data, err = c.read(paths, c.data); err != nil {
			return err
		}
	}
	language, err := pipeline.LanguageOf(data, job.Settings.Language)
	if err != nil {
		return err
	}
	if language != "und" {
		// A variant such as zh-hant is kept, as it has labels of its own.
		job.Settings.Language = cmp.Or(strings.ToLower(strings.ReplaceAll(job.Settings.Language, "_", "-")), language)
	} else {
		job.Settings.Language = ""
	}
	texts, err := c.corpus(ctx, data.Examples)
	if err != nil {
		return err
	}
	if c.connection.Endpoint != "" || job.OnlyNames {
		var others []string
		if job.Names, others = texts.Names(job.Settings.Types, c.mentionTypes); len(job.Names) == 0 && len(others) > 0 {
			return misusef("the finder gave only mentions of other types (%s); choose among them with --mention-type", terminal.List(others, 10))
		}
		if len(job.Names) == 0 && job.OnlyNames {
			return misusef("--only-mentioned found no names in the data; for text without capitals, name a finder with --mentions")
		}
	}

	result, err := job.Run(ctx)
	switch {
	case result.Kept && errors.Is(err, context.Canceled):
		return resumable{job.Partial}
	case result.Kept:
		c.note("What was collected is kept in %s; the same command goes on from there.", job.Partial)
	}
	if err != nil {
		return err
	}
	report := factsReport{Store: job.Output, Origin: result.Origin, Info: result.Store.Info()}
	if c.connection.Endpoint != "" {
		report.Lookup = &namesReport{Found: len(job.Names), Asked: result.Asked}
	}
	if len(paths) > 0 {
		report.Data = texts.Cover(result.Store)
	}
	if result.Store.Len() == 0 {
		c.warn(niyet.Problem{Message: "the endpoint knows none of the names; check --type and --language"})
	} else if c.graph == nil { // a graph's properties are checked before it is read
		c.warnOfUnused(result.Store.Unused(job.Settings.Properties), chosen)
	}
	return c.result(report, func() { c.printReport(report) })
}

// warnOfUnused lets one of the default properties pass: few people have held a position.
func (c *collector) warnOfUnused(properties []string, chosen bool) {
	if len(properties) > 0 && (chosen || len(properties) == len(c.job.Settings.Properties)) {
		c.warn(niyet.Problem{Message: "no entity has a fact of " + terminal.List(properties, 10) + "; check --property, and that the source has labels for the values"})
	}
}

func (c *collector) openSource(ctx context.Context) (closeSource func() error, err error) {
	closeSource = func() error { return nil }
	switch {
	case c.dump != "":
		// What is kept holds no pointers, so that collecting garbage often costs little, and spares as much memory again.
		debug.SetGCPercent(20)
		c.job.Source = source.Dump(c.dump)
	case c.graph != nil:
		g, err := explore.Location{Paths: c.graph, Encoding: c.data.Encoding, Warn: c.warn}.Open(ctx)
		if err != nil {
			return nil, err
		}
		c.job.Source, closeSource = source.Graph{Graph: g}, g.Close
	default:
		c.connection.Version, c.connection.Retrying = version(), c.noteRetry
		if c.job.Source, err = source.NewEndpoint(c.connection); err != nil {
			return nil, misuse{err}
		}
		c.job.OnlyNames = false // an endpoint gives no others
	}
	return closeSource, nil
}

// corpus runs the finder, if one is named, over the examples' texts.
func (c *collector) corpus(ctx context.Context, examples []niyet.Example) (*source.Corpus, error) {
	texts := new(source.Corpus)
	for i := range examples {
		texts.Texts = append(texts.Texts, examples[i].Text)
	}
	if c.finder == "" || len(examples) == 0 {
		return texts, nil
	}
	model, err := c.loadModel(c.finder)
	if err != nil {
		return nil, err
	}
	defer model.Close()
	if len(model.Info().Entities) == 0 {
		return nil, misusef("--mentions: %s finds no entities; name a model that does, or leave the flag out", c.finder)
	}
	return texts, texts.Find(ctx, func(texts []string) ([]niyet.Prediction, error) { return model.ParseAll(texts) }, c.progress.Update)
}
