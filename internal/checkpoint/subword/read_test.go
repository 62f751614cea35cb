package subword

import (
	"errors"
	"slices"
	"strings"
	"testing"
)

func TestFilesAsEditorsSaveThem(t *testing.T) {
	for how, change := range map[string]func(string) string{
		"CRLF":              func(s string) string { return strings.ReplaceAll(s, "\n", "\r\n") },
		"byte order mark":   func(s string) string { return "\ufeff" + s },
		"no last line end":  func(s string) string { return strings.TrimSuffix(s, "\n") },
		"empty last lines":  func(s string) string { return s + "\n\n" },
		"spaces after each": func(s string) string { return strings.ReplaceAll(s, "\n", " \n") },
	} {
		for _, name := range []string{"albert-vocab", "mpnet-vocab", "roberta-vocab-spaced", "xlnet"} {
			t.Run(how+"/"+name, func(t *testing.T) {
				c := fixture(name)
				for file, content := range c {
					if file != "pieces.txt" && file != "config.json" {
						c[file] = change(content)
					}
				}
				compare(t, c, fixtureTexts())
			})
		}
	}
}

func TestBertVocabularyUnderAnotherModelType(t *testing.T) {
	for _, config := range []string{`{"model_type": "albert"}`, `{"model_type": "roberta"}`, `{"model_type": "new", "tokenizer_class": "BertTokenizerFast"}`} {
		c := fixture("bert-vocab")
		c["config.json"] = config
		compare(t, c, fixtureTexts())
	}
}

func TestErrorsNameTheCause(t *testing.T) {
	const described = "tokenizer.json"
	for _, test := range []struct{ fixture, file, old, new, want string }{
		{"mpnet", described, `"BertNormalizer"`, `"Nmt"`, `tokenizer.json: the normalizer "Nmt" is not supported`},
		{"mpnet", described, `"BertPreTokenizer"`, `"Digits"`, `the pre-tokenizer "Digits" is not supported`},
		{"mpnet", described, `"RobertaProcessing"`, `"Other"`, `the post-processor "Other" is not supported`},
		{"mpnet", described, `"WordPiece"`, `"WordLevel"`, `the model "WordLevel" is not supported`},
		{"mpnet", described, `"unk_token": "[UNK]"`, `"unk_token": "?!"`, `the vocabulary lacks "?!"`},
		{"mpnet", described, `"model"`, `"other"`, `there is no model in it`},
		{"mpnet", described, `"version"`, `version`, `tokenizer.json: invalid character`},
		{"xlmr-collapsed", described, ` {2,}`, `x*`, `regular expression "x*" is not supported`},
		{"xlnet", described, `"byte_fallback": false`, `"byte_fallback": true`, `Unigram with "byte_fallback" is not supported`},
		{"xlnet", described, `"unk_id": 0`, `"unk_id": 999`, `unk_id 999 is not in the vocabulary`},
		{"xlnet", described, `"precompiled_charsmap": "`, `"precompiled_charsmap": "////`, `character map is cut short`},
		{"roberta-old", described, `"ByteLevel"`, `"WhitespaceSplit"`, `BPE without the pre-tokenizer "ByteLevel" is not supported`},
		{"roberta-old", described, `"ignore_merges": false`, `"ignore_merges": true`, `BPE with "ignore_merges" is not supported`},
		{"roberta-vocab", "vocab.json", `"~"`, `"~~"`, `lacks some of the 256 bytes`},
		{"roberta-vocab", "vocab.json", `"~":`, `"~":-`, `vocab.json: "~" has the id -`},
		{"roberta-vocab", "merges.txt", "0.2\n", "0.2\na b c\n", `merges.txt:2: a merge is two pieces`},
		{"roberta-vocab", "merges.txt", "0.2\n", "0.2\n~ ~\n", `the merge of "~" and "~": the vocabulary lacks "~~"`},
		{"bert-vocab", "vocab.txt", "[CLS]", "CLS", `vocab.txt: the vocabulary lacks "[CLS]"`},
		{"bert-vocab", "vocab.txt", "[CLS]", "\xfe", `vocab.txt:3: byte 0xFE is not UTF-8`},
		{"bert-vocab", "config.json", "bert", "canine", `the tokenizer "canine" is not supported`},
		{"albert-vocab", "tokenizer_config.json", "BertTok", "BertJapaneseTok", `the tokenizer "BertJapaneseTokenizer" is not supported`},
		{"xlnet-spm", "spiece.model", "\n", "version https", `spiece.model is not a SentencePiece model`},
		{"roberta-vocab", "merges.txt", "\n", " ", `merges.txt is cut short: it has 0 merges`},
	} {
		c := fixture(test.fixture)
		c[test.file] = strings.ReplaceAll(c[test.file], test.old, test.new)
		if _, err := c.read(); err == nil || !strings.Contains(err.Error(), test.want) {
			t.Errorf("got %v, want %s", err, test.want)
		}
	}
}

func TestMissingFiles(t *testing.T) {
	for _, test := range []struct{ fixture, file, want string }{
		{"xlnet-spm", "spiece.model", "neither tokenizer.json nor spiece.model"},
		{"roberta-vocab", "merges.txt", "vocab.json has no merges.txt beside it"},
	} {
		c := fixture(test.fixture)
		delete(c, test.file)
		if _, err := c.read(); err == nil || !strings.Contains(err.Error(), test.want) {
			t.Errorf("got %v, want %s", err, test.want)
		}
	}
}

func TestOtherSentencePieceModels(t *testing.T) {
	// Protocol Buffers merge what is appended to a message.
	for appended, want := range map[string]string{
		"\x12\x02\x18\x02": `spiece.model: the SentencePiece model type "bpe" is not supported`,
		"\x0a\x02\x18\x06": `spiece.model: SentencePiece with "byte_fallback" is not supported`,
	} {
		c := fixture("xlnet-spm")
		c["spiece.model"] += appended
		if _, err := c.read(); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want %s", err, want)
		}
	}
}

func TestCutSentencePieceModel(t *testing.T) {
	c := fixture("xlmr-spm")
	whole := c["sentencepiece.bpe.model"]
	for n := 0; n < len(whole); n += 7 {
		c["sentencepiece.bpe.model"] = whole[:n]
		if _, err := c.read(); err == nil || !strings.Contains(err.Error(), "cut short") {
			t.Fatalf("%d of %d bytes: %v", n, len(whole), err)
		}
	}
}

// A download that fails must not be taken for a file that does not exist.
func TestFailedDownloadIsReturned(t *testing.T) {
	failure := errors.New("no network")
	for _, failing := range []string{"tokenizer.json", "tokenizer_config.json", "added_tokens.json", "merges.txt"} {
		c := fixture("roberta-vocab")
		_, err := Read(func(name string) ([]byte, error) {
			if name == failing {
				return nil, failure
			}
			return c.file(name)
		}, "roberta")
		if !errors.Is(err, failure) {
			t.Errorf("%s: got %v", failing, err)
		}
	}
}

func TestTokenizerJSONIsAllThatIsFetched(t *testing.T) {
	var asked []string
	c := fixture("mpnet")
	must(Read(func(name string) ([]byte, error) {
		asked = append(asked, name)
		return c.file(name)
	}, "mpnet"))
	if !slices.Equal(asked, []string{"tokenizer.json"}) {
		t.Errorf("asked for %q", asked)
	}
}
