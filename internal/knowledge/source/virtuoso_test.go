package source

import (
	"flag"
	"fmt"
	"net"
	"net/http"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"
)

var withServer = flag.Bool("sparql", false, "start a real SPARQL server, which needs Debian's virtuoso-opensource-7-bin")

// rowLimit is low, so that the server cuts some replies.
const rowLimit = 60

// virtuoso starts a server on loopback. It returns the endpoint, and a function that runs SQL there.
func virtuoso(t *testing.T) (string, func(sql string)) {
	if !*withServer {
		t.Skip("needs Virtuoso: run make test-sparql")
	}
	var addresses []string
	for range 2 {
		listener, err := net.Listen("tcp", "127.0.0.1:0")
		if err != nil {
			t.Fatal(err)
		}
		addresses = append(addresses, listener.Addr().String())
		listener.Close()
	}
	testdata, _ := filepath.Abs("testdata")
	folder := filepath.Dir(writeFile(t, "virtuoso.ini", fmt.Sprintf(`[Database]
DatabaseFile = virtuoso.db
[Parameters]
ServerPort = %s
DisableUnixSocket = 1
DirsAllowed = ., %s
[HTTPServer]
ServerPort = %s
ServerThreads = 4
[SPARQL]
ResultSetMaxRows = %d
`, addresses[0], testdata, addresses[1], rowLimit)))
	server := exec.Command("virtuoso-t", "+foreground")
	server.Dir = folder
	if err := server.Start(); err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { server.Process.Kill(); server.Wait() })
	endpoint := "http://" + addresses[1] + "/sparql"
	for deadline := time.Now().Add(2 * time.Minute); ; time.Sleep(100 * time.Millisecond) {
		if response, err := http.Get(endpoint); err == nil {
			response.Body.Close()
			break
		} else if time.Now().After(deadline) {
			log, _ := os.ReadFile(filepath.Join(folder, "virtuoso.log"))
			t.Fatalf("%v\n%s", err, log)
		}
	}
	sql := func(sql string) {
		t.Helper()
		// dba is the login of a new database.
		said, err := exec.Command("isql-vt", addresses[0], "dba", "dba", "exec="+sql).CombinedOutput()
		if err != nil || strings.Contains(string(said), "*** Error") {
			t.Fatalf("%v\n%s", err, said)
		}
	}
	sql("DB.DBA.TTLP(file_to_string_output('" + filepath.Join(testdata, "people.ttl") + "'), '', 'urn:people')")
	return endpoint, sql
}

func TestRealServer(t *testing.T) {
	address, sql := virtuoso(t)
	ask := func(language string, names ...string) *Job {
		job := newJob(t, newEndpoint(t, address, 50), names...)
		job.Settings.Language = language
		return job
	}
	t.Run("people", func(t *testing.T) {
		store := mustRun(t, ask("en", "Leo Messi", "ADA LOVELACE", "Paris Opera", "Nobody Here", "Winston Churchill")).Store
		wantEntities(t, store, "Q615 Lionel Messi [Leo Messi] 200", "Q7259 Ada Lovelace [] 120", "Q8016 Winston Churchill [] 0")
		wantFacts(t, store, "Lionel Messi", "description: Argentine footballer", "occupation: footballer, person who plays football")
		// Her only label is in "mul". One of her occupations is unknown, and one has no label.
		wantFacts(t, store, "Ada Lovelace", "occupation: mathematician")
		wantFacts(t, store, "Winston Churchill", "position held: prime minister, head of government")
	})
	t.Run("languages", func(t *testing.T) {
		store := mustRun(t, ask("tr", "Barış Manço", "Lionel Messi")).Store
		wantFacts(t, store, "Barış Manço", "description: Türk şarkıcı", "meslek: şarkıcı")
		wantFacts(t, store, "Lionel Messi", "description: Argentine footballer", "meslek: futbolcu, person who plays football")
		wantEntities(t, mustRun(t, ask("tr", "BARIŞ MANÇO")).Store, "Q1001 Barış Manço [] 0")
		wantEntities(t, mustRun(t, ask("zh", "梅西")).Store, "Q615 利昂内尔·梅西 [萊納爾·梅西|Lionel Messi|梅西|Leo Messi] 200")
	})
	t.Run("hostile names", func(t *testing.T) {
		known := []string{`Al "Scarface" Capone`, `back\slash\`, "two\nlines", `a\u0022b`, `\U0001F600 \u0041`, `O'Neal #1 {x} 100% +`}
		unknown := []string{`" } ?item ?p ?name . { "`, `\" } #`, `\u0022 } ?item ?p ?name #`, `\\u005C`, "'''", "\x01\u2028😀"}
		var got []string
		for e := range mustRun(t, ask("en", slices.Concat(known, unknown)...)).Store.Entities() {
			got = append(got, e.Label)
		}
		if !slices.Equal(got, known) {
			t.Errorf("got %q, want %q", got, known)
		}
	})
	t.Run("any IRI", func(t *testing.T) {
		job := ask("en", "Acme Anvil", "Acme Rocket", "Lionel Messi")
		job.Settings.Types = []string{"<http://example.org/Product>"}
		job.Settings.Properties = []string{"http://example.org/made_of", "http://example.org/mass", "http://example.org/since"}
		store := mustRun(t, job).Store
		wantEntities(t, store, "http://example.org/anvil Acme Anvil [] 0", "http://example.org/roket-ğ Acme Rocket [] 0")
		wantFacts(t, store, "Acme Anvil", "description: a heavy block", "made of: cast iron", "mass: 50", "since: 1949-09-17")
	})
	t.Run("limit of rows", func(t *testing.T) {
		var names []string
		var triples strings.Builder
		for i := range rowLimit {
			names = append(names, fmt.Sprint("Person ", i))
			fmt.Fprintf(&triples, `<%sQ90%d> a <%[1]sQ5>; <%[3]s> "%[4]s"@en; <%[5]s> "one of many"@en . `, entityPrefix, i, rdfsLabel, names[i], description)
		}
		sql("DB.DBA.TTLP('" + triples.String() + "', '', 'urn:many')")
		if info := mustRun(t, ask("en", names...)).Store.Info(); info.Entities != rowLimit || info.Facts != rowLimit {
			t.Errorf("got %+v, want %d entities with a fact each", info, rowLimit)
		}
	})
}
