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

// An environment is a Python with one file's packages. The encoder peers' are large, so they have their own.
type environment struct {
	folder, requirements string
	// base is the interpreter that it is made with, and advice says which one will do.
	base, advice string
	// python is the interpreter's path, once it is set up.
	python string
}

// peerVariables keep the peers to one thread, and stop OpenVINO, NNCF, ONNX Runtime, Rasa and the hub from reporting their use.
var peerVariables = []string{
	"OMP_NUM_THREADS=1", "OPENBLAS_NUM_THREADS=1", "MKL_NUM_THREADS=1", "TOKENIZERS_PARALLELISM=false",
	"CI=true", "NNCF_CI=1", "ORT_DISABLE_TELEMETRY=1", "HF_HUB_DISABLE_TELEMETRY=1",
	"TF_INTER_OP_PARALLELISM_THREADS=1", "TF_INTRA_OP_PARALLELISM_THREADS=1", "RASA_TELEMETRY_ENABLED=false",
	// Rasa would otherwise skip a training that it has done before.
	"RASA_MAX_CACHE_SIZE=0",
}

// runPeer trains and times a peer on a prepared set.
func (b *bench) runPeer(ctx context.Context, s set, name, setting string) (got outcome, err error) {
	args := []string{b.splitPath(s.name, "train"), b.splitPath(s.name, "test"), "--setting", setting, "--passes", strconv.Itoa(passes)}
	if s.unspaced {
		args = append(args, "--by-character")
	}
	reply, err := b.runModule(ctx, &b.peers, name, args...)
	if err != nil {
		return got, err
	}
	err = json.Unmarshal(reply, &got)
	return got, err
}

func (b *bench) runKeptPeer(ctx context.Context, module string, j job) ([]byte, error) {
	if err := b.prepare(ctx, j.set); err != nil {
		return nil, err
	}
	env := &b.encoderPeers
	if j.isBot() {
		env = &b.rasa
	}
	return b.runModule(ctx, env, module, filepath.Dir(b.splitPath(j.set, "train")), b.keptPath(j, ""))
}

// runModule runs a module of peers/ in a process of its own.
func (b *bench) runModule(ctx context.Context, env *environment, module string, args ...string) ([]byte, error) {
	peer, err := b.python(ctx, env, "bench", "peers."+module, args...)
	if err != nil {
		return nil, err
	}
	return output(peer)
}

// python makes the command that runs a module from a folder.
func (b *bench) python(ctx context.Context, env *environment, folder, module string, args ...string) (*exec.Cmd, error) {
	if err := b.install(ctx, env); err != nil {
		return nil, err
	}
	peer := exec.CommandContext(ctx, env.python, append([]string{"-m", module}, args...)...)
	peer.Dir = folder
	peer.Env = append(peer.Environ(), peerVariables...)
	return peer, nil
}

// install makes a virtual environment, or brings an earlier one up to its requirements.
func (b *bench) install(ctx context.Context, env *environment) error {
	b.mu.Lock()
	defer b.mu.Unlock()
	if env.python != "" {
		return nil
	}
	folder := filepath.Join(b.work, env.folder)
	python := filepath.Join(folder, "bin", "python")
	fmt.Fprintln(os.Stderr, "checking the peers' packages in", folder)
	for _, step := range [][]string{
		{env.base, "-m", "venv", folder},
		{python, "-m", "pip", "install", "--quiet", "--requirement", filepath.Join("bench", env.requirements)},
	} {
		if _, err := output(exec.CommandContext(ctx, step[0], step[1:]...)); err != nil {
			return fmt.Errorf("%w\n%s, or measure niyet alone with -only niyet", err, env.advice)
		}
	}
	env.python = python
	return nil
}
