package main

import (
	"github.com/spf13/cobra"

	"github.com/niyet-nlu/niyet/internal/recipe"
	"github.com/niyet-nlu/niyet/internal/terminal"
)

func recipeCommand(ui *console) *cobra.Command {
	var set []string
	cmd := &cobra.Command{
		Use:   "recipe [NAME|FILE]",
		Short: "List the built-in recipes, or print one",
		Long:  "List the built-in recipes, or print one to copy and edit. For a FILE, or with --set,\nprint every setting as training would use it.",
		Example: `  niyet recipe fast > mine.yaml
  niyet recipe mine.yaml --set fallback=off`,
		Args:              cobra.MaximumNArgs(1),
		ValidArgsFunction: completeRecipe,
		RunE: action(func(args []string) error {
			switch {
			case len(args) > 0:
				return printRecipe(ui, args[0], set)
			case len(set) > 0:
				return printRecipe(ui, recipe.Default, set)
			}
			return listRecipes(ui)
		}),
	}
	setFlag(cmd, &set)
	return cmd
}

var completeRecipe = cobra.FixedCompletions(recipe.Names(), cobra.ShellCompDirectiveDefault)

func setFlag(cmd *cobra.Command, set *[]string) {
	cmd.Flags().Func("set", "change a setting of the recipe, as `key=value`", func(setting string) error {
		*set = append(*set, setting)
		return nil
	})
}

func factsFlag(cmd *cobra.Command, set *[]string) {
	cmd.Flags().Func("facts", "a `file` of facts that \"niyet facts\" wrote", func(file string) error {
		*set = append(*set, "facts.store="+file)
		return nil
	})
}

func listRecipes(ui *console) error {
	var recipes []*recipe.Recipe
	var rows terminal.Table
	for _, name := range recipe.Names() {
		r, err := recipe.Load(name, nil)
		if err != nil {
			return err
		}
		recipes = append(recipes, r)
		rows.Add(name, r.Description)
	}
	return ui.result(recipes, func() { rows.Print(ui.out) })
}

func printRecipe(ui *console, name string, set []string) error {
	r, err := recipe.Load(name, set)
	if err != nil {
		return err
	}
	source, notBuiltIn := recipe.Source(name)
	if notBuiltIn != nil || len(set) > 0 {
		source = r.YAML()
	}
	return ui.result(r, func() { ui.out.Write(source) })
}
