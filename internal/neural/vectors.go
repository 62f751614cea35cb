package neural

import (
	"context"
	"crypto/sha256"
	"encoding/binary"
	"fmt"
	"maps"
	"math"
	"slices"
	"strconv"
	"strings"

	"github.com/niyet-nlu/niyet/internal/neural/network"
	"github.com/niyet-nlu/niyet/internal/nlu"
	"github.com/niyet-nlu/niyet/internal/segment"
	"github.com/niyet-nlu/niyet/internal/text"
	"github.com/niyet-nlu/niyet/internal/textfile"
	"github.com/niyet-nlu/niyet/internal/vec"
	"github.com/niyet-nlu/niyet/internal/vectors"
)

// vectorWork is about how many words word2vec reads. Its vectors are only a start, so it gets less than it would alone.
const vectorWork = 2_000_000

// wordVectors gives each piece a vector. Those that were not given are trained on the examples. Tables name words by their pieces.
func (t *training) wordVectors(ctx context.Context, given *vectors.Table, spec *network.Spec) (pretrained, error) {
	r := t.summary.Reader
	var corpus vectors.Corpus
	var words []string
	t.eachText(func(in *nlu.Input, item *nlu.Item) {
		if words = words[:0]; item.Fold != nlu.Always {
			for _, piece := range r.cut(in) {
				words = append(words, strconv.Itoa(int(piece.ID)))
			}
			corpus.Add(words)
		}
	})
	opts := vectors.TrainOptions{
		Method: strings.ToLower(t.Vectors), Width: t.VectorWidth, MinCount: 1, Seed: t.lesson.Seed, Progress: t.lesson.Progress,
		Threads: 1, // so that a run repeats
	}
	if given != nil {
		opts.Method, opts.Known = vectors.Word2Vec, given
	}
	if opts.Method != vectors.GloVe {
		opts.Epochs = min(max(vectorWork/max(corpus.Tokens(), 1), 5), 50)
	}
	table, err := vectors.Train(ctx, &corpus, opts)
	if err != nil {
		return nil, err
	}
	// GoMLX multiplies the columns past the last whole vector of 16 one at a time, so zeros fill that up.
	width := vec.Padded(table.Width)
	if spec.Vectors = (&network.Vectors{Width: width}); t.TunedLayers != 0 {
		spec.Vectors.Tuned = 1 + len(r.vocabulary)
	}
	values := make([]float32, r.size()*width)
	var used, all [][]float32
	for i, word := range table.Words {
		if piece, _ := strconv.Atoi(word); piece > 0 {
			row := values[piece*width:][:table.Width]
			copy(row, table.Row(i))
			if all = append(all, row); piece <= len(r.vocabulary) {
				used = append(used, row)
			}
		}
	}
	standardize(all, used, table.Width)
	digest := sha256.New()
	binary.Write(digest, binary.LittleEndian, values)
	t.vectorsDigest = digest.Sum(nil)
	return spec.Vectors.Weights(values), nil
}

// readVectors returns those of the settings' file, if they name one. It keeps the words of the examples, and the file's first
// ones, which become the reader's extras. Files list commoner words first, so of "The" and "the" the first is kept.
func (t *training) readVectors(ctx context.Context) (*vectors.Table, error) {
	if !t.hasVectors() || slices.Contains(vectors.Methods(), strings.ToLower(t.Vectors)) {
		return nil, nil
	}
	r, kept, extras := t.summary.Reader, map[uint64]bool{}, map[uint64]bool{}
	var doc text.Doc
	keyOf := func(word string) (key uint64, isWord bool) {
		doc.Reset(word)
		key = segment.Word{To: len(doc.Tokens)}.Key(&doc)
		return key, len(doc.Tokens) == 1 || r.dictionary != nil && r.dictionary.Has(key)
	}
	table, err := vectors.Read(ctx, t.Vectors, vectors.ReadOptions{Encoding: textfile.UTF8, Warn: t.lesson.Warn, Keep: func(_ int, word string) bool {
		key, isWord := keyOf(word)
		isExtra := r.pieceOf(key) == 0
		if !isWord || kept[key] || isExtra && len(extras) >= t.ExtraWords {
			return false
		}
		if kept[key] = true; isExtra {
			extras[key] = true
		}
		return true
	}})
	if err != nil {
		return nil, err
	}
	if len(kept) == len(extras) {
		return nil, fmt.Errorf("%s has no word of the examples; name vectors of their language, or set neural.vectors=word2vec", t.Vectors)
	}
	if known := len(kept) - len(extras); 20*known < len(r.vocabulary) {
		t.lesson.Warn(nlu.Source{File: t.Vectors}.Problemf("the file has only %d of the examples' %d words; check that it is of their language", known, len(r.vocabulary)))
	}
	r.extras, t.summary.Extras = slices.Sorted(maps.Keys(extras)), len(extras)
	for i, word := range table.Words {
		key, _ := keyOf(word)
		table.Words[i] = strconv.Itoa(int(r.pieceOf(key)))
	}
	return table, nil
}

// featureSize is the root mean square of a standardized vector's features.
const featureSize = 0.1

// standardize takes out the direction that the used rows share, and brings
// them to one size, so that the same rates suit vectors from any source.
func standardize(all, used [][]float32, width int) {
	mean := make([]float32, width)
	for _, row := range used {
		vec.AddScaled(mean, row, 1/float32(len(used)))
	}
	for _, row := range all {
		vec.AddScaled(row, mean, -1)
	}
	squares := 1e-12
	for _, row := range used {
		squares += float64(vec.Dot(row, row)) / float64(len(used)*width)
	}
	for _, row := range all {
		vec.AddScaled(row, row, float32(featureSize/math.Sqrt(squares))-1)
	}
}
