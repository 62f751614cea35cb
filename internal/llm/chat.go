package llm

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"net/http"
	"strings"

	"github.com/niyet-nlu/niyet/internal/retry"
)

const maxReplyBytes = 16 << 20

type message struct {
	Role    string `json:"role"`
	Content string `json:"content"`
}

type request struct {
	Model    string    `json:"model"`
	Messages []message `json:"messages"`
	// Not every server takes these two.
	Temperature    *float64 `json:"temperature,omitempty"`
	ResponseFormat any      `json:"response_format,omitempty"`
}

// unusable is a failure that may lie in the texts that were sent, so that others may fare better.
type unusable struct{ error }

// chat returns the model's reply. It asks again without the optional fields if the server refuses the request.
func (c *Client) chat(ctx context.Context, r request) (string, error) {
	if !c.plain.Load() {
		if reply, err := c.post(ctx, r); !isUnusable(err) {
			return reply, err
		}
	}
	r.Temperature, r.ResponseFormat = nil, nil
	reply, err := c.post(ctx, r)
	if err == nil {
		c.plain.Store(true)
	}
	return reply, err
}

func isUnusable(err error) bool {
	_, is := errors.AsType[unusable](err)
	return is
}

func (c *Client) post(ctx context.Context, r request) (string, error) {
	body, err := json.Marshal(r)
	if err != nil {
		return "", err
	}
	header := http.Header{"Content-Type": {"application/json"}}
	if c.key != "" {
		header.Set("Authorization", "Bearer "+c.key)
	}
	var reply string
	err = c.server.Post(ctx, header, body, func(response *http.Response) (again bool, failure error) {
		reply, again, failure = c.read(response)
		return again, failure
	})
	return reply, err
}

// read returns the reply, or a failure and whether it may pass.
func (c *Client) read(response *http.Response) (reply string, again bool, _ error) {
	body, err := io.ReadAll(io.LimitReader(response.Body, maxReplyBytes))
	if err != nil {
		return "", true, c.server.Unreached(err)
	}
	var completion struct {
		Choices []struct{ Message message }
		Error   struct{ Message string }
	}
	whole := json.Unmarshal(body, &completion) == nil
	status := response.StatusCode
	if status == http.StatusOK && whole && len(completion.Choices) > 0 {
		return completion.Choices[0].Message.Content, false, nil
	}
	if completion.Error.Message != "" {
		body = []byte(completion.Error.Message)
	}
	failure := fmt.Errorf("%s answered %s: %s", c.server.Address(), response.Status, c.excerpt(string(body)))
	advise := func(advice string) error { return fmt.Errorf("%w; %s", failure, advice) }
	switch {
	case status == http.StatusOK:
		return "", true, advise("that is not a chat completion")
	case retry.Passing(status):
		return "", true, failure
	case status == http.StatusBadRequest || status == http.StatusRequestEntityTooLarge || status == http.StatusUnprocessableEntity:
		return "", false, unusable{failure}
	case status < 400:
		return "", false, advise("redirects are not followed, so name the final address")
	case (status == http.StatusUnauthorized || status == http.StatusForbidden) && c.key == "":
		return "", false, advise("no key was sent; name the environment variable that holds it with --key-env")
	case status == http.StatusNotFound:
		return "", false, advise("check --model, and that --endpoint ends in /v1 or the like")
	}
	return "", false, failure
}

// excerpt quotes the start of what a server said, which may repeat the key.
func (c *Client) excerpt(said string) string {
	if c.key != "" {
		said = strings.ReplaceAll(said, c.key, "[key]")
	}
	return fmt.Sprintf("%.200q", strings.Join(strings.Fields(said), " "))
}
