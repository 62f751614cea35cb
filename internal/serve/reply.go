package serve

import (
	"bytes"
	"context"
	"encoding/json"
	jsonv2 "encoding/json/v2"
	"errors"
	"fmt"
	"net/http"
	"os"
	"strconv"
	"strings"
	"sync"
)

// failure is an error with its status, and the short reason that Rasa gives for it.
type failure struct {
	status          int
	reason, message string
}

func (f failure) Error() string { return f.message }

func failf(status int, reason, format string, args ...any) error {
	return failure{status, reason, fmt.Sprintf(format, args...)}
}

func badRequest(format string, args ...any) error {
	return failf(http.StatusBadRequest, "BadRequest", format, args...)
}

func tooLarge(limit int64) error {
	return failf(http.StatusRequestEntityTooLarge, "PayloadTooLarge", "the body is over the limit of %d bytes; send less at once", limit)
}

// statusHungUp is what nginx logs for a client that has gone.
const statusHungUp = 499

func failureOf(err error) failure {
	if f, ok := errors.AsType[failure](err); ok {
		return f
	}
	if errors.Is(err, context.Canceled) {
		return failure{statusHungUp, "Cancelled", "the request was cancelled"}
	}
	return failure{http.StatusInternalServerError, "InternalServerError", err.Error()}
}

// writeFailure writes Rasa's shape or, under /v1, that of RFC 9457. It returns the reason.
func writeFailure(w http.ResponseWriter, r *http.Request, err error) string {
	f := failureOf(err)
	switch f.status {
	case http.StatusUnauthorized:
		w.Header().Set("WWW-Authenticate", "Bearer")
	case http.StatusTooManyRequests, http.StatusServiceUnavailable:
		w.Header().Set("Retry-After", "1")
	}
	kind, body := "application/json", map[string]any{
		"version": rasaVersion, "status": "failure", "message": f.message, "reason": f.reason, "details": struct{}{}, "help": nil, "code": f.status,
	}
	if strings.HasPrefix(r.URL.Path, "/v1/") {
		kind, body = "application/problem+json", map[string]any{"title": http.StatusText(f.status), "status": f.status, "detail": f.message}
	}
	w.Header().Set("Content-Type", kind)
	w.WriteHeader(f.status)
	json.NewEncoder(w).Encode(body)
	return f.reason
}

func reply(w http.ResponseWriter, value any) error {
	body, err := json.Marshal(value)
	if err == nil {
		replyWith(w, body)
	}
	return err
}

var jsonType = []string{"application/json"}

// replyWith states the length, or a reply over 2 KB would be sent in chunks. A failed write means that the client has gone.
func replyWith(w http.ResponseWriter, body []byte) {
	w.Header()["Content-Type"], w.Header()["Content-Length"] = jsonType, []string{strconv.Itoa(len(body))}
	w.Write(body)
}

var buffers = sync.Pool{New: func() any { return new(bytes.Buffer) }}

// recycle lets go of a buffer that a large request has grown.
func recycle(buffer *bytes.Buffer) {
	if buffer.Reset(); buffer.Cap() <= 64<<10 {
		buffers.Put(buffer)
	}
}

func readBody(r *http.Request, body *bytes.Buffer) error {
	_, err := body.ReadFrom(r.Body)
	if over, ok := errors.AsType[*http.MaxBytesError](err); ok {
		return tooLarge(over.Limit)
	}
	switch {
	case errors.Is(err, os.ErrDeadlineExceeded):
		return failf(http.StatusRequestTimeout, "RequestTimeout", "the body did not arrive in time")
	case err != nil:
		return badRequest("the body is cut short")
	case body.Len() == 0:
		return badRequest("the body is empty")
	}
	return nil
}

// readJSON ignores the content type, as Rasa does: its documented curl call sends that of a form.
func readJSON(r *http.Request, into any) error {
	body := buffers.Get().(*bytes.Buffer)
	defer recycle(body)
	if err := readBody(r, body); err != nil {
		return err
	}
	return decodeJSON(body.Bytes(), into)
}

// decodeJSON refuses invalid UTF-8, which the first version of encoding/json would replace in silence.
func decodeJSON(body []byte, into any) error {
	err := jsonv2.Unmarshal(bytes.TrimPrefix(body, []byte("\ufeff")), into)
	if misfit, ok := errors.AsType[*jsonv2.SemanticError](err); ok {
		return badRequest("body%.100s has the wrong JSON type for this call", misfit.JSONPointer)
	} else if err != nil {
		return badRequest("the body is not JSON in UTF-8: %.200s", strings.TrimPrefix(err.Error(), "jsontext: "))
	}
	return nil
}
