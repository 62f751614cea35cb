// Package queue hands a client's tasks to workers over NATS, and gets one result for each.
//
// The client keeps the only record of its job. JetStream holds a ticket for each task that waits, and the files
// that a worker has asked for. A worker that draws a ticket takes the job's oldest task from the client, and
// holds it for as long as it is heard from. So whatever a server or a worker loses, the client sends again.
package queue

import (
	"context"
	"errors"
	"fmt"
	"io/fs"
	"net/url"
	"os"
	"strings"
	"sync"
	"time"

	"github.com/nats-io/nats.go"
	"github.com/nats-io/nats.go/jetstream"
)

// Link is a connection to the server, which is made again whenever it breaks.
type Link struct {
	// Address is the server's URL without credentials.
	Address string
	// version is shared by the programs that can work together. It has no dots.
	version, release string
	notef            func(format string, args ...any)
	conn             *nats.Conn
	js               jetstream.JetStream
	// open ends when the connection is given up for good.
	open context.Context

	mu sync.Mutex
	// unbroken ends when the connection next breaks.
	unbroken context.Context
	broke    context.CancelFunc
}

// Options describe the program that connects.
type Options struct {
	// Release is its version for people, and Shape the layout of its tasks and results.
	Release string
	Shape   []byte
	// Note hears of what the user may want to mend, from any goroutine.
	Note func(message string)
}

// Connect takes one URL, or several with commas between. Credentials are in those, or in the variables that the nats tool reads.
func Connect(ctx context.Context, urls string, opts Options) (*Link, error) {
	address, err := withoutCredentials(urls)
	if err != nil {
		return nil, err
	}
	l := &Link{Address: address, version: versionOf(opts), release: opts.Release}
	l.notef = func(format string, args ...any) { opts.Note(fmt.Sprintf(format, args...)) }
	var giveUp context.CancelCauseFunc
	l.open, giveUp = context.WithCancelCause(context.Background())
	l.unbroken, l.broke = context.WithCancel(l.open)
	l.conn, err = nats.Connect(urls, append(credentials(),
		nats.Name("niyet"), nats.MaxReconnects(-1), nats.ReconnectWait(250*time.Millisecond), nats.ReconnectJitter(100*time.Millisecond, 100*time.Millisecond),
		nats.PingInterval(5*time.Second),
		nats.ReconnectBufSize(-1), // what was not sent is sent again by its owner
		nats.DisconnectErrHandler(func(conn *nats.Conn, _ error) {
			l.mu.Lock()
			defer l.mu.Unlock()
			l.broke()
			if l.unbroken, l.broke = context.WithCancel(l.open); !conn.IsClosed() {
				l.notef("lost the NATS server at %s; the work goes on when it is back", address)
			}
		}),
		nats.ReconnectHandler(func(*nats.Conn) { l.notef("the NATS server at %s is back; the work goes on", address) }),
		nats.ClosedHandler(func(conn *nats.Conn) { giveUp(l.explain(conn.LastError())) }),
		nats.ErrorHandler(func(_ *nats.Conn, _ *nats.Subscription, err error) {
			if errors.Is(err, nats.ErrPermissionViolation) {
				giveUp(l.explain(err))
			}
		}),
	)...)
	if err != nil {
		giveUp(nil)
		return nil, l.explain(err)
	}
	if l.js, err = jetstream.New(l.conn); err == nil {
		_, err = l.js.AccountInfo(ctx)
	}
	if err == nil {
		_, err = l.tickets(ctx)
	}
	if err != nil {
		defer l.Close()
		if l.open.Err() != nil {
			return nil, context.Cause(l.open)
		}
		return nil, l.explain(err)
	}
	return l, nil
}

// Close sends what is still buffered.
func (l *Link) Close() { l.conn.Close() }

func credentials() (options []nats.Option) {
	add := func(variable string, option func(value string) nats.Option) {
		if value := os.Getenv(variable); value != "" {
			options = append(options, option(value))
		}
	}
	add("NATS_USER", func(user string) nats.Option { return nats.UserInfo(user, os.Getenv("NATS_PASSWORD")) })
	add("NATS_TOKEN", nats.Token)
	add("NATS_CREDS", func(file string) nats.Option { return nats.UserCredentials(file) })
	add("NATS_CA", func(file string) nats.Option { return nats.RootCAs(file) })
	add("NATS_CERT", func(file string) nats.Option { return nats.ClientCert(file, os.Getenv("NATS_KEY")) })
	return options
}

// ErrAddress quotes nothing, since an address that cannot be read may have its password anywhere.
var ErrAddress = errors.New("the NATS address must be like nats://host:4222 or tls://user:password@host, with commas between several; " +
	"put a password that has punctuation in NATS_PASSWORD")

func withoutCredentials(urls string) (string, error) {
	var shown []string
	for one := range strings.SplitSeq(urls, ",") {
		if one = strings.TrimSpace(one); !strings.Contains(one, "://") {
			one = "nats://" + one
		}
		u, err := url.Parse(one)
		if err != nil || u.Hostname() == "" || strings.Contains(u.Path+u.RawQuery+u.Fragment, "@") ||
			len(shown) == 0 && u.User == nil && strings.Contains(urls, "@") || !strings.Contains(" nats tls ws wss ", " "+u.Scheme+" ") {
			return "", ErrAddress
		}
		shown = append(shown, u.Scheme+"://"+u.Host)
	}
	return strings.Join(shown, ","), nil
}

func (l *Link) explain(err error) error {
	switch {
	case err == nil:
		return fmt.Errorf("the connection to the NATS server at %s is closed", l.Address)
	case errors.Is(err, context.Canceled):
		return err
	case errors.Is(err, nats.ErrNoServers):
		return fmt.Errorf("cannot reach a NATS server at %s; correct the address, or start one with: nats-server --jetstream --addr 127.0.0.1", l.Address)
	case errors.Is(err, nats.ErrAuthorization):
		return fmt.Errorf("the NATS server at %s refused the login; give it in the URL, or set NATS_USER and NATS_PASSWORD, NATS_TOKEN or NATS_CREDS", l.Address)
	case errors.Is(err, nats.ErrPermissionViolation):
		return fmt.Errorf("the NATS server at %s says: %w; allow this user niyet.>, $JS.>, $O.niyet.> and _INBOX.>", l.Address, err)
	case errors.Is(err, jetstream.ErrJetStreamNotEnabled):
		return fmt.Errorf("the NATS server at %s has no JetStream; start it with --jetstream, or add \"jetstream {}\" to its configuration", l.Address)
	case errors.Is(err, jetstream.ErrJetStreamNotEnabledForAccount):
		return fmt.Errorf("this account on the NATS server at %s has no JetStream; add \"jetstream: enabled\" to the account's configuration", l.Address)
	case errors.As(err, new(*fs.PathError)):
		return fmt.Errorf("cannot log in to the NATS server at %s: %w; correct the path in NATS_CREDS, NATS_CA, NATS_CERT or NATS_KEY", l.Address, err)
	case strings.Contains(err.Error(), "x509:"):
		return fmt.Errorf("cannot trust the NATS server at %s: %w; name its authority's certificate in NATS_CA", l.Address, err)
	}
	return fmt.Errorf("the NATS server at %s: %w", l.Address, err)
}

// attempt returns a context that also ends when the connection breaks, since no answer will come then.
func (l *Link) attempt(ctx context.Context, longest time.Duration) (context.Context, context.CancelFunc) {
	ctx, cancel := context.WithTimeout(ctx, longest)
	l.mu.Lock()
	defer l.mu.Unlock()
	stop := context.AfterFunc(l.unbroken, cancel)
	return ctx, func() { stop(); cancel() }
}

// whileOpen returns a context that also ends, with the reason, when the connection is given up.
func (l *Link) whileOpen(ctx context.Context) (context.Context, context.CancelCauseFunc) {
	ctx, cancel := context.WithCancelCause(ctx)
	context.AfterFunc(l.open, func() { cancel(context.Cause(l.open)) })
	return ctx, cancel
}

// pause reports whether ctx outlasted it.
func pause(ctx context.Context, length time.Duration) bool {
	select {
	case <-ctx.Done():
		return false
	case <-time.After(length):
		return true
	}
}
