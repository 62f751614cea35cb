package main

import (
	"os"

	"github.com/spf13/cobra"

	"github.com/niyet-nlu/niyet/internal/corpus"
	"github.com/niyet-nlu/niyet/internal/table"
	"github.com/niyet-nlu/niyet/internal/terminal"
)

type converter struct {
	*console
	dataOutput
	seed uint64
	// done words the result, from the number of examples and the file.
	done string
	data corpus.Options
}

const toFileOrStdout = "the `file` to write (default: standard output)"

func convertCommand(ui *console) *cobra.Command {
	c := &converter{console: ui, done: "Converted %s to %s."}
	cmd := &cobra.Command{
		Use:   "convert DATA... [-o FILE]",
		Short: "Write labelled examples in another format",
		Long:  "Write labelled examples in the format that FILE's name implies, or to standard output\nas JSON Lines. Whatever the new format cannot hold is named in a warning.",
		Example: `  niyet convert data/ -o examples.xlsx
  niyet convert tickets.csv --to fasttext > tickets.txt`,
		Args: needs("DATA"),
		RunE: action(c.run),
	}
	c.addFlags(cmd, toFileOrStdout)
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
	data, inputs, err := c.readExamples(paths, c.data, c.seed)
	if err != nil {
		return err
	}
	if c.output == "" {
		lost, err := corpus.WriteTo(c.out, data, c.to)
		c.warnAll(lost)
		return err
	}
	if err := checkNotInput(c.output, inputs); err != nil {
		return err
	}
	if err := c.write(c.console, data); err != nil {
		return err
	}
	result := struct {
		Output   string `json:"output"`
		Examples int    `json:"examples"`
	}{c.output, len(data.Examples)}
	return c.result(result, func() { c.printf(c.done, terminal.Count(result.Examples, "example"), c.output) })
}
