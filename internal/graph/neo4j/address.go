package neo4j

import (
	"cmp"
	"errors"
	"fmt"
	"net"
	"net/netip"
	"net/url"
	"os"
	"slices"
	"strings"

	bolt "github.com/neo4j/neo4j-go-driver/v5/neo4j"
)

var schemes = []string{"bolt", "bolt+s", "bolt+ssc", "neo4j", "neo4j+s", "neo4j+ssc"}

// Address returns NEO4J_URI if that is set, or else the address that a project or model stores.
func Address(stored string) string { return cmp.Or(os.Getenv("NEO4J_URI"), stored) }

// parseAddress checks an address and spells it in full. Its errors never quote the address, which may hold a password.
func parseAddress(uri string) (*url.URL, error) {
	if strings.Contains(uri, "@") {
		return nil, errors.New("the Neo4j address holds a user name or password: remove them, and set NEO4J_USERNAME and NEO4J_PASSWORD")
	}
	address, err := url.Parse(strings.TrimSpace(uri))
	if err != nil || !slices.Contains(schemes, address.Scheme) || address.Hostname() == "" ||
		strings.Trim(address.Path, "/") != "" || address.RawQuery != "" || address.Fragment != "" {
		return nil, fmt.Errorf("the Neo4j address must be only a scheme, a host and a port, as in bolt://127.0.0.1:7687; the schemes are %s", strings.Join(schemes, ", "))
	}
	return &url.URL{Scheme: address.Scheme, Host: net.JoinHostPort(strings.ToLower(address.Hostname()), cmp.Or(address.Port(), "7687"))}, nil
}

// credentials returns what to log in with. A model or project may come from anyone,
// so the address in it is not enough to send the user's password to another machine.
func credentials(address *url.URL) (bolt.AuthToken, error) {
	user, password := os.Getenv("NEO4J_USERNAME"), os.Getenv("NEO4J_PASSWORD")
	if password == "" {
		return bolt.NoAuth(), nil
	}
	named, err := parseAddress(os.Getenv("NEO4J_URI"))
	if !isLoopback(address.Hostname()) && (err != nil || *named != *address) {
		return bolt.AuthToken{}, fmt.Errorf("not sending NEO4J_PASSWORD to %s, because it goes to another machine only if NEO4J_URI names it too: "+
			"if you trust that server, set NEO4J_URI=%[1]s", address)
	}
	return bolt.BasicAuth(cmp.Or(user, "neo4j"), password, ""), nil
}

// isLoopback looks no name up: whoever chose the name may control what it resolves to.
func isLoopback(host string) bool {
	ip, err := netip.ParseAddr(host)
	return host == "localhost" || err == nil && ip.IsLoopback()
}
