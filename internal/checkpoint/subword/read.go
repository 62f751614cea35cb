package subword

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"

	"github.com/niyet-nlu/niyet/internal/textfile"
)

// Read builds the tokenizer of a checkpoint, from tokenizer.json or else from the vocabulary
// files that came before it. file returns the content of one of the checkpoint's files, or an
// error that is fs.ErrNotExist. modelType is the model_type of config.json.
func Read(file func(name string) ([]byte, error), modelType string) (*Tokenizer, error) {
	var described description
	err := files(file).json("tokenizer.json", &described)
	if errors.Is(err, fs.ErrNotExist) {
		return readVocabulary(file, modelType)
	}
	if err != nil {
		return nil, err
	}
	if err := described.takePrefixSpace(file); err != nil {
		return nil, err
	}
	t, err := described.build()
	if err != nil {
		return nil, fmt.Errorf("tokenizer.json: %w", err)
	}
	return t, nil
}

// takePrefixSpace lets tokenizer_config.json ask for a space before the text, as transformers
// does. RoBERTa's taggers were trained with one, and their tokenizer.json may not say so.
func (f *description) takePrefixSpace(files files) error {
	if f.PreTokenizer == nil || f.PreTokenizer.Type != "ByteLevel" {
		return nil
	}
	var c config
	err := files.optionalJSON("tokenizer_config.json", &c)
	if or(c.PrefixSpace, false) {
		if f.PreTokenizer.PrefixSpace = c.PrefixSpace; f.PostProcessor != nil {
			f.PostProcessor.PrefixSpace = true
		}
	}
	return err
}

// files gives the files of a checkpoint by name.
type files func(name string) ([]byte, error)

func (f files) text(name string) ([]byte, error) {
	data, err := f(name)
	if err != nil {
		return nil, err
	}
	text, err := textfile.Decode(bytes.NewReader(data), name, textfile.UTF8)
	if err != nil {
		return nil, err
	}
	return textfile.ReadWhole(text, name)
}

func (f files) json(name string, value any) error {
	text, err := f.text(name)
	if err != nil {
		return err
	}
	if err := json.Unmarshal(text, value); err != nil {
		return fmt.Errorf("%s: %w", name, damaged(err))
	}
	return nil
}

// optionalJSON leaves value alone if there is no such file.
func (f files) optionalJSON(name string, value any) error {
	if err := f.json(name, value); !errors.Is(err, fs.ErrNotExist) {
		return err
	}
	return nil
}

func damaged(cause error) error {
	return fmt.Errorf("%w; copy or download the checkpoint again", cause)
}

func unsupported(part, name string) error {
	return fmt.Errorf("%s %q is not supported; choose an encoder with the tokenizer of BERT, MPNet, RoBERTa, XLM-R, ALBERT or XLNet", part, name)
}
