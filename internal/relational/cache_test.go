package relational

import (
	"fmt"
	"testing"

	"github.com/niyet-nlu/niyet/internal/neural"
	"github.com/niyet-nlu/niyet/internal/nlu"
)

func TestAServedModelKeepsNoTextAndOnlySoManyFacts(t *testing.T) {
	settings := &neural.Settings{Encoder: "../checkpoint/testdata/tiny/bert", Window: 16}
	encoder, err := settings.Freeze(t.Context(), &nlu.Lesson{})
	if err != nil {
		t.Fatal(err)
	}
	const room = 5
	e := newEmbedder(encoder, "", &Cache{}, joined)
	e.facts.bytes = room * (entryBytes + 4*encoder.Width())
	for i := range 4 * room {
		in := &nlu.Input{}
		in.Reset(fmt.Sprint("text ", i))
		in.Links = []nlu.Linked{{Facts: []nlu.Fact{{Value: fmt.Sprint("fact ", i/2)}}}}
		if err := e.embed([]*nlu.Input{in})[0].wait(); err != nil {
			t.Fatal(err)
		}
	}
	if len(e.facts.entries) != room || e.facts.computed != 2*room {
		t.Errorf("holds %d vectors of %d", len(e.facts.entries), e.facts.computed)
	}
}
