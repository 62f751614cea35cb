package terminal

import (
	"strings"
	"testing"
)

func TestEscape(t *testing.T) {
	for text, want := range map[string]string{
		"İstanbul'da \"杭州\" 👩\u200d🚀": "İstanbul'da \"杭州\" 👩\u200d🚀",
		"\x1b[2Jgone\r\n":             `\x1b[2Jgone\r\n`,
		"\u009b31m\u202eabc\u2028":    `\u009b31m\u202eabc\u2028`,
		"caf\xe9 \uFFFD":              `caf\xe9 ` + "\uFFFD",
	} {
		if got := Escape(text); got != want {
			t.Errorf("Escape(%q) = %q, want %q", text, got, want)
		}
	}
}

func TestTableAlignsByScreenColumns(t *testing.T) {
	table := Table{Align: "lr"}
	table.Add("查询线路", "7", "")
	table.Add("e\u0301te\u0301", "12", "x")
	table.Add("😀\t", "100", "y")
	var out strings.Builder
	table.Print(&out)
	want := "查询线路    7\n" + "e\u0301te\u0301        12  x\n" + `😀\t      100  y` + "\n"
	if out.String() != want {
		t.Errorf("got\n%swant\n%s", out.String(), want)
	}
}

func TestShortenCountsCodePoints(t *testing.T) {
	if got := Shorten("请帮我查杭州", 4) + Shorten("杭州", 2); got != "请帮我…杭州" {
		t.Errorf("got %q", got)
	}
}
