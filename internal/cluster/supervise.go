package cluster

import (
	"context"
	"fmt"
	"io"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"time"

	"github.com/niyet-nlu/niyet/internal/cluster/queue"
)

// folderVariable tells a process that it is the one that works, and where.
const folderVariable, folderPrefix = "NIYET_WORKER_FOLDER", "niyet-worker-"

// restartPause follows an error that the child reported itself, and may well meet again.
const restartPause = 2 * time.Second

// Run works until ctx ends. The work is done by a child, which is this program with the same arguments,
// and which is started again when it dies. So an input that kills it cannot empty the pool.
func (w *Worker) Run(ctx context.Context) error { return w.run(ctx, w.open) }

func (w *Worker) run(ctx context.Context, open func(context.Context) queue.Handler) (err error) {
	if w.Folder = os.Getenv(folderVariable); w.Folder == "" {
		return w.supervise(ctx)
	}
	host, _ := os.Hostname()
	number, ours := strings.CutPrefix(filepath.Base(w.Folder), folderPrefix)
	if w.Name = host + "-" + number; !ours {
		return fmt.Errorf("%s is for a worker's own use; unset it", folderVariable)
	}
	// The parent's end of the pipe closes when it wants the child to stop, and when it is killed.
	ctx, stop := context.WithCancel(ctx)
	defer stop()
	go func() {
		io.Copy(io.Discard, os.Stdin)
		stop()
	}()
	defer os.RemoveAll(w.Folder)
	if err := os.MkdirAll(w.Folder, 0o700); err != nil {
		return err
	}
	return w.serve(ctx, open)
}

func (w *Worker) supervise(ctx context.Context) error {
	// A wrong address or password is the user's to mend, and no cause for a restart.
	link, err := w.connect(ctx)
	if err != nil {
		return err
	}
	link.Close()
	self, err := os.Executable()
	if err != nil {
		return err
	}
	folder, remove, err := makeFolder()
	if err != nil {
		return err
	}
	defer remove()
	for ctx.Err() == nil {
		child := exec.CommandContext(ctx, self, os.Args[1:]...)
		child.Env, child.Stdout, child.Stderr = append(child.Environ(), folderVariable+"="+folder), os.Stdout, os.Stderr
		lifeline, err := child.StdinPipe()
		if err != nil {
			return err
		}
		child.Cancel, child.WaitDelay = lifeline.Close, 10*time.Second
		if err := child.Run(); ctx.Err() != nil {
			break
		} else if child.ProcessState == nil || err == nil {
			return err // it could not start, or it was asked to stop
		}
		w.Note(fmt.Sprintf("the working process ended (%v); starting another", child.ProcessState))
		if child.ProcessState.ExitCode() == 1 {
			select {
			case <-ctx.Done():
			case <-time.After(restartPause):
			}
		}
	}
	return nil
}
