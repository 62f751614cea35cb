package main

import (
	"context"
	"crypto/rand"
	"fmt"
	"net/http"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
)

var conversation = survey{
	name: "conversation", title: "A Rasa 3.6.21 bot with niyet as its NLU server", sets: []string{"rasa-bot"},
	columns: []column{countOf("Turns"), countOf("Right replies")},
	take:    (*bench).converse,
}

// turns has an intent, an entity that fills a slot, a synonym, two retrieval responses, a fallback and a button's payload.
var turns = []struct{ said, want string }{
	{"hi there", "Hello."},
	{"I need a seat to Oslo", "Booked to Oslo."},
	{"book a trip to NYC", "Booked to New York."},
	{"how heavy may my luggage be", "A bag may weigh 23 kg."},
	{"is my dog allowed", "Small pets travel free."},
	{"quarterly tax depreciation schedule", "Please say that another way."},
	{`/book_trip{"city": "Izmir"}`, "Booked to Izmir."},
}

// converse talks to a real Rasa bot over its REST channel. The bot asks `niyet serve`, with a token, what each message means.
func (b *bench) converse(ctx context.Context, set string) ([]float64, error) {
	folder := filepath.Join(b.work, "bots", set)
	if err := os.RemoveAll(folder); err != nil {
		return nil, err
	}
	if err := os.CopyFS(folder, os.DirFS(filepath.Join("bench", "projects", set))); err != nil {
		return nil, err
	}
	if err := b.buildProgram(ctx); err != nil {
		return nil, err
	}
	trainRules, err := b.python(ctx, &b.rasa, folder, "rasa", "train", "core")
	if err != nil {
		return nil, err
	}
	model, token := filepath.Join(folder, modelFile), rand.Text()
	for _, training := range []*exec.Cmd{exec.CommandContext(ctx, b.niyet, "train", folder, "-o", model), trainRules} {
		if _, err := output(training); err != nil {
			return nil, err
		}
	}
	parser, err := b.startNiyet(ctx, model, "--token", token)
	if err != nil {
		return nil, err
	}
	defer parser.stop()
	for file, settings := range map[string]string{
		"endpoints.yml":   fmt.Sprintf("nlu:\n  url: http://%s\n  token: %q\n", parser.address, token),
		"credentials.yml": "rest:\n",
	} {
		if err := os.WriteFile(filepath.Join(folder, file), []byte(settings), 0o600); err != nil {
			return nil, err
		}
	}
	bot, err := b.startRasa(ctx, folder)
	if err != nil {
		return nil, err
	}
	defer bot.stop()

	right := 0
	for _, turn := range turns {
		type message struct{ Text string }
		var replies []message
		if err := bot.call(ctx, http.MethodPost, "/webhooks/rest/webhook", map[string]string{"sender": "bench", "message": turn.said}, &replies); err != nil {
			return nil, err
		}
		if got := strings.Join(namesOf(replies, func(m message) string { return m.Text }), " "); got == turn.want {
			right++
		} else {
			fmt.Fprintf(os.Stderr, "the bot answered %q with %q, not %q\n", turn.said, got, turn.want)
		}
	}
	return []float64{float64(len(turns)), float64(right)}, nil
}
