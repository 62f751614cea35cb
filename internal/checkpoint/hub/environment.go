package hub

import (
	"cmp"
	"errors"
	"fmt"
	"net/url"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"time"
	"unicode"
)

const defaultTimeout = 10 * time.Second

// environment is what the HF_* variables say, read as huggingface_hub reads them.
type environment struct {
	endpoint        *url.URL
	cache           string
	token           string
	offline         error // why no request may be made
	headTimeout     time.Duration
	downloadTimeout time.Duration // the longest silence
}

func readEnvironment() (environment, error) {
	var e environment
	var err error
	e.endpoint, err = url.Parse(cmp.Or(os.Getenv("HF_ENDPOINT"), "https://huggingface.co"))
	if err != nil || e.endpoint.Host == "" || e.endpoint.Scheme != "https" && e.endpoint.Scheme != "http" {
		return e, errors.New("HF_ENDPOINT is not a web address; set it to one such as https://huggingface.co")
	}
	home := cmp.Or(os.Getenv("HF_HOME"), filepath.Join(cmp.Or(os.Getenv("XDG_CACHE_HOME"), "~/.cache"), "huggingface"))
	if e.cache, err = expand(cmp.Or(os.Getenv("HF_HUB_CACHE"), os.Getenv("HUGGINGFACE_HUB_CACHE"), filepath.Join(home, "hub"))); err != nil {
		return e, fmt.Errorf("there is no place to cache models: %w; set HF_HOME to a folder", err)
	}
	if !isOn("HF_HUB_DISABLE_IMPLICIT_TOKEN") {
		e.token = readToken(home)
	}
	if strings.ContainsFunc(e.token, unicode.IsControl) {
		return e, errors.New("the hub token has a line break or a control character in it; set HF_TOKEN to the token alone")
	}
	for _, name := range []string{"TRANSFORMERS_OFFLINE", "HF_HUB_OFFLINE"} {
		if isOn(name) {
			e.offline = fmt.Errorf("%s forbids downloads; unset it, or name a folder that holds the model", name)
		}
	}
	if e.headTimeout, err = readTimeout("HF_HUB_ETAG_TIMEOUT"); err != nil {
		return e, err
	}
	e.downloadTimeout, err = readTimeout("HF_HUB_DOWNLOAD_TIMEOUT")
	return e, err
}

func readToken(home string) string {
	if token := strings.TrimSpace(cmp.Or(os.Getenv("HF_TOKEN"), os.Getenv("HUGGING_FACE_HUB_TOKEN"))); token != "" {
		return token
	}
	// Most people have no token, and public models need none.
	path, _ := expand(cmp.Or(os.Getenv("HF_TOKEN_PATH"), filepath.Join(home, "token")))
	token, _ := os.ReadFile(path)
	return strings.TrimSpace(string(token))
}

func readTimeout(name string) (time.Duration, error) {
	value := strings.TrimSpace(os.Getenv(name))
	if value == "" {
		return defaultTimeout, nil
	}
	seconds, err := strconv.ParseFloat(value, 64)
	if err != nil || !(seconds > 0) {
		return 0, fmt.Errorf("%s is %q; set it to a number of seconds, such as 30", name, value)
	}
	// Huge values stand for "never", and would overflow a Duration.
	return time.Duration(min(seconds, 1e9) * float64(time.Second)), nil
}

func isOn(name string) bool {
	return slices.Contains([]string{"1", "ON", "YES", "TRUE"}, strings.ToUpper(os.Getenv(name)))
}

// expand replaces a leading "~", which no shell has seen in a Dockerfile or an .env file.
func expand(path string) (string, error) {
	if path != "~" && !strings.HasPrefix(filepath.ToSlash(path), "~/") {
		return path, nil
	}
	home, err := os.UserHomeDir()
	if err != nil {
		return "", err
	}
	return filepath.Join(home, path[1:]), nil
}
