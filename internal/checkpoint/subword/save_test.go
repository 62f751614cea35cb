package subword

import (
	"archive/zip"
	"bytes"
	"io/fs"
	"math/rand/v2"
	"os"
	"strings"
	"testing"

	"github.com/niyet-nlu/niyet/internal/bundle"
)

// testdata/format1.niyet holds tokenizers as format 1 saved them, and in its manifest the
// pieces that they gave. It is never made again.
func TestFormat1StillLoads(t *testing.T) {
	var want map[string]map[string]string // by tokenizer and text
	err := bundle.Read("testdata/format1.niyet", &want, func(r *bundle.Reader) {
		for name, texts := range want {
			tokenizer := Load(r, name)
			if tokenizer == nil {
				return
			}
			for text, pieces := range texts {
				if got := showFrame(tokenizer.Frame()) + "; " + showPieces(tokenizer.Append(nil, text)); got != pieces {
					t.Errorf("%s: %+q\n got %s\nwant %s", name, text, got, pieces)
				}
			}
		}
	})
	if err != nil || len(want) == 0 {
		t.Fatalf("%d tokenizers, %v", len(want), err)
	}
}

func TestSavingGivesTheSameBytes(t *testing.T) {
	eachFixture(t, func(t *testing.T, c checkpoint) {
		first := save(t, must(c.read()))
		for _, again := range []*Tokenizer{must(c.read()), must(load(first))} {
			if !bytes.Equal(must(os.ReadFile(first)), must(os.ReadFile(save(t, again)))) {
				t.Error("the files differ")
			}
		}
	})
}

// rezip copies a model file with one member changed, and its checksum made right.
func rezip(whole []byte, member string, change func([]byte) []byte) []byte {
	var out bytes.Buffer
	archive, w := must(zip.NewReader(bytes.NewReader(whole), int64(len(whole)))), zip.NewWriter(&out)
	for _, file := range archive.File {
		data := must(fs.ReadFile(archive, file.Name))
		if file.Name == member {
			data = change(data)
		}
		must(must(w.CreateHeader(&zip.FileHeader{Name: file.Name})).Write(data))
	}
	if err := w.Close(); err != nil {
		panic(err)
	}
	return out.Bytes()
}

func TestDamagedMemberIsRefusedOrHarmless(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	damage := func(data []byte) []byte {
		if len(data) == 0 {
			return make([]byte, 8)
		}
		switch i := random.IntN(len(data)); random.IntN(4) {
		case 0:
			return data[:i&^7]
		case 1:
			data[i] = byte(random.Uint32())
		default:
			data[i] ^= 1 << random.IntN(3) // often leaves JSON well formed
		}
		return data
	}
	text := strings.Join(fixtureTexts(), " ")
	for _, name := range []string{"bert-added", "roberta-added", "xlnet"} {
		file := save(t, must(fixture(name).read()))
		whole, refused := must(os.ReadFile(file)), 0
		for _, member := range []string{"json", "pieces", "scores", "merges", "charsmap"} {
			for range 60 {
				if err := os.WriteFile(file, rezip(whole, "subword."+member, damage), 0o600); err != nil {
					t.Fatal(err)
				}
				if tokenizer, err := load(file); err != nil {
					refused++
				} else {
					checkPieces(t, tokenizer, text)
				}
			}
		}
		if refused == 0 {
			t.Errorf("%s: no damage was noticed", name)
		}
	}
}
