package hub

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"net"
	"net/http"
	"net/url"
	"strconv"
	"strings"
	"time"

	"github.com/hashicorp/go-retryablehttp"
)

// A person is waiting, so a hub that is down or asks for a long pause is reported rather than waited for.
const (
	retries        = 2
	firstWait      = 200 * time.Millisecond
	longestWait    = 5 * time.Second
	connectTimeout = 10 * time.Second
	maxRedirects   = 10
)

var errNoFile = errors.New("no such file")

// unreachable is a failure that may pass.
type unreachable struct{ error }

// remote describes a file on the hub.
type remote struct {
	commit, etag string
	size         int64
}

func (s *Snapshot) head(ctx context.Context, revision, file string, tries int) (remote, error) {
	response, err := s.send(ctx, http.MethodHead, revision, file, 0, tries)
	if err != nil {
		return remote{}, err
	}
	response.Body.Close()
	header := response.Header
	found := remote{commit: header.Get("X-Repo-Commit"), size: -1}
	found.etag = strings.Trim(strings.TrimPrefix(cmp.Or(header.Get("X-Linked-Etag"), header.Get("ETag")), "W/"), `"`)
	if size, err := strconv.ParseInt(header.Get("X-Linked-Size"), 10, 64); err == nil {
		found.size = size
	} else if response.StatusCode == http.StatusOK {
		found.size = response.ContentLength
	}
	if !isCommit(found.commit) || !isPlainPath(found.etag) || strings.Contains(found.etag, "/") || found.size < 0 {
		return found, unreachable{fmt.Errorf("%s does not answer as a Hugging Face hub does; check HF_ENDPOINT, and any proxy or sign-in page on the way", s.endpoint.Host)}
	}
	if isCommit(revision) && found.commit != revision {
		return found, fmt.Errorf("%s offers commit %s of %s in place of %s; set HF_ENDPOINT to a hub that has it, or name the other commit", s.endpoint.Host, found.commit, s.model.Name, revision)
	}
	return found, nil
}

// send asks for a file from the byte at offset on. It returns an error for any status from 400 up.
func (s *Snapshot) send(ctx context.Context, method, revision, file string, offset int64, tries int) (*http.Response, error) {
	address := s.endpoint.JoinPath(s.model.Name, "resolve", url.PathEscape(revision), (&url.URL{Path: file}).EscapedPath())
	request, err := retryablehttp.NewRequestWithContext(ctx, method, address.String(), nil)
	if err != nil {
		return nil, err
	}
	request.Header.Set("User-Agent", "niyet")
	request.Header.Set("Accept-Encoding", "identity")
	if s.token != "" {
		request.Header.Set("Authorization", "Bearer "+s.token)
	}
	if offset > 0 {
		request.Header.Set("Range", fmt.Sprintf("bytes=%d-", offset))
	}
	transport := &http.Transport{
		Proxy:                 http.ProxyFromEnvironment,
		DialContext:           (&net.Dialer{Timeout: connectTimeout}).DialContext,
		TLSHandshakeTimeout:   connectTimeout,
		ResponseHeaderTimeout: s.downloadTimeout,
		DisableKeepAlives:     true,
	}
	if method == http.MethodHead {
		transport.ResponseHeaderTimeout = s.headTimeout
	}
	client := retryablehttp.Client{
		HTTPClient: &http.Client{Transport: transport, CheckRedirect: checkRedirect},
		RetryMax:   tries, RetryWaitMin: firstWait, RetryWaitMax: longestWait,
		CheckRetry: checkRetry, Backoff: retryablehttp.DefaultBackoff, ErrorHandler: retryablehttp.PassthroughErrorHandler,
	}
	response, err := client.Do(request)
	if err != nil {
		// The address is left out, since a download's is signed.
		if failed, ok := errors.AsType[*url.Error](err); ok {
			err = failed.Err
		}
		return nil, unreachable{fmt.Errorf("%s cannot be reached (%v); check the network, set HTTPS_PROXY or HF_ENDPOINT to a proxy or mirror, or name a folder that holds the model", s.endpoint.Host, err)}
	}
	if response.StatusCode >= http.StatusBadRequest {
		response.Body.Close()
		return nil, s.refusal(response, file)
	}
	return response, nil
}

func checkRedirect(next *http.Request, earlier []*http.Request) error {
	if len(earlier) > maxRedirects {
		return errors.New("too many redirects")
	}
	// The reply that points to a file's storage is the one that describes the file.
	if next.Method == http.MethodHead && next.Response.Header.Get("X-Repo-Commit") != "" {
		if location, err := url.Parse(next.Response.Header.Get("Location")); err != nil || location.Host != "" {
			return http.ErrUseLastResponse
		}
	}
	// net/http itself would pass the token on to a subdomain or another port.
	if first := earlier[0].URL; next.URL.Host != first.Host || next.URL.Scheme != first.Scheme {
		next.Header.Del("Authorization")
	}
	return nil
}

func checkRetry(ctx context.Context, response *http.Response, err error) (bool, error) {
	if failed, ok := errors.AsType[net.Error](err); ok && failed.Timeout() {
		return false, nil
	}
	if response != nil && retryablehttp.DefaultBackoff(0, 0, 0, response) > longestWait {
		return false, nil
	}
	return retryablehttp.DefaultRetryPolicy(ctx, response, err)
}

// refusal words the hub's error. Mirrors often send a status without a code.
func (s *Snapshot) refusal(response *http.Response, file string) error {
	host, status, code := s.endpoint.Host, response.StatusCode, response.Header.Get("X-Error-Code")
	access := "set HF_TOKEN to a token that may read it"
	if s.token != "" {
		access = "check that your token (HF_TOKEN, or the one stored by \"hf auth login\") is valid and may read it"
	}
	switch {
	case code == "GatedRepo":
		return fmt.Errorf("%s is gated; accept its terms at %s://%s/%s, and %s", s.model.Name, s.endpoint.Scheme, host, s.model.Name, access)
	case code == "RevisionNotFound":
		return fmt.Errorf("%s has no revision %q; after the @, name a branch, a tag or a commit", s.model.Name, s.model.revision())
	case code == "EntryNotFound" && file == probe:
		return fmt.Errorf("%s has no %s; choose a model that was saved with transformers", s.model, probe)
	case status == http.StatusNotFound && file != probe && (code == "" || code == "EntryNotFound"):
		return errNoFile
	case status == http.StatusUnauthorized || status == http.StatusForbidden || status == http.StatusNotFound:
		return notFound(fmt.Sprintf("%s has no model %s that you may read (HTTP %d); check the spelling, and if the model is private, %s", host, s.model, status, access))
	case status == http.StatusTooManyRequests:
		return unreachable{fmt.Errorf("%s is limiting requests (HTTP 429); try again in a few minutes, or set HF_TOKEN for a higher limit", host)}
	}
	return unreachable{fmt.Errorf("%s is failing (HTTP %d); try again later, or set HF_ENDPOINT to a mirror", host, status)}
}
