package niyet_test

import (
	"go/ast"
	"go/constant"
	"go/parser"
	"go/token"
	"go/types"
	"os"
	"path/filepath"
	"regexp"
	"strconv"
	"strings"
	"testing"

	"github.com/niyet-nlu/niyet"
)

// Each figure on the page is a link to a source file, with the name of its constant for a title.
func TestThePageOfLimitsAgreesWithTheCode(t *testing.T) {
	page, err := os.ReadFile("docs/limits.md")
	check(t, err)
	links := regexp.MustCompile(`\[([\d,]+) ?(\w*)\]\((\S+) "(\w+)"\)`).FindAllStringSubmatch(string(page), -1)
	if want := strings.Count(string(page), ".go "); len(links) != want || want == 0 {
		t.Fatalf("read %d of the page's %d figures", len(links), want)
	}
	units := map[string]int64{"": 1, "KiB": 1 << 10, "MiB": 1 << 20, "GiB": 1 << 30}
	for _, link := range links {
		figure, err := strconv.ParseInt(strings.ReplaceAll(link[1], ",", ""), 10, 64)
		check(t, err)
		if got := constantIn(t, filepath.Join("docs", link[3]), link[4]); got != figure*units[link[2]] {
			t.Errorf("%s: the constant is %d", link[0], got)
		}
	}
}

func constantIn(t *testing.T, path, name string) int64 {
	places := token.NewFileSet()
	file, err := parser.ParseFile(places, path, nil, 0)
	check(t, err)
	for node := range ast.Preorder(file) {
		spec, _ := node.(*ast.ValueSpec)
		for i := 0; spec != nil && i < len(spec.Values); i++ {
			if spec.Names[i].Name == name {
				result, err := types.Eval(places, nil, token.NoPos, types.ExprString(spec.Values[i]))
				check(t, err)
				value, _ := constant.Int64Val(result.Value)
				return value
			}
		}
	}
	t.Errorf("%s has no constant %s", path, name)
	return 0
}

// Joining it as often as it has bytes would take many minutes.
func TestOneEndlessWordTrains(t *testing.T) {
	word := strings.Repeat("a", 200_000)
	data := items(t, "intent: greet | hello there | hi to you | good morning", "intent: noise | "+word)
	wantIntents(t, train(t, data, "intents=multiple", "augment=off"), word, "noise")
}

func TestEndlessExamplesAreRefused(t *testing.T) {
	_, err := niyet.Read([]string{projectOf(t, films, "questions:", "per_template: 2000000000\nquestions:")}, niyet.ReadOptions{})
	wantError(t, err, "niyet.yaml:", "per_template may be up to 10000")
}
