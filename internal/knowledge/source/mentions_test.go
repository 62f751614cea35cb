package source

import (
	"slices"
	"strings"
	"testing"

	"github.com/niyet-nlu/niyet/internal/nlu"
)

func TestOnlyFittingMentionsAreSent(t *testing.T) {
	c := Corpus{Texts: []string{"Arda\n Güler'in Madrid golü 3", "", "Shaq O'Neal", strings.Repeat("Long ", 40)}}
	found := []nlu.Prediction{
		{Entities: []nlu.Entity{{Type: "PER", End: 14}, {Type: "LOC", Start: 15, End: 21}, {Type: "number", Start: 27, End: 28, Normal: new(nlu.Value)}}},
		{},
		{Entities: []nlu.Entity{{Type: "person", End: 11}}},
		{Entities: []nlu.Entity{{Type: "PER", End: 199}}},
	}
	if err := c.Find(t.Context(), func([]string) ([]nlu.Prediction, error) { return found, nil }, func(string, int, int) {}); err != nil {
		t.Fatal(err)
	}
	for _, test := range []struct{ types, mentionTypes, names, others []string }{
		{[]string{"Q5"}, nil, []string{"Arda Güler", "Shaq O'Neal"}, []string{"LOC"}},
		{[]string{"Q5"}, []string{"loc"}, []string{"Madrid"}, []string{"PER", "person"}},
		{[]string{"Q11424"}, nil, []string{"Arda Güler", "Madrid", "Shaq O'Neal"}, nil},
	} {
		if names, others := c.Names(test.types, test.mentionTypes); !slices.Equal(names, test.names) || !slices.Equal(others, test.others) {
			t.Errorf("%v: got %q and %q", test, names, others)
		}
	}
}

func TestAddressesAndCodesAreNotSent(t *testing.T) {
	c := Corpus{Texts: []string{"ask Ali Veli (Çağla.Doe@Corp.com), see https://x.org/Secret-Plan?Key=Abc and Ann Lee; card TR3300, or Nokia N95"}}
	for kind, want := range map[string][]string{"Q5": {"Ali Veli", "Ann Lee"}, "Q2424752": {"Ali Veli", "Ann Lee", "Nokia N95", "TR3300"}} {
		if names, _ := c.Names([]string{kind}, nil); !slices.Equal(names, want) {
			t.Errorf("%s: got %q, want %q", kind, names, want)
		}
	}
}
