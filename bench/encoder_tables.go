package main

import (
	"cmp"
	"fmt"
	"io"
	"math"
	"path"
	"slices"
	"strconv"
	"strings"
)

const (
	encodersMethod = "Each system is trained once on one thread, and scored on the test set. Training time is the process's CPU time. " +
		"By default `accurate` is a cascade; \"every text\" is the same model with every text sent to its encoder. " +
		"The peers start from all-MiniLM-L6-v2, and ONNX Runtime and OpenVINO serve the PyTorch fine-tune."
	raceMethod = "Accuracy is on the validation set, or on the test set for banking77, which has none. " +
		"The fine-tune is taken at the first epoch that matches niyet, or at its best if none does; " +
		"a schedule made for fewer epochs might get there sooner. SetFit's time is that of its whole training."
	servingMethod = "Times are means over the test set on one thread, with tokenizing, from the median of three passes. " +
		"The peers' batches hold 32 texts, sorted by length. Speed is against the faster of ONNX Runtime and OpenVINO."
	footprintMethod = "Memory is the peak over the test set. The first answer is from start to exit, on the text that the model " +
		"is least sure of, which a cascade sends to its encoder."
)

// racers are the systems whose training time is held against the peers'.
var racers = []string{accurateSystem, oneEpochSystem}

func (b *bench) printEncoders(out io.Writer) {
	var accuracies, fallbacks, races, curves, templates [][]string
	for _, set := range slices.Concat(encoderSets, rail) {
		for _, j := range allJobs {
			f, saved := b.results.Figures[j.key()]
			if j.set != set || !saved || !b.sets.has(set) {
				continue
			}
			if j.isRail() {
				templates = append(templates, []string{
					set, j.title, cmp.Or(encoderName(f), "none"), percent(f.Score), percent(f.InScopeRight), unlessZero(percent, f.EntityF1), duration(f.TrainSeconds),
				})
				continue
			}
			accuracies = append(accuracies, accuracyRow(j, f))
			if set == fallbackSet && !j.isPeer() {
				fallbacks = append(fallbacks, []string{set, j.title, percent(f.InScopeRight), percent(f.OutOfScopeRejected),
					unlessZero(percent, f.EveryText.InScopeRight), unlessZero(percent, f.EveryText.OutOfScopeRejected)})
			}
			if row := b.raceRow(j, f); row != nil {
				races = append(races, row)
			}
			if f.Curve != nil {
				curves = append(curves, []string{set, strings.Join(namesOf(f.Curve, func(e epoch) string {
					return percent(e.Score) + " at " + duration(e.Seconds)
				}), ", ")})
			}
		}
	}
	printExplained(out, "Pretrained encoders", encodersMethod, []string{
		"Set", "System", "Encoder", "Intents (%)", "Every text (%)", "Entity F1 (%)", "Every text (%)",
		"Held-out texts that reach the encoder (%)", "Training", "Training memory",
	}, accuracies)
	printTable(out, "Fallback with an encoder, with no out-of-scope training data", []string{
		"Set", "System", "In scope, accepted and right (%)", "Out of scope, rejected (%)", "Every text: in scope (%)", "Out of scope (%)",
	}, fallbacks)
	printExplained(out, "Training time to the same accuracy", raceMethod, []string{
		"Set", "System", "Accuracy (%)", "Training", "Fine-tune: epoch", "Accuracy (%)", "Training", "Speed against it", "Speed against SetFit",
	}, races)
	printTable(out, "The PyTorch fine-tune after each epoch", []string{"Set", "Validation accuracy (%; test for banking77) and CPU time"}, curves)
	printTable(out, "Templates that were not trained on, by recipe", []string{
		"Set", "System", "Encoder", "Intents (%)", "Accepted and right (%)", "Entity F1 (%)", "Training (CPU)",
	}, templates)
}

func trainingTime(f figures) string {
	if f.ImportSeconds > 0 {
		return duration(f.TrainSeconds) + " (imports " + duration(f.ImportSeconds) + ")"
	}
	return unlessZero(duration, f.TrainSeconds)
}

func accuracyRow(j job, f figures) []string {
	title := j.title
	if f.Setting != "" {
		title += ", " + f.Setting
	}
	return []string{
		j.set, title, encoderName(f), unlessZero(percent, f.Score), unlessZero(percent, f.EveryText.Score),
		unlessZero(percent, f.EntityF1), unlessZero(percent, f.EveryText.EntityF1),
		unlessZero(percent, f.EncoderShare), trainingTime(f), unlessZero(megabytes, f.TrainPeakBytes),
	}
}

func encoderName(f figures) string {
	name, _, _ := strings.Cut(f.Encoder, "@")
	return unlessZero(path.Base, name)
}

// raceRow is nil unless the job is a racer's and the fine-tune has run on its set.
func (b *bench) raceRow(j job, f figures) []string {
	peer := func(system string) figures { return b.results.Figures[job{set: j.set, system: system}.key()] }
	curve := peer(pytorchSystem).Curve
	if curve == nil || !slices.Contains(racers, j.system) {
		return nil
	}
	best := slices.MaxFunc(curve, func(a, b epoch) int { return cmp.Compare(a.Score, b.Score) })
	i := slices.IndexFunc(curve, func(e epoch) bool { return e.Score >= min(f.CurveScore, best.Score) })
	return []string{
		j.set, j.title, percent(f.CurveScore), duration(f.TrainSeconds),
		strconv.Itoa(i + 1), percent(curve[i].Score), duration(curve[i].Seconds), times(curve[i].Seconds / f.TrainSeconds),
		unlessZero(times, peer(setFitSystem).TrainSeconds/f.TrainSeconds),
	}
}

func (b *bench) printServing(out io.Writer) {
	var speeds, footprints [][]string
	for _, set := range fullSets {
		// A peer that has not run leaves these at zero, and the ratios blank.
		peerText, peerBatch := math.Inf(1), math.Inf(1)
		for _, s := range serversOn(set) {
			if f := b.results.Figures[s.timesKey()]; s.isPeer() {
				peerText, peerBatch = min(peerText, f.TextSeconds), min(peerBatch, f.BatchSeconds)
			}
		}
		for _, s := range serversOn(set) {
			f, saved := b.results.Figures[s.timesKey()]
			if !saved || !b.sets.has(set) {
				continue
			}
			trained := b.results.Figures[s.key()]
			title, score := s.title, trained.Score
			if s.everyText {
				title, score = title+", every text", trained.EveryText.Score
			}
			speeds = append(speeds, []string{
				set, title, unlessZero(percent, score), duration(f.TextSeconds), unlessZero(times, peerText/f.TextSeconds),
				count(int(math.Round(1 / f.BatchSeconds))), unlessZero(times, peerBatch/f.BatchSeconds), unlessZero(duration, f.SlowestSeconds),
			})
			if f.StartSeconds > 0 {
				footprints = append(footprints, []string{
					set, title, unlessZero(megabytes, trained.ModelBytes), megabytes(f.ParsePeakBytes), duration(f.StartSeconds),
				})
			}
		}
	}
	printExplained(out, "Serving an encoder", servingMethod, []string{
		"Set", "System", "Intents (%)", "One text", "Speed", "Texts a second in batches", "Speed", "Slowest text after loading",
	}, speeds)
	printExplained(out, "The English model on the command line", footprintMethod,
		[]string{"Set", "System", "Model file", "`parse` memory", "`parse` first answer"}, footprints)
}

// printExplained prints a table, and under it how its figures were taken.
func printExplained(out io.Writer, title, method string, header []string, rows [][]string) {
	if printTable(out, title, header, rows); len(rows) > 0 {
		fmt.Fprintf(out, "\n%s\n", method)
	}
}

// unlessZero leaves blank a figure that a system does not have.
func unlessZero[T comparable](format func(T) string, value T) string {
	var zero T
	if value == zero {
		return ""
	}
	return format(value)
}
