package source

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"net/http"
	"net/http/httptest"
	"slices"
	"strings"
	"sync"
	"testing"
	"time"
)

func newEndpoint(t *testing.T, address string, batch int) *Endpoint {
	e, err := NewEndpoint(Connection{Endpoint: address, Contact: "me@example.org", Version: "v1", Batch: batch, Timeout: time.Minute})
	if err != nil {
		t.Fatal(err)
	}
	e.server.FirstWait, e.server.ThrottledWait = time.Millisecond, time.Millisecond
	return e
}

// mock knows people by name, who are all singers. It answers by what a query mentions.
type mock struct {
	*httptest.Server
	sync.Mutex
	people  map[string]string
	queries []string
	// fault may answer the query with this number, from 1, in the mock's place.
	fault func(number int, w http.ResponseWriter, r *http.Request) bool
}

func newMock(t *testing.T) *mock {
	m := &mock{people: map[string]string{"Ann Lee": "Q11", "Bob Ray": "Q12"}}
	m.Server = httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		m.Lock()
		query := r.PostFormValue("query")
		m.queries = append(m.queries, query)
		number, fault, rows := len(m.queries), m.fault, m.answer(query)
		m.Unlock()
		if r.UserAgent() != "niyet/v1 (me@example.org)" {
			t.Errorf("the user agent is %q", r.UserAgent())
		}
		if fault == nil || !fault(number, w, r) {
			json.NewEncoder(w).Encode(map[string]any{"results": map[string]any{"bindings": rows}})
		}
	}))
	t.Cleanup(m.Close)
	return m
}

func (m *mock) answer(query string) []row {
	rows := []row{}
	uri := func(iri string) term { return term{Type: "uri", Value: iri} }
	english := func(s string) term { return term{Type: "literal", Value: s, Language: "en"} }
	say := func(id, predicate string, value term) {
		if strings.Contains(query, "wd:"+id+" ") {
			rows = append(rows, row{"item": uri(entityPrefix + id), "predicate": uri(predicate), "value": value})
		}
	}
	for name, id := range m.people {
		if strings.Contains(query, quote(name)+"@en") {
			rows = append(rows, row{"item": uri(entityPrefix + id), "name": english(name)})
		}
		say(id, rdfsLabel, english(name))
		say(id, directPrefix+"P31", uri(entityPrefix+"Q5"))
		say(id, directPrefix+"P106", uri(entityPrefix+"Q70"))
		say(id, sitelinks, term{Type: "typed-literal", Value: "9"})
	}
	say("Q70", rdfsLabel, english("singer"))
	return rows
}

// reset sets the fault, and returns the queries so far.
func (m *mock) reset(fault func(int, http.ResponseWriter, *http.Request) bool) []string {
	m.Lock()
	defer m.Unlock()
	queries := m.queries
	m.queries, m.fault = nil, fault
	return queries
}

func reply(status int, body string, header ...string) http.HandlerFunc {
	return func(w http.ResponseWriter, _ *http.Request) {
		for pair := range slices.Chunk(header, 2) {
			w.Header().Set(pair[0], pair[1])
		}
		w.WriteHeader(status)
		io.WriteString(w, body)
	}
}

const noRows = `{"results": {"bindings": []}}`

func TestFailuresAreRetriedReportedAndNeverStored(t *testing.T) {
	for name, test := range map[string]struct {
		answer  http.HandlerFunc
		tries   int
		message string
	}{
		"throttled":     {reply(429, "<html>Slow down</html>", "Retry-After", "0"), 5, "429"},
		"long wait":     {reply(429, "", "Retry-After", "3600"), 1, "a wait of 1h"},
		"banned":        {reply(403, "<html>No</html>"), 1, "--contact, or a login"},
		"login":         {reply(401, ""), 1, "or a login"},
		"time-out":      {reply(500, "java.util.concurrent.TimeoutException"), 5, "--batch"},
		"page":          {reply(200, "<!DOCTYPE html><p>Log in"), 5, "no SPARQL result"},
		"empty":         {reply(200, ""), 5, "no SPARQL result"},
		"other JSON":    {reply(200, `{"error": "busy"}`), 5, "no SPARQL result"},
		"other query":   {reply(200, `{"results": {"bindings": [{"x": {"type": "uri"}}]}}`), 5, "another query"},
		"cut JSON":      {reply(200, `{"results": {"bindings": [`), 5, "cut short"},
		"trace at end":  {reply(200, noRows+"java.lang.Exception"), 5, "cut short"},
		"cut body":      {reply(200, noRows, "Content-Length", "999"), 5, "unexpected EOF"},
		"partial rows":  {reply(200, noRows, "X-SQL-State", "S1TAT"), 5, "only some results"},
		"limit of rows": {reply(200, noRows, "X-SPARQL-MaxRows", "0"), 1, "limit of rows"},
		"redirect":      {reply(302, "", "Location", "/elsewhere"), 1, "final address"},
		"slow":          {func(_ http.ResponseWriter, r *http.Request) { <-r.Context().Done() }, 5, "--timeout"},
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			m := newMock(t)
			endpoint := newEndpoint(t, m.URL, 1)
			job := newJob(t, endpoint, "Ann Lee", "Bob Ray")
			whole := len(queriesOf(t, m, newJob(t, endpoint, "Ann Lee")))
			// The second name takes two queries, either of which may fail.
			for first := whole + 1; first <= whole+2; first++ {
				job = newJob(t, endpoint, job.Names...)
				tries := 1
				endpoint.server.Retrying = func(error, time.Duration) { tries++ }
				job.Progress = func(_ string, done, _ int) {
					if name == "slow" && done == 1 {
						endpoint.server.Timeout = 150 * time.Millisecond
					}
				}
				m.reset(func(number int, w http.ResponseWriter, r *http.Request) bool {
					if number >= first {
						test.answer(w, r)
					}
					return number >= first
				})
				result, err := run(t.Context(), job)
				wantError(t, err, test.message)
				if !result.Kept || exists(job.Output) || tries < test.tries || test.tries == 1 && tries > 1 {
					t.Errorf("kept %v, written %v, after %d tries", result.Kept, exists(job.Output), tries)
				}
				m.reset(nil)
				endpoint.server.Timeout, job.Progress = time.Minute, func(string, int, int) {}
				if result = mustRun(t, job); result.Asked != 1 {
					t.Errorf("%d names were asked on resuming", result.Asked)
				}
				wantFacts(t, result.Store, "Ann Lee", "occupation: singer")
				wantFacts(t, result.Store, "Bob Ray", "occupation: singer")
			}
		})
	}
}

func queriesOf(t *testing.T, m *mock, job *Job) []string {
	t.Helper()
	m.reset(nil)
	mustRun(t, job)
	return m.reset(nil)
}

func TestWaits(t *testing.T) {
	for retryAfter, want := range map[string]time.Duration{"7": 7 * time.Second, "": time.Minute} {
		server := httptest.NewServer(reply(429, "<html>", "Retry-After", retryAfter))
		defer server.Close()
		ctx, cancel := context.WithCancel(t.Context())
		var waited time.Duration
		endpoint, _ := NewEndpoint(Connection{Endpoint: server.URL, Batch: 1, Timeout: time.Minute,
			Retrying: func(_ error, wait time.Duration) { waited = wait; cancel() }})
		job := newJob(t, endpoint, "Ann Lee")
		if result, err := run(ctx, job); !errors.Is(err, context.Canceled) || waited != want || result.Kept || exists(job.Partial) {
			t.Errorf("Retry-After %q: waited %v, then %v", retryAfter, waited, err)
		}
	}
}

func TestServerDown(t *testing.T) {
	m := newMock(t)
	endpoint, retries := newEndpoint(t, m.URL, 1), 0
	endpoint.server.Retrying = func(error, time.Duration) { retries++ }
	m.Close()
	job := newJob(t, endpoint, "Ann Lee")
	_, err := run(t.Context(), job)
	if wantError(t, err, "no reply from"); retries != 4 || exists(job.Output) {
		t.Errorf("%d retries; written %v", retries, exists(job.Output))
	}
}

func TestResumeAndRefresh(t *testing.T) {
	m := newMock(t)
	job := newJob(t, newEndpoint(t, m.URL, 1), "Ann Lee", "Cy Dow")
	m.reset(func(number int, w http.ResponseWriter, r *http.Request) bool {
		if number%2 == 1 {
			reply(429, "<html>", "Retry-After", "0")(w, r)
		}
		return number%2 == 1
	})
	wantEntities(t, mustRun(t, job).Store, "Q11 Ann Lee [] 9")
	if job.MaxAge = time.Hour; len(queriesOf(t, m, job)) > 0 {
		t.Error("a name or a miss was asked again")
	}
	job.Names = []string{"Bob Ray", "Cy Dow"}
	if result := mustRun(t, job); result.Asked != 1 || result.Store.Len() != 2 {
		t.Errorf("%d asked, %d kept", result.Asked, result.Store.Len())
	}

	// A refresh that fails leaves the store alone, and goes on where it stopped.
	m.people = map[string]string{"Ann Lee": "Q13", "Cy Dow": "Q14"}
	job.Names, job.Refresh = nil, true
	m.reset(func(_ int, w http.ResponseWriter, r *http.Request) bool {
		banned := strings.Contains(r.PostFormValue("query"), "Cy Dow")
		if banned {
			w.WriteHeader(http.StatusForbidden)
		}
		return banned
	})
	_, err := run(t.Context(), job)
	wantError(t, err, "403")
	old, _, _ := Open(job.Output)
	wantEntities(t, old, "Q11 Ann Lee [] 9", "Q12 Bob Ray [] 9")
	m.reset(nil)
	result := mustRun(t, job)
	if wantEntities(t, result.Store, "Q13 Ann Lee [] 9", "Q14 Cy Dow [] 9"); result.Asked != 1 {
		t.Errorf("%d names were asked on resuming", result.Asked)
	}
	if job.Refresh, job.MaxAge = false, time.Nanosecond; mustRun(t, job).Asked != 3 {
		t.Error("old names were not asked again")
	}

	job.Settings.Language = "tr"
	_, err = run(t.Context(), job)
	wantError(t, err, "other settings", "language en", "language tr", "--refresh")
	if job.Refresh = true; mustRun(t, job).Asked != 3 {
		t.Error("the names were lost with the change of language")
	}
	other := newMock(t)
	job.Source, job.Names = newEndpoint(t, other.URL, 1), []string{"Bob Ray"}
	if sent := fmt.Sprint(queriesOf(t, other, job)); strings.Contains(sent, "Ann Lee") {
		t.Error("one endpoint's names were sent to another")
	}
}

// NewEndpoint only reads its settings, so nothing is sent here.
func TestConnectionSettings(t *testing.T) {
	for _, test := range []struct{ endpoint, contact, message string }{
		{"wikidata", " ", "--contact"},
		{wikidataEndpoint, "", "--contact"},
		{"http://127.0.0.1/sparql", "me", "e-mail address"},
		{"http://127.0.0.1/sparql", "me@example.org\r\nX: y", "e-mail address"},
		{"http://me:secret@127.0.0.1/sparql", "", "no password"},
		{"127.0.0.1:8890", "", "http or https"},
	} {
		_, err := NewEndpoint(Connection{Endpoint: test.endpoint, Contact: test.contact, Batch: 1, Timeout: 1})
		wantError(t, err, test.message)
	}
}

func TestIDs(t *testing.T) {
	s := Settings{Types: []string{"q5", "wd:Q5", "<" + entityPrefix + "Q5>", "urn:a:b"}, Properties: []string{"https://www.wikidata.org/wiki/Property:P27"}}
	if err := wikidataIDs(&s, true); err != nil || fmt.Sprint(s.Types, s.Properties) != "[Q5 Q5 Q5 urn:a:b] [P27]" {
		t.Errorf("got %v, %v", s, err)
	}
	for _, id := range []string{"", "human", "P31", "Q5 }", "foaf:Person", "http://example.org/a> ?x <b", `http://example.org/\u003E`} {
		wantError(t, wikidataIDs(&Settings{Types: []string{id}}, true), "--type takes")
	}
	if got := references("wd:", []string{"Q1", "http://example.org/> }", "_:b", "Q1"}); !slices.Equal(got, []string{"wd:Q1"}) {
		t.Errorf("got %q", got)
	}
	if got, want := quote("a\"\\\n\\u0022\x00"), `"a\"\\\n\\\u00750022\u0000"`; got != want {
		t.Errorf("got %s, want %s", got, want)
	}
}
