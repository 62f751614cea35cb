package neo4j

import (
	"strings"
	"testing"
)

// The rule is tested below Open, so that a fault in it cannot make a test dial another machine.
func TestPasswordGoesOnlyWhereTheUserSaid(t *testing.T) {
	for _, c := range []struct {
		stored, named string
		sent          bool
	}{
		{"bolt://127.0.0.1:7687", "", true},
		{"neo4j://LOCALHOST", "", true},
		{"bolt://[::1]:7000", "", true},
		{"bolt://db.invalid", "", false},
		{"bolt://localhost.db.invalid", "", false},
		{"bolt://127.0.0.1.db.invalid", "", false},
		{"bolt://db.invalid", "bolt://DB.invalid:7687/", true},
		{"bolt://db.invalid", "bolt://other.invalid", false},
		{"bolt://db.invalid:7000", "bolt://db.invalid", false},
		{"bolt://db.invalid", "bolt+s://db.invalid", false},
	} {
		t.Setenv("NEO4J_URI", c.named)
		address, err := parseAddress(c.stored)
		if err != nil {
			t.Fatal(err)
		}
		token, err := credentials(address)
		if sent := token.Tokens["credentials"] != nil; sent != c.sent || !sent && !strings.Contains(err.Error(), "set NEO4J_URI="+address.String()) {
			t.Errorf("%s with NEO4J_URI=%q: sent is %t, error %v", c.stored, c.named, sent, err)
		}
	}
}
