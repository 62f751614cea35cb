package main

import (
	"cmp"
	"context"
	"fmt"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"github.com/niyet-nlu/niyet"
	"github.com/niyet-nlu/niyet/internal/answer"
	"github.com/niyet-nlu/niyet/internal/augment"
	"github.com/niyet-nlu/niyet/internal/augment/rewrite"
	"github.com/niyet-nlu/niyet/internal/corpus"
	"github.com/niyet-nlu/niyet/internal/llm"
	"github.com/niyet-nlu/niyet/internal/nlu"
	"github.com/niyet-nlu/niyet/internal/pipeline"
	"github.com/niyet-nlu/niyet/internal/project"
	"github.com/niyet-nlu/niyet/internal/terminal"
)

type augmenter struct {
	*console
	dataOutput
	kinds, language string
	seed            uint64
	settings        augment.Settings
	rewriting       rewrite.Options
	endpoint        llm.Settings
	data            corpus.Options
}

func augmentCommand(ui *console) *cobra.Command {
	a := &augmenter{console: ui, data: corpus.Options{DefaultSplit: "train"}}
	cmd := &cobra.Command{
		Use:   "augment DATA... -o FILE",
		Short: "Write examples with changed copies of them",
		Long:  "Write each example followed by changed copies, whose labels stay right. The default\nkinds need nothing else. The kinds paraphrase and backtranslate ask the language\nmodel that --endpoint and --model name.",
		Example: `  niyet augment train.yml -o more.yml
  niyet augment train.csv -o more.csv --kinds synonym --synonyms words.txt --copies 5
  niyet augment train.yml -o more.yml --kinds paraphrase --endpoint http://127.0.0.1:8080/v1 --model qwen3`,
		Args: needs("DATA"),
		RunE: action(a.run),
	}
	flags := cmd.Flags()
	a.addFlags(cmd, "the `file` to write")
	flags.StringVar(&a.kinds, "kinds", strings.Join(augment.DefaultKinds, ","), "the `list` of kinds; also speech, paraphrase and backtranslate")
	flags.IntVar(&a.settings.Copies, "copies", 3, "the most `copies` of each example, and as many by each language-model kind")
	flags.Float64Var(&a.settings.Rate, "rate", 0.1, "the `chance` that a word, character or mention changes")
	flags.BoolVar(&a.settings.Names, "names", false, "mistype entities too")
	lexiconFlags(cmd, &a.settings)
	flags.StringVar(&a.language, "language", "", "a language `code` such as tr (default: inferred)")
	seedFlag(cmd, &a.seed)
	endpointFlags(cmd, &a.endpoint)
	flags.StringVar(&a.rewriting.Via, "via", "", "the `language` to translate through (default: English, or German for English)")
	dataFlags(cmd, &a.data)
	return cmd
}

func lexiconFlags(cmd *cobra.Command, s *augment.Settings) {
	cmd.Flags().StringVar(&s.Synonyms, "synonyms", "", "a `file` of synonyms, in place of the built-in ones")
	cmd.Flags().StringVar(&s.Homophones, "homophones", "", "a `file` of characters or words that sound alike")
}

// settle divides the kinds between the rules and the language model, whose client is nil if it has none.
func (a *augmenter) settle() (*llm.Client, error) {
	kinds, err := augment.ParseKinds(cmp.Or(a.kinds, ","), slices.Concat(augment.Kinds, rewrite.Kinds))
	if err = cmp.Or(a.checkNamed(), err, a.settings.Validate()); err != nil {
		return nil, misuse{err}
	}
	if a.settings.Copies == 0 {
		return nil, misusef("--copies takes 1 to %d", augment.MaxCopies)
	}
	byRule := func(kind string) bool { return slices.Contains(augment.Kinds, kind) }
	a.rewriting.Kinds, a.rewriting.Copies = slices.DeleteFunc(slices.Clone(kinds), byRule), a.settings.Copies
	a.settings.Kinds = strings.Join(slices.DeleteFunc(kinds, func(kind string) bool { return !byRule(kind) }), ",")
	if a.settings.Encoding = a.data.Encoding; a.settings.Kinds == "" {
		a.settings.Copies = 0
	}
	if len(a.rewriting.Kinds) > 0 {
		return a.languageModel(a.endpoint)
	}
	if a.endpoint.Endpoint+a.endpoint.Model+a.rewriting.Via != "" {
		return nil, misusef("no kind asks a language model; add --kinds paraphrase or --kinds backtranslate")
	}
	return nil, nil
}

type augmented struct {
	Output    string          `json:"output"`
	Language  string          `json:"language"`
	Originals int             `json:"originals"`
	Copies    map[string]int  `json:"copies"`
	Uncopied  int             `json:"without_copies"`
	Rewriting *rewrite.Report `json:"rewriting,omitempty"`
}

func (a *augmenter) run(paths []string) error {
	client, err := a.settle()
	if err != nil {
		return err
	}
	data, inputs, err := a.readExamples(paths, a.data, a.seed)
	if err != nil {
		return err
	}
	if err := cmp.Or(checkOutput(a.output, append(inputs, a.settings.Synonyms, a.settings.Homophones)...), augment.CheckAll(data.Examples)); err != nil {
		return err
	}
	result := &augmented{Output: a.output, Originals: len(data.Examples), Copies: map[string]int{}}
	if result.Language, err = pipeline.LanguageOf(data, a.language); err != nil {
		return err
	}
	ctx, stop := interruptible()
	defer stop()
	if data.Examples, err = a.extend(ctx, client, paths, data, result); err != nil {
		return err
	}
	if err := a.write(a.console, data); err != nil {
		return err
	}
	return a.result(result, func() { a.print(result, len(data.Examples)) })
}

// extend returns each example followed by its copies, and counts them in result.
func (a *augmenter) extend(ctx context.Context, client *llm.Client, paths []string, data *niyet.Dataset, result *augmented) ([]niyet.Example, error) {
	rules, err := augment.New(a.settings, result.Language, data)
	if err != nil {
		return nil, err
	}
	a.warnAll(rules.Warnings)
	var stock augment.Stock
	for i := range data.Examples {
		stock.Examples = append(stock.Examples, &data.Examples[i])
	}
	if rules.Makes(augment.Mention) {
		if stock.Catalogs, err = a.catalogs(ctx, paths); err != nil {
			return nil, err
		}
	}
	rules = rules.From(stock)
	rewritten := make([][]niyet.Example, len(data.Examples))
	if client != nil {
		a.rewriting.Language = result.Language
		rewritten, result.Rewriting, err = rewrite.Examples(ctx, client, data.Examples, a.rewriting)
		if a.noteUsage(result.Rewriting.Usage, err); err != nil {
			return nil, err
		}
	}
	var all []niyet.Example
	for i, example := range data.Examples {
		copies := append(rules.Copies(example, augment.Random(a.seed, &example)), rewritten[i]...)
		for _, changed := range copies {
			result.Copies[changed.Metadata[augment.KindKey].(string)]++
		}
		if len(copies) == 0 {
			result.Uncopied++
		}
		if all = append(append(all, augment.WithFamily(example)), copies...); ctx.Err() != nil {
			return nil, ctx.Err()
		}
		a.progress.Update("augmenting", i+1, len(data.Examples))
	}
	return all, nil
}

// catalogs returns the values of the graph, if the data has a project. Its warnings were shown as it was read.
func (a *augmenter) catalogs(ctx context.Context, paths []string) ([]nlu.Catalog, error) {
	for _, path := range paths {
		if file, ok := project.Find(path); ok {
			answerer, err := answer.Open(ctx, file, a.data.Encoding, func(nlu.Problem) {})
			if err != nil {
				return nil, err
			}
			return answerer.Catalogs, answerer.Close()
		}
	}
	return nil, nil
}

func (a *augmenter) print(result *augmented, total int) {
	var rows terminal.Table
	rows.Add("Language", result.Language)
	rows.Add("Originals", fmt.Sprint(result.Originals))
	for _, kind := range append(strings.Fields(strings.ReplaceAll(a.settings.Kinds, ",", " ")), a.rewriting.Kinds...) {
		rows.Add("Copies by "+kind, fmt.Sprint(result.Copies[kind]))
	}
	if result.Uncopied > 0 {
		rows.Add("Originals with no copy", fmt.Sprint(result.Uncopied))
	}
	if r := result.Rewriting; r != nil {
		rows.Add("Texts for the model", describeUsage(r.Usage))
		rows.Add("Dropped", fmt.Sprintf("%d for a lost, repeated or invented entity or number, %d as duplicates", r.Broken, r.Duplicates))
	}
	rows.Add("Written", terminal.Count(total, "example")+" to "+result.Output)
	rows.Print(a.out)
}
