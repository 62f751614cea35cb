package main

import (
	"cmp"
	"context"
	"errors"
	"os"
	"runtime"

	"github.com/spf13/cobra"

	"github.com/niyet-nlu/niyet/internal/cluster"
	"github.com/niyet-nlu/niyet/internal/terminal"
)

func workerCommand(ui *console) *cobra.Command {
	var w cluster.Worker
	var url string
	var cacheMB uint32
	cmd := &cobra.Command{
		Use:   "worker --nats URL",
		Short: "Join a pool that parses and trains for other machines",
		Long: `Join the pool on a NATS server with JetStream, and work for any parse, ask, eval, compare or
tune that is given the same --nats. Models, data and a recipe's files come through the server.
Ctrl-C or SIGTERM hands the work back. Credentials go in the URL, or in NATS_USER and
NATS_PASSWORD, NATS_TOKEN or NATS_CREDS. TLS takes NATS_CA, NATS_CERT and NATS_KEY.`,
		Example: `  nats-server --jetstream --addr 127.0.0.1 &
  niyet worker --nats nats://127.0.0.1:4222 &
  niyet parse bot.niyet --nats nats://127.0.0.1:4222 < questions.txt > replies.jsonl`,
		Args: cobra.NoArgs,
		RunE: action(func([]string) error {
			if url = cmp.Or(url, os.Getenv("NATS_URL")); url == "" {
				return misusef("missing --nats URL; name the server, such as --nats nats://127.0.0.1:4222")
			}
			w.Options, w.Threads, w.CacheBytes = ui.poolOptions(url), cmp.Or(w.Threads, runtime.GOMAXPROCS(0)), int64(cacheMB)*1e6
			w.Ready = func(name, address string) {
				ui.warnIfSlow()
				ready := struct {
					Worker  string `json:"worker"`
					NATS    string `json:"nats"`
					Threads int    `json:"threads"`
				}{name, address, w.Threads}
				ui.result(ready, func() { ui.printf("%s works for %s with %s.", name, address, terminal.Count(w.Threads, "thread")) })
				ui.out.Flush()
			}
			boundGarbage()
			ctx, stop := interruptible()
			defer stop()
			return orMisuse(w.Run(ctx))
		}),
	}
	flags := cmd.Flags()
	flags.SortFlags = false
	flags.StringVar(&url, "nats", "", "the server's `URL`, or several with commas between (default: NATS_URL)")
	threadsFlag(cmd, &w.Threads)
	flags.Uint32Var(&cacheMB, "cache", 4000, "the `megabytes` of models and data to keep for later jobs")
	return cmd
}

func natsFlag(cmd *cobra.Command, url *string) {
	cmd.Flags().Func("nats", "spread the work over the workers at this `URL`; see \"niyet worker\"", func(given string) error {
		// An unset variable must not turn into a local run.
		if *url = given; given == "" {
			return errors.New("name the server, such as nats://127.0.0.1:4222")
		}
		return nil
	})
}

// poolOptions prints notes past the limit on warnings, which is for faults in the data.
func (c *console) poolOptions(url string) cluster.Options {
	return cluster.Options{URL: url, Release: version(), Note: func(message string) {
		c.progress.Clear()
		terminal.Printf(os.Stderr, "niyet: %s", message)
	}}
}

func (c *console) joinPool(ctx context.Context, url string) (*cluster.Pool, error) {
	pool, err := cluster.Join(ctx, c.poolOptions(url))
	return pool, orMisuse(err)
}

func orMisuse(err error) error {
	if errors.Is(err, cluster.ErrAddress) {
		return misuse{err}
	}
	return err
}
