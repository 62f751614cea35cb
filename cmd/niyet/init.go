package main

import (
	"path/filepath"
	"strings"

	"github.com/spf13/cobra"

	"github.com/niyet-nlu/niyet/examples"
)

func initCommand(ui *console) *cobra.Command {
	language, withGraph := "en", false
	cmd := &cobra.Command{
		Use:     "init [FOLDER]",
		Short:   "Write a small project to start from",
		Long:    "Write a small project to start from, into FOLDER or the current folder: examples to\ntrain on and examples to test with or, with --graph, a graph and the questions that\nit answers. No file is ever overwritten.",
		Example: "  niyet init bot\n  niyet init bot --graph --language zh",
		Args:    cobra.MaximumNArgs(1),
		RunE: action(func(args []string) error {
			folder := filepath.Join(append(args, ".")...)
			project, err := examples.WriteStarter(folder, language, withGraph)
			if err != nil {
				return err
			}
			return ui.result(project, func() {
				train, test := shellWord(project.Train), shellWord(project.Test)
				command := "parse"
				if withGraph {
					command = "ask"
					ui.printf("Wrote %s, with its graph and questions, and %s. Try them, then put in your own:", train, test)
				} else {
					ui.printf("Wrote %s and %s. Try them, then put in examples of your own:", train, test)
				}
				ui.printf("")
				ui.printf("  niyet train %s -o model.niyet", train)
				ui.printf("  niyet %s model.niyet %s", command, shellWord(project.Sentence))
				ui.printf("  niyet eval model.niyet %s", test)
				if !withGraph {
					ui.printf("")
					ui.printf("To answer questions from a graph, with no labelled examples, start from 'niyet init --graph'.")
				}
			})
		}),
		ValidArgsFunction: cobra.FixedCompletions(nil, cobra.ShellCompDirectiveFilterDirs),
	}
	cmd.Flags().BoolVar(&withGraph, "graph", false, "write a project that answers questions from a graph")
	choiceFlag(cmd, &language, "language", "the examples' language, as a `code`: en (the default), zh or tr", examples.Languages())
	return cmd
}

// shellWord quotes s if a shell would not take it as one word.
func shellWord(s string) string {
	switch {
	case strings.ContainsAny(s, "\"$`!"):
		return "'" + strings.ReplaceAll(s, "'", `'\''`) + "'"
	case strings.ContainsAny(s, " '&()*;<>?[]{|}#~"):
		return `"` + s + `"`
	}
	return s
}
