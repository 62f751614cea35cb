package main

import (
	"os"

	"github.com/spf13/cobra"

	"github.com/niyet-nlu/niyet/internal/batch"
	"github.com/niyet-nlu/niyet/internal/terminal"
)

func askCommand(ui *console) *cobra.Command {
	p := &parser{console: ui, noun: "question", job: batch.Job{Ask: true}}
	cmd := &cobra.Command{
		Use:   "ask MODEL [QUESTION...]",
		Short: "Answer questions from a graph",
		Long: `Answer each QUESTION or, without one, each line of standard input or each text of
--input, with a model that was trained on a project. Unless it writes to a terminal,
ask gives a line of JSON for each question, in order.`,
		Example: `  niyet ask offices.niyet "Which teams work in Oslo?"
  niyet ask offices.niyet
  niyet ask offices.niyet --input questions.xlsx -o answers.xlsx`,
		Args:              needs("MODEL"),
		ValidArgsFunction: completeModel(cobra.ShellCompDirectiveNoFileComp),
	}
	cmd.Flags().BoolVar(&p.job.FollowUp, "follow-up", false, "let a line give the value that the last question lacked (default: in a terminal)")
	p.addFlags(cmd)
	cmd.RunE = action(func(args []string) error {
		if !cmd.Flags().Changed("follow-up") {
			p.job.FollowUp = len(args) == 1 && len(p.inputs) == 0 && p.nats == "" && terminal.Is(os.Stdin)
		} else if p.job.FollowUp && p.nats != "" {
			return misusef("--follow-up takes one line after another, so it cannot be used with --nats")
		}
		return p.run(args)
	})
	return cmd
}
