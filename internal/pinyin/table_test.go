package pinyin

import (
	"flag"
	"fmt"
	"maps"
	"os"
	"slices"
	"strings"
	"testing"

	gopinyin "github.com/mozillazg/go-pinyin"
	"golang.org/x/text/encoding/simplifiedchinese"
	"golang.org/x/text/unicode/norm"
)

var update = flag.Bool("update", false, "write readings.txt")

// TestTableIsCurrent is also the table's generator.
func TestTableIsCurrent(t *testing.T) {
	common, rare := map[string]string{}, map[string]string{}
	for _, code := range slices.Sorted(maps.Keys(gopinyin.PinyinDict)) {
		character, readings := string(rune(code)), toneless(gopinyin.PinyinDict[code])
		switch {
		case 0xE000 <= code && code <= 0xF8FF: // private use
		case isCommon(character):
			common[readings] += character
			rare[readings] += ""
		default:
			rare[readings] += character
		}
	}
	var want strings.Builder
	for _, readings := range slices.Sorted(maps.Keys(rare)) {
		fmt.Fprintln(&want, strings.TrimSpace(readings+"\t"+common[readings]+"\t"+rare[readings]))
	}
	if *update {
		if err := os.WriteFile("readings.txt", []byte(want.String()), 0o666); err != nil {
			t.Fatal(err)
		}
	} else if strings.ReplaceAll(tableText, "\r", "") != want.String() {
		t.Error("readings.txt differs from go-pinyin's dictionary; run go generate")
	}
}

// toneless turns "lǜ,lù,lú" into "lv lu", as it is typed.
func toneless(readings string) string {
	typed := strings.NewReplacer("u\u0308", "v", "\u0300", "", "\u0301", "", "\u0302", "", "\u0304", "", "\u030C", "")
	var distinct []string
	for syllable := range strings.SplitSeq(typed.Replace(norm.NFD.String(readings)), ",") {
		if !slices.Contains(distinct, syllable) {
			distinct = append(distinct, syllable)
		}
	}
	return strings.Join(distinct, " ")
}

// isCommon reports whether a character lies in rows 16 to 55 of GB 2312.
func isCommon(character string) bool {
	code, err := simplifiedchinese.GBK.NewEncoder().String(character)
	return err == nil && len(code) == 2 && 0xB0 <= code[0] && code[0] <= 0xD7 && code[1] >= 0xA1
}
