package network

import (
	"sync"
	"testing"
	"testing/synctest"
)

func TestCallersThatWaitAreBatched(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		q, gate := newQueue(1), make(chan struct{})
		var sizes []int
		echo := func(sequences []*Sequence) (outputs []Output, err error) {
			<-gate
			for _, s := range sequences {
				outputs = append(outputs, Output{Cosines: []float32{float32(s.Pieces[0].ID)}})
			}
			sizes = append(sizes, len(sequences))
			return outputs, nil
		}
		var callers sync.WaitGroup
		for id := range int32(6) {
			callers.Go(func() {
				if outputs, err := q.run(&Sequence{Pieces: []Piece{{ID: id}}}, echo); err != nil || len(outputs) != 1 || outputs[0].Cosines[0] != float32(id) {
					t.Errorf("caller %d got %v, %v", id, outputs, err)
				}
			})
			synctest.Wait()
		}
		close(gate)
		if callers.Wait(); sizes[0] != 1 || sizes[1] != 5 {
			t.Errorf("the batches had %v sequences", sizes)
		}
	})
}
