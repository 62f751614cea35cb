package main

import (
	"context"
	"errors"
	"fmt"
	"math/rand/v2"
	"os"
	"path/filepath"
	"runtime"
	"strings"

	"github.com/niyet-nlu/niyet/internal/knowledge"
	"github.com/niyet-nlu/niyet/internal/text"
)

const (
	millionSet     = "million-people"
	millionCommand = "million-people"
	millionPeople  = 1_000_000
)

var largeStore = survey{
	name: "linking/million", title: "A store of a million generated people, each with two names, a description and four claims, on one thread",
	sets: []string{millionSet},
	columns: []column{
		timeOf("Building"), sizeOf("Building's peak"), sizeOf("File"), timeOf("Loading"), sizeOf("Loaded"),
		timeOf("A sentence"), timeOf("A sentence, about someone new"), shareOf("Linked rightly"), shareOf("Linked wrongly"),
	},
	take: (*bench).measureLargeStore,
}

// madeUpWord gives each number a word of its own.
func madeUpWord(n int) string {
	const consonants, vowels = "bcdfghklmnprstvz", "aeiou"
	var word []byte
	for n += 80 * 80; n > 0; n /= 80 {
		word = append(word, consonants[n%16], vowels[n/16%5])
	}
	return strings.ToUpper(string(word[:1])) + string(word[1:])
}

// madeUpPerson draws names and values unevenly, so that common names have namesakes.
func madeUpPerson(n int) knowledge.Entity {
	random := rand.New(rand.NewPCG(1, uint64(n)))
	draw := func(among int) int { return int(float64(among) * random.Float64() * random.Float64()) }
	given, family, occupation, place := madeUpWord(draw(5000)), madeUpWord(5000+draw(200_000)), draw(2000), draw(50_000)
	return knowledge.Entity{
		ID: fmt.Sprint("Q", 1_000_000+n), Label: given + " " + family, Aliases: []string{given + " " + madeUpWord(draw(5000)) + " " + family},
		Description: fmt.Sprintf("%s from %s (born %d)", strings.ToLower(madeUpWord(300_000+occupation)), madeUpWord(400_000+place), 1900+draw(100)),
		Types:       []string{"Q5"}, Prominence: float64(int(1 / (random.Float64() + 0.005))),
		Claims: []knowledge.Claim{
			{Property: "P106", Value: fmt.Sprint("Q", 10+occupation)}, {Property: "P106", Value: fmt.Sprint("Q", 10+draw(2000))},
			{Property: "P39", Value: fmt.Sprint("Q", 10_000+draw(20_000))}, {Property: "P19", Value: fmt.Sprint("Q", 100_000+place)},
		},
	}
}

// writeMillion runs in a process of its own, whose peak memory is then that of building.
func writeMillion(args []string) error {
	if len(args) != 1 {
		return errors.New(millionCommand + " needs the file to write")
	}
	var builder knowledge.Builder
	for n := range millionPeople {
		builder.Add(madeUpPerson(n))
	}
	for i, id := range builder.Unnamed() {
		builder.Name(id, strings.ToLower(madeUpWord(500_000+i)), "a made-up value, with a description of the usual length")
	}
	return builder.Store().Write(args[0])
}

func (b *bench) measureLargeStore(ctx context.Context, _ string) ([]float64, error) {
	self, err := os.Executable()
	if err != nil {
		return nil, err
	}
	path := filepath.Join(b.work, "million.facts")
	defer os.Remove(path)
	building, err := costOf(ctx, nil, self, millionCommand, path)
	if err != nil {
		return nil, err
	}
	file, err := os.Stat(path)
	if err != nil {
		return nil, err
	}
	var store *knowledge.Store
	before := liveBytes()
	loading, err := timed(func() (err error) { store, err = knowledge.Read(path); return err })
	if err != nil {
		return nil, err
	}
	loaded := liveBytes() - before

	const sentences = 10_000
	docs, ids := make([]text.Doc, sentences), make([]string, sentences)
	for i := range docs {
		person := madeUpPerson(i * (millionPeople / sentences))
		docs[i].Reset("Yesterday we read that " + person.Label + " had won again.")
		ids[i] = person.ID
	}
	var right, wrong int
	first, _ := timed(func() error {
		for i := range docs {
			if links := store.Link(nil, &docs[i]); len(links) > 0 && links[0].ID == ids[i] {
				right++
			} else {
				wrong += len(links)
			}
		}
		return nil
	})
	again, err := timeLinking(store, docs)
	return []float64{
		building.Seconds, float64(building.PeakBytes), float64(file.Size()), loading, loaded,
		again, first / sentences, share(right, sentences), share(wrong, sentences),
	}, err
}

func liveBytes() float64 {
	var memory runtime.MemStats
	runtime.GC()
	runtime.ReadMemStats(&memory)
	return float64(memory.HeapAlloc)
}
