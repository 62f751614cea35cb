// Package checkpoint reads and writes pretrained encoders in Hugging Face's layout, and
// gives every architecture's settings and weights the same names.
package checkpoint

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io/fs"

	"github.com/niyet-nlu/niyet/internal/checkpoint/subword"
)

// Checkpoint is a pretrained encoder, without its pooler or task head.
type Checkpoint struct {
	Name      string // the folder, or the hub name without its revision
	Revision  string // the commit, or "" for a folder
	Config    Config
	Tokenizer *subword.Tokenizer

	// Weights holds these, with the matrix of a dense layer as [out, in]:
	//
	//	words                                 [pieces, EmbeddingWidth]
	//	positions                             [Window, EmbeddingWidth]; row 0 is the first token's; not in XLNet
	//	types                                 [types, EmbeddingWidth], if the family has them
	//	embedding_norm.{gain,bias}            not in XLNet
	//	projection.{weight,bias}              in ALBERT, and wherever EmbeddingWidth is not Width
	//	relative_bias                         [RelativeBuckets, Heads], in MPNet
	//	layer.N.{query,key,value,output,expand,shrink}.{weight,bias}
	//	layer.N.{attention_norm,output_norm}.{gain,bias}
	//
	// XLNet has no bias on query, key, value and output. It adds:
	//
	//	layer.N.relative.weight               [Width, Width]
	//	layer.N.{content,position,segment}_bias   [Width]
	//	layer.N.segments                      [2, Width]
	Weights map[string]Tensor
}

// Tensor holds its values row by row.
type Tensor struct {
	Shape  []int
	Values []float32
}

// Open reads an encoder from a folder, or from the hub as "owner/name" or
// "owner/name@revision". Progress, which may be nil, follows downloads in bytes.
func Open(ctx context.Context, name string, progress func(stage string, done, total int)) (*Checkpoint, error) {
	from, config, parts, err := describe(ctx, name, progress)
	if err != nil {
		return nil, err
	}
	c, err := from.readEncoder(ctx, config, parts)
	if err == nil {
		from.remember()
	}
	return c, err
}

// describe finds a checkpoint, and reads which weights it should have.
func describe(ctx context.Context, name string, progress func(stage string, done, total int)) (from source, config Config, parts []part, err error) {
	if from, err = locate(ctx, name, progress); err == nil {
		config, parts, err = readConfig(ctx, from)
	}
	return from, config, parts, err
}

func (s source) readEncoder(ctx context.Context, config Config, parts []part) (c *Checkpoint, err error) {
	c = &Checkpoint{Name: s.name, Config: config}
	// The small files come first, so that a fault in them does not wait for a long download.
	if c.Tokenizer, err = readTokenizer(ctx, s, c.Config.Family); err != nil {
		return nil, err
	}
	if c.Weights, err = readWeights(ctx, s, families[c.Config.Family].prefix, parts); err != nil {
		return nil, err
	}
	if pieces, rows := c.Tokenizer.Size(), c.Weights["words"].Shape[0]; pieces > rows {
		return nil, fmt.Errorf("the tokenizer of %s has %d pieces, but its weights know only %d; use the tokenizer files that were saved with these weights", c.Name, pieces, rows)
	}
	if s.snapshot != nil {
		c.Revision = s.snapshot.Commit
	}
	return c, nil
}

// remember lets a hub model that was read be read again without the hub.
func (s source) remember() {
	if s.snapshot != nil {
		s.snapshot.Remember()
	}
}

func readTokenizer(ctx context.Context, from source, family string) (*subword.Tokenizer, error) {
	var last error // in getting the file that was asked for last
	tokenizer, err := subword.Read(func(file string) (data []byte, _ error) {
		data, last = from.read(ctx, file)
		return data, last
	}, family)
	if err == nil {
		return tokenizer, nil
	}
	err = fmt.Errorf("the tokenizer of %s: %w", from.name, err)
	if errors.Is(last, fs.ErrNotExist) {
		return nil, from.lacks("tokenizer", err)
	}
	return nil, cmp.Or(last, err)
}
