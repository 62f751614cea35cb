// Command niyet learns what questions mean, their intent and entities, from labelled examples.
package main

import (
	"context"
	"errors"
	"fmt"
	"os"
	"os/signal"
	"runtime/debug"
	"strings"
	"syscall"

	"github.com/KimMachineGun/automemlimit/memlimit"
	"github.com/go-logr/logr"
	"github.com/spf13/cobra"
	"k8s.io/klog/v2"

	"github.com/niyet-nlu/niyet"
	"github.com/niyet-nlu/niyet/internal/terminal"
)

const (
	exitFailure     = 1
	exitUsage       = 2
	exitInterrupted = 130 // what a shell reports for Ctrl-C
)

func main() {
	klog.SetLogger(logr.Discard()) // GoMLX logs through it
	memlimit.Set()                 // the collector then keeps within a container's memory
	ui := newConsole()
	cmd, err := rootCommand(ui).ExecuteC()
	if flushErr := ui.close(); err == nil && flushErr != nil {
		err = failure{flushErr}
	}
	if err != nil {
		os.Exit(explain(cmd, err))
	}
}

func rootCommand(ui *console) *cobra.Command {
	root := &cobra.Command{
		Use:   "niyet",
		Short: "Learn intents and entities from a few examples",
		Long:  "niyet learns what questions mean, their intent and entities, from a few labelled\nexamples in English, Chinese or Turkish, and says so when it does not know. Given a\ngraph and question templates, it needs no examples, and answers too.",
		Example: `  niyet init bot
  niyet train bot/train.yml -o bot.niyet
  niyet parse bot.niyet "a ticket from Rome to Oslo"
  niyet eval bot.niyet bot/test.yml

  niyet init offices --graph
  niyet train offices -o offices.niyet
  niyet ask offices.niyet "Which teams work in Oslo?"`,
		Version:       version(),
		SilenceErrors: true,
		SilenceUsage:  true,
	}
	root.PersistentFlags().BoolVar(&ui.json, "json", false, "write the result as JSON")
	root.SetFlagErrorFunc(explainValue)
	cobra.EnableCommandSorting = false
	root.AddCommand(initCommand(ui), trainCommand(ui), parseCommand(ui), askCommand(ui), evalCommand(ui), compareCommand(ui), serveCommand(),
		checkCommand(ui), convertCommand(ui), generateCommand(ui), augmentCommand(ui), labelCommand(ui),
		tuneCommand(ui), graphCommand(ui), factsCommand(ui), vectorsCommand(ui), pretrainCommand(ui), recipeCommand(ui), workerCommand(ui))
	return root
}

func version() string {
	if build, ok := debug.ReadBuildInfo(); ok {
		return build.Main.Version
	}
	return "unknown"
}

// failure is an error of a command that was called rightly. Any other error is wrong usage.
type failure struct{ error }

func (f failure) Unwrap() error { return f.error }

// misuse is wrong usage that only the command itself can tell.
type misuse struct{ error }

// resumable is an interruption that left its progress in a file.
type resumable struct{ file string }

func (resumable) Error() string { return "interrupted" }
func (resumable) Unwrap() error { return context.Canceled }

func misusef(format string, args ...any) error { return misuse{fmt.Errorf(format, args...)} }

// action makes a command's body, whose errors are failures unless they say otherwise.
func action(run func(args []string) error) func(*cobra.Command, []string) error {
	return func(_ *cobra.Command, args []string) error {
		err := run(args)
		if _, misused := err.(misuse); err == nil || misused || errors.Is(err, niyet.ErrSetting) {
			return err
		}
		return failure{err}
	}
}

// explain prints the error and returns the exit status.
func explain(cmd *cobra.Command, err error) int {
	if errors.Is(err, context.Canceled) {
		outcome := "no file was changed"
		if kept, ok := errors.AsType[resumable](err); ok {
			outcome = "the same command resumes from " + kept.file
		}
		terminal.Printf(os.Stderr, "")
		terminal.Printf(os.Stderr, "niyet: interrupted; %s", outcome)
		return exitInterrupted
	}
	for line := range strings.SplitSeq("niyet: "+strings.TrimSpace(err.Error()), "\n") {
		terminal.Printf(os.Stderr, "%s", strings.ReplaceAll(line, "\t", "  "))
	}
	if _, failed := err.(failure); failed {
		return exitFailure
	}
	fmt.Fprintf(os.Stderr, "Run '%s --help' for usage.\n", cmd.CommandPath())
	return exitUsage
}

// interruptible turns Ctrl-C into a cancelled context, so that a half-written file can be
// removed. Before this is called, and at a second Ctrl-C, the process simply ends.
func interruptible() (context.Context, context.CancelFunc) {
	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt, syscall.SIGTERM)
	context.AfterFunc(ctx, stop)
	return ctx, stop
}
