package main

import (
	"context"
	"encoding/json"
	"fmt"
	"io"
	"os"
	"path"
	"path/filepath"
	"regexp"
	"strconv"
	"strings"

	"github.com/niyet-nlu/niyet/internal/corpus"
	"github.com/niyet-nlu/niyet/internal/nlu"
	"github.com/niyet-nlu/niyet/internal/vectors"
	"github.com/niyet-nlu/niyet/internal/vectors/lexicon"
)

const (
	gensimSystem = "gensim"
	simLexFile   = "counter-fitting/SimLex-999.txt"
	vectorEpochs = "5"
)

// A vectorRun trains on the words of 20 Newsgroups and BBC News.
type vectorRun struct{ method, threads string }

var vectorRuns = []vectorRun{{vectors.Word2Vec, "1"}, {vectors.Word2Vec, "2"}, {vectors.CBOW, "1"}, {vectors.CBOW, "2"}}

func (r vectorRun) key(system string) string {
	return path.Join("vectors", r.method, r.threads, system)
}

func (b *bench) measureVectors(ctx context.Context) error {
	if b.only.has(ours.name) {
		if err := b.measureEnrichment(ctx); err != nil {
			return err
		}
	}
	for _, run := range vectorRuns {
		for _, system := range []string{ours.name, gensimSystem} {
			if !b.only.has(system) {
				continue
			}
			if err := b.record(run.key(system), func() (figures, error) { return b.trainVectors(ctx, run, system) }); err != nil {
				return err
			}
		}
	}
	return nil
}

// newsText writes a line of lower-case words for each text, so that both systems see the same tokens.
func (b *bench) newsText() (file string, err error) {
	file = filepath.Join(b.work, "news.txt")
	if b.prepared[file] {
		return file, nil
	}
	var lines strings.Builder
	word := regexp.MustCompile(`[a-z]+`)
	for _, archive := range []string{"20newsgroups/20news-bydate.tar.gz", "bbc-news/bbc.tar.gz"} {
		err := corpus.Each([]string{filepath.Join(b.data, archive)}, corpus.Options{Encoding: "latin1", Splits: []string{"all"}}, func(e nlu.Example) error {
			lines.WriteString(strings.Join(word.FindAllString(strings.ToLower(e.Text), -1), " ") + "\n")
			return nil
		})
		if err != nil {
			return "", err
		}
	}
	b.prepared[file] = true
	return file, os.WriteFile(file, []byte(lines.String()), 0o666)
}

// runVectors measures `niyet vectors` on some threads.
func (b *bench) runVectors(ctx context.Context, threads string, args ...string) (cost, error) {
	if err := b.buildProgram(ctx); err != nil {
		return cost{}, err
	}
	return costOf(ctx, nil, append([]string{"env", "GOMAXPROCS=" + threads, b.niyet, "vectors"}, args...)...)
}

func (b *bench) trainVectors(ctx context.Context, run vectorRun, system string) (f figures, err error) {
	text, err := b.newsText()
	if err != nil {
		return f, err
	}
	trained := filepath.Join(b.work, "vectors.bin")
	var spent cost
	if system == gensimSystem {
		var reply []byte
		if reply, err = b.runModule(ctx, &b.peers, gensimSystem, text, trained, run.method, run.threads, vectorEpochs); err == nil {
			err = json.Unmarshal(reply, &spent)
		}
	} else {
		spent, err = b.runVectors(ctx, run.threads, "train", text, "-o", trained, "--method", run.method, "--epochs", vectorEpochs)
	}
	if err != nil {
		return f, err
	}
	result, err := b.simLex(ctx, trained, nil)
	return figures{TrainSeconds: spent.Seconds, Columns: result}, err
}

// simLex scores a file of vectors, and also without the pairs that lexicons list, if there are any.
func (b *bench) simLex(ctx context.Context, file string, lexicons *lexicon.Sources) (map[string]float64, error) {
	ratings, err := lexicon.ReadRatings(filepath.Join(b.data, simLexFile), "")
	if err != nil {
		return nil, err
	}
	table, err := vectors.Read(ctx, file, vectors.ReadOptions{})
	if err != nil {
		return nil, err
	}
	listed := vectors.Pairs{}
	if lexicons != nil {
		if listed, err = lexicons.Read(table); err != nil {
			return nil, err
		}
	}
	result := table.Evaluate(ratings, listed)
	if result.Unlisted.Spearman == nil {
		return nil, fmt.Errorf("%s covers too little of SimLex", file)
	}
	return map[string]float64{
		"pairs": float64(result.Covered.Pairs), "rho": *result.Covered.Spearman,
		"unlisted pairs": float64(result.Unlisted.Pairs), "unlisted rho": *result.Unlisted.Spearman,
	}, nil
}

func rho(value float64) string { return strconv.FormatFloat(value, 'f', 3, 64) }

func (b *bench) printVectors(out io.Writer) {
	var rows [][]string
	for _, run := range vectorRuns {
		row := []string{run.method, run.threads, "", "", "", "", ""}
		var seconds []float64
		for i, system := range []string{ours.name, gensimSystem} {
			if f, ok := b.results.Figures[run.key(system)]; ok {
				row[2+i], row[5+i], seconds = duration(f.TrainSeconds), rho(f.Columns["rho"]), append(seconds, f.TrainSeconds)
			}
		}
		if len(seconds) == 2 {
			row[4] = times(seconds[1] / seconds[0])
		}
		if len(seconds) > 0 {
			rows = append(rows, row)
		}
	}
	printTable(out, "Training word vectors on 20 Newsgroups and BBC News",
		[]string{"Method", "Threads", "Time: niyet", "gensim", "Speed against gensim", "SimLex-999 ρ: niyet", "gensim"}, rows)
	b.printEnrichment(out)
}
