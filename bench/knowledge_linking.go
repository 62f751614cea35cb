package main

import (
	"bytes"
	"context"
	_ "embed"
	"fmt"
	"os"
	"slices"
	"strings"

	"github.com/niyet-nlu/niyet/internal/knowledge"
	"github.com/niyet-nlu/niyet/internal/nlu"
	"github.com/niyet-nlu/niyet/internal/text"
)

// judgements has a line for each sampled link: its key, and then "right" or "wrong". They are model-labelled.
// A place that stands for its team or university, or a work that stands for its series, counts as wrong.
//
//go:embed knowledge_judgements.tsv
var judgements string

// The linker was developed on the training articles before firstJudgedArticle.
const firstJudgedArticle = 800

var sampleSizes = map[string]int{"bbc-news": 160, "ttc-3600": 40}

var linkPrecision = survey{
	name: "linking/precision", title: "Linking by the store's own names: a seeded sample of links, model-labelled",
	sets: []string{"bbc-news", "ttc-3600"},
	columns: []column{
		countOf("Judged"), countOf("Right"), shareOf("Precision"), countOf("Not judged"),
		{"Links an article", short}, shareOf("Articles with a link"), timeOf("Time an article"),
	},
	take: (*bench).judgeLinks,
}

type sampledLink struct {
	nlu.Linked
	key, article string
	order        []byte
}

// judgeLinks draws the sample anew, so that a change to the linker shows as links that are not judged.
func (b *bench) judgeLinks(ctx context.Context, set string) ([]float64, error) {
	store, _, err := b.openKnowledgeBase()
	if err != nil {
		return nil, err
	}
	articles, err := b.load(ctx, set, "train")
	if err != nil {
		return nil, err
	}
	articles = articles[min(firstJudgedArticle, len(articles)):]
	docs := make([]text.Doc, len(articles))
	var links []sampledLink
	linked := 0
	for i := range articles {
		article, before := articles[i].Text, len(links)
		docs[i].Reset(article)
		for _, link := range store.Link(nil, &docs[i]) {
			key := fmt.Sprintf("%s\t%x\t%d\t%d\t%s", set, shuffleKey(article)[:6], link.Start, link.End, link.ID)
			links = append(links, sampledLink{link, key, article, shuffleKey(key)})
		}
		linked += min(len(links)-before, 1)
	}
	slices.SortFunc(links, func(x, y sampledLink) int { return bytes.Compare(x.order, y.order) })
	var right, wrong, unjudged int
	for _, link := range links[:min(sampleSizes[set], len(links))] {
		switch {
		case strings.Contains(judgements, link.key+"\tright"):
			right++
		case strings.Contains(judgements, link.key+"\twrong"):
			wrong++
		default:
			unjudged++
			fmt.Fprintf(os.Stderr, "not judged: %s\t%s\n", link.key, link.inContext())
		}
	}
	seconds, err := timeLinking(store, docs)
	return []float64{
		float64(right + wrong), float64(right), share(right, right+wrong), float64(unjudged),
		share(len(links), len(articles)), share(linked, len(articles)), seconds,
	}, err
}

func (l sampledLink) inContext() string {
	const margin = 100
	runes := []rune(l.article)
	around := string(runes[max(l.Start-margin, 0):l.Start]) + "[" + l.Text + "]" + string(runes[l.End:min(l.End+margin, len(runes))])
	facts := namesOf(l.Facts[:min(len(l.Facts), 1)], nlu.Fact.Words)
	return fmt.Sprintf("%s %v\t%s", l.Label, facts, strings.Join(strings.Fields(around), " "))
}

// timeLinking gives the seconds for one text that is already cut into tokens, as a parse has it.
func timeLinking(store *knowledge.Store, docs []text.Doc) (float64, error) {
	var links []nlu.Linked
	seconds, err := medianOfPasses(func() (float64, error) {
		return timed(func() error {
			for i := range docs {
				links = store.Link(links[:0], &docs[i])
			}
			return nil
		})
	})
	return seconds / float64(len(docs)), err
}
