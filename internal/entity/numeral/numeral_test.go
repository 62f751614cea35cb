package numeral

import (
	"fmt"
	"strings"
	"testing"

	"github.com/niyet-nlu/niyet/internal/text"
)

func TestNumbers(t *testing.T) {
	for _, c := range [][3]string{
		{"en", "30, 8.5, 8,5, 1,200, 1,200.50, 0,125, 1.200, -4, 3-5, 2.5 million", "30 8.5 8.5 1200 1200.5 0.125 1.2 -4 3 5 2.5e+06"},
		{"en", "1.2.3 12345678901234567890 1234,567", ""},
		{"en", "forty-five or a hundred and six or two thousand nineteen or eight point five", "45 106 2019 8.5"},
		{"en", "five six, ten and two, zero, twenty thirty, on bin", "5 6 10 2 0 20 30"},
		{"en", "between one hundred and two hundred, between a hundred and five and two hundred, 1.5K, 2 grand, 5w", "100 200 105 200 1500 2000 5"},
		{"tr", "bin beşyüz, ikiyüz elli, üçbin yüz", "1500 250 3100"},
		{"zh", "三十五，十，两百零五，一百五，一千零二十，三万五，八点五，3万，二零一九，１２，负三，一二", "35 10 205 150 1020 35000 8.5 30000 2019 12 -3 1 2"},
		{"tr", "kırk beş, yirmibeş, YÜZ ON İKİ, bin dokuz yüz, iki buçuk, 1.200, 3,5, 1.200,5, 2 bin", "45 25 112 1900 2.5 1200 3.5 1200.5 2000"},
	} {
		var doc text.Doc
		doc.Reset(c[1])
		var got []string
		reader := NewReader(c[0])
		for from := 0; from < len(doc.Tokens); from++ {
			if value, to := reader.Signed(&doc, from); to > from && !doc.Tokens[from].Joined {
				got, from = append(got, fmt.Sprint(value)), to-1
			}
		}
		if strings.Join(got, " ") != c[2] {
			t.Errorf("%q: got %v, want %s", c[1], got, c[2])
		}
	}
}
