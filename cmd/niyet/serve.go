package main

import (
	"cmp"
	"errors"
	"log/slog"
	"os"
	"sync"

	"github.com/spf13/cobra"

	"github.com/niyet-nlu/niyet"
	"github.com/niyet-nlu/niyet/internal/recipe"
	"github.com/niyet-nlu/niyet/internal/serve"
	"github.com/niyet-nlu/niyet/internal/vec"
)

type server struct {
	address          string
	mcp, logRequests bool
	config           serve.Config
}

func serveCommand() *cobra.Command {
	s := &server{}
	cmd := &cobra.Command{
		Use:   "serve MODEL...",
		Short: "Serve models over HTTP, with Rasa's API and a web page, or over MCP",
		Long: "Serve models over HTTP: Rasa's NLU API, our own under /v1, and a web page at /.\n" +
			"A MODEL is a file, NAME=FILE, or a folder, which stands for its newest model. The\n" +
			"first is the default. With none, it is the folder \"models\", as in Rasa.",
		Example: `  niyet serve bot.niyet
  niyet serve en=bot-en.niyet tr=bot-tr.niyet
  NIYET_TOKEN=secret niyet serve models/ --addr 0.0.0.0:5005
  niyet serve offices.niyet --mcp`,
		ValidArgsFunction: cobra.FixedCompletions([]string{"niyet"}, cobra.ShellCompDirectiveFilterFileExt),
		RunE:              action(s.run),
	}
	flags, config := cmd.Flags(), &s.config
	flags.SortFlags = false
	flags.StringVar(&s.address, "addr", "127.0.0.1:5005", "the `address` to listen on; any but loopback needs a token")
	flags.StringVar(&config.Token, "token", "", "the `token` that requests must carry (default: NIYET_TOKEN)")
	flags.BoolVar(&s.mcp, "mcp", false, "speak MCP on standard input and output, in place of HTTP")
	flags.StringVar(&config.Folder, "model-dir", "", "the `folder` that requests load from and train into (default: the first MODEL's)")
	flags.StringVar(&config.Recipe, "recipe", recipe.Default, "the recipe's `name` or file for POST /model/train")
	setFlag(cmd, &config.Set)
	flags.IntVar(&config.MaxRequests, "max-requests", serve.DefaultMaxRequests, "the `number` of requests at once, beyond which they get 503")
	flags.IntVar(&config.MaxTextBytes, "max-text-bytes", serve.DefaultMaxTextBytes, "the longest text, in `bytes`")
	flags.DurationVar(&config.ReadTimeout, "read-timeout", serve.DefaultReadTimeout, "the `time` that a client has to send its request")
	flags.BoolVar(&s.logRequests, "log-requests", false, "log every request, and not only those that fail")
	return cmd
}

func (s *server) run(models []string) error {
	config := s.config
	if config.MaxRequests < 1 || config.ReadTimeout <= 0 || config.MaxTextBytes < 1 || config.MaxTextBytes > niyet.MaxTextBytes {
		return misusef("--max-requests and --read-timeout must be above 0, and --max-text-bytes from 1 to %d", niyet.MaxTextBytes)
	}
	if _, err := recipe.Load(config.Recipe, config.Set); err != nil {
		return err
	}
	level := slog.LevelInfo
	if s.logRequests {
		level = slog.LevelDebug
	}
	config.Models, config.Token, config.Version = models, cmp.Or(config.Token, os.Getenv("NIYET_TOKEN")), version()
	config.Log = slog.New(slog.NewJSONHandler(os.Stderr, &slog.HandlerOptions{Level: level}))
	warnOfSlowness := sync.OnceFunc(func() { config.Log.Warn(slowBuild) })
	config.OnLoad = func(info niyet.Info) {
		if info.Encoder != "" && !vec.SIMD {
			warnOfSlowness()
		}
	}
	ctx, stop := interruptible()
	defer stop()
	if s.mcp {
		service, err := serve.New(config)
		if err != nil {
			return err
		}
		return service.RunMCP(ctx)
	}
	listener, err := serve.Listen(s.address, config.Token)
	if errors.Is(err, serve.ErrNeedsToken) {
		return misuse{err}
	} else if err != nil {
		return err
	}
	defer listener.Close()
	service, err := serve.New(config)
	if err != nil {
		return err
	}
	return service.Run(ctx, listener)
}
