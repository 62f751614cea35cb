//go:build unix

package cluster

import (
	"crypto/ed25519"
	"crypto/rand"
	"crypto/x509"
	"encoding/pem"
	"fmt"
	"net"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/niyet-nlu/niyet/internal/cluster/natstest"
)

func connectError(t *testing.T, url string) error {
	link, err := Options{URL: url, Note: func(string) {}}.connect(t.Context())
	if err == nil {
		link.Close()
	} else if strings.Contains(err.Error(), "sesame") {
		t.Errorf("the error shows a secret: %v", err)
	}
	return err
}

func TestAServerThatCannotServe(t *testing.T) {
	server := startServer(t, "")
	expectError(t, connectError(t, server.URL()), "start it with --jetstream")
	server.Kill()
	expectError(t, connectError(t, "nats://me:sesame@"+server.Address), "cannot reach a NATS server at "+server.URL())
	// Without --addr, a server has no login and listens to the whole network.
	expectError(t, connectError(t, server.URL()), "nats-server --jetstream --addr 127.0.0.1")
}

func TestAMissingFileOfCredentials(t *testing.T) {
	server := startServer(t, natstest.JetStream)
	for _, variable := range []string{"NATS_CREDS", "NATS_CA", "NATS_CERT"} {
		t.Setenv(variable, filepath.Join(t.TempDir(), "absent"))
		expectError(t, connectError(t, server.URL()), "absent: no such file or directory; correct the path in NATS_CREDS")
		t.Setenv(variable, "")
	}
}

func TestAnAddressThatCannotBeRead(t *testing.T) {
	for _, url := range []string{"", "http://127.0.0.1", "nats://me:sesame/x@127.0.0.1", "nats://me:1/sesame@127.0.0.1", "sesame,x@127.0.0.1", "nats://me:sesame%@127.0.0.1"} {
		if err := connectError(t, url); err != ErrAddress {
			t.Errorf("%s: got %v", url, err)
		}
	}
}

func TestLogins(t *testing.T) {
	byPassword := startServer(t, natstest.JetStream+"authorization {user: me, password: sesame}")
	expectError(t, connectError(t, "nats://me:sesame2@"+byPassword.Address), "refused the login")
	must(0, connectError(t, "me:sesame@"+byPassword.Address))

	byToken := startServer(t, natstest.JetStream+"authorization {token: sesame}")
	must(0, connectError(t, "nats://sesame@"+byToken.Address))
	t.Setenv("NATS_TOKEN", "sesame")
	must(0, connectError(t, byToken.URL()))

	t.Setenv("NATS_TOKEN", "")
	t.Setenv("NATS_USER", "me")
	t.Setenv("NATS_PASSWORD", "sesame")
	must(0, connectError(t, byPassword.URL()))
}

func TestThePermissionsThatTheDocsName(t *testing.T) {
	const allowed = `["niyet.>", "$JS.>", "$O.niyet.>", "_INBOX.>"]`
	server := startServer(t, natstest.JetStream+"authorization {users: [{user: me, password: sesame, permissions: {publish: "+allowed+", subscribe: "+allowed+"}}]}")
	url := "nats://me:sesame@" + server.Address
	startWorker(t, url)
	pool, _ := join(t, url)
	must(parse(t.Context(), pool, saveModel(t), "hello"))
}

func TestTLS(t *testing.T) {
	public, private, _ := ed25519.GenerateKey(nil)
	own := &x509.Certificate{NotAfter: time.Now().Add(time.Hour), IPAddresses: []net.IP{net.IPv4(127, 0, 0, 1)}}
	cert, key := filepath.Join(t.TempDir(), "cert.pem"), filepath.Join(t.TempDir(), "key.pem")
	must(0, os.WriteFile(cert, pem.EncodeToMemory(&pem.Block{Type: "CERTIFICATE", Bytes: must(x509.CreateCertificate(rand.Reader, own, own, public, private))}), 0o600))
	must(0, os.WriteFile(key, pem.EncodeToMemory(&pem.Block{Type: "PRIVATE KEY", Bytes: must(x509.MarshalPKCS8PrivateKey(private))}), 0o600))
	server := startServer(t, natstest.JetStream+fmt.Sprintf("tls {cert_file: %q, key_file: %q, ca_file: %[1]q, verify: true}", cert, key))
	expectError(t, connectError(t, "tls://"+server.Address), "NATS_CA")
	t.Setenv("NATS_CA", cert)
	t.Setenv("NATS_CERT", cert)
	t.Setenv("NATS_KEY", key)
	must(0, connectError(t, "tls://"+server.Address))
}

func TestAClientWaitsForAWorkerOfItsVersion(t *testing.T) {
	server := startServer(t, natstest.JetStream)
	notes, joined := make(heard, 10), make(chan error)
	go func() {
		_, err := Join(t.Context(), Options{URL: server.URL(), Release: "v1", Note: notes.note})
		joined <- err
	}()
	notes.await(t, "waiting for a worker; start one with: niyet worker --nats "+server.URL())
	startWorker(t, server.URL(), "RELEASE=v2")
	expectError(t, <-joined, "runs niyet v2")

	startWorker(t, server.URL())
	pool, _ := join(t, server.URL())
	must(parse(t.Context(), pool, saveModel(t), "hello"))
}
