package project

import "context"

type readKey struct{}

// Given returns a context in which p stands for any project file. That lets a project be trained on a machine other than the one that read it.
func Given(ctx context.Context, p *Project) context.Context {
	return context.WithValue(ctx, readKey{}, p)
}

// Open is Read, unless ctx was Given a project.
func Open(ctx context.Context, file, encoding string) (*Project, error) {
	if p, given := ctx.Value(readKey{}).(*Project); given {
		return p, nil
	}
	return Read(file, encoding)
}
