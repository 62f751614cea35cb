package main

import (
	"os"
	"path/filepath"
	"strings"
	"testing"
)

func TestKeptModelsAreScoredWithoutTraining(t *testing.T) {
	data, work := writeBanking(t), t.TempDir()
	args := []string{"-data", data, "-work", work, "-sets", "banking77"}
	kept := func(system, file string) string { return filepath.Join(work, "encoders", "banking77", system, file) }
	// The intents section leaves a model of the fast recipe behind.
	printed(t, append(args, "-sections", "intents", "-only", "niyet")...)
	writeFile(t, kept("fast", replyFile), `{"train_seconds": 2, "train_peak_bytes": 50000000}`)
	if err := os.Rename(filepath.Join(work, modelFile), kept("fast", modelFile)); err != nil {
		t.Fatal(err)
	}
	writeFile(t, kept("pytorch", replyFile), `{"setting": "5 epochs", "train_seconds": 30, "import_seconds": 4,
		"predictions": [{"intent": "block"}, {"intent": "block"}, {"intent": "block"}, {"intent": "block"}]}`)
	checkHolds(t, printed(t, append(args, "-sections", "encoders", "-only", "fast,pytorch", "-resume", "-jobs", "2")...),
		"| banking77 | `fast` |  | 75.0 |  |  |  |  | 2.0 s | 50 MB |",
		"| banking77 | PyTorch bfloat16, 5 epochs |  | 25.0 |  |  |  |  | 30 s (imports 4.0 s) |  |")
	checkHolds(t, printed(t, append(args, "-print")...), "| banking77 | 75.0 |  |  |  |")

	err := run(t.Context(), append(args, "-sections", "serving", "-only", "openvino"), &strings.Builder{})
	if err == nil {
		t.Fatal("a model that was never made was timed")
	}
	checkHolds(t, err.Error(), "-sections encoders -resume -sets banking77 -only openvino")
}

func TestEncoderTablesCompareLikeWithLike(t *testing.T) {
	work := t.TempDir()
	writeFile(t, filepath.Join(work, "results.json"), `{"figures": {
		"encoders/clinc150/accurate": {"score": 0.96, "curve_score": 0.97, "train_seconds": 100, "model_bytes": 30000000,
			"encoder": "owner/small", "encoder_share": 0.2, "in_scope_right": 0.94, "out_of_scope_rejected": 0.8,
			"every_text": {"score": 0.962, "in_scope_right": 0.95, "out_of_scope_rejected": 0.85}},
		"encoders/clinc150/accurate-1epoch": {"score": 0.94, "curve_score": 0.93, "train_seconds": 25},
		"encoders/clinc150/pytorch": {"score": 0.95, "curve": [{"score": 0.9, "seconds": 50},
			{"score": 0.93, "seconds": 100}, {"score": 0.96, "seconds": 150}, {"score": 0.95, "seconds": 200}]},
		"encoders/rail-zh/rcnn-none-augment-on": {"score": 0.7, "in_scope_right": 0.6, "train_seconds": 9},
		"serving/clinc150/accurate": {"text_seconds": 2e-4, "batch_seconds": 1e-4, "slowest_seconds": 0.03,
			"start_seconds": 0.25, "parse_peak_bytes": 120000000},
		"serving/clinc150/accurate-every-text": {"text_seconds": 1e-3, "batch_seconds": 4e-4},
		"serving/clinc150/onnxruntime": {"text_seconds": 1e-3, "batch_seconds": 8e-4},
		"serving/clinc150/openvino":    {"text_seconds": 2e-3, "batch_seconds": 5e-4},
		"serving/banking77/accurate":   {"text_seconds": 2e-4, "batch_seconds": 1e-4},
		"serving/banking77/openvino":   {"text_seconds": 2e-3, "batch_seconds": 5e-4}}}`)
	checkHolds(t, printed(t, "-work", work, "-print"),
		"| clinc150 | `accurate` | small | 96.0 | 96.2 |  |  | 20.0 | 100 s |  |",
		"| clinc150 | `accurate` | 94.0 | 80.0 | 95.0 | 85.0 |",
		"| clinc150 | `accurate` | 97.0 | 100 s | 3 | 96.0 | 150 s | 1.5× |  |",
		"| clinc150 | `accurate`, one epoch | 93.0 | 25 s | 2 | 93.0 | 100 s | 4.0× |  |",
		"| rail-zh | `rcnn`, augmentation on | none | 70.0 | 60.0 |  | 9.0 s |",
		"| clinc150 | `accurate` | 96.0 | 200 µs | 5.0× | 10,000 | 5.0× | 30 ms |",
		"| clinc150 | `accurate`, every text | 96.2 | 1.0 ms | 1.0× | 2,500 | 1.2× |  |",
		"| banking77 | `accurate` |  | 200 µs |  | 10,000 |  |  |",
		"| clinc150 | `accurate` | 30 MB | 120 MB | 250 ms |")
}
