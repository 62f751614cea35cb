// Package hub downloads models from the Hugging Face hub into the cache that Python's huggingface_hub keeps:
//
//	models--OWNER--NAME/refs/REVISION            the commit
//	models--OWNER--NAME/blobs/ETAG               a file's content
//	models--OWNER--NAME/snapshots/COMMIT/FILE    a link to the blob
//	models--OWNER--NAME/.no_exist/COMMIT/FILE    marks an absent file
package hub

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"strings"

	"github.com/niyet-nlu/niyet/internal/atomicfile"
)

// probe is the file that every model has.
const probe = "config.json"

// Model is a repository on the hub.
type Model struct {
	Name     string
	Revision string // a branch, tag or commit; "" is the main branch
}

// ParseName reads "owner/name" or the older "name", either of which "@revision" may follow.
func ParseName(text string) (Model, bool) {
	name, revision, pinned := strings.Cut(text, "@")
	ok := strings.Count(name, "/") <= 1 && !strings.Contains(name, "--") && isPlainPath(name)
	return Model{name, revision}, ok && (!pinned || filepath.IsLocal(revision) && !strings.Contains(revision, ".."))
}

func (m Model) String() string { return strings.TrimSuffix(m.Name+"@"+m.Revision, "@") }

func (m Model) revision() string { return cmp.Or(m.Revision, "main") }

// Snapshot is a model's files at one commit.
type Snapshot struct {
	Commit string
	Folder string // the model's part of the cache

	environment
	model    Model
	progress func(stage string, done, total int)
	absent   []string
}

// Open finds the model's commit. It makes no request for a commit that is
// cached, and makes do with the cache if the hub gives no answer. Its error Is
// fs.ErrNotExist if the name may be wrong. Progress may be nil.
func Open(ctx context.Context, model Model, progress func(stage string, done, total int)) (*Snapshot, error) {
	env, err := readEnvironment()
	if err != nil {
		return nil, err
	}
	s := &Snapshot{environment: env, model: model, progress: progress}
	if progress == nil {
		s.progress = func(string, int, int) {}
	}
	s.Folder = filepath.Join(env.cache, "models--"+strings.ReplaceAll(model.Name, "/", "--"))
	s.Commit = model.Revision
	if !isCommit(model.Revision) {
		ref, _ := os.ReadFile(s.refPath())
		s.Commit = strings.TrimSpace(string(ref))
	}
	cached := isCommit(s.Commit) && exists(s.path("snapshots", probe))
	if cached && (s.Commit == model.Revision || s.offline != nil) {
		return s, nil
	}
	if s.offline != nil {
		return nil, s.notCached()
	}
	tries := retries
	if cached {
		tries = 0
	}
	found, err := s.head(ctx, model.revision(), probe, tries)
	switch {
	case err == nil:
		s.Commit = found.commit
		return s, s.fetch(ctx, probe, found)
	case ctx.Err() != nil:
		return nil, ctx.Err()
	case cached:
		s.offline = err
		return s, nil
	case errors.As(err, new(unreachable)):
		s.offline = err
		return nil, s.notCached()
	}
	return nil, err
}

// File returns the path of a file in the cache, and downloads it first if need be.
// Its error Is fs.ErrNotExist if the model has no such file, or if the file is not cached and Offline is not nil.
func (s *Snapshot) File(ctx context.Context, name string) (string, error) {
	path := s.path("snapshots", name)
	if exists(path) {
		return path, nil
	}
	missing := notFound(fmt.Sprintf("%s has no %s", s.model, name))
	if s.offline != nil || exists(s.path(".no_exist", name)) {
		return "", missing
	}
	found, err := s.head(ctx, s.Commit, name, retries)
	switch {
	case err == nil:
		return path, s.fetch(ctx, name, found)
	case ctx.Err() != nil:
		return "", ctx.Err()
	case errors.Is(err, errNoFile):
		s.absent = append(s.absent, name)
		return "", missing
	}
	// Python fetches only the files that it needs, so the model may well be whole without this one.
	s.offline = err
	return "", missing
}

// Offline says why the hub is not being asked for files, and what to do about it. It is nil while the hub is asked.
func (s *Snapshot) Offline() error { return s.offline }

// Remember notes the revision's commit and the files that it lacks, for use
// without the hub. Call it once the model has been read, so that a failed
// download never displaces a model that works. A cache that cannot be written
// to is left as it is, which costs only requests.
func (s *Snapshot) Remember() {
	note := func(path, text string) {
		if old, err := os.ReadFile(path); err != nil || string(old) != text {
			_ = atomicfile.Write(path, func(w io.Writer) error {
				_, err := io.WriteString(w, text)
				return err
			})
		}
	}
	for _, name := range s.absent {
		note(s.path(".no_exist", name), "")
	}
	if s.model.Revision != s.Commit {
		note(s.refPath(), s.Commit)
	}
}

func (s *Snapshot) notCached() error {
	return notFound(fmt.Sprintf("%s is not in the cache at %s, and %v", s.model, s.cache, s.offline))
}

func (s *Snapshot) refPath() string { return filepath.Join(s.Folder, "refs", s.model.revision()) }

func (s *Snapshot) path(area, file string) string {
	return filepath.Join(s.Folder, area, s.Commit, file)
}

// notFound is an fs.ErrNotExist in other words.
type notFound string

func (e notFound) Error() string { return string(e) }
func (notFound) Unwrap() error   { return fs.ErrNotExist }

func exists(path string) bool {
	_, err := os.Stat(path)
	return err == nil
}

func isCommit(text string) bool { return isHex(text, 40) }

func isHex(text string, length int) bool {
	return len(text) == length && strings.Trim(text, "0123456789abcdef") == ""
}

// isPlainPath reports whether text is made of names as the hub allows them, which are also safe as names of files.
func isPlainPath(text string) bool {
	const letters = "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789_.-"
	for name := range strings.SplitSeq(text, "/") {
		if name == "" || name[0] == '.' || strings.Trim(name, letters) != "" {
			return false
		}
	}
	return true
}
