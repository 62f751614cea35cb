package augment

import (
	"os"
	"path/filepath"
	"strings"
	"testing"
)

func write(t *testing.T, name, content string) string {
	path := filepath.Join(t.TempDir(), name)
	if err := os.WriteFile(path, []byte(content), 0o666); err != nil {
		t.Fatal(err)
	}
	return path
}

func TestLexiconLayouts(t *testing.T) {
	for _, c := range []struct{ name, content, kind, text, want string }{
		{"pairs.txt", "car auto\nauto car\ncar van\n", Synonym, "a car", "a auto|a van"},
		{"typed.txt", "\uFEFF# car, cart\r\n\r\n car ,  motor  car,\r\n", Synonym, "a Motor car", "a Car"},
		{"tab.txt", "car auto\t\n", Synonym, "car", "auto"},
		{"excel.csv", "\"car\";\"motor car\";\nbus;coach;omnibus\n", Synonym, "car", "motor car"},
		{"cilin.txt", "Bo21A01= 汽车 轿车\nBo21A02# 汽车 火车\nBo21A03@ 汽车\n", Synonym, "坐汽車去", "坐轿车去"},
		{"longest.txt", "地铁、轨交\n地铁站，车站\n站 台\n", Synonym, "地铁站的站", "车站的站"},
		{"numbers.txt", "five 5\nsingle one\n", Synonym, "five single", "five single"},
		{"pinyin.txt", "zhan\t站\t战\t\ndia\t嗲\n", Homophone, "车站", "车战"},
		{"words.txt", "their there\n", Homophone, "their", "there"},
	} {
		path := write(t, c.name, c.content)
		a := newAugmenter(t, Settings{Synonyms: path, Homophones: path}, "en", nil)
		if got := strings.Join(outcomes(a, c.kind, c.text, 1), "|"); got != c.want || len(a.Warnings) > 0 {
			t.Errorf("%s: got %s, want %s; warnings %v", c.name, got, c.want, a.Warnings)
		}
	}
}

func TestLexiconFaults(t *testing.T) {
	a := newAugmenter(t, Settings{Synonyms: write(t, "lone.txt", "car auto\nbus\ntram\n")}, "en", nil)
	if len(a.Warnings) != 1 || !strings.Contains(a.Warnings[0].Error(), "lone.txt:2: skipped a word that stands alone (2 in all)") {
		t.Errorf("warnings %v", a.Warnings)
	}
	const gbk = "\xc6\xfb\xb3\xb5 \xbd\xce\xb3\xb5\n"
	for content, want := range map[string]string{"car\nauto\n": "no group of two or more words", gbk: "words.txt:1: byte 0xC6 is not UTF-8"} {
		if _, err := New(Settings{Synonyms: write(t, "words.txt", content)}, "en", nil); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want %s", err, want)
		}
	}
	a = newAugmenter(t, Settings{Synonyms: write(t, "words.txt", gbk), Encoding: "gbk"}, "zh", nil)
	if got := outcomes(a, Synonym, "汽车", 1); got[0] != "轿车" {
		t.Errorf("got %v", got)
	}
}
