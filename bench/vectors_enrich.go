package main

import (
	"context"
	"fmt"
	"io"
	"math/rand/v2"
	"os"
	"path/filepath"

	"github.com/niyet-nlu/niyet/internal/vectors"
	"github.com/niyet-nlu/niyet/internal/vectors/lexicon"
)

const (
	gloveFile   = "glove/glove.6B.50d-relativized.txt.gz"
	wordNetFile = "wordnet/wordnet-3.0.tar.gz"
	largeKey    = "vectors/enrich/large"
)

// An enrichment is a choice of lexicons.
type enrichment struct {
	name               string
	synonyms, antonyms []string
}

var enrichments = []enrichment{
	{name: "WordNet"},
	{"WordNet and the counter-fitting lists", []string{"ppdb_synonyms.txt.gz"}, []string{"ppdb_antonyms.txt", "wordnet_antonyms.txt"}},
}

func (e enrichment) key(stage string) string { return "vectors/enrich/" + e.name + "/" + stage }

// lexicons returns them as the package and as the command take them.
func (e enrichment) lexicons(data string) (sources *lexicon.Sources, flags []string) {
	sources = &lexicon.Sources{WordNet: filepath.Join(data, wordNetFile)}
	list := func(flag string, names []string) (paths []string) {
		for _, name := range names {
			file := filepath.Join(data, "counter-fitting", name)
			paths, flags = append(paths, file), append(flags, flag, file)
		}
		return paths
	}
	sources.Synonyms, sources.Antonyms = list("--synonyms", e.synonyms), list("--antonyms", e.antonyms)
	return sources, append(flags, "--wordnet", sources.WordNet)
}

func (b *bench) measureEnrichment(ctx context.Context) error {
	original, enriched := filepath.Join(b.data, gloveFile), filepath.Join(b.work, "enriched.txt")
	for _, e := range enrichments {
		sources, flags := e.lexicons(b.data)
		err := b.record(e.key("before"), func() (f figures, err error) {
			f.Columns, err = b.simLex(ctx, original, sources)
			return f, err
		})
		if err != nil {
			return err
		}
		err = b.record(e.key("after"), func() (f figures, err error) {
			if _, err = b.runVectors(ctx, "1", append([]string{"enrich", original, "-o", enriched}, flags...)...); err == nil {
				f.Columns, err = b.simLex(ctx, enriched, sources)
			}
			return f, err
		})
		if err != nil {
			return err
		}
	}
	return b.record(largeKey, func() (figures, error) {
		large, pairs := filepath.Join(b.work, "large.txt"), filepath.Join(b.work, "large-synonyms.txt")
		if err := writeLargeVectors(ctx, large, pairs); err != nil {
			return figures{}, err
		}
		spent, err := b.runVectors(ctx, "1", "enrich", large, "--synonyms", pairs, "-o", enriched)
		return figures{TrainSeconds: spent.Seconds, TrainPeakBytes: spent.PeakBytes}, err
	})
}

// writeLargeVectors makes up 50,000 vectors of 300 numbers, in clusters of 20 at a cosine of about 0.8.
// Every word has synonyms, so that none is spared the search for neighbours.
func writeLargeVectors(ctx context.Context, file, pairs string) error {
	const words, width, cluster, synonyms = 50_000, 300, 20, 5
	random := rand.New(rand.NewPCG(1, 1))
	table := &vectors.Table{Width: width}
	var centre [width]float64
	for row := range words {
		table.Words = append(table.Words, fmt.Sprint("w", row))
		for i := range centre {
			if row%cluster == 0 {
				centre[i] = 0.5 + random.NormFloat64()
			}
			table.Values = append(table.Values, float32(centre[i]+0.55*random.NormFloat64()))
		}
	}
	if err := table.Write(ctx, file); err != nil {
		return err
	}
	var lines []byte
	for row := range words * synonyms {
		lines = fmt.Appendln(lines, table.Words[row%words], table.Words[random.IntN(words)])
	}
	return os.WriteFile(pairs, lines, 0o666)
}

func (b *bench) printEnrichment(out io.Writer) {
	var rows [][]string
	for _, e := range enrichments {
		before, after := b.results.Figures[e.key("before")].Columns, b.results.Figures[e.key("after")].Columns
		if before == nil || after == nil {
			continue
		}
		row := []string{e.name}
		for _, part := range []string{"", "unlisted "} {
			row = append(row, count(int(after[part+"pairs"])), rho(before[part+"rho"]), rho(after[part+"rho"]))
		}
		rows = append(rows, row)
	}
	printTable(out, "Enriching GloVe: Spearman's ρ on SimLex-999",
		[]string{"Lexicons", "Covered pairs", "Before", "After", "Pairs not in the lexicons", "Before", "After"}, rows)
	if f, ok := b.results.Figures[largeKey]; ok {
		printTable(out, "Enriching at scale", []string{"Vectors", "Time", "Memory"},
			[][]string{{"50,000 × 300, made up", duration(f.TrainSeconds), megabytes(f.TrainPeakBytes)}})
	}
}
