package main

import (
	"os"
	"slices"

	"github.com/spf13/cobra"

	"github.com/niyet-nlu/niyet/internal/corpus"
	"github.com/niyet-nlu/niyet/internal/table"
	"github.com/niyet-nlu/niyet/internal/terminal"
)

type converter struct {
	*console
	output, to string
	data       corpus.Options
}

func convertCommand(ui *console) *cobra.Command {
	c := &converter{console: ui}
	cmd := &cobra.Command{
		Use:   "convert DATA... [-o FILE]",
		Short: "Write labelled examples in another format",
		Long:  "Write labelled examples in the format that FILE's name implies, or to standard output\nas JSON Lines. Whatever the new format cannot hold is named in a warning.",
		Example: `  niyet convert data/ -o examples.xlsx
  niyet convert tickets.csv --to fasttext > tickets.txt`,
		Args: needs("DATA"),
		RunE: action(c.run),
	}
	cmd.Flags().SortFlags = false
	cmd.Flags().StringVarP(&c.output, "output", "o", "", "the `file` to write (default: standard output)")
	choiceFlag(cmd, &c.to, "to", "the `format` to write, if the file's name does not tell", corpus.Formats())
	dataFlags(cmd, &c.data)
	return cmd
}

func (c *converter) run(paths []string) error {
	if c.output == "" && c.to == "" {
		c.to = "jsonl"
	}
	if c.output == "" && c.to == table.XLSX && terminal.Is(os.Stdout) {
		return misusef("a workbook cannot be shown in a terminal; add -o FILE.xlsx")
	}
	data, err := c.read(paths, c.data)
	if err != nil {
		return err
	}
	if c.output == "" {
		lost, err := corpus.WriteTo(c.out, data, c.to)
		c.warnAll(lost)
		return err
	}
	if err := checkNotInput(c.output, slices.Concat(paths, sources(data))); err != nil {
		return err
	}
	lost, err := corpus.Write(c.output, data, c.to)
	if err != nil {
		return err
	}
	c.endWarnings()
	c.warnAll(lost)
	result := struct {
		Output   string `json:"output"`
		Examples int    `json:"examples"`
	}{c.output, len(data.Examples)}
	return c.result(result, func() { c.printf("Converted %s to %s.", terminal.Count(result.Examples, "example"), c.output) })
}
