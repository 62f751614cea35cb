package main

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"strings"

	"github.com/spf13/cobra"

	"github.com/niyet-nlu/niyet"
	"github.com/niyet-nlu/niyet/internal/batch"
	"github.com/niyet-nlu/niyet/internal/cluster"
	"github.com/niyet-nlu/niyet/internal/corpus"
	"github.com/niyet-nlu/niyet/internal/entity/values"
	"github.com/niyet-nlu/niyet/internal/table"
	"github.com/niyet-nlu/niyet/internal/terminal"
	"github.com/niyet-nlu/niyet/internal/textfile"
)

// parser runs both parse and ask.
type parser struct {
	*console
	// noun is what a text is called in messages.
	noun              string
	inputs, intents   []string
	output            string
	now, zone, nats   string
	explain, readable bool
	data              corpus.Options
	job               batch.Job
	tally             batch.Tally
	records           recordFlags
	// typed means that the texts are already on the screen.
	typed bool
}

func parseCommand(ui *console) *cobra.Command {
	p := &parser{console: ui, noun: "text"}
	cmd := &cobra.Command{
		Use:   "parse MODEL [TEXT...]",
		Short: "Find the intent and entities of texts",
		Long: `Find the intent and entities of each TEXT or, without one, of each line of standard
input or each text of --input. Unless it writes to a terminal, parse gives a line of
JSON for each text, in order.`,
		Example: `  niyet parse bot.niyet "a ticket from Rome to Oslo" --explain
  niyet parse bot.niyet < questions.txt > replies.jsonl
  niyet parse bot.niyet --input tickets.xlsx -o labelled.xlsx
  niyet parse notices.niyet --records --input reports/ --graph project/graph`,
		Args:              needs("MODEL"),
		ValidArgsFunction: completeModel(cobra.ShellCompDirectiveNoFileComp),
		RunE:              action(p.run),
	}
	p.addFlags(cmd)
	p.records.add(cmd)
	return cmd
}

func (p *parser) addFlags(cmd *cobra.Command) {
	flags := cmd.Flags()
	flags.SortFlags = false
	flags.StringArrayVarP(&p.inputs, "input", "i", nil, "take the texts of this `data`, keeping its columns")
	flags.StringVarP(&p.output, "output", "o", "", "write to this .jsonl, .csv, .tsv or .xlsx `file`")
	flags.BoolVar(&p.explain, "explain", false, "add the words that decided the intent")
	flags.StringSliceVar(&p.intents, "intents", nil, "allow only these `names`, such as affirm,deny")
	flags.StringVar(&p.now, "now", "", "count \"tomorrow\" from this `time`, such as 2024-03-01T09:30 (default: the clock)")
	flags.StringVar(&p.zone, "timezone", "", "read times in this `zone`, such as Asia/Shanghai (default: that of --now, or local)")
	flags.BoolVar(&p.readable, "table", false, "write for people, even if not to a terminal")
	threadsFlag(cmd, &p.job.Threads)
	natsFlag(cmd, &p.nats)
	dataFlags(cmd, &p.data)
}

func (p *parser) run(args []string) error {
	modelPath, texts := args[0], args[1:]
	if len(texts) > 0 && len(p.inputs) > 0 {
		return misusef("give %s or --input, not both; for several files, repeat --input or name their folder", strings.ToUpper(p.noun))
	}
	if len(p.inputs) == 0 && cmp.Or(p.data.Format, p.data.TextColumn, p.data.IntentColumn, p.data.EntitiesColumn, p.data.Sheet) != "" {
		return misusef("a format, column or sheet applies to --input only; without it, each line is a text")
	}
	if p.readable && (p.json || p.output != "") {
		return misusef("--table cannot be used with --json or -o")
	}
	now, zone, err := values.ParseReference(p.now, p.zone)
	if err != nil {
		return misusef("%w", err)
	}
	p.job.Options = append(p.job.Options, niyet.At(now), niyet.In(zone))
	if err := p.load(modelPath); err != nil {
		return err
	}
	defer p.job.Model.Close()
	if err := p.prepareRecords(); err != nil {
		return err
	}
	ctx := context.Background()
	if p.nats != "" {
		var stop func()
		ctx, stop = interruptible()
		defer stop()
		pool, err := p.joinPool(ctx, p.nats)
		if err != nil {
			return err
		}
		defer pool.Close()
		if err := pool.Parse(&p.job, cluster.Parsing{Model: modelPath, Ask: p.job.Ask, Explain: p.explain, Intents: p.intents, Now: now}, zone); err != nil {
			return err
		}
	}
	source := p.source(texts)
	// A bar would be drawn over replies that reach the terminal, if only through a pipe.
	if stdout, err := os.Stdout.Stat(); p.output != "" || p.records.graph != "" || err == nil && stdout.Mode().IsRegular() {
		p.tally.Progress = func(texts int) { p.progress.Update("parsing", texts, 0) }
	}
	switch {
	case p.records.graph != "":
		err = p.writeGraph(source, modelPath)
	case p.output != "":
		err = p.writeFile(source, modelPath)
	case p.readable || !p.json && terminal.Is(os.Stdout):
		err = p.job.Each(ctx, source, p.print)
	default:
		err = p.job.WriteJSON(ctx, source, os.Stdout, len(p.inputs) > 0, &p.tally)
	}
	if err != nil {
		return err
	}
	return p.tally.Err()
}

func (p *parser) load(path string) (err error) {
	if p.job.Model, err = p.loadModel(path); err != nil {
		return err
	}
	if p.job.Ask && p.job.Model.Info().Questions == 0 {
		if _, err := p.job.Model.Ask(context.Background(), ""); errors.Is(err, niyet.ErrNoGraph) {
			return fmt.Errorf("%s has no graph to answer from; use 'niyet parse', or train on a project such as that of 'niyet init --graph'", path)
		}
	}
	if p.explain {
		p.job.Options = append(p.job.Options, niyet.Explain())
	}
	if len(p.intents) > 0 {
		for i, name := range p.intents {
			p.intents[i] = strings.TrimSpace(name)
		}
		p.job.Options = append(p.job.Options, niyet.OnlyIntents(p.intents...))
		// A misspelt name is reported once, not for every text.
		if _, err := p.job.Model.Parse("", p.job.Options...); err != nil {
			return misusef("--intents: %w", err)
		}
	}
	return nil
}

func (p *parser) source(texts []string) batch.Source {
	if len(p.inputs) > 0 {
		opts := p.data
		opts.Warn = p.warn
		return batch.Files(p.inputs, opts)
	}
	if len(texts) > 0 {
		examples := make([]niyet.Example, len(texts))
		for i, text := range texts {
			examples[i].Text = text
			if _, err := os.Stat(text); err == nil && len(filepath.Ext(text)) > 1 {
				p.warn(niyet.Problem{Message: text + " was taken as a " + p.noun + "; to read what the file holds, put --input before it"})
			}
		}
		return batch.Examples(examples)
	}
	if terminal.Is(os.Stdin) {
		p.typed = true
		fmt.Fprintf(os.Stderr, "Type a %s and press Enter. Ctrl-D ends.\n", p.noun)
	}
	return batch.Lines(os.Stdin, "stdin", p.data.Encoding)
}

func (p *parser) writeFile(source batch.Source, modelPath string) error {
	format, err := rowsFormat(p.output)
	if err != nil {
		return err
	}
	if err := checkOutput(p.output, append(p.inputs, modelPath)...); err != nil {
		return err
	}
	ctx, stop := interruptible()
	defer stop()
	source = batch.Sparing(source, p.output)
	sheet := batch.Sheet{Origin: len(p.inputs) > 0, Explained: p.explain || p.job.Model.Info().KeywordSource != ""}
	if sheet.Origin && format != "" && !p.records.wanted {
		if sheet.Fields, err = batch.FieldNames(ctx, p.inputs, p.data); err != nil {
			return err
		}
	}
	err = textfile.Write(p.output, func(w io.Writer) error {
		if format == "" {
			return p.job.WriteJSON(ctx, source, w, sheet.Origin, &p.tally)
		}
		rows, err := table.NewWriter(w, format)
		if err != nil {
			return err
		}
		if p.records.wanted {
			return p.job.WriteEvents(ctx, source, rows, &p.tally)
		}
		return p.job.WriteTable(ctx, source, rows, sheet, &p.tally)
	})
	if err != nil {
		return err
	}
	result := struct {
		Output string `json:"output"`
		batch.Tally
	}{p.output, p.tally}
	return p.result(result, func() { p.printf("Wrote the replies to %s to %s.", terminal.Count(p.tally.Texts, p.noun), p.output) })
}
