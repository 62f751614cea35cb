package page_test

import (
	"context"
	"flag"
	"fmt"
	"log"
	"net/http"
	"net/http/httptest"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/chromedp/cdproto/audits"
	"github.com/chromedp/cdproto/cdp"
	"github.com/chromedp/cdproto/emulation"
	"github.com/chromedp/cdproto/input"
	"github.com/chromedp/cdproto/network"
	"github.com/chromedp/cdproto/runtime"
	"github.com/chromedp/chromedp"
	"github.com/chromedp/chromedp/kb"

	"github.com/niyet-nlu/niyet"
	"github.com/niyet-nlu/niyet/internal/serve"
)

var (
	useBrowser = flag.Bool("browser", false, "run the tests that need Chromium or Chrome")
	screenshot = flag.Bool("screenshot", false, "with -browser, write docs/page.png and docs/timeline.png")
)

// sources are what the tests' models are trained on, by the model's name.
var sources = map[string]string{
	"rail":    "../../../examples/rail/en",
	"offices": "../../../examples/offices/zh",
	"markup":  "testdata/markup",
	"names":   "testdata/names.conll",
	"travel":  "testdata/travel.yml",
}

var (
	browser     context.Context
	modelFolder string
)

func TestMain(m *testing.M) {
	if flag.Parse(); *useBrowser {
		var err error
		if modelFolder, err = os.MkdirTemp("", "niyet-page"); err != nil {
			log.Fatal(err)
		}
		defer os.RemoveAll(modelFolder)
		allocator, stop := chromedp.NewExecAllocator(context.Background(), append(chromedp.DefaultExecAllocatorOptions[:],
			chromedp.DisableGPU, chromedp.Flag("disable-quic", true), chromedp.Flag("disable-component-update", true))...)
		defer stop()
		browser, _ = chromedp.NewContext(allocator)
		if err := chromedp.Do(browser); err != nil {
			log.Fatalf("cannot start the browser: %v; put chromium or google-chrome on the PATH", err)
		}
	}
	m.Run()
}

func check(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

// trained returns a model's file, and trains it the first time.
func trained(t *testing.T, name string) string {
	path := filepath.Join(modelFolder, name+".niyet")
	if _, err := os.Stat(path); err != nil {
		data, err := niyet.Read([]string{sources[name]}, niyet.ReadOptions{})
		check(t, err)
		model, err := niyet.Train(t.Context(), data, niyet.TrainOptions{})
		check(t, err)
		check(t, model.Save(path))
	}
	return path
}

// server has the named models, or none.
func server(t *testing.T, token string, names ...string) http.Handler {
	if !*useBrowser {
		t.Skip("needs -browser")
	}
	config := serve.Config{Token: token, Folder: t.TempDir()}
	for _, name := range names {
		config.Models = append(config.Models, trained(t, name))
	}
	s, err := serve.New(config)
	check(t, err)
	t.Cleanup(s.Close)
	return s
}

// tab is the page in a tab of its own.
type tab struct {
	*testing.T
	ctx  context.Context
	site *httptest.Server
}

// open shows the page under a prefix, as a proxy would. The test fails if the page asks for anything
// outside that prefix or with a query, breaks its policy, or throws an exception.
func open(t *testing.T, handler http.Handler) *tab {
	site := httptest.NewServer(http.StripPrefix("/nlu", handler))
	t.Cleanup(site.Close)
	home := site.URL + "/nlu/"
	faults := make(chan string, 1)
	ctx, closeTab := chromedp.NewContext(browser, chromedp.WithListener(func(event any) {
		if fault := faultOf(event, home); fault != "" && len(faults) == 0 {
			faults <- fault
		}
	}))
	ctx, cancel := context.WithTimeout(ctx, 2*time.Minute)
	t.Cleanup(func() {
		closeTab()
		cancel()
		if len(faults) > 0 {
			t.Error(<-faults)
		}
	})
	p := &tab{t, ctx, site}
	p.do(chromedp.EmulateViewport(1120, 800))
	command(p, audits.Enable, cdp.Empty{})
	p.prefer("light")
	p.do(chromedp.Navigate(home))
	p.until(`document.querySelector("main > :is(form, section, button):not([hidden], #reply)")`)
	return p
}

func faultOf(event any, home string) string {
	switch event := event.(type) {
	case *network.EventRequestWillBeSent:
		if url := event.Request.URL; !strings.HasPrefix(url, home) || strings.Contains(url, "?") {
			return "the page asked for " + url
		}
	case *runtime.EventExceptionThrown:
		return "the page threw " + event.ExceptionDetails.Exception.Description
	case *audits.EventIssueAdded:
		if issue := event.Issue.Details.ContentSecurityPolicyIssueDetails; issue != nil {
			return "the page broke its policy's " + issue.ViolatedDirective
		}
	}
	return ""
}

func command[P, R any](p *tab, name cdp.Command[P, R], params P) R {
	p.Helper()
	result, err := chromedp.Call(p.ctx, name, params)
	check(p.T, err)
	return result
}

func run[T any](p *tab, action chromedp.Action[T]) T {
	p.Helper()
	result, err := chromedp.Run(p.ctx, action)
	check(p.T, err)
	return result
}

func (p *tab) do(steps ...chromedp.Action[chromedp.Void]) {
	p.Helper()
	run(p, chromedp.Steps(steps...))
}

func (p *tab) prefer(scheme string) {
	command(p, emulation.SetEmulatedMedia, emulation.SetEmulatedMediaParams{Features: []*emulation.MediaFeature{{Name: "prefers-color-scheme", Value: scheme}}})
}

// until waits for a condition in JavaScript.
func (p *tab) until(condition string) {
	p.Helper()
	for deadline := time.Now().Add(30 * time.Second); !run(p, chromedp.Evaluate[bool]("!!("+condition+")")); time.Sleep(10 * time.Millisecond) {
		if time.Now().After(deadline) {
			p.Fatalf("never true: %s\nthe page shows: %s", condition, p.texts("body"))
		}
	}
}

func (p *tab) focused(selector string) {
	p.Helper()
	p.until(fmt.Sprintf("document.activeElement.matches(%q)", selector))
}

// enter types over what a field holds, and presses Enter.
func (p *tab) enter(field, text string) {
	p.Helper()
	p.do(chromedp.Evaluate[chromedp.Void](fmt.Sprintf("{ const field = document.querySelector(%q); field.focus(); field.select() }", field)))
	command(p, input.InsertText, input.InsertTextParams{Text: text})
	p.do(chromedp.KeyEvent(kb.Enter))
}

func (p *tab) ask(text string) {
	p.Helper()
	p.enter("#text", text)
	p.replied(text)
}

func (p *tab) replied(text string) {
	p.Helper()
	p.until(fmt.Sprintf(`document.querySelector("#marked")?.textContent === %q`, text))
}

// each gives a property of the visible elements that match a selector.
func (p *tab) each(selector, property string) []string {
	p.Helper()
	return run(p, chromedp.Evaluate[[]string](fmt.Sprintf(
		"[...document.querySelectorAll(%q)].filter(e => e.checkVisibility()).map(e => e.%s)", selector, property)))
}

func (p *tab) texts(selector string) []string {
	p.Helper()
	return p.each(selector, "innerText")
}

// shows checks the texts of all visible elements that match a selector.
func (p *tab) shows(selector string, want ...string) {
	p.Helper()
	if got := p.texts(selector); !slices.Equal(got, want) {
		p.Errorf("%s shows %q, want %q", selector, got, want)
	}
}

func (p *tab) mentions(selector, part string) {
	p.Helper()
	if got := strings.Join(p.texts(selector), "\n"); !strings.Contains(got, part) {
		p.Errorf("%s shows %q, which lacks %q", selector, got, part)
	}
}
