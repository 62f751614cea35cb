package main

import (
	"context"
	"encoding/json"
	"fmt"
	"io"
	"os"
	"strings"

	"github.com/niyet-nlu/niyet/internal/nlu"
	"github.com/niyet-nlu/niyet/internal/textfile"
)

var streamGrowth = growth{
	name: "timing/streams", title: "`parse` on each form of input and output, at two sizes",
	note: "The model is a small one of intents alone, so that reading and writing show. The texts differ from each other. A workbook is read whole, and holds at most 1,048,576 rows.",
	errands: []errand{
		stream("", ""), stream(".txt", ""), stream(".jsonl", ""), stream(".jsonl.gz", ""), stream(".csv", ""),
		stream(".json", ""), stream(".strings.json", ""), stream(".xlsx", ""),
		stream(".jsonl", ".jsonl"), stream(".jsonl", ".csv"), stream(".jsonl", ".xlsx"),
	},
}

var formNames = map[string]string{"": "a pipe", ".json": "a JSON array of objects", ".strings.json": "a JSON array of strings"}

func stream(from, to string) errand {
	nameOf := func(extension string) string {
		if name, ok := formNames[extension]; ok {
			return name
		}
		return extension
	}
	return errand{"parse", fmt.Sprintf("from %s to %s", nameOf(from), nameOf(to)), 40_000, "texts", func(b *bench, ctx context.Context, size int) (cost, error) {
		model, err := b.smallModel(ctx, false)
		if err != nil {
			return cost{}, err
		}
		examples, err := xsid.examples(b, 800)
		if err != nil {
			return cost{}, err
		}
		texts := cycled(examples, size)
		for i := range texts {
			texts[i] += fmt.Sprint(" ", i)
		}
		args, input, output := []string{"parse", model}, b.scratch("texts", from), b.scratch("replies", to)
		defer os.Remove(input)
		defer os.Remove(output)
		if to != "" {
			args = append(args, "-o", output)
		}
		if from == "" {
			return b.costOfNiyet(ctx, linesOf(texts), args...)
		}
		if err := writeTexts(input, texts); err != nil {
			return cost{}, err
		}
		return b.costOfNiyet(ctx, nil, append(args, "--input", input)...)
	}}
}

func writeTexts(file string, texts []string) error {
	examples := make([]nlu.Example, len(texts))
	for i, text := range texts {
		examples[i].Text = text
	}
	var list any = examples
	switch {
	case strings.HasSuffix(file, ".txt"):
		return writeText(file, strings.Join(texts, "\n"))
	case strings.HasSuffix(file, ".strings.json"):
		list = texts
	case !strings.HasSuffix(file, ".json"):
		return writeExamples(file, examples)
	}
	return textfile.Write(file, func(w io.Writer) error { return json.NewEncoder(w).Encode(list) })
}
