package main

import (
	"context"
	"fmt"
	"os"
	"path/filepath"
	"strings"

	"github.com/niyet-nlu/niyet/internal/nlu"
	"github.com/niyet-nlu/niyet/internal/vectors"
)

var commandGrowth = growth{
	name: "timing/commands", title: "The other commands, on a small input and on ten times as much",
	note: "Examples are xSID's English and splices of it. Graphs and word vectors are generated. `vectors enrich` compares every word with every other, to find its neighbours exactly.",
	errands: []errand{
		command("init", "", 0, "", "{out}"),
		command("check", "", 5000, "examples", "{data}.jsonl"),
		command("convert", "to YAML", 5000, "examples", "{data}.jsonl -o {out}.yml"),
		command("convert", "from YAML", 5000, "examples", "{data}.yml -o {out}.jsonl"),
		command("convert", "to xlsx", 5000, "examples", "{data}.jsonl -o {out}.xlsx"),
		command("augment", "", 5000, "examples", "{data}.jsonl -o {out}.jsonl"),
		command("eval", "with a report", 5000, "examples", "{model} {data}.jsonl --report {out}.html"),
		command("eval", "under noise", 500, "examples", "{model} {data}.jsonl --noise"),
		command("compare", "of two recipes", 500, "examples", "{data}.jsonl --recipe fast --recipe fast,linear.entities.epochs=4,name=short"),
		command("tune", "with 4 trials", 500, "examples", "{data}.jsonl --trials 4 --folds 2 --space none --range linear.intent.cost=0.1..10 -o {out}.niyet"),
		command("pretrain", "for an epoch", 150, "examples", "{data}.jsonl --epochs 1 --encoder "+timedEncoder+" -o {out}"),
		command("vectors", "train", 5000, "examples", "train {data}.jsonl --epochs 5 -o {out}.vec"),
		command("vectors", "enrich", 2000, "words", "enrich {vectors}.vec --synonyms {vectors}.pairs -o {out}.vec"),
		command("vectors", "neighbours", 5000, "words", "neighbours {vectors}.vec w1"),
		command("vectors", "eval", 5000, "words", "eval {vectors}.vec {vectors}.ratings"),
		command("graph", "schema", 20_000, "edges", "schema {project}"),
		command("graph", "query", 20_000, "edges", "query {project} MATCH(a)-[:KNOWS]->()-[:PAYS]->(b)WHERE(a.born<b.born)RETURN(count(*))"),
		command("generate", "", 20_000, "edges", "{project} -o {out}.jsonl"),
		command("train", "on a project", 20_000, "edges", "{project} -o {out}.niyet"),
		command("facts", "from a graph", 20_000, "edges", "--graph {project} --type Person -o {out}.facts"),
		{"ask", "", 5000, "questions", (*bench).timeAsking},
	},
}

// command makes an errand of a command line. Its inputs are written where their names stand in braces.
func command(name, way string, size int, units, line string) errand {
	return errand{name, way, size, units, func(b *bench, ctx context.Context, size int) (cost, error) {
		out := b.scratch("out")
		if err := os.MkdirAll(out, 0o777); err != nil {
			return cost{}, err
		}
		defer os.RemoveAll(out)
		args := strings.Fields(name + " " + line)
		for i, arg := range args {
			var err error
			switch input, extension, _ := strings.Cut(arg, "}"); input {
			case "{out":
				args[i] = filepath.Join(out, "result"+extension)
			case "{data":
				args[i], err = xsid.file(b, size, extension)
			case "{model":
				args[i], err = b.smallModel(ctx, true)
			case "{project":
				args[i] = b.scratch("project")
				_, err = writeLargeProject(args[i], size)
			case "{vectors":
				args[i], err = b.scratch("words", extension), writeTimedVectors(ctx, b.scratch("words"), size)
			}
			if err != nil {
				return cost{}, err
			}
		}
		return b.costOfNiyet(ctx, nil, args...)
	}}
}

func (b *bench) smallModel(ctx context.Context, withEntities bool) (string, error) {
	examples, err := xsid.examples(b, 400)
	if err != nil {
		return "", err
	}
	for i := 0; !withEntities && i < len(examples); i++ {
		examples[i].Entities = nil
	}
	data, model := b.scratch("small.jsonl"), b.scratch("small.niyet")
	if err := writeExamples(data, examples); err != nil {
		return "", err
	}
	_, err = b.costOfNiyet(ctx, nil, "train", data, "-o", model)
	return model, err
}

// writeTimedVectors writes random vectors, with a synonym and a rated pair for each word.
func writeTimedVectors(ctx context.Context, stem string, words int) error {
	g, table := newGenerator(), &vectors.Table{Width: 100}
	var pairs, ratings strings.Builder
	for row := range words {
		table.Words = append(table.Words, fmt.Sprint("w", row))
		for range table.Width {
			table.Values = append(table.Values, float32(g.NormFloat64()))
		}
		fmt.Fprintf(&pairs, "w%d w%d\n", row, g.IntN(words))
		fmt.Fprintf(&ratings, "w%d\tw%d\t%d\n", row, g.IntN(words), g.IntN(10))
	}
	if err := writeText(stem+".pairs", pairs.String()); err != nil {
		return err
	}
	if err := writeText(stem+".ratings", ratings.String()); err != nil {
		return err
	}
	return table.Write(ctx, stem+".vec")
}

func (b *bench) timeAsking(ctx context.Context, size int) (cost, error) {
	project, model := b.scratch("project"), b.scratch("project.niyet")
	if _, err := writeLargeProject(project, 20_000); err != nil {
		return cost{}, err
	}
	if _, err := b.costOfNiyet(ctx, nil, "train", project, "-o", model); err != nil {
		return cost{}, err
	}
	examples, err := generated(ctx, project)
	if err != nil {
		return cost{}, err
	}
	return b.costOfNiyet(ctx, linesOf(cycled(examples, size)), "ask", model)
}

func cycled(examples []nlu.Example, n int) []string {
	texts := make([]string, n)
	for i := range texts {
		texts[i] = examples[i%len(examples)].Text
	}
	return texts
}
