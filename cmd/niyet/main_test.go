package main

import (
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strconv"
	"strings"
	"testing"

	"github.com/rogpeppe/go-internal/testscript"

	"github.com/niyet-nlu/niyet/internal/vec"
)

// TestMain puts this program on the PATH, so that each test runs it as a process of its own.
func TestMain(m *testing.M) { testscript.Main(m, map[string]func(){"niyet": main}) }

func TestScripts(t *testing.T) {
	examples, err := filepath.Abs("../../examples")
	if err != nil {
		t.Fatal(err)
	}
	testscript.Run(t, testscript.Params{
		Dir: "testdata",
		Setup: func(env *testscript.Env) error {
			env.Setenv("EXAMPLES", examples)
			env.Setenv("ENCODERS", filepath.Join(examples, "../internal/checkpoint/testdata/tiny"))
			return nil
		},
		Condition: func(name string) (bool, error) {
			if name != "simd" {
				return false, fmt.Errorf("unknown condition %q", name)
			}
			return vec.SIMD, nil
		},
		Cmds: map[string]func(*testscript.TestScript, bool, []string){"exits": exits, "append": appendBytes},
	})
}

// exits runs "exits STATUS COMMAND...".
func exits(ts *testscript.TestScript, _ bool, args []string) {
	err := ts.Exec(args[1], args[2:]...)
	if exit, ok := errors.AsType[*exec.ExitError](err); !ok || strconv.Itoa(exit.ExitCode()) != args[0] {
		ts.Fatalf("got %v, want exit status %s", err, args[0])
	}
}

// appendBytes runs "append FILE COUNT TEXT", which adds COUNT copies of TEXT with its Go escapes undone.
func appendBytes(ts *testscript.TestScript, _ bool, args []string) {
	count, err := strconv.Atoi(args[1])
	ts.Check(err)
	text, err := strconv.Unquote(`"` + args[2] + `"`)
	ts.Check(err)
	old, _ := os.ReadFile(ts.MkAbs(args[0]))
	ts.Check(os.WriteFile(ts.MkAbs(args[0]), append(old, strings.Repeat(text, count)...), 0o666))
}
