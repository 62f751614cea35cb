package segment

import (
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/niyet-nlu/niyet/internal/nlu"
	"github.com/niyet-nlu/niyet/internal/text"
)

func wantCut(t *testing.T, d *Dictionary, want string) {
	t.Helper()
	var doc text.Doc
	doc.Reset(strings.ReplaceAll(want, "/", ""))
	var words []string
	for _, word := range d.Cut(&doc) {
		words = append(words, doc.Slice(word.From, word.To))
	}
	if got := strings.Join(words, "/"); got != strings.ReplaceAll(want, "/ ", "/") {
		t.Errorf("got %s, want %s", got, want)
	}
}

func listOf(t *testing.T, content string) string {
	path := filepath.Join(t.TempDir(), "terms.txt")
	if err := os.WriteFile(path, []byte(content), 0o666); err != nil {
		t.Fatal(err)
	}
	return path
}

func keyOf(word string) uint64 {
	var doc text.Doc
	doc.Reset(word)
	return Word{0, len(doc.Tokens)}.Key(&doc)
}

func TestChineseIsCutIntoItsLikeliestWords(t *testing.T) {
	d := Chinese()
	for _, want := range []string{"", "孩子/咳嗽/应该/去/哪个/医院/？", "怎么/治疗", "研究/生命/的/起源", "醫院/在/哪裡", "吃/3/片/aspirin"} {
		wantCut(t, d, want)
	}
	d.Keep(func(key uint64) bool { return key == keyOf("医院") })
	wantCut(t, d, "哪/个/医院")
	wantCut(t, Chinese(), "哪个/医院")
}

func TestListsKeepTheirTermsWhole(t *testing.T) {
	d := Chinese()
	var warned []int
	content := "\ufeff# drugs\r\n澜川止咳露\r\n\r\n 青禾感冒片 30 nz \r\n白苓散\tpowder\r\n……\r\n" + strings.Repeat("长", 30) + "\r\n\"Credit Card\",\r\nvitamin b 12\r\n院\r\n"
	if err := d.AddList(listOf(t, content), func(p nlu.Problem) { warned = append(warned, p.Line) }); err != nil || !slices.Equal(warned, []int{6, 7}) {
		t.Fatalf("got %v, and warnings of lines %v", err, warned)
	}
	wantCut(t, d, "医院/的/澜川止咳露/和/青禾感冒片")
	d.Keep(func(uint64) bool { return false })
	wantCut(t, d, "白苓散/ my/ credit card/ Vitamin B 12")
	if d.List(keyOf("白苓散")) != 1 || d.List(keyOf("drugs")) != 0 {
		t.Error("the list has the wrong terms")
	}
}

func TestUnusableListsAreRefused(t *testing.T) {
	for want, path := range map[string]string{
		"has no terms": listOf(t, "\n# none\n"), "has no .txt file": t.TempDir(), "cannot read": "absent.txt", "terms.txt:2": listOf(t, "ok\n\xb0\xa1\n"),
	} {
		if err := New().AddLists(path, func(nlu.Problem) {}); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want %q", err, want)
		}
	}
}
