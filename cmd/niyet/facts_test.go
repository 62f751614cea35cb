package main

import (
	"bytes"
	"fmt"
	"io"
	"net/http"
	"net/http/httptest"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"strings"
	"sync"
	"testing"
)

func TestFactsSendOnlyNamesAndResumeAfterCtrlC(t *testing.T) {
	if runtime.GOOS == "windows" {
		t.Skip("cannot send Ctrl-C")
	}
	var mu sync.Mutex
	var sent strings.Builder
	var once sync.Once
	stalled := make(chan bool)
	server := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		query := r.PostFormValue("query")
		mu.Lock()
		sent.WriteString(query)
		mu.Unlock()
		if strings.Contains(query, `"Zoe Zed"`) {
			once.Do(func() { close(stalled); <-r.Context().Done() })
		}
		io.WriteString(w, `{"results": {"bindings": []}}`)
	}))
	defer server.Close()
	folder := t.TempDir()
	if err := os.WriteFile(filepath.Join(folder, "texts.txt"), []byte("a secret for Ann Lee\nand one for Zoe Zed\n"), 0o666); err != nil {
		t.Fatal(err)
	}
	var said bytes.Buffer
	start := func() *exec.Cmd {
		cmd := exec.Command("niyet", "facts", "texts.txt", "-o", "a.facts", "--endpoint", server.URL, "--batch", "1")
		cmd.Dir, cmd.Stdout, cmd.Stderr = folder, &said, &said
		if err := cmd.Start(); err != nil {
			t.Fatal(err)
		}
		return cmd
	}
	cmd := start()
	<-stalled
	cmd.Process.Signal(os.Interrupt)
	if err := cmd.Wait(); fmt.Sprint(err) != "exit status 130" || !strings.Contains(said.String(), "resumes from a.facts.partial") {
		t.Fatalf("got %v: %s", err, &said)
	}
	if err := start().Wait(); err != nil || !strings.Contains(said.String(), "knows none of the names") {
		t.Fatalf("got %v: %s", err, &said)
	}
	mu.Lock()
	defer mu.Unlock()
	if strings.Count(sent.String(), `"Ann Lee"@en`) != 1 || strings.Count(sent.String(), `"Zoe Zed"@en`) != 2 || strings.Contains(sent.String(), "secret") {
		t.Errorf("the endpoint was sent %s", &sent)
	}
}
