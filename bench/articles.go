package main

import (
	"bytes"
	"cmp"
	"context"
	"crypto/sha256"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"

	"github.com/niyet-nlu/niyet/internal/corpus"
	"github.com/niyet-nlu/niyet/internal/nlu"
)

// unpacked lets read see an archive's files in a folder.
func unpacked(archive string, read func(folder string) (splits, error), tarFlags ...string) reader {
	return func(ctx context.Context, data string) (splits, error) {
		folder, err := os.MkdirTemp("", "niyet-bench-")
		if err != nil {
			return nil, err
		}
		defer os.RemoveAll(folder)
		if _, err := output(exec.CommandContext(ctx, "tar", append([]string{"-xzf", filepath.Join(data, archive), "-C", folder}, tarFlags...)...)); err != nil {
			return nil, err
		}
		return read(folder)
	}
}

// news reads an archive of one folder that holds a folder per class.
func news(archive string) reader {
	return unpacked(archive, func(folder string) (splits, error) {
		articles, err := readExamples(folder)
		return splitArticles(articles), err
	}, "--strip-components=1")
}

// sevenGroups is the first of each hierarchy. The paper does not name its seven.
var sevenGroups = []string{"alt.atheism", "comp.graphics", "misc.forsale", "rec.autos", "sci.crypt", "soc.religion.christian", "talk.politics.guns"}

// newsgroups reads the split by date, of some groups or all, without headers and without repeated posts.
func newsgroups(groups ...string) reader {
	return unpacked("20newsgroups/20news-bydate.tar.gz", func(folder string) (splits, error) {
		found, seen := splits{}, map[string]bool{}
		for _, split := range []string{"train", "test"} {
			posts, err := with(corpus.Options{Encoding: "latin1"})(filepath.Join(folder, "20news-bydate-"+split))
			if err != nil {
				return nil, err
			}
			for _, post := range posts {
				// The training posts of this copy have tabs for line breaks.
				lines := strings.ReplaceAll(post.Text, "\t", "\n")
				// An indented header then looks like a blank line, so the search starts at one that comes late.
				_, body, _ := strings.Cut(lines[max(strings.Index(lines, "\nLines: "), 0):], "\n\n")
				post.Text = strings.TrimSpace(body)
				if key := string(shuffleKey(post.Text)); post.Text != "" && !seen[key] && (groups == nil || slices.Contains(groups, post.Intent)) {
					seen[key], found[split] = true, append(found[split], post)
				}
			}
		}
		return found, nil
	})
}

// shuffleKey is a seeded hash. A split in its order depends on no file system or random generator.
func shuffleKey(text string) []byte {
	const seed = "1"
	sum := sha256.Sum256([]byte(seed + strings.Join(strings.Fields(text), " ")))
	return sum[:]
}

// splitArticles drops repeated texts and splits the rest 80:20.
func splitArticles(articles []nlu.Example) splits {
	hashes := map[string][]byte{}
	for _, article := range articles {
		hashes[article.Text] = shuffleKey(article.Text)
	}
	byHash := func(a, b nlu.Example) int { return bytes.Compare(hashes[a.Text], hashes[b.Text]) }
	slices.SortStableFunc(articles, func(a, b nlu.Example) int {
		return cmp.Or(byHash(a, b), cmp.Compare(a.Intent, b.Intent))
	})
	articles = slices.CompactFunc(articles, func(a, b nlu.Example) bool { return byHash(a, b) == 0 })
	cut := len(articles) * 4 / 5
	return splits{"train": articles[:cut], "test": articles[cut:]}
}
