// Package retry sends a request again while its failure may pass.
package retry

import (
	"context"
	"errors"
	"fmt"
	"net"
	"net/http"
	"net/url"
	"time"

	"github.com/hashicorp/go-retryablehttp"
)

const (
	retries = 4
	// longestWait is the longest Retry-After that is sat out.
	longestWait = 5 * time.Minute
)

// Client sends requests to one address.
type Client struct {
	URL *url.URL
	// Timeout bounds one try.
	Timeout time.Duration
	// FirstWait doubles with each retry. ThrottledWait is the least wait after a 429 that names none.
	FirstWait, ThrottledWait time.Duration
	// Redial tries again where no connection could be made.
	Redial bool
	// Retrying, if set, is told of each wait.
	Retrying func(cause error, wait time.Duration)
}

// Post sends body until read accepts a reply, read reports a lasting failure, or the tries are spent. As read takes
// in the reply's body, one that breaks off is tried again too.
func (c *Client) Post(ctx context.Context, header http.Header, body []byte, read func(*http.Response) (again bool, _ error)) error {
	post, err := retryablehttp.NewRequestWithContext(ctx, http.MethodPost, c.URL.String(), body)
	if err != nil {
		return err
	}
	post.Header = header
	// A redirect would take keys and texts to a place that the user did not name.
	stay := func(*http.Request, []*http.Request) error { return http.ErrUseLastResponse }
	client := retryablehttp.Client{
		HTTPClient: &http.Client{Timeout: c.Timeout, CheckRedirect: stay},
		RetryMax:   retries, RetryWaitMin: c.FirstWait, RetryWaitMax: time.Minute,
	}
	var failure error
	client.CheckRetry = func(ctx context.Context, response *http.Response, err error) (again bool, _ error) {
		if err != nil {
			again, _ = retryablehttp.DefaultRetryPolicy(ctx, nil, err)
			dial, _ := errors.AsType[*net.OpError](err)
			again, failure = again && (c.Redial || dial == nil || dial.Op != "dial"), c.Unreached(err)
			return again && ctx.Err() == nil, nil
		}
		again, failure = read(response)
		if wait := retryablehttp.DefaultBackoff(0, 0, 0, response); again && wait > longestWait {
			again, failure = false, fmt.Errorf("%w; it asks for a wait of %v, so run the command again then", failure, wait.Round(time.Second))
		}
		return again && ctx.Err() == nil, nil
	}
	client.Backoff = func(least, most time.Duration, try int, response *http.Response) time.Duration {
		if response != nil && response.StatusCode == http.StatusTooManyRequests {
			least = max(least, c.ThrottledWait)
		}
		wait := retryablehttp.DefaultBackoff(least, most, try, response)
		if c.Retrying != nil {
			c.Retrying(failure, wait)
		}
		return wait
	}
	if response, err := client.Do(post); err == nil {
		response.Body.Close()
	}
	if ctx.Err() != nil && failure != nil {
		return ctx.Err()
	}
	return failure
}

// Passing reports whether a reply's status tells of a failure that may pass.
func Passing(status int) bool {
	return status == http.StatusTooManyRequests || status == http.StatusRequestTimeout || status >= 500 && status != http.StatusNotImplemented
}

// Address leaves out the query, where some services take a key.
func (c *Client) Address() string { return c.URL.Scheme + "://" + c.URL.Host + c.URL.Path }

// Unreached words a failure of the connection.
func (c *Client) Unreached(err error) error {
	if timeout, ok := errors.AsType[net.Error](err); ok && timeout.Timeout() {
		return fmt.Errorf("%s did not answer within %v; raise --timeout or lower --batch", c.Address(), c.Timeout)
	}
	if failed, ok := errors.AsType[*url.Error](err); ok {
		err = failed.Err
	}
	return fmt.Errorf("no reply from %s: %w", c.Address(), err)
}
