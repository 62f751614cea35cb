// Package serve answers over HTTP, in Rasa's API and in our own, and over MCP.
package serve

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"log/slog"
	"net"
	"net/http"
	"strings"
	"sync/atomic"
	"time"

	"golang.org/x/sync/semaphore"

	"github.com/niyet-nlu/niyet"
	"github.com/niyet-nlu/niyet/internal/serve/page"
)

// Config is what a server is started with. Zero values are defaults.
type Config struct {
	// Models are files, NAME=FILE, or folders, which stand for their newest model. The first is the default.
	Models []string
	// Folder is the only place that requests may load models from and save them to. It is the first model's if empty.
	Folder string
	Token  string
	// Recipe and Set are what a request to train uses.
	Recipe string
	Set    []string

	MaxRequests  int
	MaxTextBytes int
	ReadTimeout  time.Duration

	Version string
	// Log gets every request at the level Debug, and those that fail above it.
	Log *slog.Logger
	// OnLoad, if set, hears of each model that is loaded.
	OnLoad func(niyet.Info)
}

// The default limits, and those that are fixed.
const (
	DefaultMaxRequests  = 256
	DefaultMaxTextBytes = 128 << 10
	DefaultReadTimeout  = 15 * time.Second

	maxBodyBytes = 8 << 20
	maxDataBytes = 32 << 20 // of examples to train or test on
	maxBatch     = 1000
	maxModels    = 64

	writeTimeout = 2 * time.Minute
	// shutdownTimeout is within the 30 seconds that Kubernetes waits.
	shutdownTimeout = 25 * time.Second
)

// Server is an http.Handler.
type Server struct {
	config  Config
	models  *registry
	mux     *http.ServeMux
	metrics *metrics
	origins http.CrossOriginProtection
	room    *semaphore.Weighted
	// working admits one training or evaluation at a time.
	working  *semaphore.Weighted
	training atomic.Int32
}

// New loads the models.
func New(config Config) (*Server, error) {
	config.MaxRequests, config.MaxTextBytes = cmp.Or(config.MaxRequests, DefaultMaxRequests), cmp.Or(config.MaxTextBytes, DefaultMaxTextBytes)
	config.ReadTimeout, config.Log = cmp.Or(config.ReadTimeout, DefaultReadTimeout), cmp.Or(config.Log, slog.New(slog.DiscardHandler))
	s := &Server{config: config, mux: http.NewServeMux(), room: semaphore.NewWeighted(int64(config.MaxRequests)), working: semaphore.NewWeighted(1)}
	var err error
	if s.models, err = openRegistry(config); err != nil {
		return nil, err
	}
	s.metrics = newMetrics(s.models)

	index := page.Handler()
	s.route("GET /{$}", open, func(w http.ResponseWriter, r *http.Request) error {
		if w.Header().Set("Vary", "Accept"); strings.Contains(r.Header.Get("Accept"), "text/html") {
			index.ServeHTTP(w, r)
			return nil
		}
		return s.rasaHello(w)
	})
	s.route("GET /page/", open, plain(index))
	s.route("GET /healthz", probe, func(w http.ResponseWriter, _ *http.Request) error { return reply(w, map[string]string{"status": "ok"}) })
	s.route("GET /readyz", probe, func(w http.ResponseWriter, _ *http.Request) error {
		if len(s.models.list()) == 0 {
			return failf(http.StatusServiceUnavailable, "NotReady", "no model is loaded")
		}
		return reply(w, map[string]string{"status": "ready"})
	})
	s.route("GET /metrics", access{token: true}, plain(s.metrics.handler()))
	s.routeRasa()
	s.routeV1()
	s.route("/", open, s.unrouted)
	return s, nil
}

func (s *Server) ServeHTTP(w http.ResponseWriter, r *http.Request) { s.mux.ServeHTTP(w, r) }

// unrouted gives the mux's own two errors the shape of the others.
func (s *Server) unrouted(w http.ResponseWriter, r *http.Request) error {
	var allowed []string
	for _, method := range []string{http.MethodGet, http.MethodPost, http.MethodPut, http.MethodDelete} {
		if _, pattern := s.mux.Handler(&http.Request{Method: method, URL: r.URL}); pattern != "/" {
			allowed = append(allowed, method)
		}
	}
	if len(allowed) == 0 {
		return failf(http.StatusNotFound, "NotFound", "there is no such call; this server understands text, and holds no conversations")
	}
	w.Header().Set("Allow", strings.Join(allowed, ", "))
	return failf(http.StatusMethodNotAllowed, "MethodNotAllowed", "this call takes %s", strings.Join(allowed, " or "))
}

// Close unloads the models, once their requests have ended.
func (s *Server) Close() { s.models.close() }

// ErrNeedsToken is the error of an address that other machines can reach.
var ErrNeedsToken = errors.New("an address other than loopback needs a token; set NIYET_TOKEN or --token")

// Listen opens an address, unless that would leave the server open to the network.
func Listen(address, token string) (net.Listener, error) {
	resolved, err := net.ResolveTCPAddr("tcp", address)
	if err != nil {
		return nil, fmt.Errorf("cannot listen: %w; write HOST:PORT, such as 127.0.0.1:5005", err)
	}
	if token == "" && !resolved.IP.IsLoopback() {
		return nil, ErrNeedsToken
	}
	listener, err := net.ListenTCP("tcp", resolved)
	if err != nil {
		return nil, fmt.Errorf("%w; choose another --addr", err)
	}
	return listener, nil
}

// Run serves until ctx ends, and then lets the requests in flight finish.
func (s *Server) Run(ctx context.Context, listener net.Listener) error {
	work, abandon := context.WithCancel(context.Background())
	defer abandon()
	server := &http.Server{
		Handler: s, BaseContext: func(net.Listener) context.Context { return work },
		ReadTimeout: s.config.ReadTimeout, WriteTimeout: writeTimeout, IdleTimeout: 2 * time.Minute, MaxHeaderBytes: 64 << 10,
		ErrorLog: slog.NewLogLogger(s.config.Log.Handler(), slog.LevelError),
	}
	ended := make(chan error, 1)
	go func() { ended <- server.Serve(listener) }()
	s.config.Log.Info("listening", "url", "http://"+listener.Addr().String(), "model_folder", s.models.folder)
	select {
	case err := <-ended:
		return err
	case <-ctx.Done():
	}
	s.config.Log.Info("shutting down")
	patience, cancel := context.WithTimeout(work, shutdownTimeout)
	defer cancel()
	if server.Shutdown(patience) != nil {
		s.config.Log.Warn("abandoning the requests that are still running")
	}
	return server.Close()
}
