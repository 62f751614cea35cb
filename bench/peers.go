package main

import (
	"context"
	"encoding/json"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strconv"
)

// runPeer runs a module of peers/ on a prepared set. Each run has a process of its own.
func (b *bench) runPeer(ctx context.Context, s set, name, setting string) (got outcome, err error) {
	if err := b.installPeers(ctx); err != nil {
		return got, err
	}
	peer := exec.CommandContext(ctx, b.python, "-m", "peers."+name,
		b.splitPath(s.name, "train"), b.splitPath(s.name, "test"), "--setting", setting, "--passes", strconv.Itoa(passes))
	if s.unspaced {
		peer.Args = append(peer.Args, "--by-character")
	}
	peer.Dir = "bench"
	peer.Env = append(peer.Environ(), "OMP_NUM_THREADS=1", "OPENBLAS_NUM_THREADS=1")
	reply, err := output(peer)
	if err != nil {
		return got, err
	}
	err = json.Unmarshal(reply, &got)
	return got, err
}

// installPeers makes a virtual environment, or brings an earlier one up to requirements.txt.
func (b *bench) installPeers(ctx context.Context) error {
	if b.python != "" {
		return nil
	}
	folder := filepath.Join(b.work, "venv")
	python := filepath.Join(folder, "bin", "python")
	fmt.Fprintln(os.Stderr, "checking the peers' packages in", folder)
	for _, step := range [][]string{
		{b.basePython, "-m", "venv", folder},
		{python, "-m", "pip", "install", "--quiet", "--requirement", filepath.Join("bench", "requirements.txt")},
	} {
		if _, err := output(exec.CommandContext(ctx, step[0], step[1:]...)); err != nil {
			return fmt.Errorf("%w\nthe peers need Python 3.11 or 3.12: name it with -python, or leave them out with -only niyet", err)
		}
	}
	b.python = python
	return nil
}
