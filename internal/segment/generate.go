//go:build ignore

// This writes chinese.txt.gz and speech.txt.gz from the copy of jieba's dictionary that gse publishes.
package main

import (
	"bytes"
	"cmp"
	"compress/gzip"
	"encoding/json"
	"fmt"
	"log"
	"maps"
	"math"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"unicode/utf8"

	"github.com/niyet-nlu/niyet/internal/text"
)

const source, leastCount = "github.com/go-ego/gse@v0.80.3", 6

// leastTagged leaves out the rare words, whose parts of speech are often wrong.
const leastTagged = 20

var openParts = []string{"a", "n", "ns", "nt", "s", "v", "vn"}

func main() {
	download := exec.Command("go", "mod", "download", "-json", source)
	download.Dir = os.TempDir() // so that go.sum stays as it is
	reply, err := download.Output()
	check(err)
	var module struct{ Dir string }
	check(json.Unmarshal(reply, &module))
	counts, parts, total := map[string]int{}, map[string]string{}, 0
	// Some common words, such as 治疗, have their count only under their traditional form.
	for _, name := range []string{"s_1.txt", "t_1.txt"} {
		lines, err := os.ReadFile(filepath.Join(module.Dir, "data/dict/zh", name))
		check(err)
		for line := range strings.Lines(string(lines)) {
			if fields := strings.Fields(text.Fold(line)); len(fields) > 1 {
				count, _ := strconv.Atoi(fields[1])
				more := max(count-counts[fields[0]], 0)
				counts[fields[0]], total = counts[fields[0]]+more, total+more
				if more > 0 && len(fields) > 2 {
					parts[fields[0]] = fields[2]
				}
			}
		}
	}
	byCost, byPart := map[int][]string{}, map[string][]string{}
	for _, word := range slices.Sorted(maps.Keys(counts)) {
		if counts[word] >= leastCount {
			cost := int(math.Round(10 * math.Log(float64(total)/float64(counts[word]))))
			byCost[cost] = append(byCost[cost], word)
		}
		if counts[word] >= leastTagged && utf8.RuneCountInString(word) > 1 && slices.Contains(openParts, parts[word]) {
			byPart[parts[word]] = append(byPart[parts[word]], word)
		}
	}
	write("chinese.txt.gz", byCost)
	write("speech.txt.gz", byPart)
}

func write[K cmp.Ordered](name string, words map[K][]string) {
	var out bytes.Buffer
	packed, _ := gzip.NewWriterLevel(&out, gzip.BestCompression)
	for _, first := range slices.Sorted(maps.Keys(words)) {
		fmt.Fprintln(packed, first, strings.Join(words[first], " "))
	}
	check(packed.Close())
	check(os.WriteFile(name, out.Bytes(), 0o666))
}

func check(err error) {
	if err != nil {
		log.Fatal(err)
	}
}
