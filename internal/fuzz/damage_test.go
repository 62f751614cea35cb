package fuzz

import (
	"bytes"
	"crypto/sha256"
	"fmt"
	"math/rand/v2"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"
	"unicode/utf8"

	"golang.org/x/tools/txtar"
)

func TestMain(m *testing.M) {
	os.Setenv("HF_HUB_OFFLINE", "1")
	m.Run()
}

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

// Each target takes dice, which seed its own mutations. Those know words and
// brackets, and so get further into a parser than the engine's changes of bytes.
func roll(dice string) *rand.Rand { return rand.New(rand.NewChaCha8(sha256.Sum256([]byte(dice)))) }

func pick[T any](r *rand.Rand, from []T) T { return from[r.IntN(len(from))] }

var (
	piece    = regexp.MustCompile(`"[^"\n]*"|\[[^\[\]]{0,200}\]|\{[^{}]{0,200}\}|-?[\pL\d.]+|(?s:.)`)
	value    = regexp.MustCompile(`^(?:["\[{].|[-\dtfn])`)
	oddities = strings.Fields(`null 0 1 2 3 -1 7 100 65536 2147483647 9223372036854775807 -9223372036854775808 1e38 0.5 true false "" "x" [] {} [null] [[]] [{}] [0] [""] {"a":null}`)
	symbols  = slices.Concat(strings.Fields(`[ ] ( ) { } " ' : , ; - # * &a *a | > \ < @ . .. ~ ? B- I- O İ ı 一 ： 😀 é`), []string{"", " ", "\n", "\n\n", "\t", "\r", "\u0301", "\u200d", "\uFEFF"})
)

// damage returns content with a few changes.
func damage(r *rand.Rand, content []byte) []byte {
	for range 1 + r.IntN(2) {
		if len(content) == 0 {
			return []byte(pick(r, oddities))
		} else if utf8.Valid(content) && !bytes.Contains(content, []byte{0}) {
			content = damageText(r, content)
		} else {
			content = damageBytes(r, slices.Clone(content))
		}
	}
	return content
}

func damageText(r *rand.Rand, content []byte) []byte {
	// Matching from a random place finds the parts of a list as well as lists.
	find := func() (start, end int) {
		from := r.IntN(len(content))
		place := piece.FindIndex(content[from:])
		return from + place[0], from + place[1]
	}
	start, end := find()
	var put []byte
	switch r.IntN(8) {
	case 0, 1, 2, 3:
		for tries := 0; tries < 100 && !(start > 0 && strings.IndexByte(":[, \t\n", content[start-1]) >= 0 && value.Match(content[start:end])); tries++ {
			start, end = find()
		}
		put = []byte(pick(r, oddities))
	case 4:
		put = []byte(pick(r, symbols))
	case 5:
		put, end = []byte(pick(r, symbols)), start
	case 6:
		from, to := find()
		put = content[from:to]
	case 7:
		lines := bytes.SplitAfter(content, []byte("\n"))
		lines[r.IntN(len(lines))] = pick(r, [][]byte{nil, pick(r, lines)})
		return bytes.Join(lines, nil)
	}
	return slices.Concat(content[:start], put, content[end:])
}

func damageBytes(r *rand.Rand, content []byte) []byte {
	// Headers lie at the ends.
	near := r.IntN(min(len(content), 4096))
	at := pick(r, []int{near, near, len(content) - 1 - near, r.IntN(len(content))})
	switch r.IntN(6) {
	case 0:
		return content[:pick(r, []int{0, at, at &^ 7, max(len(content)-4, 0), max(len(content)-8, 0)})]
	case 1:
		return append(content, make([]byte, 4<<r.IntN(2))...)
	case 2, 3:
		copy(content[at&^3:], pick(r, []string{"\x00\x00\x00\x00", "\x01\x00\x00\x00", "\xff\xff\xff\xff", "\xff\xff\xff\x7f", "\x00\x00\x80\x7f", "\x00\x00\x00\x80", "\x00\x00\x01\x00"}))
	case 4:
		content[at] += pick(r, []byte{1, 255})
	case 5:
		content[at] = byte(r.IntN(256))
	}
	return content
}

// addDice makes the seeds of a target that takes only dice.
func addDice(f *testing.F, count int) {
	for i := range count {
		f.Add(fmt.Sprint(i))
	}
}

// writeDamaged writes files into a new folder, one of them damaged unless there are no dice.
func writeDamaged(t *testing.T, files []txtar.File, dice string) string {
	folder, r := t.TempDir(), roll(dice)
	hit := r.IntN(max(len(files), 1))
	for i, file := range files {
		if i == hit && dice != "" {
			file.Data = damage(r, file.Data)
			t.Logf("%s: %.2000q", file.Name, file.Data)
		}
		path := filepath.Join(folder, file.Name)
		if !filepath.IsLocal(file.Name) || os.MkdirAll(filepath.Dir(path), 0o777) != nil || os.WriteFile(path, file.Data, 0o666) != nil {
			t.Skip()
		}
	}
	return folder
}

// fuzzFolders takes each top folder in an archive as a seed, which use must accept as it is.
func fuzzFolders(f *testing.F, archive string, use func(t *testing.T, folder string) error) {
	seeds := map[string]bool{}
	files := must(txtar.ParseFile(filepath.Join("testdata", archive))).Files
	for len(files) > 0 {
		var seed txtar.Archive
		top, _, _ := strings.Cut(files[0].Name, "/")
		for ; len(files) > 0 && strings.HasPrefix(files[0].Name, top+"/"); files = files[1:] {
			seed.Files = append(seed.Files, txtar.File{Name: files[0].Name[len(top)+1:], Data: files[0].Data})
		}
		seeds[string(txtar.Format(&seed))] = true
		for _, dice := range []string{"", "1", "2", "3", "4", "5"} {
			f.Add(txtar.Format(&seed), dice)
		}
	}
	f.Fuzz(func(t *testing.T, packed []byte, dice string) {
		err := use(t, writeDamaged(t, txtar.Parse(packed).Files, dice))
		if err != nil && dice == "" && seeds[string(packed)] {
			t.Fatal(err)
		}
	})
}

// filesIn reads a folder without the files that only other tests need.
func filesIn(folder string) (files []txtar.File) {
	for _, entry := range must(os.ReadDir(folder)) {
		if name := entry.Name(); !strings.HasPrefix(name, "reference.") && name != "sums.json" && name != "pieces.txt" {
			files = append(files, txtar.File{Name: name, Data: must(os.ReadFile(filepath.Join(folder, name)))})
		}
	}
	return files
}
