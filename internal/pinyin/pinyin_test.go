package pinyin

import (
	"slices"
	"strings"
	"testing"
)

func TestReadings(t *testing.T) {
	first := func(r rune) uint16 { return Readings(r)[0] }
	for _, pair := range []string{"站战", "铁鐵", "妈马", "绿旅", "〇零"} {
		if runes := []rune(pair); first(runes[0]) != first(runes[1]) {
			t.Errorf("%s should sound alike", pair)
		}
	}
	if first('绿') == first('路') {
		t.Error("lü and lu should differ")
	}
	if got := Readings('重'); got[0] != first('中') || !slices.Contains(got, first('虫')) {
		t.Errorf("重 should be zhong, and also chong: %v", got)
	}
	for _, r := range "a7ş。あ😀\U0010FFFF" {
		if Readings(r) != nil || Homophones(r) != nil {
			t.Errorf("%c should have no reading", r)
		}
	}
}

func TestHomophonesAreCommonAndOther(t *testing.T) {
	if got := string(Homophones('铁')); got != "贴帖" && got != "帖贴" {
		t.Errorf("got %s", got)
	}
	if got := string(Homophones('鐵')); !strings.Contains(got, "铁") {
		t.Errorf("a rare character should have common homophones: %s", got)
	}
	common := 0
	for _, characters := range decoded().common {
		common += len(characters)
	}
	if common != 3755 {
		t.Errorf("%d common characters", common)
	}
}
