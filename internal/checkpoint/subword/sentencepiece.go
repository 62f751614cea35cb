package subword

import (
	"bytes"
	"encoding/binary"
	"errors"
	"fmt"
	"iter"
	"math"
	"strings"
	"unicode"
)

// readXLMR numbers the pieces as fairseq did: its own four tokens take the place of
// SentencePiece's three, and the mask comes last.
func readXLMR(d *draft, f files, name string, c *config) error {
	model, err := readSentencePiece(f, name)
	if err != nil {
		return err
	}
	first := []scoredPiece{{"<s>", 0, controlPiece}, {"<pad>", 0, controlPiece}, {"</s>", 0, controlPiece}, {"<unk>", 0, unknownPiece}}
	model.pieces = append(append(first, model.pieces[min(3, len(model.pieces)):]...), scoredPiece{"<mask>", 0, controlPiece})
	model.addTo(d, c)
	return nil
}

func readALBERT(d *draft, f files, name string, c *config) error {
	return readFolding(d, f, name, c, or(c.Lower, true))
}

func readXLNet(d *draft, f files, name string, c *config) error {
	if c.Others == nil {
		c.Others = []tokenName{"<eop>", "<eod>"}
	}
	return readFolding(d, f, name, c, or(c.Lower, false))
}

// readFolding adds what ALBERT and XLNet do around their SentencePiece models.
func readFolding(d *draft, f files, name string, c *config, lower bool) error {
	model, err := readSentencePiece(f, name)
	if err != nil {
		return err
	}
	// They cut the comma off a piece such as "9,", which a low score brings about too.
	for i, piece := range model.pieces {
		if rest, ok := strings.CutSuffix(piece.text, ","); ok && strings.TrimRightFunc(rest, unicode.IsDigit) != rest {
			model.pieces[i].score -= 100
		}
	}
	d.settings.Normalizers = []step{{"replace", "``", `"`}, {"replace", "''", `"`}}
	if !c.KeepAccents {
		d.normalize("nfkd", "drop_marks")
	}
	if lower {
		d.normalize("lower")
	}
	model.addTo(d, c)
	return nil
}

// A sentencePiece is what matters of a ModelProto, as sentencepiece_model.proto defines it.
type sentencePiece struct {
	pieces   []scoredPiece
	charsmap charsmap
}

type scoredPiece struct {
	text  string
	score float64
	kind  uint64
}

// Kinds of piece.
const (
	unknownPiece = 2
	controlPiece = 3
	unusedPiece  = 5
	bytePiece    = 6
)

func (m *sentencePiece) addTo(d *draft, c *config) {
	d.settings.Model = "Unigram"
	for id, piece := range m.pieces {
		d.addScored(piece.text, piece.score)
		switch piece.kind {
		case unknownPiece:
			d.settings.Unknown = int32(id)
		case controlPiece, unusedPiece:
			d.specials = append(d.specials, int32(id))
		}
	}
	d.normalizeBy(m.charsmap)
	d.split(step{Kind: "split_whitespace"})
	scheme := "always"
	if !or(c.PrefixSpace, true) {
		scheme = "never"
	}
	d.splitAsMetaspace("▁", scheme, true)
}

func readSentencePiece(f files, name string) (*sentencePiece, error) {
	data, err := f(name)
	if err != nil {
		return nil, err
	}
	const unigramModel = 1
	var (
		model     sentencePiece
		proto     protoReader
		algorithm = uint64(unigramModel)
		complete  bool
	)
	for part := range proto.fields(data) {
		var piece scoredPiece
		for field := range proto.fields(part.bytes) {
			switch [2]uint64{part.number, field.number} {
			case [2]uint64{1, 1}: // pieces.piece
				piece.text = string(field.bytes)
			case [2]uint64{1, 2}: // pieces.score
				piece.score = float64(math.Float32frombits(uint32(field.value)))
			case [2]uint64{1, 3}: // pieces.type
				piece.kind = field.value
			case [2]uint64{2, 3}: // trainer_spec.model_type
				algorithm = field.value
			case [2]uint64{3, 2}: // normalizer_spec.precompiled_charsmap
				model.charsmap = bytes.Clone(field.bytes)
			}
		}
		if piece.kind == bytePiece {
			return nil, fmt.Errorf("%s: %w", name, unsupported("SentencePiece with", "byte_fallback"))
		}
		if part.number == 1 {
			model.pieces = append(model.pieces, piece)
		}
		complete = complete || part.number == 3 // the normalizer follows the pieces
	}
	if proto.broken || !complete {
		return nil, damaged(errors.New(name + " is not a SentencePiece model, or it is cut short"))
	}
	if algorithm != unigramModel {
		kind := map[uint64]string{2: "bpe", 3: "word", 4: "char"}[algorithm]
		return nil, fmt.Errorf("%s: %w", name, unsupported("the SentencePiece model type", kind))
	}
	return &model, nil
}

// A protoReader walks messages in the wire format of Protocol Buffers.
type protoReader struct{ broken bool }

type protoField struct {
	number, value uint64
	bytes         []byte
}

func (p *protoReader) fields(message []byte) iter.Seq[protoField] {
	take := func(n uint64) (taken []byte) {
		if p.broken = p.broken || n > uint64(len(message)); !p.broken {
			taken, message = message[:n], message[n:]
		}
		return taken
	}
	varint := func() uint64 {
		value, n := binary.Uvarint(message)
		p.broken = p.broken || n <= 0
		take(uint64(n))
		return value
	}
	return func(yield func(protoField) bool) {
		for len(message) > 0 {
			tag := varint()
			field := protoField{number: tag >> 3}
			switch tag & 7 {
			case 0:
				field.value = varint()
			case 1:
				take(8)
			case 2:
				field.bytes = take(varint())
			case 5:
				if bits := take(4); bits != nil {
					field.value = uint64(binary.LittleEndian.Uint32(bits))
				}
			default:
				p.broken = true
			}
			if p.broken || !yield(field) {
				return
			}
		}
	}
}
