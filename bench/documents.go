package main

import (
	"context"
	"errors"
	"path/filepath"
	"runtime"
	"strings"
	"time"

	"github.com/niyet-nlu/niyet"
	"github.com/niyet-nlu/niyet/internal/nlu"
)

var longDocuments = survey{
	name: "documents", title: "The record of one document, by its characters: `fast` with sentences and values, on one thread",
	sets: []string{covidSet, "wnut17"},
	columns: []column{
		timeOf("Time: 10,000"), timeOf("Time: 100,000"), {"Time's growth", times},
		sizeOf("Allocated: 10,000"), sizeOf("Allocated: 100,000"), {"Allocation's growth", times},
		sizeOf("Process's peak: 10,000"), sizeOf("Process's peak: 100,000"),
	},
	take: (*bench).timeDocuments,
}

// documentCost is the time and the allocation of Model.Record, and the peak memory of `niyet parse --records`.
type documentCost struct{ seconds, allocated, peak float64 }

func (b *bench) timeDocuments(ctx context.Context, set string) ([]float64, error) {
	test, err := b.load(ctx, set, testSplit)
	if err != nil {
		return nil, err
	}
	if _, _, err := b.trainProgram(ctx, b.splitPath(set, "train"), "--set", "sentences=true", "--set", "values=all"); err != nil {
		return nil, err
	}
	// The long document repeats the short one, so that both are as dense in entities.
	document := documentOf(test, 10_000)
	short, err := b.costOfRecord(ctx, document)
	if err != nil {
		return nil, err
	}
	long, err := b.costOfRecord(ctx, strings.Repeat(document, 10))
	return []float64{
		short.seconds, long.seconds, long.seconds / short.seconds,
		short.allocated, long.allocated, long.allocated / short.allocated, short.peak, long.peak,
	}, err
}

// documentOf joins texts as paragraphs, up to that many characters.
func documentOf(examples []nlu.Example, length int) string {
	var runes []rune
	for i := 0; len(runes) < length; i++ {
		runes = append(runes, []rune(examples[i%len(examples)].Text+"\n\n")...)
	}
	return string(runes[:length])
}

func (b *bench) costOfRecord(ctx context.Context, document string) (c documentCost, err error) {
	model, err := niyet.Load(b.modelPath())
	if err != nil {
		return c, err
	}
	// Two collections empty the pools of buffers, so that the first call allocates all that a document needs.
	var before, after runtime.MemStats
	runtime.GC()
	runtime.GC()
	runtime.ReadMemStats(&before)
	record, err := model.Record(document, niyet.RecordOptions{})
	runtime.ReadMemStats(&after)
	if err != nil || len(record.Events) == 0 {
		return c, errors.Join(err, errors.New("the document gave no events"))
	}
	c.allocated = float64(after.TotalAlloc - before.TotalAlloc)
	c.seconds, err = medianOfPasses(func() (float64, error) {
		started := time.Now()
		_, err := model.Record(document, niyet.RecordOptions{})
		return time.Since(started).Seconds(), err
	})
	if err != nil {
		return c, err
	}
	file := filepath.Join(b.work, "document.txt")
	if err := writeText(file, document); err != nil {
		return c, err
	}
	spent, err := costOf(ctx, nil, b.niyet, "parse", b.modelPath(), "--records", "--input", file)
	c.peak = float64(spent.PeakBytes)
	return c, err
}
