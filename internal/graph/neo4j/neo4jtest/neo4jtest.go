// Package neo4jtest runs a real, empty Neo4j for tests and benchmarks. It needs a JDK (17 or 21) and Maven, which fetches Neo4j.
package neo4jtest

import (
	"bufio"
	"bytes"
	"context"
	"embed"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"sync"
)

//go:embed testdata/pom.xml testdata/Launcher.java
var launcher embed.FS

// Start runs a server that asks for no password, on a free port of 127.0.0.1.
// It ends with stop, with ctx or with this process; stop also removes its files.
func Start(ctx context.Context) (uri string, stop func(), err error) {
	return StartWithPassword(ctx, "")
}

// StartWithPassword is Start for a server whose user neo4j has a password, of 8 characters or more.
func StartWithPassword(ctx context.Context, password string) (uri string, stop func(), err error) {
	folder, err := os.MkdirTemp("", "niyet-neo4j-")
	if err != nil {
		return "", nil, err
	}
	defer func() {
		if err != nil {
			os.RemoveAll(folder)
		}
	}()
	if err := os.CopyFS(folder, launcher); err != nil {
		return "", nil, err
	}
	sources := filepath.Join(folder, "testdata")
	jars, err := fetchJars(ctx, sources)
	if err != nil {
		return "", nil, err
	}

	java := exec.CommandContext(ctx, "java", "-Xmx768m", "-XX:+UseSerialGC", "-cp", jars,
		filepath.Join(sources, "Launcher.java"), filepath.Join(folder, "home"), password)
	var log bytes.Buffer
	java.Stderr = &log
	// The launcher ends when this pipe closes.
	if _, err := java.StdinPipe(); err != nil {
		return "", nil, err
	}
	output, err := java.StdoutPipe()
	if err != nil {
		return "", nil, err
	}
	if err := java.Start(); err != nil {
		return "", nil, fmt.Errorf("starting Neo4j needs a JDK, 17 or 21: %w", err)
	}
	stop = sync.OnceFunc(func() {
		java.Process.Kill()
		java.Wait()
		os.RemoveAll(folder)
	})
	for lines := bufio.NewScanner(output); lines.Scan(); {
		if strings.HasPrefix(lines.Text(), "bolt://") {
			return lines.Text(), stop, nil
		}
	}
	stop()
	return "", nil, fmt.Errorf("the Neo4j server did not start:\n%s", &log)
}

// fetchJars returns the class path of the pom in folder.
func fetchJars(ctx context.Context, folder string) (string, error) {
	maven := exec.CommandContext(ctx, "mvn", "--batch-mode", "--quiet", "dependency:build-classpath", "-Dmdep.outputFile=classpath")
	maven.Dir = folder
	if log, err := maven.CombinedOutput(); err != nil {
		return "", fmt.Errorf("fetching Neo4j with Maven: %w\n%s", err, log)
	}
	jars, err := os.ReadFile(filepath.Join(folder, "classpath"))
	return string(jars), err
}
