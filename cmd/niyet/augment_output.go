package main

import (
	"github.com/spf13/cobra"

	"github.com/niyet-nlu/niyet"
	"github.com/niyet-nlu/niyet/internal/corpus"
)

// dataOutput is the file of a command that writes examples and reports on standard output.
type dataOutput struct{ output, to string }

func (o *dataOutput) addFlags(cmd *cobra.Command) {
	cmd.Flags().SortFlags = false
	cmd.Flags().StringVarP(&o.output, "output", "o", "", "the `file` to write")
	choiceFlag(cmd, &o.to, "to", "the `format` to write, if the file's name does not tell", corpus.WrittenFormats())
}

func (o *dataOutput) checkNamed() error {
	if o.output == "" {
		return misusef("missing -o FILE; name the file to write, such as -o examples.jsonl")
	}
	return nil
}

func (o *dataOutput) write(ui *console, data *niyet.Dataset) error {
	lost, err := corpus.Write(o.output, data, o.to)
	ui.endWarnings()
	ui.warnAll(lost)
	return err
}
