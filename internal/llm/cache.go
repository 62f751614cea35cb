package llm

import (
	"bytes"
	"crypto/sha256"
	"encoding/hex"
	"encoding/json"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"strings"
)

// cache is a file of the answers to one task, a JSON line for each text. It only grows,
// so an interrupted run loses at most the line that it was writing.
type cache struct {
	file    *os.File
	answers map[string][]string
}

type cacheLine struct {
	Text    string   `json:"text_sha256"`
	Answers []string `json:"answers"`
}

func digest(parts ...string) string {
	sum := sha256.Sum256([]byte(strings.Join(parts, "\x00")))
	return hex.EncodeToString(sum[:])
}

// openCache keeps the files private, since they hold rewrites of the user's texts.
func openCache(folder, name string) (*cache, error) {
	if err := os.MkdirAll(folder, 0o700); err != nil {
		return nil, cannotCache(err)
	}
	file, err := os.OpenFile(filepath.Join(folder, name+".jsonl"), os.O_RDWR|os.O_CREATE|os.O_APPEND, 0o600)
	if err != nil {
		return nil, cannotCache(err)
	}
	content, err := io.ReadAll(file)
	if err != nil {
		file.Close()
		return nil, cannotCache(err)
	}
	c := &cache{file: file, answers: map[string][]string{}}
	for raw := range bytes.Lines(content) {
		var line cacheLine
		if json.Unmarshal(raw, &line) == nil {
			c.answers[line.Text] = line.Answers
		}
	}
	return c, nil
}

func (c *cache) get(text string) []string { return c.answers[digest(text)] }

// put appends in one write, so that goroutines and processes may share the file.
func (c *cache) put(texts []string, answers [][]string) error {
	// The first line end closes any line that was cut off.
	lines := bytes.NewBufferString("\n")
	for i, text := range texts {
		if err := json.NewEncoder(lines).Encode(cacheLine{digest(text), answers[i]}); err != nil {
			return err
		}
	}
	if _, err := c.file.Write(lines.Bytes()); err != nil {
		return cannotCache(err)
	}
	return nil
}

func cannotCache(err error) error {
	return fmt.Errorf("cannot keep the answers: %w; name another folder with --cache", err)
}
