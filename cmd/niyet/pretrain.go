package main

import (
	"fmt"
	"path/filepath"
	"strings"
	"time"

	"github.com/spf13/cobra"

	"github.com/niyet-nlu/niyet/internal/corpus"
	"github.com/niyet-nlu/niyet/internal/neural"
	"github.com/niyet-nlu/niyet/internal/terminal"
)

type pretrainer struct {
	*console
	output, device string
	data           corpus.Options
	opts           neural.PretrainOptions
}

func pretrainCommand(ui *console) *cobra.Command {
	p := &pretrainer{console: ui, data: corpus.Options{DefaultSplit: "train"}}
	cmd := &cobra.Command{
		Use:   "pretrain DATA... -o FOLDER",
		Short: "Adapt an encoder to your unlabelled texts",
		Long:  "Train an encoder as a masked language model on plain text, or on the texts of any data.\nFOLDER must be new. It gets Hugging Face's layout, which --encoder and transformers\nload. After an interruption, the same command resumes from FOLDER.partial.",
		Example: `  niyet pretrain notices.txt --encoder google-bert/bert-base-chinese -o notices-bert
  niyet train labelled.jsonl --recipe accurate --encoder notices-bert -o notices.niyet`,
		Args: needs("DATA"),
		RunE: action(p.run),
	}
	flags := cmd.Flags()
	flags.SortFlags = false
	flags.StringVarP(&p.output, "output", "o", "", "the new `folder` to write")
	flags.StringVar(&p.opts.Encoder, "encoder", "", "a pretrained encoder's hub `name` or folder (default: that of the recipe accurate)")
	rangeFlag(cmd, &p.opts.Epochs, "epochs", fmt.Sprintf("the `number` of passes (default %d)", neural.PretrainEpochs), 1, 1000)
	rangeFlag(cmd, &p.opts.TunedLayers, "tuned-layers", fmt.Sprintf("the `number` of top layers to train (default %d)", neural.PretrainLayers), 1, 1000)
	flags.Float64Var(&p.opts.Rate, "rate", neural.PretrainRate, "the highest learning `rate`")
	choiceFlag(cmd, &p.device, "device", "the `device` that trains: cpu (the default) or cuda", []string{"cpu", "cuda"})
	seedFlag(cmd, &p.opts.Seed)
	threadsFlag(cmd, &p.opts.Threads)
	dataFlags(cmd, &p.data)
	return cmd
}

type pretrained struct {
	Output  string  `json:"output"`
	Seconds float64 `json:"seconds"`
	*neural.Pretrained
}

func (p *pretrainer) run(paths []string) error {
	started := time.Now()
	boundGarbage()
	if p.output == "" {
		return misusef("missing -o FOLDER; name the folder to write, such as -o encoder")
	}
	if !(p.opts.Rate > 0 && p.opts.Rate <= 1) {
		return misusef("--rate takes a number above 0 and up to 1, such as %v", neural.PretrainRate)
	}
	if strings.EqualFold(p.opts.Encoder, "none") {
		return misusef("pretraining needs an encoder to start from; name one, or leave --encoder out")
	}
	ctx, stop := interruptible()
	defer stop()
	var texts []string
	if _, err := p.eachText(ctx, paths, p.data, p.opts.Seed, func(text string) { texts = append(texts, text) }); err != nil {
		return err
	}
	release, err := p.takeTurn(ctx, p.output)
	if err != nil {
		return err
	}
	defer release()
	p.warnIfSlow()
	p.opts.CUDA, p.opts.StateFile = p.device == "cuda", filepath.Clean(p.output)+stateSuffix
	p.opts.Progress, p.opts.Warn = p.progress.Update, p.warn
	done, err := neural.Pretrain(ctx, texts, p.output, p.opts)
	if err != nil {
		return orResumable(err, p.opts.StateFile)
	}
	result := pretrained{p.output, time.Since(started).Seconds(), done}
	return p.result(result, func() { p.print(result) })
}

func (p *pretrainer) print(result pretrained) {
	var rows terminal.Table
	rows.Add("Encoder", result.Encoder)
	rows.Add("Trained", fmt.Sprintf("%s, for %s of %s", terminal.Count(result.TunedLayers, "layer"), terminal.Count(result.Epochs, "epoch"), terminal.Count(result.Pieces, "piece")))
	rows.Add("Held-out loss", fmt.Sprintf("%.3f before, %.3f after, on %s", result.LossBefore, result.LossAfter, terminal.Count(result.HeldOut, "masked piece")))
	if result.NewHead {
		rows.Add("Head", "new, since the checkpoint has none: the loss also falls as the head learns")
	}
	rows.Add("Time", fmt.Sprintf("%.2f s", result.Seconds))
	rows.Add("Written", result.Output)
	rows.Print(p.out)
}
