package keyword

import (
	"math"
	"reflect"
	"testing"
)

const filler, pure, rare, unseen = 1, 2, 3, 4

// corpus has five classes, the first of them nine times the size of each other. Every text has the filler.
func corpus() (texts []Text) {
	for class := range 5 {
		size := 100
		if class == 0 {
			size = 900
		}
		for range size {
			texts = append(texts, Text{Words: []int32{filler, 0}, Class: class})
		}
	}
	for i := range 50 {
		texts[len(texts)-1-i].Words[1] = pure
	}
	texts[0].Words[1] = rare
	return texts
}

func TestRewardsAreThoseOfTheEquations(t *testing.T) {
	table := Count(corpus(), 5, 5)
	// A neutral word's half "KL" is 8.57 for five classes, next to the paper's γ of 8.5.
	if want := 8.566 - margin - 2*surprise(0.4/52) - leastCharge*math.Log(1300.0/51); table[pure].Class != 4 || math.Abs(float64(table[pure].Reward)-want) > 0.01 {
		t.Errorf("a word of one class gets %+v, want the reward %.3f", table[pure], want)
	}
	if table[filler].Reward > -0.5 {
		t.Errorf("a word of every text points to the largest class: %+v", table[filler])
	}
	if table[rare].Class != 0 || table[rare].Reward > table[pure].Reward-3 || table[rare].Reward > 0 {
		t.Errorf("a word seen once gets %+v", table[rare])
	}
	if table[unseen].Class != -1 || table.Of(99) != table[0] || table[0].Reward >= 0 {
		t.Errorf("unknown words get %+v and %+v", table[unseen], table.Of(99))
	}
}

func TestRarityIsChargedInFullWhereMostTextsHaveAKeyword(t *testing.T) {
	texts := corpus()
	for i := range texts {
		texts[i].Words = append(texts[i].Words, int32(5+texts[i].Class))
	}
	full, lowered := Count(texts, 10, 5)[pure], Count(corpus(), 5, 5)[pure]
	if gap := lowered.Reward - full.Reward; math.Abs(float64(gap-(1-leastCharge)*full.Rarity)) > 0.01 {
		t.Errorf("the rewards are %+v and %+v", full, lowered)
	}
}

func TestNoCountGivesNaN(t *testing.T) {
	for _, texts := range [][]Text{nil, {{Class: 1}}, {{Words: []int32{1, 1}}}, corpus()} {
		for _, w := range Count(texts, 5, 5) {
			if sum := float64(w.Reward + w.Edge + w.Rarity); math.IsNaN(sum) || math.IsInf(sum, 0) || w.Edge < 0 {
				t.Errorf("%d texts give %+v", len(texts), w)
			}
		}
	}
}

func TestNeighboursAreWordsWithPositivePMI(t *testing.T) {
	texts := [][]int32{{1, 2, 3, 3}, {1, 2, 3, 0}, {1, 2, 4}, {1, 2, 4}, {1, 5, 6}, {1, 7}, {1, 7}, {1, 7}}
	want := [][]Edge{nil, nil, {{3, 0.5}, {4, 0.5}}, {{2, 1}}, {{2, 1}}, nil, nil, nil}
	if got := Neighbours(texts, 8, 2); !reflect.DeepEqual(got, want) {
		t.Errorf("got %v", got)
	}
	if got := Neighbours(texts, 8, 1)[2]; len(got) != 1 {
		t.Errorf("a degree of one gives %v", got)
	}
}
