// Package pinyin tells how Chinese characters sound, tones aside.
package pinyin

import (
	_ "embed"
	"slices"
	"strings"
	"sync"
)

// A line of the table holds readings, the common characters that have exactly
// those, and the rare ones, parted by tabs. It stands in for go-pinyin, which
// fills a map of 40,000 entries at every start of the program.
//
//go:generate go test -run TestTableIsCurrent -update
//go:embed readings.txt
var tableText string

// lastHan ends the planes that hold Han characters.
const lastHan = 0x323AF

type table struct {
	// lineOf indexes readings by character. Line 0 is empty.
	lineOf   []uint16
	readings [][]uint16
	// common holds the common characters by their first reading.
	common map[uint16][]rune
}

var decoded = sync.OnceValue(func() *table {
	t := &table{lineOf: make([]uint16, lastHan+1), readings: [][]uint16{nil}, common: map[uint16][]rune{}}
	ids := map[string]uint16{}
	for line := range strings.Lines(tableText) {
		syllables, characters, _ := strings.Cut(strings.TrimSpace(line), "\t")
		common, rare, _ := strings.Cut(characters, "\t")
		var readings []uint16
		for syllable := range strings.SplitSeq(syllables, " ") {
			if ids[syllable] == 0 {
				ids[syllable] = uint16(len(ids) + 1)
			}
			readings = append(readings, ids[syllable])
		}
		for _, r := range common + rare {
			t.lineOf[r] = uint16(len(t.readings))
		}
		t.readings = append(t.readings, slices.Clip(readings))
		t.common[readings[0]] = append(t.common[readings[0]], []rune(common)...)
	}
	return t
})

// Readings returns the syllables that r may be read as, commonest first, or nil
// if r is not a Han character with a known reading. The ids start at 1 and change
// with the table, so they are not for storing. The slice is shared.
func Readings(r rune) []uint16 {
	if r < '〇' || r > lastHan {
		return nil
	}
	t := decoded()
	return t.readings[t.lineOf[r]]
}

// Homophones returns the other common characters whose commonest reading is
// r's. The common ones are the 3,755 of the first level of GB 2312.
func Homophones(r rune) []rune {
	readings := Readings(r)
	if readings == nil {
		return nil
	}
	return slices.DeleteFunc(slices.Clone(decoded().common[readings[0]]), func(other rune) bool { return other == r })
}
