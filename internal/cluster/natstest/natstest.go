// Package natstest runs a real nats-server on loopback, for tests and the benchmark. Go builds it from the module in server/.
package natstest

import (
	"bufio"
	"fmt"
	"io"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"sync"
)

// program is the path of the server in Go's build cache.
var program = sync.OnceValues(func() (string, error) {
	run := func(args ...string) (string, error) {
		var complaint strings.Builder
		cmd := exec.Command("go", args...)
		cmd.Stderr = &complaint
		out, err := cmd.Output()
		if err != nil {
			return "", fmt.Errorf("%s: %w\n%s", cmd, err, &complaint)
		}
		return strings.TrimSpace(string(out)), nil
	}
	here, err := run("list", "-f", "{{.Dir}}", "github.com/niyet-nlu/niyet/internal/cluster/natstest")
	if err != nil {
		return "", err
	}
	return run("-C", filepath.Join(here, "server"), "tool", "-n", "nats-server")
})

// JetStream is the configuration that a pool needs.
const JetStream = "jetstream {store_dir: store}\n"

// Server is a running server.
type Server struct {
	// Address is its host and port.
	Address string
	folder  string
	process *exec.Cmd
}

// Start runs a server in a folder, with the given configuration.
func Start(folder, configuration string) (*Server, error) {
	s := &Server{Address: "127.0.0.1:-1", folder: folder}
	if err := os.WriteFile(filepath.Join(folder, "nats.conf"), []byte(configuration), 0o600); err != nil {
		return nil, err
	}
	return s, s.Resume()
}

// Resume starts a stopped server again, at the same address and with the same files.
func (s *Server) Resume() error {
	path, err := program()
	if err != nil {
		return err
	}
	host, port, _ := strings.Cut(s.Address, ":")
	s.process = exec.Command(path, "--config", "nats.conf", "--addr", host, "--port", port)
	s.process.Dir = s.folder
	log, err := s.process.StderrPipe()
	if err != nil {
		return err
	}
	if err := s.process.Start(); err != nil {
		return err
	}
	lines, said := bufio.NewScanner(log), ""
	for lines.Scan() {
		if _, address, found := strings.Cut(lines.Text(), "Listening for client connections on "); found {
			s.Address = address
		}
		if said += lines.Text() + "\n"; strings.HasSuffix(lines.Text(), "Server is ready") {
			go io.Copy(io.Discard, log)
			return nil
		}
	}
	return fmt.Errorf("nats-server: %v\n%s", s.process.Wait(), said)
}

// Wipe removes what a stopped server had stored.
func (s *Server) Wipe() error { return os.RemoveAll(filepath.Join(s.folder, "store")) }

// URL is what --nats takes.
func (s *Server) URL() string { return "nats://" + s.Address }

// Kill ends the server without warning.
func (s *Server) Kill() {
	s.process.Process.Kill()
	s.process.Wait()
}
