package nlu

import (
	"cmp"
	"encoding/json"
	"slices"
	"strings"

	"github.com/niyet-nlu/niyet/internal/text"
)

// Keyword marks words that give a text's intent away. With offsets, which count as an Entity's do, it is
// that one span. Without, it is each place where Text stands as whole words, case and spacing aside.
type Keyword struct {
	Text  string `json:"text,omitempty"`
	Start int    `json:"start"`
	End   int    `json:"end"`
}

// HasOffsets tells the two kinds apart.
func (k Keyword) HasOffsets() bool { return k.Start != 0 || k.End != 0 }

// MarshalJSON writes a keyword without offsets as a string.
func (k Keyword) MarshalJSON() ([]byte, error) {
	if !k.HasOffsets() {
		return json.Marshal(k.Text)
	}
	type plain Keyword
	return json.Marshal(plain(k))
}

// UnmarshalJSON reads what MarshalJSON writes.
func (k *Keyword) UnmarshalJSON(raw []byte) error {
	type plain Keyword
	if *k = (Keyword{}); len(raw) > 0 && raw[0] == '"' {
		return json.Unmarshal(raw, &k.Text)
	}
	return json.Unmarshal(raw, (*plain)(k))
}

// KeywordSpans returns the start and end of each marked place, in order, and the keywords that the text lacks.
// A place inside a longer one is part of that.
func (e *Example) KeywordSpans() (spans [][2]int, absent []Keyword) {
	if len(e.Keywords) == 0 {
		return nil, nil
	}
	whole, runes := squeeze(e.Text), []rune(e.Text)
	for _, keyword := range e.Keywords {
		before := len(spans)
		if !keyword.HasOffsets() {
			spans = whole.appendPlaces(spans, squeeze(keyword.Text).letters)
		} else if 0 <= keyword.Start && keyword.Start < keyword.End && keyword.End <= len(runes) &&
			(keyword.Text == "" || squeeze(keyword.Text).letters == squeeze(string(runes[keyword.Start:keyword.End])).letters) {
			spans = append(spans, [2]int{keyword.Start, keyword.End})
		}
		if len(spans) == before {
			absent = append(absent, keyword)
		}
	}
	slices.SortFunc(spans, func(a, b [2]int) int { return cmp.Or(a[0]-b[0], b[1]-a[1]) })
	outer := spans[:0]
	for _, span := range spans {
		if len(outer) == 0 || span[1] > outer[len(outer)-1][1] {
			outer = append(outer, span)
		}
	}
	return outer, absent
}

// squeezed is a text's folded tokens, run together. Token i is the letters from edges[i] up to edges[i+1].
type squeezed struct {
	letters string
	tokens  []text.Token
	edges   []int
}

func squeeze(s string) squeezed {
	var doc text.Doc
	doc.Reset(s)
	var letters strings.Builder
	edges := make([]int, 1, len(doc.Tokens)+1)
	for i := range doc.Tokens {
		letters.WriteString(string(doc.Folded(i)))
		edges = append(edges, letters.Len())
	}
	return squeezed{letters.String(), doc.Tokens, edges}
}

func (s squeezed) appendPlaces(spans [][2]int, letters string) [][2]int {
	for from := 0; from < len(s.tokens) && letters != ""; from++ {
		end := s.edges[from] + len(letters)
		if !strings.HasPrefix(s.letters[s.edges[from]:], letters) {
			continue
		}
		if to, whole := slices.BinarySearch(s.edges, end); whole {
			spans = append(spans, [2]int{int(s.tokens[from].Start), int(s.tokens[to-1].End)})
			from = to - 1
		}
	}
	return spans
}
