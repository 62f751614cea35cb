package main

import (
	"fmt"
	"time"

	"github.com/spf13/cobra"

	"github.com/niyet-nlu/niyet/internal/llm"
	"github.com/niyet-nlu/niyet/internal/terminal"
)

// endpointFlags adds the flags of the commands that ask a language model.
func endpointFlags(cmd *cobra.Command, s *llm.Settings) {
	flags := cmd.Flags()
	flags.StringVar(&s.Endpoint, "endpoint", "", "the `URL` of an OpenAI-compatible API, which is sent your texts")
	flags.StringVar(&s.Model, "model", "", "the `name` of the language model there")
	flags.StringVar(&s.KeyVariable, "key-env", "", "the environment `variable` that holds its key")
	flags.IntVar(&s.Batch, "batch", 10, "the most `texts` in one request")
	flags.IntVar(&s.Parallel, "parallel", 2, "the most `requests` at once")
	flags.DurationVar(&s.Timeout, "timeout", 2*time.Minute, "the longest `time` for one request")
	flags.StringVar(&s.Cache, "cache", "", "the `folder` that keeps the answers (default: in your cache folder)")
}

func (c *console) languageModel(s llm.Settings) (*llm.Client, error) {
	s.Progress, s.Retrying = c.progress.Update, c.noteRetry
	client, err := llm.New(s)
	if err != nil {
		return nil, misuse{err}
	}
	return client, nil
}

func (c *console) noteRetry(cause error, wait time.Duration) {
	c.note("trying again in %v: %v", wait.Round(time.Second), cause)
}

// noteUsage tells what a run left undone, and how to go on.
func (c *console) noteUsage(usage llm.Usage, failure error) {
	if answers := usage.Answered + usage.Cached; failure != nil && answers > 0 {
		c.note("The answers for %s are cached; the same command goes on from there.", terminal.Count(answers, "text"))
	} else if failure == nil && usage.Unanswered > 0 {
		c.note("warning: no usable answer for %s, which the same command would ask about again; in one case %s",
			terminal.Count(usage.Unanswered, "text"), usage.LastFailure)
	}
}

func describeUsage(usage llm.Usage) string {
	return fmt.Sprintf("%d answered, %d from the cache, %d unanswered", usage.Answered, usage.Cached, usage.Unanswered)
}
