package serve

import (
	"crypto/sha256"
	"crypto/subtle"
	"net"
	"net/http"
	"net/netip"
	"strings"
	"time"
)

// handler writes a reply, or else returns a failure to be written.
type handler func(w http.ResponseWriter, r *http.Request) error

func plain(h http.Handler) handler {
	return func(w http.ResponseWriter, r *http.Request) error {
		h.ServeHTTP(w, r)
		return nil
	}
}

// access is what a route asks of a request.
type access struct {
	token bool
	// body is the most bytes that it reads. A route that reads some counts towards the limit of requests.
	body int64
	// anyHost is for probes, which name the machine as they please, and learn nothing.
	anyHost bool
}

var (
	open    = access{}
	probe   = access{anyHost: true}
	guarded = access{token: true, body: maxBodyBytes}
)

// route adds a handler behind the guards, the metrics and the log.
func (s *Server) route(pattern string, needs access, handle handler) {
	observe := s.metrics.observer(pattern)
	s.mux.HandleFunc(pattern, func(w http.ResponseWriter, r *http.Request) {
		started, recorded := time.Now(), &recorder{ResponseWriter: w, status: http.StatusOK}
		w.Header()["X-Content-Type-Options"] = noSniff
		var reason string
		if err := s.guard(recorded, r, needs, handle); err != nil {
			reason = writeFailure(recorded, r, err)
		}
		took := time.Since(started)
		observe(recorded.status, took)
		s.logRequest(r, pattern, recorded.status, reason, took)
	})
}

var noSniff = []string{"nosniff"}

// bytesPerPlace makes a large body count as several requests, which bounds the memory of all that are in flight.
const bytesPerPlace = 256 << 10

func (s *Server) guard(w *recorder, r *http.Request, needs access, handle handler) error {
	// A foreign page can point a name of its own at 127.0.0.1, and is then of the same origin. It cannot know a token.
	if s.config.Token == "" && !needs.anyHost && !isLocal(r.Host) {
		return failf(http.StatusForbidden, "NotAuthorized", "without a token this server answers only as localhost or a loopback address; start it with one")
	}
	if s.origins.Check(r) != nil {
		return failf(http.StatusForbidden, "NotAuthorized", "a web page from another origin may not call this server")
	}
	if needs.token && !s.hasToken(r) {
		return errNoToken
	}
	if needs.body == 0 {
		return handle(w, r)
	}
	size := r.ContentLength
	if size > needs.body {
		return tooLarge(needs.body)
	} else if size < 0 {
		size = needs.body / 8 // a chunked body is seldom large, and is cut off if it is
	}
	places := min(1+size/bytesPerPlace, int64(s.config.MaxRequests))
	if !s.room.TryAcquire(places) {
		return failf(http.StatusServiceUnavailable, "Overloaded", "the server is at its limit of %d requests at once; try again", s.config.MaxRequests)
	}
	defer s.room.Release(places)
	r.Body = http.MaxBytesReader(w.ResponseWriter, r.Body, needs.body)
	return handle(w, r)
}

func isLocal(host string) bool {
	if name, _, err := net.SplitHostPort(host); err == nil {
		host = name
	}
	address, err := netip.ParseAddr(strings.Trim(host, "[]"))
	return err == nil && address.IsLoopback() || strings.EqualFold(host, "localhost")
}

var errNoToken = failf(http.StatusUnauthorized, "NotAuthenticated", "the token is missing or wrong; send it as \"Authorization: Bearer TOKEN\"")

func (s *Server) hasToken(r *http.Request) bool {
	if s.config.Token == "" {
		return true
	}
	scheme, bearer, _ := strings.Cut(r.Header.Get("Authorization"), " ")
	return strings.EqualFold(scheme, "Bearer") && s.isToken(bearer) || s.isToken(r.URL.Query().Get("token"))
}

// isToken takes the same time however much of the token is right, its length included.
func (s *Server) isToken(given string) bool {
	a, b := sha256.Sum256([]byte(given)), sha256.Sum256([]byte(s.config.Token))
	return subtle.ConstantTimeCompare(a[:], b[:]) == 1
}

// recorder notes the status of a reply.
type recorder struct {
	http.ResponseWriter
	status int
}

func (r *recorder) WriteHeader(status int) {
	r.status = status
	r.ResponseWriter.WriteHeader(status)
}

// Unwrap is for http.ResponseController.
func (r *recorder) Unwrap() http.ResponseWriter { return r.ResponseWriter }
