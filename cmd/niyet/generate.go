package main

import (
	"fmt"

	"github.com/spf13/cobra"

	"github.com/niyet-nlu/niyet/internal/project"
)

func generateCommand(ui *console) *cobra.Command {
	c := &converter{console: ui, done: "Generated %s in %s."}
	cmd := &cobra.Command{
		Use:   "generate PROJECT [-o FILE]",
		Short: "Write the examples that a project's templates make",
		Long:  "Fill a project's templates with values from its graph, and write the labelled examples\nthat training would use, in the format that FILE's name implies or as JSON Lines.",
		Example: `  niyet generate offices/ -o examples.xlsx
  niyet generate offices/ --seed 1 > other.jsonl`,
		Args: cobra.MatchAll(needs("PROJECT"), cobra.MaximumNArgs(1)),
		RunE: action(func(args []string) error {
			if _, ok := project.Find(args[0]); !ok {
				return fmt.Errorf("%s is not a project; name a niyet.yaml or its folder, or write one with 'niyet init --graph'", args[0])
			}
			return c.run(args)
		}),
	}
	c.addFlags(cmd, toFileOrStdout)
	seedFlag(cmd, &c.seed)
	dataFlags(cmd, &c.data)
	return cmd
}
