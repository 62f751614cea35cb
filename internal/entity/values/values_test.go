package values

import (
	"fmt"
	"math/rand/v2"
	"os"
	"strings"
	"testing"
	"time"

	"github.com/niyet-nlu/niyet/internal/nlu"
	"github.com/niyet-nlu/niyet/internal/text"
)

// tuesday is the reference of every case.
var tuesday = time.Date(2024, 2, 13, 10, 30, 0, 0, time.FixedZone("", 3*3600))

// shown writes each value as [its text] and its value. A time is cut at its grain.
func shown(language, s string, past bool) string {
	var doc text.Doc
	doc.Reset(s)
	var all []string
	for _, f := range For(language).Find(nil, &doc, nlu.AllKinds, Reference{Now: tuesday, Past: past}) {
		point := func(p *nlu.Point) string {
			switch {
			case p == nil:
				return ""
			case f.Kind == nlu.Time:
				return p.Time.Format([]string{"", time.DateTime, "2006-01-02 15:04", "2006-01-02 15h", time.DateOnly, "week 2006-01-02", "2006-01", "quarter 2006-01", "2006"}[p.Grain])
			}
			return fmt.Sprint(map[nlu.Kind]string{nlu.Ordinal: "#", nlu.Age: "age "}[f.Kind], p.Number, p.Grain.String(), p.Unit)
		}
		value := "impossible"
		if f.Value != nil {
			if value = point(f.Value.From); f.Value.Interval {
				value += ".." + point(f.Value.To)
			}
		}
		all = append(all, "["+doc.Slice(f.From, f.To)+"] "+value)
	}
	return strings.Join(all, "; ")
}

func TestCases(t *testing.T) {
	content, err := os.ReadFile("testdata/cases.txt")
	if err != nil {
		t.Fatal(err)
	}
	var language string
	var past bool
	for line := range strings.Lines(string(content)) {
		sentence, want, isCase := strings.Cut(strings.TrimSpace(line), " =>")
		if !isCase {
			language, past = strings.TrimSuffix(sentence, " past"), strings.HasSuffix(sentence, " past")
		} else if got := shown(language, sentence, past); got != strings.TrimSpace(want) {
			t.Errorf("%s\n got %s\nwant%s", sentence, got, want)
		}
	}
}

func TestASkippedTimeMovesForward(t *testing.T) {
	for name, day := range map[string]int{"America/New_York": 10, "Europe/Berlin": 31} {
		zone, err := time.LoadLocation(name)
		if err != nil {
			t.Fatal(err)
		}
		if got := clockAt(dayAt(2024, 3, day, zone), 2, 30, 0); got.Format("15:04") != "03:30" {
			t.Errorf("2:30 in %s is %v", name, got)
		}
	}
}

func TestEaster(t *testing.T) {
	for year, want := range map[int]int{1954: 49, 1981: 50, 2000: 54, 2008: 23, 2024: 31, 2038: 56} {
		if got := easterInMarch(year); got != want {
			t.Errorf("Easter %d is on March %d, want %d", year, got, want)
		}
	}
}

// Any jumble of the tables' words gives values in order, apart, and fit for JSON.
func TestJumbles(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	for _, language := range []string{"en", "tr", "zh", "de"} {
		words := strings.Fields("0 1 5 12 24 31 99 2020 999999 12345678901234567890 2.5 9.30 : / . 'da 'e 'den 三 十 点 ٣")
		for range 5 {
			words = append(words, words...)
		}
		for _, line := range append(linesOf("common"), linesOf(language)...) {
			_, list, _ := strings.Cut(line, ": ")
			words = append(words, strings.FieldsFunc(list, func(r rune) bool { return r == '|' || r == ',' })...)
		}
		var doc text.Doc
		for range 10_000 {
			var s string
			for range 1 + random.IntN(7) {
				s += words[random.IntN(len(words))] + " "[:min(1, random.IntN(4))]
			}
			doc.Reset(s)
			end := 0
			for _, f := range For(language).Find(nil, &doc, nlu.AllKinds, Reference{Now: tuesday, Past: len(s)%2 == 0}) {
				if f.From < end || f.To <= f.From {
					t.Fatalf("%q: a value at %d to %d follows one that ends at %d", s, f.From, f.To, end)
				}
				if end = f.To; f.Value != nil {
					if _, err := f.Value.MarshalJSON(); err != nil {
						t.Fatalf("%q: %v", s, err)
					}
				}
			}
		}
	}
}
