// Package llm puts questions about many texts to a chat model behind an OpenAI-compatible endpoint.
package llm

import (
	"cmp"
	"errors"
	"fmt"
	"net/url"
	"os"
	"path/filepath"
	"strings"
	"sync/atomic"
	"time"

	"github.com/niyet-nlu/niyet/internal/retry"
)

// Limits of the settings.
const (
	MaxBatch    = 100
	MaxParallel = 64
)

// Settings say whom to ask, and how.
type Settings struct {
	// Endpoint is a base URL such as http://127.0.0.1:8080/v1.
	Endpoint string
	Model    string
	// KeyVariable names the environment variable that holds the endpoint's key.
	KeyVariable string
	// Cache is the folder of the answers. Empty means one in the user's cache folder.
	Cache string
	// Batch is the most texts in a request, and Parallel the most requests at once.
	Batch, Parallel int
	// Timeout bounds one try of one request.
	Timeout time.Duration
	// Progress and Retrying, if set, may be called from several goroutines.
	Progress func(stage string, done, total int)
	Retrying func(cause error, wait time.Duration)
}

// Client asks one model at one endpoint.
type Client struct {
	settings Settings
	server   retry.Client
	key      string
	// plain is set once the endpoint has refused a request's optional fields and accepted the rest.
	plain atomic.Bool
}

// New checks the settings and reads the key. It sends nothing.
func New(s Settings) (*Client, error) {
	endpoint, err := url.Parse(strings.TrimSpace(s.Endpoint))
	switch {
	case s.Endpoint == "" || s.Model == "":
		return nil, errors.New("name a language model with --endpoint and --model, such as --endpoint http://127.0.0.1:8080/v1 --model qwen3")
	case err != nil || endpoint.Host == "" || endpoint.Scheme != "http" && endpoint.Scheme != "https":
		return nil, errors.New("the endpoint must be an http or https URL, such as http://127.0.0.1:8080/v1")
	case endpoint.User != nil:
		return nil, errors.New("the endpoint must hold no password; put the key in an environment variable, and name that with --key-env")
	case s.Batch < 1 || s.Batch > MaxBatch:
		return nil, fmt.Errorf("--batch takes 1 to %d", MaxBatch)
	case s.Parallel < 1 || s.Parallel > MaxParallel:
		return nil, fmt.Errorf("--parallel takes 1 to %d", MaxParallel)
	case s.Timeout <= 0:
		return nil, errors.New("--timeout takes a time above 0, such as 90s")
	}
	const route = "/chat/completions"
	endpoint.Path = strings.TrimSuffix(strings.TrimRight(endpoint.Path, "/"), route) + route
	key, err := keyFor(endpoint, s.KeyVariable)
	if err != nil {
		return nil, err
	}
	if s.Cache == "" {
		folder, err := os.UserCacheDir()
		if err != nil {
			return nil, fmt.Errorf("name a folder for the answers with --cache: %w", err)
		}
		s.Cache = filepath.Join(folder, "niyet", "llm")
	}
	server := retry.Client{URL: endpoint, Timeout: s.Timeout, FirstWait: time.Second, Retrying: s.Retrying}
	return &Client{settings: s, server: server, key: key}, nil
}

// keyFor gives OPENAI_API_KEY, unless it is named, only to the server that OpenAI's own clients would give it to.
func keyFor(endpoint *url.URL, variable string) (string, error) {
	if variable != "" {
		key := strings.TrimSpace(os.Getenv(variable))
		if key == "" {
			// The message leaves the name out, in case the key itself was given in its place.
			return "", errors.New("--key-env must name an environment variable that is set")
		}
		return key, nil
	}
	owner, err := url.Parse(cmp.Or(os.Getenv("OPENAI_BASE_URL"), "https://api.openai.com"))
	if err != nil || owner.Scheme != endpoint.Scheme || !strings.EqualFold(owner.Host, endpoint.Host) {
		return "", nil
	}
	return strings.TrimSpace(os.Getenv("OPENAI_API_KEY")), nil
}
