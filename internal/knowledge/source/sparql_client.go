package source

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"net/http"
	"net/url"
	"strings"
	"time"
	"unicode"

	"github.com/niyet-nlu/niyet/internal/retry"
)

const (
	wikidataEndpoint = "https://query.wikidata.org/sparql"
	// MaxBatch is the most names or ids in one query.
	MaxBatch      = 500
	maxReplyBytes = 64 << 20
)

// Connection says which SPARQL endpoint to ask, and how.
type Connection struct {
	// Endpoint is a URL, or "wikidata".
	Endpoint string
	// Contact is the operator's e-mail or web address, and Version this program's.
	Contact, Version string
	Batch            int
	// Timeout bounds one try of one query.
	Timeout  time.Duration
	Retrying func(cause error, wait time.Duration)
}

// Endpoint is a SPARQL 1.1 endpoint. It is sent one query at a time, as Wikidata advises.
type Endpoint struct {
	server retry.Client
	agent  string
	batch  int
}

// NewEndpoint checks the connection's settings. It sends nothing.
func NewEndpoint(c Connection) (*Endpoint, error) {
	if c.Endpoint = strings.TrimSpace(c.Endpoint); strings.EqualFold(c.Endpoint, "wikidata") {
		c.Endpoint = wikidataEndpoint
	}
	address, err := url.Parse(c.Endpoint)
	contact := strings.TrimSpace(c.Contact)
	switch {
	case err != nil || address.Host == "" || address.Scheme != "http" && address.Scheme != "https":
		return nil, errors.New("--endpoint takes wikidata, or an http or https URL such as http://127.0.0.1:8890/sparql")
	case address.User != nil:
		return nil, errors.New("the endpoint must hold no password; an endpoint that needs a login cannot be used")
	case contact == "" && isWikidataHost(address):
		return nil, errors.New("pass --contact with your own e-mail or web address: Wikidata requires one of whoever runs the queries")
	case contact != "" && (!strings.Contains(contact, "@") && !strings.Contains(contact, "://") || strings.ContainsFunc(contact, unicode.IsControl)):
		return nil, errors.New("--contact takes your e-mail address, or a web address that starts with https://")
	case c.Batch < 1 || c.Batch > MaxBatch:
		return nil, fmt.Errorf("--batch takes 1 to %d", MaxBatch)
	case c.Timeout <= 0:
		return nil, errors.New("--timeout takes a time above 0, such as 90s")
	}
	agent := "niyet/" + strings.Trim(c.Version, "()")
	if contact != "" {
		agent += " (" + contact + ")"
	}
	server := retry.Client{URL: address, Timeout: c.Timeout, FirstWait: time.Second, ThrottledWait: time.Minute, Redial: true, Retrying: c.Retrying}
	return &Endpoint{server: server, agent: agent, batch: c.Batch}, nil
}

func isWikidataHost(address *url.URL) bool {
	return strings.HasSuffix("."+strings.TrimSuffix(strings.ToLower(address.Hostname()), "."), ".wikidata.org")
}

// term is a value in a reply.
type term struct {
	// Type is uri, bnode or literal, or Virtuoso's typed-literal.
	Type     string `json:"type"`
	Value    string `json:"value"`
	Language string `json:"xml:lang"`
	Datatype string `json:"datatype"`
}

func (t term) isLiteral() bool { return t.Type == "literal" || t.Type == "typed-literal" }

// id is "" for a literal, a blank node, Wikidata's IRI for an unknown value, or an IRI that no query could hold.
func (t term) id() string {
	if t.Type != "uri" || !isIRI(t.Value) || strings.Contains(t.Value, "/.well-known/genid/") {
		return ""
	}
	return idOf(t.Value)
}

type row map[string]term

// errTooManyRows tells of a reply that is well formed, and stops at the server's limit.
var errTooManyRows = errors.New("the server cut its reply at its limit of rows; raise that limit")

// query returns all of the rows, each with the given variables bound, or an error.
func (e *Endpoint) query(ctx context.Context, query string, variables ...string) (rows []row, err error) {
	header := http.Header{
		"Content-Type": {"application/x-www-form-urlencoded"},
		"Accept":       {"application/sparql-results+json"},
		"User-Agent":   {e.agent},
	}
	err = e.server.Post(ctx, header, []byte(url.Values{"query": {query}}.Encode()), func(response *http.Response) (again bool, _ error) {
		body, err := io.ReadAll(io.LimitReader(response.Body, maxReplyBytes))
		if err != nil {
			return true, e.server.Unreached(err)
		}
		if response.StatusCode != http.StatusOK {
			return retry.Passing(response.StatusCode), e.refusal(response, body)
		}
		// Virtuoso marks partial results in headers alone.
		switch {
		case response.Header.Get("X-SPARQL-MaxRows") != "" || len(body) == maxReplyBytes:
			return false, fmt.Errorf("%s: %w", e.server.Address(), errTooManyRows)
		case response.Header.Get("X-SQL-State") == "S1TAT":
			return true, fmt.Errorf("%s ran out of time, and gave only some results; lower --batch", e.server.Address())
		}
		if rows, err = decodeRows(body, variables); err != nil {
			return true, fmt.Errorf("%s answered %s: %w", e.server.Address(), excerpt(body), err)
		}
		return false, nil
	})
	return rows, err
}

func decodeRows(body []byte, variables []string) ([]row, error) {
	var reply struct{ Results struct{ Bindings []row } }
	err := json.Unmarshal(body, &reply)
	if _, malformed := errors.AsType[*json.SyntaxError](err); malformed && strings.HasPrefix(strings.TrimSpace(string(body)), "{") {
		return nil, errors.New("the reply is cut short, as when a query runs out of time; lower --batch")
	}
	if err != nil || reply.Results.Bindings == nil {
		return nil, errors.New("that is no SPARQL result in JSON; check that --endpoint is the query service, whose address often ends in /sparql")
	}
	for _, row := range reply.Results.Bindings {
		for _, variable := range variables {
			if row[variable].Type == "" {
				return nil, fmt.Errorf("that answers another query, as it lacks ?%s", variable)
			}
		}
	}
	return reply.Results.Bindings, nil
}

func (e *Endpoint) refusal(response *http.Response, body []byte) error {
	failure := fmt.Errorf("%s answered %s: %s", e.server.Address(), response.Status, excerpt(body))
	switch status := response.StatusCode; {
	case status < 400:
		return fmt.Errorf("%w; redirects are not followed, so name the final address", failure)
	case status == http.StatusForbidden && isWikidataHost(e.server.URL):
		return fmt.Errorf("%w; check --contact, or wait: Wikidata bans a client that ignores its limits for a day", failure)
	case status == http.StatusForbidden || status == http.StatusUnauthorized:
		return fmt.Errorf("%w; the endpoint may want --contact, or a login, which niyet cannot give", failure)
	case status == http.StatusNotFound || status == http.StatusMethodNotAllowed:
		return fmt.Errorf("%w; check --endpoint, whose address often ends in /sparql", failure)
	case status == http.StatusRequestEntityTooLarge || status == http.StatusInternalServerError || status == http.StatusGatewayTimeout:
		return fmt.Errorf("%w; a lower --batch may help", failure)
	}
	return failure
}

func excerpt(body []byte) string {
	return fmt.Sprintf("%.160q", strings.Join(strings.Fields(string(body[:min(len(body), 2000)])), " "))
}
