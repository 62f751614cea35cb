package subword

import (
	"slices"
	"strings"
	"sync"
	"testing"
)

// spans returns the part of text that each piece points to.
func spans(tokenizer *Tokenizer, text string) (parts []string) {
	runes := []rune(text)
	for _, piece := range tokenizer.Append(nil, text) {
		parts = append(parts, string(runes[piece.Start:piece.End]))
	}
	return parts
}

// checkPieces checks what holds for any text: ids in the vocabulary, and spans within the text.
func checkPieces(t *testing.T, tokenizer *Tokenizer, text string) []Piece {
	t.Helper()
	pieces, length := tokenizer.Append(nil, text), len([]rune(text))
	for i, p := range pieces {
		if p.ID < 0 || int(p.ID) >= tokenizer.Size() || p.Start < 0 || p.End < p.Start || int(p.End) > length {
			t.Fatalf("%.40q: piece %d is %+v", text, i, p)
		}
	}
	return pieces
}

func TestTypedSpecialTokensStayText(t *testing.T) {
	eachFixture(t, func(t *testing.T, c checkpoint) {
		tokenizer := must(c.read())
		frame := slices.Concat(tokenizer.Frame().Before, tokenizer.Frame().After)
		for _, piece := range tokenizer.Append(nil, "[CLS] a [SEP][SEP] <s>b</s> </s> <sep> <cls>") {
			if slices.ContainsFunc(frame, func(token Special) bool { return token.ID == piece.ID }) {
				t.Errorf("%+v is a special token", piece)
			}
		}
	})
}

func TestRemovedFirstCharacterShiftsNothing(t *testing.T) {
	got := spans(must(fixture("xlmr-spm").read()), "\x01the \x02the")
	if want := []string{"the", "the"}; !slices.Equal(got, want) {
		t.Errorf("got %q, want %q", got, want)
	}
}

func TestBadUTF8CountsAsGoDoes(t *testing.T) {
	eachFixture(t, func(t *testing.T, c checkpoint) {
		tokenizer := must(c.read())
		got, want := tokenizer.Append(nil, "the\xff \xe4\xb8 the"), tokenizer.Append(nil, "the\ufffd \ufffd\ufffd the")
		if !slices.Equal(got, want) {
			t.Errorf("got %v, want %v", got, want)
		}
	})
}

func TestAppendKeepsWhatIsThere(t *testing.T) {
	eachFixture(t, func(t *testing.T, c checkpoint) {
		tokenizer := must(c.read())
		var all, want []Piece
		for _, text := range fixtureTexts() {
			all, want = tokenizer.Append(all, text), append(want, tokenizer.Append(nil, text)...)
		}
		if !slices.Equal(all, want) {
			t.Error("the pieces differ from those of each text alone")
		}
	})
}

func TestConcurrentUse(t *testing.T) {
	var group sync.WaitGroup
	text := strings.Join(fixtureTexts(), " ")
	for _, name := range []string{"bert-added", "roberta-added", "xlnet"} {
		tokenizer := must(fixture(name).read())
		want := tokenizer.Append(nil, text)
		for range 4 {
			group.Go(func() {
				for range 10 {
					if !slices.Equal(tokenizer.Append(nil, text), want) {
						t.Errorf("%s gave other pieces", name)
					}
				}
			})
		}
	}
	group.Wait()
}

func TestAppendDoesNotAllocate(t *testing.T) {
	text := strings.Join(fixtureTexts(), " ")
	eachFixture(t, func(t *testing.T, c checkpoint) {
		tokenizer := must(c.read())
		pieces := tokenizer.Append(nil, text)
		// The race detector makes a sync.Pool forget at random, so one clean run is enough.
		for range 20 {
			if testing.AllocsPerRun(1, func() { pieces = tokenizer.Append(pieces[:0], text) }) == 0 {
				return
			}
		}
		t.Error("Append allocates")
	})
}

// A step that took quadratic time would not finish.
func TestLongTextWithoutSpaces(t *testing.T) {
	for _, name := range []string{"bert-added", "roberta-added", "xlnet"} {
		tokenizer := must(fixture(name).read())
		for _, unit := range []string{"a", "\u0301\u0323", "🇹"} {
			text := strings.Repeat(unit, 1<<19/len(unit)) + "a"
			pieces := checkPieces(t, tokenizer, text)
			if end, want := pieces[len(pieces)-1].End, len([]rune(text)); int(end) != want {
				t.Errorf("%s, %q: the pieces end at %d, want %d", name, unit, end, want)
			}
		}
	}
}

func BenchmarkAppend(b *testing.B) {
	for _, name := range []string{"bert-vocab", "roberta-vocab", "xlmr-spm"} {
		b.Run(name, func(b *testing.B) {
			tokenizer := must(fixture(name).read())
			var pieces []Piece
			for b.Loop() {
				pieces = tokenizer.Append(pieces[:0], "Please cancel the booking and send the receipt to the office.")
			}
		})
	}
}
