//go:build unix

package main

import (
	"encoding/json"
	"net/http"
	"os/exec"
	"path/filepath"
	"strings"
	"syscall"
	"testing"

	"github.com/modelcontextprotocol/go-sdk/mcp"
)

func TestServeTakesAFolderAndEndsOnASignal(t *testing.T) {
	t.Setenv("NIYET_TOKEN", "secret")
	cmd, _, _, stderr := start(t, "serve", filepath.Dir(trainTravel(t)), "--addr", "127.0.0.1:0")
	var line struct{ Msg, URL string }
	for line.Msg != "listening" {
		if err := json.Unmarshal(must(stderr.ReadBytes('\n')), &line); err != nil {
			t.Fatal(err)
		}
	}
	for token, want := range map[string]int{"secret": http.StatusOK, "other": http.StatusUnauthorized} {
		reply := must(http.Post(line.URL+"/model/parse?token="+token, "", strings.NewReader(`{"text": "hello"}`)))
		if reply.Body.Close(); reply.StatusCode != want {
			t.Errorf("the token %s gets %d", token, reply.StatusCode)
		}
	}
	cmd.Process.Signal(syscall.SIGTERM)
	if err := cmd.Wait(); err != nil {
		t.Error(err)
	}
}

func TestMCP(t *testing.T) {
	offices := filepath.Join(t.TempDir(), "offices.niyet")
	must(exec.Command("niyet", "train", "../../examples/offices/en", "-o", offices).Output())
	server := exec.Command("niyet", "serve", offices, "trips="+trainTravel(t), "--mcp")
	session := must(mcp.NewClient(&mcp.Implementation{Name: "test"}, nil).Connect(t.Context(), &mcp.CommandTransport{Command: server}, nil))
	if tools := must(session.ListTools(t.Context(), nil)).Tools; len(tools) != 2 || !strings.Contains(tools[0].Description, "questions such as") || !strings.Contains(tools[1].Description, "book_flight") {
		t.Errorf("the tools are %s", must(json.Marshal(tools)))
	}
	for _, call := range []struct {
		tool, model, text, want string
		fails                   bool
	}{
		{"ask", "", "Which teams work in Oslo?", `"status":"answered"`, false},
		{"parse", "trips", "a ticket to Oslo", `"name":"book_flight"`, false},
		{"ask", "trips", "a ticket to Oslo", "no graph", true},
	} {
		result := must(session.CallTool(t.Context(), &mcp.CallToolParams{Name: call.tool, Arguments: map[string]string{"text": call.text, "model": call.model}}))
		if text := result.Content[0].(*mcp.TextContent).Text; !strings.Contains(text, call.want) || result.IsError != call.fails || (result.StructuredContent == nil) != call.fails {
			t.Errorf("%+v: got %s", call, text)
		}
	}
	if err := session.Close(); err != nil {
		t.Error(err)
	}
}

func TestMCPGoesOnAfterABrokenLine(t *testing.T) {
	cmd, stdin, stdout, _ := start(t, "serve", trainTravel(t), "--mcp")
	const ping = `{"jsonrpc": "2.0", "id": 1, "method": "ping"}`
	for _, step := range [][2]string{
		{`{"jsonrpc": "2.0", "id`, `"code":-32700`},
		{ping + ping, `"code":-32700`},
		{`{"id": 7}`, `"id":7`},
		{"[]", `"code":-32600`},
		{strings.Repeat("x", 9<<20), "longer than 8 MiB"},
		{"\n" + ping + " \r", `"result":{`},
	} {
		must(stdin.Write([]byte(step[0] + "\n")))
		if reply := must(stdout.ReadString('\n')); !strings.Contains(reply, step[1]) {
			t.Errorf("%.40q got %s", step[0], reply)
		}
	}
	stdin.Close()
	if err := cmd.Wait(); err != nil {
		t.Error(err)
	}
}
