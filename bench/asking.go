package main

import (
	"context"
	"errors"
	"fmt"
	"math"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/niyet-nlu/niyet"
	"github.com/niyet-nlu/niyet/internal/graph/neo4j"
	"github.com/niyet-nlu/niyet/internal/graph/neo4j/neo4jtest"
	"github.com/niyet-nlu/niyet/internal/nlu"
)

const (
	neo4jSystem = "neo4j"
	smallGraph  = "100k-edges"
	largeGraph  = "1m-edges"
)

var (
	twoHops = survey{
		name: "ask", title: "`Model.Ask`, median on two hops", sets: []string{football, people},
		columns: []column{countOf("Questions"), timeOf("Embedded"), timeOf("Neo4j"), {"Speed against Neo4j", times}},
		take:    (*bench).timeTwoHops,
	}
	wholeProjects = survey{
		name: "projects", title: "From files to answers, on the command line", sets: slices.Concat(rail, publicGraphs),
		columns: []column{
			timeOf("`train` time"), sizeOf("`train` memory"), sizeOf("Model file"),
			timeOf("`ask` first answer"), sizeOf("`ask` memory"), {"`ask` lines a second", perSecond},
		},
		take: (*bench).timeProject,
	}
	largeGraphs = survey{
		name: "edges", title: "A large graph", sets: []string{smallGraph, largeGraph},
		columns: []column{
			timeOf("Load from CSV"), sizeOf("Memory from CSV"), timeOf("`train` time"), sizeOf("`train` memory"),
			sizeOf("Model file"), timeOf("Load from the model"), sizeOf("Memory from the model"),
		},
		take: (*bench).timeLargeGraph,
	}
)

// timeTwoHops times the dev questions that have a path of two steps, in both stores.
func (b *bench) timeTwoHops(ctx context.Context, set string) ([]float64, error) {
	dev, err := b.readSplit(set, devSplit)
	if err != nil {
		return nil, err
	}
	model, err := b.trainSet(ctx, set)
	if err != nil {
		return nil, err
	}
	defer model.Close()
	// A question that runs no query would flatter both stores.
	var questions []string
	for _, example := range dev {
		reply, err := model.Ask(ctx, example.Text)
		if err != nil {
			return nil, err
		}
		if reply.Answer.Status == nlu.Answered && strings.Count(reply.Answer.Query, "MATCH") == 2 {
			questions = append(questions, example.Text)
		}
	}
	if questions == nil {
		return nil, errors.New("no question of two hops was answered")
	}
	embedded, err := medianAsk(ctx, model, questions)
	remote := math.NaN()
	if err == nil && b.only.has(neo4jSystem) {
		remote, err = b.timeOnNeo4j(ctx, set, questions)
	}
	return []float64{float64(len(questions)), embedded, remote, remote / embedded}, err
}

// timeOnNeo4j pushes a set's graph into a server of its own, and trains the same project against that.
func (b *bench) timeOnNeo4j(ctx context.Context, set string, questions []string) (float64, error) {
	if os.Getenv("NEO4J_URI") != "" {
		return 0, errors.New("NEO4J_URI would send the questions to another server than the harness's own; unset it")
	}
	file, err := b.fileOf(set, projectFile)
	if err != nil {
		return 0, err
	}
	_, store, err := loadGraph(file)
	if err != nil {
		return 0, err
	}
	uri, stop, err := neo4jtest.Start(ctx)
	if err != nil {
		return 0, err
	}
	defer stop()
	if _, err := neo4j.Push(ctx, uri, "", store, nil); err != nil {
		return 0, err
	}
	if file, err = withGraph(file, neo4jSystem, map[string]any{"neo4j": uri}); err != nil {
		return 0, err
	}
	model, err := b.trainOn(ctx, file)
	if err != nil {
		return 0, err
	}
	defer model.Close()
	return medianAsk(ctx, model, questions)
}

// warmAsks is how many questions go untimed, so that Neo4j has cached its plans and Java has compiled them.
const warmAsks = 5000

func medianAsk(ctx context.Context, model *niyet.Model, questions []string) (float64, error) {
	runtime.GC()
	seconds := make([]float64, warmAsks+passes*len(questions))
	for i := range seconds {
		start := time.Now()
		reply, err := model.Ask(ctx, questions[i%len(questions)])
		seconds[i] = time.Since(start).Seconds()
		if err != nil {
			return 0, err
		}
		if reply.Answer.Status != nlu.Answered {
			return 0, fmt.Errorf("%q has the status %s, and had an answer before", reply.Text, reply.Answer.Status)
		}
	}
	return median(seconds[warmAsks:]), nil
}

func (b *bench) timeProject(ctx context.Context, set string) ([]float64, error) {
	file, err := b.fileOf(set, projectFile)
	if err != nil {
		return nil, err
	}
	questions, err := generated(ctx, file)
	if err != nil {
		return nil, err
	}
	training, modelBytes, err := b.trainProgram(ctx, file)
	if err != nil {
		return nil, err
	}
	first, stream, err := b.streamProgram(ctx, "ask", questions)
	return []float64{
		training.Seconds, float64(training.PeakBytes), float64(modelBytes), first, float64(stream.PeakBytes), streamLines / stream.Seconds,
	}, err
}

// timeLargeGraph times a query on the files, and a question to the model, from each program's start to its exit.
func (b *bench) timeLargeGraph(ctx context.Context, set string) ([]float64, error) {
	folder, edges := filepath.Join(b.work, "kg", set), map[string]int{smallGraph: 100_000, largeGraph: 1_000_000}[set]
	person, err := writeLargeProject(folder, edges)
	if err != nil {
		return nil, err
	}
	training, modelBytes, err := b.trainProgram(ctx, folder)
	if err != nil {
		return nil, err
	}
	fromFiles, err := b.costWithReply(ctx, strconv.Itoa(edges), "graph", "query", "--json", folder, "MATCH ()-[r]->() RETURN count(r)")
	if err != nil {
		return nil, err
	}
	fromModel, err := b.costWithReply(ctx, `"status":"answered"`, "ask", b.modelPath(), "who does "+person+" know")
	return []float64{
		fromFiles.Seconds, float64(fromFiles.PeakBytes), training.Seconds, float64(training.PeakBytes),
		float64(modelBytes), fromModel.Seconds, float64(fromModel.PeakBytes),
	}, err
}

// costWithReply guards against timing a command that did not do the work.
func (b *bench) costWithReply(ctx context.Context, want string, args ...string) (cost, error) {
	reply, err := output(exec.CommandContext(ctx, b.niyet, args...))
	if err != nil {
		return cost{}, err
	}
	if !strings.Contains(string(reply), want) {
		return cost{}, fmt.Errorf("niyet %s printed %s, without %s", args[0], reply, want)
	}
	return costOf(ctx, nil, append([]string{b.niyet}, args...)...)
}

// writeLargeProject invents a graph with five edges from each person, and returns one person's name.
func writeLargeProject(folder string, edgeCount int) (person string, err error) {
	kinds := []string{"KNOWS", "FOLLOWS", "WORKS_WITH", "MENTORS", "PAYS"}
	g, people := newGenerator(), edgeCount/len(kinds)
	nodes, edges := [][]string{{"id:ID", "name", "born:int", ":LABEL"}}, [][]string{edgeHeader}
	id := func(i int) string { return "p" + strconv.Itoa(i) }
	for i := range people {
		person = g.inventWord() + " " + g.inventWord()
		nodes = append(nodes, []string{id(i), person, strconv.Itoa(1930 + g.IntN(80)), "Person"})
		for _, kind := range kinds {
			edges = append(edges, []string{id(i), id(g.IntN(people)), kind})
		}
	}
	if err := writeTables(filepath.Join(folder, "graph"), nodes, edges); err != nil {
		return "", err
	}
	return person, copyFiles(projects, "projects/large", folder)
}
