package checkpoint

import (
	"bytes"
	"context"
	"encoding/json"
	"errors"
	"maps"
	"math"
	"net/http"
	"net/http/httptest"
	"os"
	"path"
	"path/filepath"
	"reflect"
	"slices"
	"strings"
	"sync/atomic"
	"testing"
)

func tiny(family string) string { return filepath.Join("testdata", "tiny", family) }

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func open(t *testing.T, name string) *Checkpoint {
	t.Helper()
	c, err := Open(t.Context(), name, nil)
	must(t, err)
	return c
}

func refuse(t *testing.T, name string, words ...string) {
	t.Helper()
	_, err := Open(t.Context(), name, nil)
	for _, want := range words {
		if err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got the error %v, want one with %q", err, want)
		}
	}
}

// copyOf returns a copy of a tiny checkpoint, to be changed.
func copyOf(t *testing.T, family string) string {
	folder := t.TempDir()
	must(t, os.CopyFS(folder, os.DirFS(tiny(family))))
	return folder
}

func change(t *testing.T, folder, file string, edit func([]byte) []byte) {
	t.Helper()
	data, err := os.ReadFile(filepath.Join(folder, file))
	must(t, err)
	must(t, os.WriteFile(filepath.Join(folder, file), edit(data), 0o666))
}

func decodeFile(t *testing.T, path string, into any) {
	t.Helper()
	data, err := os.ReadFile(path)
	must(t, err)
	must(t, json.Unmarshal(data, into))
}

// configured returns a copy of a tiny checkpoint whose config.json has some other values.
func configured(t *testing.T, family, values string) string {
	folder := copyOf(t, family)
	change(t, folder, "config.json", func(data []byte) []byte {
		var config map[string]any
		must(t, errors.Join(json.Unmarshal(data, &config), json.Unmarshal([]byte(values), &config)))
		data, err := json.Marshal(config)
		must(t, err)
		return data
	})
	return folder
}

func TestConfigs(t *testing.T) {
	for family, differences := range map[string]string{
		"bert":        `{}`,
		"distilbert":  `{}`,
		"albert":      `{"embedding_width": 16, "shared_layers": true, "activation": "gelu_tanh", "dropout": 0, "attention_dropout": 0}`,
		"roberta":     `{"epsilon": 1e-5}`,
		"xlm-roberta": `{"epsilon": 1e-5, "activation": "silu"}`,
		"mpnet":       `{"epsilon": 1e-5, "relative_buckets": 32}`,
		"xlnet":       `{"activation": "relu", "window": 512, "clamp_length": 20}`,
	} {
		want := Config{
			Family: family, Layers: 2, Width: 32, Heads: 2, Inner: 64, EmbeddingWidth: 32,
			Activation: "gelu", Epsilon: 1e-12, Dropout: 0.1, AttentionDropout: 0.1, Window: 48,
		}
		must(t, json.Unmarshal([]byte(differences), &want))
		if c := open(t, tiny(family)); c.Config != want || c.Name != tiny(family) || c.Revision != "" {
			t.Errorf("got %s@%s with %+v, want %+v", c.Name, c.Revision, c.Config, want)
		}
	}
}

// Between them the tiny checkpoints have every kind of number and of file. Each weight is laid out
// as it was stored again, and its sum compared with PyTorch's.
func TestWeightsAreThoseThatPyTorchReads(t *testing.T) {
	for _, family := range []string{"bert", "distilbert", "albert", "roberta", "xlm-roberta", "mpnet", "xlnet"} {
		t.Run(family, func(t *testing.T) {
			var sums map[string]float64
			decodeFile(t, filepath.Join(tiny(family), "sums.json"), &sums)
			c := open(t, tiny(family))
			if len(c.Weights) != len(sums) {
				t.Errorf("got %d weights, want %d", len(c.Weights), len(sums))
			}
			from := source{name: tiny(family)}
			_, parts, err := readConfig(t.Context(), from)
			must(t, err)
			for i := range parts {
				parts[i].skippedRows = 0
			}
			whole, err := readWeights(t.Context(), from, families[family].prefix, parts)
			must(t, err)
			for _, p := range parts {
				weight, sum := whole[p.ours], 0.0
				for i, value := range weight.Values {
					if p.transposed {
						i = i%weight.Shape[1]*weight.Shape[0] + i/weight.Shape[1]
					}
					sum += float64(value) * math.Sin(float64(i+1))
				}
				if want, ok := sums[p.theirs]; !ok || math.Abs(sum-want) > 1e-6 {
					t.Errorf("%s from %s sums to %v, want %v", p.ours, p.theirs, sum, want)
				}
				kept := c.Weights[p.ours].Values
				if !slices.Equal(kept, weight.Values[len(weight.Values)-len(kept):]) {
					t.Errorf("%s is not the last rows of %s", p.ours, p.theirs)
				}
			}
		})
	}
}

func TestShapes(t *testing.T) {
	for family, shapes := range map[string]map[string][]int{
		"bert":       {"positions": {48, 32}, "types": {2, 32}, "layer.1.expand.weight": {64, 32}, "layer.1.shrink.weight": {32, 64}, "projection.weight": nil},
		"distilbert": {"types": nil, "embedding_norm.gain": {32}},
		"albert":     {"positions": {48, 16}, "projection.weight": {32, 16}, "layer.0.query.bias": {32}, "layer.1.query.bias": nil},
		"roberta":    {"positions": {48, 32}, "types": {1, 32}},
		"mpnet":      {"positions": {48, 32}, "types": nil, "relative_bias": {32, 2}},
		"xlnet":      {"positions": nil, "layer.0.query.bias": nil, "layer.0.relative.weight": {32, 32}, "layer.0.content_bias": {32}, "layer.0.segments": {2, 32}},
	} {
		c := open(t, tiny(family))
		for name, want := range shapes {
			if got := c.Weights[name].Shape; !slices.Equal(got, want) {
				t.Errorf("%s: %s has the shape %v, want %v", family, name, got, want)
			}
		}
	}
}

func TestTheSameWeightsUnderOtherSettings(t *testing.T) {
	notepad := copyOf(t, "bert")
	change(t, notepad, "config.json", func(data []byte) []byte {
		return append([]byte("\ufeff"), bytes.ReplaceAll(data, []byte("\n"), []byte("\r\n"))...)
	})
	for folder, like := range map[string]string{
		notepad: "bert",
		configured(t, "bert", `{"layer_norm_eps": null, "position_embedding_type": "absolute", "embedding_size": 8}`): "bert",
		configured(t, "bert", `{"model_type": "electra", "embedding_size": 32}`):                                      "bert",
		configured(t, "roberta", `{"model_type": "camembert"}`):                                                       "roberta",
	} {
		got, want := open(t, folder), open(t, tiny(like))
		want.Config.Family = got.Config.Family
		if got.Config != want.Config || !reflect.DeepEqual(got.Weights, want.Weights) {
			t.Errorf("%+v differs from %s", got.Config, like)
		}
	}
}

func TestRefusedConfigs(t *testing.T) {
	for _, c := range []struct{ family, values, want string }{
		{"bert", `{"model_type": "gpt2"}`, `the architecture "gpt2" is not one of albert, bert,`},
		{"bert", `{"model_type": null}`, `give it a "model_type"`},
		{"bert", `{"position_embedding_type": "relative_key"}`, `position_embedding_type is "relative_key", and only "absolute"`},
		{"bert", `{"is_decoder": true}`, "is_decoder is true"},
		{"albert", `{"num_hidden_groups": 2}`, "num_hidden_groups is 2"},
		{"albert", `{"inner_group_num": 2}`, "inner_group_num is 2"},
		{"xlnet", `{"attn_type": "uni"}`, `attn_type is "uni"`},
		{"xlnet", `{"bi_data": true}`, "bi_data is true"},
		{"mpnet", `{"relative_attention_num_buckets": 64}`, "64 relative position buckets"},
		{"bert", `{"hidden_act": "mish"}`, `the activation "mish"`},
		{"bert", `{"hidden_size": "32"}`, `hidden_size is "32", where a value such as 768 is expected`},
		{"bert", `{"num_attention_heads": 0}`, "the number of heads is 0"},
		{"bert", `{"num_attention_heads": 3}`, "cannot be shared among 3 heads"},
		{"bert", `{"num_hidden_layers": 1000000000}`, "must be from 1 to 256"},
		{"bert", `{"layer_norm_eps": 0}`, "epsilon is 0"},
		{"bert", `{"hidden_dropout_prob": 1}`, "dropout rates are 1 and 0.1"},
		{"bert", `{"num_hidden_layers": 3}`, "the tensor encoder.layer.2.attention.self.query.weight is missing; use the config.json that was saved with them"},
		{"bert", `{"intermediate_size": 48}`, "the tensor encoder.layer.0.intermediate.dense.weight has the shape [64 32], not [48 32]"},
	} {
		refuse(t, configured(t, c.family, c.values), c.want)
	}
}

func TestRefusedFolders(t *testing.T) {
	refuse(t, filepath.Join(t.TempDir(), "modle"), "there is no folder", "owner/name")
	refuse(t, "./modle", `there is no folder "./modle"`)
	refuse(t, "", "there is no folder")
	refuse(t, filepath.Join(tiny("bert"), "model.safetensors"), "is a file; name the folder")
	for _, c := range []struct{ family, file, want string }{
		{"bert", "config.json", "has no config.json"},
		{"bert", "tokenizer.json", "neither tokenizer.json nor vocab.txt"},
		{"bert", "model.safetensors", "neither model.safetensors nor pytorch_model.bin"},
		{"xlm-roberta", "model-00002-of-00002.safetensors", "lacks model-00002-of-00002.safetensors"},
	} {
		folder := copyOf(t, c.family)
		path := filepath.Join(folder, c.file)
		must(t, os.WriteFile(path, []byte("version https://git-lfs.github.com/spec/v1\noid sha256:00\nsize 9\n"), 0o666))
		refuse(t, folder, c.file+" is a Git LFS pointer", "git lfs pull")
		must(t, os.Remove(path))
		refuse(t, folder, c.want)
		if os.Symlink("../../blobs/00", path) == nil {
			refuse(t, folder, c.file+" is a link to", "cp -RL")
		}
	}

	folder := copyOf(t, "albert")
	larger, err := os.ReadFile(filepath.Join(tiny("roberta"), "tokenizer.json"))
	must(t, err)
	change(t, folder, "tokenizer.json", func([]byte) []byte { return larger })
	refuse(t, folder, "has 340 pieces, but its weights know only")

	folder = copyOf(t, "xlm-roberta")
	change(t, folder, "model.safetensors.index.json", func([]byte) []byte { return []byte(`{"weight_map": {"a": "../other"}}`) })
	refuse(t, folder, "outside its folder")
}

func TestOpenStopsWhenCancelled(t *testing.T) {
	ctx, cancel := context.WithCancel(t.Context())
	cancel()
	if _, err := Open(ctx, tiny("bert"), nil); !errors.Is(err, context.Canceled) {
		t.Errorf("got %v", err)
	}
}

const commit = "0123456789abcdef0123456789abcdef01234567"

// mirror serves the tiny checkpoints as tiny/FAMILY, and counts its requests. It fails on the file that is broken.
func mirror(t *testing.T, broken string) (*httptest.Server, *atomic.Int32) {
	requests := new(atomic.Int32)
	server := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		requests.Add(1)
		name, _, _ := strings.Cut(r.URL.Path, "/resolve/")
		file := path.Base(r.URL.Path)
		if file == broken {
			w.WriteHeader(http.StatusNotImplemented)
			return
		}
		w.Header().Set("X-Repo-Commit", commit)
		w.Header().Set("ETag", `"`+file+`"`)
		http.ServeFile(w, r, filepath.Join("testdata", name, file))
	}))
	t.Cleanup(server.Close)
	for name, value := range map[string]string{
		"HF_ENDPOINT": server.URL, "HF_HUB_CACHE": t.TempDir(), "HF_HUB_DISABLE_IMPLICIT_TOKEN": "1", "HF_HUB_OFFLINE": "", "TRANSFORMERS_OFFLINE": "",
	} {
		t.Setenv(name, value)
	}
	return server, requests
}

func TestFromTheHub(t *testing.T) {
	for _, family := range []string{"bert", "roberta", "xlm-roberta"} {
		server, requests := mirror(t, "")
		name, want := "tiny/"+family, open(t, tiny(family))
		check := func(pinned string) {
			t.Helper()
			if c := open(t, pinned); c.Name != name || c.Revision != commit || !reflect.DeepEqual(c.Weights, want.Weights) {
				t.Errorf("%s gave %s@%s with %v", pinned, c.Name, c.Revision, slices.Sorted(maps.Keys(c.Weights)))
			}
		}
		check(name)
		requests.Store(0)
		check(name + "@" + commit)
		if n := requests.Load(); n != 0 {
			t.Errorf("a cached commit of %s took %d requests", name, n)
		}
		server.Close()
		check(name)
	}
}

func TestHubFailures(t *testing.T) {
	mirror(t, "tokenizer.json")
	refuse(t, "tiny/brt", `there is no folder "tiny/brt", and`, "has no model tiny/brt", "check the spelling")
	refuse(t, "tiny/bert", "the cache has no tokenizer for tiny/bert", "is failing (HTTP 501)")
	mirror(t, "model.safetensors")
	refuse(t, "tiny/bert", "the cache has no weights for tiny/bert", "is failing (HTTP 501)")

	mirror(t, "")
	open(t, "tiny/bert")
	folder := filepath.Join(os.Getenv("HF_HUB_CACHE"), "models--tiny--bert")
	must(t, os.Truncate(filepath.Join(folder, "snapshots", commit, "model.safetensors"), 9000))
	refuse(t, "tiny/bert", "cut short; delete "+folder)
}
