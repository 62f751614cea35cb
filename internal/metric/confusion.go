package metric

import (
	"cmp"
	"slices"
)

// Confusion is how often one label was taken for another.
type Confusion struct {
	Gold      string `json:"gold"`
	Predicted string `json:"predicted"`
	Count     int    `json:"count"`
}

// Confusions counts wrong answers by gold and predicted label.
type Confusions map[[2]string]int

// Add counts an answer if it is wrong.
func (c Confusions) Add(gold, predicted string) {
	if gold != predicted {
		c[[2]string{gold, predicted}]++
	}
}

// Sorted lists the confusions, commonest first and then by label.
func (c Confusions) Sorted() []Confusion {
	list := make([]Confusion, 0, len(c))
	for pair, count := range c {
		list = append(list, Confusion{pair[0], pair[1], count})
	}
	slices.SortFunc(list, func(a, b Confusion) int {
		return cmp.Or(b.Count-a.Count, cmp.Compare(a.Gold, b.Gold), cmp.Compare(a.Predicted, b.Predicted))
	})
	return list
}
