package hub

import (
	"context"
	"crypto/sha1"
	"crypto/sha256"
	"encoding/hex"
	"errors"
	"fmt"
	"hash"
	"io"
	"io/fs"
	"net/http"
	"os"
	"path/filepath"
	"time"

	"github.com/rogpeppe/go-internal/lockedfile"

	"github.com/niyet-nlu/niyet/internal/terminal"
)

// interrupted is a download that can go on from where it stopped.
type interrupted struct{ error }

// fetch gives the snapshot a file. Its error never Is fs.ErrNotExist, since the hub has the file.
func (s *Snapshot) fetch(ctx context.Context, name string, file remote) error {
	err := s.store(ctx, name, file)
	switch {
	case err == nil:
		return nil
	case ctx.Err() != nil:
		return ctx.Err()
	case errors.As(err, new(*fs.PathError)) || errors.As(err, new(*os.LinkError)):
		return fmt.Errorf("cannot cache %s of %s: %v; set HF_HOME to a folder that has room and can be written to", name, s.model, err)
	}
	return fmt.Errorf("cannot download %s of %s: %v", name, s.model, err)
}

func (s *Snapshot) store(ctx context.Context, name string, file remote) error {
	path := s.path("snapshots", name)
	if exists(path) {
		return nil
	}
	blob := filepath.Join(s.Folder, "blobs", file.etag)
	lockPath := filepath.Join(s.cache, ".locks", filepath.Base(s.Folder), file.etag+".lock")
	for _, path := range []string{path, blob, lockPath} {
		if err := os.MkdirAll(filepath.Dir(path), 0o777); err != nil {
			return err
		}
	}
	unlock, err := s.lock(ctx, lockPath, name)
	if err != nil {
		return err
	}
	defer unlock()
	if exists(path) {
		return nil
	}
	if !exists(blob) {
		if err := s.download(ctx, name, file, blob); err != nil {
			return err
		}
	}
	target, err := filepath.Rel(filepath.Dir(path), blob)
	if err != nil {
		return err
	}
	os.Remove(path) // a link whose blob was deleted
	if os.Symlink(target, path) != nil {
		// Windows lets few users make links. Python then moves the file too.
		return os.Rename(blob, path)
	}
	return nil
}

// lock waits for any other program, Python included, that is downloading the same file.
func (s *Snapshot) lock(ctx context.Context, path, name string) (unlock func(), err error) {
	type result struct {
		unlock func()
		err    error
	}
	locked := make(chan result)
	go func() {
		unlock, err := lockedfile.MutexAt(path).Lock()
		select {
		case locked <- result{unlock, err}:
		case <-ctx.Done():
			if err == nil {
				unlock()
			}
		}
	}()
	for tick := time.Tick(time.Second); ; {
		select {
		case r := <-locked:
			return r.unlock, r.err
		case <-tick:
			s.progress("waiting for another download of "+name, 0, 0)
		case <-ctx.Done():
			return nil, ctx.Err()
		}
	}
}

// download goes on from the bytes that an earlier run left, and starts afresh if those prove wrong.
func (s *Snapshot) download(ctx context.Context, name string, file remote, blob string) error {
	partial := blob + ".incomplete"
	resumed := exists(partial)
	out, err := os.OpenFile(partial, os.O_RDWR|os.O_CREATE, 0o666)
	if err != nil {
		return err
	}
	defer out.Close()
	if err := s.complete(ctx, name, file, out); err != nil {
		return err
	}
	intact, err := verify(out, file)
	if err := errors.Join(err, out.Sync(), out.Close()); err != nil {
		return err
	}
	if intact {
		return os.Rename(partial, blob)
	}
	if err := os.Remove(partial); err != nil {
		return err
	}
	if resumed {
		return s.download(ctx, name, file, blob)
	}
	return errors.New("what arrived does not match its checksum; try again, and check any proxy or mirror on the way")
}

// complete asks for the rest of a file for as long as that gets it further.
func (s *Snapshot) complete(ctx context.Context, name string, file remote, out *os.File) error {
	var cause error
	for furthest, failures := int64(-1), 0; ; failures++ {
		have, err := out.Seek(0, io.SeekEnd)
		if err != nil || have >= file.size {
			return err
		}
		if have > furthest {
			furthest, failures = have, 0
		}
		if failures > retries {
			return fmt.Errorf("it was cut after %s of %s (%v); run the command again to resume it", terminal.Size(have), terminal.Size(file.size), cause)
		}
		if cause = s.receive(ctx, name, file, out, have); cause != nil && !errors.As(cause, new(interrupted)) {
			return cause
		}
	}
}

// receive makes one request, and appends its reply to the bytes that out has.
func (s *Snapshot) receive(ctx context.Context, name string, file remote, out *os.File, have int64) error {
	ctx, cancel := context.WithCancelCause(ctx)
	defer cancel(nil)
	response, err := s.send(ctx, http.MethodGet, s.Commit, name, have, retries)
	if err != nil {
		return err
	}
	defer response.Body.Close()
	if response.StatusCode != http.StatusPartialContent {
		have = 0
		if err := out.Truncate(0); err != nil {
			return err
		}
	}
	silence := time.AfterFunc(s.downloadTimeout, func() { cancel(errors.New("nothing arrived within HF_HUB_DOWNLOAD_TIMEOUT")) })
	defer silence.Stop()
	stage := "downloading " + name + " (" + terminal.Size(file.size) + ")"
	for buffer := make([]byte, 1<<18); have < file.size; {
		n, err := response.Body.Read(buffer)
		if _, err := out.WriteAt(buffer[:n], have); err != nil {
			return err
		}
		have += int64(n)
		s.progress(stage, int(min(have, file.size)), int(file.size))
		silence.Reset(s.downloadTimeout)
		if err != nil && have < file.size {
			return interrupted{err}
		}
	}
	return nil
}

// verify checks the size, and the etag if it is a checksum: the SHA-256 of a large file, or git's SHA-1 of a small one.
func verify(content *os.File, file remote) (bool, error) {
	if size, err := content.Seek(0, io.SeekEnd); err != nil || size != file.size {
		return false, err
	}
	var sum hash.Hash
	switch {
	case isHex(file.etag, 2*sha256.Size):
		sum = sha256.New()
	case isHex(file.etag, 2*sha1.Size):
		sum = sha1.New()
		fmt.Fprintf(sum, "blob %d\x00", file.size)
	default:
		return true, nil
	}
	_, err := io.Copy(sum, io.NewSectionReader(content, 0, file.size))
	return hex.EncodeToString(sum.Sum(nil)) == file.etag, err
}
