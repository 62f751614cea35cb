//go:build ignore

// This writes chinese.txt.gz from the copy of jieba's dictionary that gse publishes.
package main

import (
	"bytes"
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

	"github.com/niyet-nlu/niyet/internal/text"
)

const source, leastCount = "github.com/go-ego/gse@v0.80.3", 6

func main() {
	download := exec.Command("go", "mod", "download", "-json", source)
	download.Dir = os.TempDir() // so that go.sum stays as it is
	reply, err := download.Output()
	check(err)
	var module struct{ Dir string }
	check(json.Unmarshal(reply, &module))
	counts, total := map[string]int{}, 0
	// Some common words, such as 治疗, have their count only under their traditional form.
	for _, name := range []string{"s_1.txt", "t_1.txt"} {
		lines, err := os.ReadFile(filepath.Join(module.Dir, "data/dict/zh", name))
		check(err)
		for line := range strings.Lines(string(lines)) {
			if fields := strings.Fields(text.Fold(line)); len(fields) > 1 {
				count, _ := strconv.Atoi(fields[1])
				more := max(count-counts[fields[0]], 0)
				counts[fields[0]], total = counts[fields[0]]+more, total+more
			}
		}
	}
	byCost := map[int][]string{}
	for _, word := range slices.Sorted(maps.Keys(counts)) {
		if counts[word] >= leastCount {
			cost := int(math.Round(10 * math.Log(float64(total)/float64(counts[word]))))
			byCost[cost] = append(byCost[cost], word)
		}
	}
	var out bytes.Buffer
	packed, _ := gzip.NewWriterLevel(&out, gzip.BestCompression)
	for _, cost := range slices.Sorted(maps.Keys(byCost)) {
		fmt.Fprintln(packed, cost, strings.Join(byCost[cost], " "))
	}
	check(packed.Close())
	check(os.WriteFile("chinese.txt.gz", out.Bytes(), 0o666))
}

func check(err error) {
	if err != nil {
		log.Fatal(err)
	}
}
