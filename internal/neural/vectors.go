package neural

import (
	"context"
	"crypto/sha256"
	"encoding/binary"
	"fmt"
	"maps"
	"math"
	"slices"
	"strings"

	"github.com/niyet-nlu/niyet/internal/checkpoint"
	"github.com/niyet-nlu/niyet/internal/neural/network"
	"github.com/niyet-nlu/niyet/internal/nlu"
	"github.com/niyet-nlu/niyet/internal/text"
	"github.com/niyet-nlu/niyet/internal/vec"
	"github.com/niyet-nlu/niyet/internal/vectors"
)

// VectorsFile returns the file of word vectors that the settings name, if any.
func (s *Settings) VectorsFile() string {
	if !s.hasVectors() || slices.Contains([]string{"word2vec", "cbow", "glove"}, strings.ToLower(s.Vectors)) {
		return ""
	}
	return s.Vectors
}

// wordVectors returns a vector for each piece. Those that no file gives are trained on the examples.
func (t *training) wordVectors(ctx context.Context) (*network.Vectors, map[string]checkpoint.Tensor, error) {
	r := t.summary.Reader
	// One thread, so that a run repeats.
	opts := vectors.TrainOptions{Method: strings.ToLower(t.Vectors), Width: t.Parts.Width, MinCount: 1, Threads: 1, Seed: t.lesson.Seed, Progress: t.lesson.Progress}
	var tables []*vectors.Table
	if path := t.VectorsFile(); path != "" {
		given, err := t.readVectors(ctx, path)
		if err != nil {
			return nil, nil, err
		}
		opts.Method, opts.Known, opts.Width, tables = "word2vec", given, given.Width, append(tables, given)
	}
	var corpus vectors.Corpus
	var words []string
	t.eachText(func(in *nlu.Input, item *nlu.Item) {
		if words = words[:0]; item.Fold != nlu.Always {
			for i := range in.Tokens {
				words = append(words, string(in.Folded(i)))
			}
			corpus.Add(words)
		}
	})
	trained, err := vectors.Train(ctx, &corpus, opts)
	if err != nil {
		return nil, nil, err
	}
	shape := &network.Vectors{Width: trained.Width}
	if t.TunedLayers != 0 {
		shape.Tuned = 1 + len(r.vocabulary)
	}
	values := make([]float32, r.size()*shape.Width)
	for _, table := range append(tables, trained) {
		for i, word := range table.Words {
			if piece := r.pieceOf(hashOf(word)); piece > 0 {
				copy(values[int(piece)*shape.Width:], table.Row(i))
			}
		}
	}
	standardize(values[shape.Width:], shape.Width, len(r.vocabulary))
	digest := sha256.New()
	binary.Write(digest, binary.LittleEndian, values)
	t.vectorsDigest = digest.Sum(nil)
	return shape, shape.Weights(values), nil
}

func hashOf(folded string) uint64 { return text.Hash([]rune(folded)) }

// readVectors returns the folded words that a text can hold: those of the examples, and the file's first ones,
// which become the reader's extras. Files list commoner words first, so of "The" and "the" the first is kept.
func (t *training) readVectors(ctx context.Context, path string) (*vectors.Table, error) {
	r, kept, extras := t.summary.Reader, map[uint64]bool{}, map[uint64]bool{}
	var doc text.Doc
	table, err := vectors.Read(ctx, path, vectors.ReadOptions{Warn: t.lesson.Warn, Keep: func(_ int, word string) bool {
		if doc.Reset(word); len(doc.Tokens) != 1 {
			return false
		}
		hash := doc.Tokens[0].Hash
		isExtra := r.pieceOf(hash) == 0
		if kept[hash] || isExtra && len(extras) >= t.ExtraWords {
			return false
		}
		if kept[hash] = true; isExtra {
			extras[hash] = true
		}
		return true
	}})
	if err != nil {
		return nil, err
	}
	if len(kept) == len(extras) {
		return nil, fmt.Errorf("%s has no word of the examples; name vectors of their language, or set neural.vectors=word2vec", path)
	}
	for i, word := range table.Words {
		doc.Reset(word)
		table.Words[i] = string(doc.Folded(0))
	}
	r.extras, t.summary.Extras = slices.Sorted(maps.Keys(extras)), len(extras)
	return table, nil
}

// featureSize is the root mean square of a standardized vector's features.
const featureSize = 0.1

// standardize takes out the direction that the first count rows share, and brings
// them to one size, so that the same rates suit vectors from any source.
func standardize(values []float32, width, count int) {
	mean := make([]float32, width)
	for row := range slices.Chunk(values[:count*width], width) {
		vec.AddScaled(mean, row, 1/float32(count))
	}
	for row := range slices.Chunk(values, width) {
		vec.AddScaled(row, mean, -1)
	}
	first := values[:count*width]
	scale := float32(featureSize / math.Sqrt(float64(vec.Dot(first, first))/float64(len(first))+1e-12))
	for i := range values {
		values[i] *= scale
	}
}
