package checkpoint

import (
	"bytes"
	"encoding/binary"
	"math"
	"math/rand/v2"
	"os"
	"path/filepath"
	"slices"
	"testing"
)

// weightFiles has a tiny checkpoint for each layout: safetensors, zip and legacy.
var weightFiles = map[string]string{"bert": "model.safetensors", "roberta": "pytorch_model.bin", "distilbert": "pytorch_model.bin"}

func TestCutFiles(t *testing.T) {
	for family, file := range weightFiles {
		folder := copyOf(t, family)
		info, err := os.Stat(filepath.Join(folder, file))
		must(t, err)
		for _, size := range []int64{info.Size() - 1, info.Size() / 2, 1000, 5, 0} {
			must(t, os.Truncate(filepath.Join(folder, file), size))
			refuse(t, folder, file+": the file is cut short; copy or download it again")
		}
	}
}

func TestAWebPageInPlaceOfWeights(t *testing.T) {
	for family, file := range weightFiles {
		folder := copyOf(t, family)
		change(t, folder, file, func([]byte) []byte { return []byte("<!doctype html><title>Sign in</title>") })
		refuse(t, folder, file+": the file is damaged, or", "download it again")
	}
}

// A changed byte in the list of tensors is harmless or an error, and never a panic or a tensor of another size.
func TestDamagedLists(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	for family, file := range weightFiles {
		folder, want := copyOf(t, family), open(t, tiny(family))
		intact, err := os.ReadFile(filepath.Join(folder, file))
		must(t, err)
		for range 100 {
			damaged := slices.Clone(intact)
			damaged[random.IntN(4000)] ^= 1 << random.IntN(8)
			must(t, os.WriteFile(filepath.Join(folder, file), damaged, 0o666))
			c, err := Open(t.Context(), folder, nil)
			for name, weight := range want.Weights {
				if err == nil && name != "words" && name != "types" && len(c.Weights[name].Values) != len(weight.Values) {
					t.Fatalf("%s: %s has %d values", family, name, len(c.Weights[name].Values))
				}
			}
		}
	}
}

func TestRefusedNumbers(t *testing.T) {
	folder := copyOf(t, "bert")
	change(t, folder, "model.safetensors", func(data []byte) []byte {
		binary.LittleEndian.PutUint32(data[8+binary.LittleEndian.Uint64(data):], math.Float32bits(float32(math.NaN())))
		return data
	})
	refuse(t, folder, "cannot read embeddings.LayerNorm.bias", "it holds NaN")
	change(t, folder, "model.safetensors", func(data []byte) []byte { return bytes.ReplaceAll(data, []byte("F32"), []byte("I32")) })
	refuse(t, folder, "its numbers are I32; use the model's unquantised weights")
}

// legacyHeader is the magic number, the version and an empty description of the system.
const legacyHeader = "\x80\x02\x8a\x0a\x6c\xfc\x9c\x46\xf9\x20\x6a\xa8\x50\x19." + "\x80\x02M\xe9\x03." + "\x80\x02}."

func TestAPickleCannotClaimMemory(t *testing.T) {
	for _, claim := range []string{"X\xff\xff\xff\xff", "\x95\x00\x00\x00\x00\x00\x01\x00\x00"} {
		folder := copyOf(t, "distilbert")
		change(t, folder, "pytorch_model.bin", func([]byte) []byte { return []byte(legacyHeader + "\x80\x04" + claim + ".") })
		refuse(t, folder, "the file is damaged")
	}
}

func TestPicklesOfOtherThings(t *testing.T) {
	for pickled, want := range map[string]string{
		legacyHeader + "\x80\x02cmodels\nClassifier\n)R.": `it calls for the Python code "models.Classifier", but only tensors are read, and nothing is run`,
		"\x80\x02]q\x00h\x00a.":                           "a pickle that PyTorch did not write", // a list that holds itself
		legacyHeader + "\x80\x02]." + "\x80\x02].":        "it is not a dictionary of tensors",
		"\x80\x02].": "a pickle that PyTorch did not write",
	} {
		folder := copyOf(t, "distilbert")
		change(t, folder, "pytorch_model.bin", func([]byte) []byte { return []byte(pickled) })
		refuse(t, folder, want, "save_pretrained")
	}
}

// Python 2 gave an OrderedDict its items as an argument.
func TestPickleOfPython2(t *testing.T) {
	const tensor = "ctorch._utils\n_rebuild_tensor_v2\n(" +
		"(U\x07storagectorch\nDoubleStorage\nU\x017U\x03cpuK\x02NtQ" + "K\x00K\x02\x85K\x01\x85\x89" + "ccollections\nOrderedDict\n]\x85R" + "tR"
	data := []byte(legacyHeader + "\x80\x02ccollections\nOrderedDict\n]](U\x04bias" + tensor + "ea\x85R." + "\x80\x02]U\x017a.")
	for _, word := range []uint64{2, math.Float64bits(0.5), math.Float64bits(-3)} {
		data = binary.LittleEndian.AppendUint64(data, word)
	}
	folder := t.TempDir()
	must(t, os.WriteFile(filepath.Join(folder, "pytorch_model.bin"), data, 0o666))
	weights, err := readWeights(t.Context(), source{name: folder}, "", []part{{ours: "b", theirs: "bias", shape: []int{2}}})
	must(t, err)
	if got := weights["b"].Values; !slices.Equal(got, []float32{0.5, -3}) {
		t.Errorf("got %v", got)
	}
}

func TestHalves(t *testing.T) {
	for half, want := range map[uint16]float64{0: 0, 0x0001: 0x1p-24, 0x03ff: 0x3ffp-24, 0x3c00: 1, 0xc100: -2.5, 0x7bff: 65504, 0xfc00: math.Inf(-1)} {
		if got := fromHalf(half); float64(got) != want {
			t.Errorf("%#04x gave %v, want %v", half, got, want)
		}
	}
}
