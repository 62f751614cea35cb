package report_test

import (
	"bytes"
	"context"
	"flag"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/chromedp/cdproto/audits"
	"github.com/chromedp/cdproto/cdp"
	"github.com/chromedp/cdproto/network"
	"github.com/chromedp/cdproto/runtime"
	"github.com/chromedp/chromedp"

	"github.com/niyet-nlu/niyet"
	"github.com/niyet-nlu/niyet/internal/experiment"
	"github.com/niyet-nlu/niyet/internal/report"
)

var useBrowser = flag.Bool("browser", false, "run the tests that need Chromium or Chrome")

const hostile = `</script><img src=https://example.invalid/x onerror=alert(1)><!--%s`

func check(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

// compared is a report on 150 intents, with 3,003 mistakes and a recipe that failed. One recipe is given a network's curve.
func compared(t *testing.T) []byte {
	data := &niyet.Dataset{Examples: []niyet.Example{{Text: "markup", Intent: hostile}}}
	test := []niyet.Example{{Text: hostile + " markup", Intent: "i3"}, {Text: "IŞIK İzmir w1x", Intent: "__proto__"}, {Text: "地鐵几点关门 w1x", Intent: "i2"}}
	for i := range 148 {
		data.Examples = append(data.Examples, niyet.Example{Text: fmt.Sprintf("w%dx", i), Intent: fmt.Sprint("i", i)})
	}
	for i := range 3000 {
		test = append(test, niyet.Example{Text: fmt.Sprintf("w%dx", i%148), Intent: fmt.Sprint("i", (i+1)%148)})
	}
	comparison, err := experiment.Compare(t.Context(), data, []experiment.Candidate{{Name: hostile}, {Name: "second"}, {Name: "broken", Recipe: hostile}}, experiment.Plan{
		Test: test, Noise: &experiment.NoiseOptions{Kinds: []string{"swap"}, Rates: []float64{.5}, Most: 10},
	})
	check(t, err)
	comparison.Results[1].Info.Curve = []niyet.Epoch{{Loss: 2, HeldOutLoss: new(1.5), HeldOutAccuracy: new(.5)}, {Loss: 1}}
	var page bytes.Buffer
	check(t, report.Comparison(&page, hostile, comparison))
	return page.Bytes()
}

func TestTextsAreNoMarkup(t *testing.T) {
	page := string(compared(t))
	if strings.Count(page, "</script") != 2 || strings.Contains(page, "<img") || strings.Contains(page, "<!--") || !strings.Contains(page, `\u003c/script\u003e`) {
		t.Error("a text is missing, or is in the page as markup")
	}
}

// open shows a page from a file. The test fails if it asks for anything else, breaks its policy or throws.
func open(t *testing.T, page []byte) context.Context {
	path := filepath.Join(t.TempDir(), "report.html")
	check(t, os.WriteFile(path, page, 0o600))
	ctx, stop := chromedp.NewExecAllocator(context.Background(), append(chromedp.DefaultExecAllocatorOptions[:],
		chromedp.DisableGPU, chromedp.Flag("disable-quic", true), chromedp.Flag("disable-component-update", true))...)
	var faults sync.Map
	ctx, closeTab := chromedp.NewContext(ctx, chromedp.WithListener(func(event any) {
		switch event := event.(type) {
		case *network.EventRequestWillBeSent:
			if url := event.Request.URL; !strings.HasSuffix(url, "/report.html") && !strings.HasPrefix(url, "data:") {
				faults.Store("asked for "+url, true)
			}
		case *runtime.EventExceptionThrown:
			faults.Store("threw "+event.ExceptionDetails.Exception.Description, true)
		case *audits.EventIssueAdded:
			if issue := event.Issue.Details.ContentSecurityPolicyIssueDetails; issue != nil {
				faults.Store("broke its policy's "+issue.ViolatedDirective, true)
			}
		}
	}))
	ctx, cancel := context.WithTimeout(ctx, 2*time.Minute)
	t.Cleanup(func() {
		closeTab()
		cancel()
		stop()
		for fault := range faults.Range {
			t.Error("the page", fault)
		}
	})
	check(t, chromedp.Do(ctx))
	_, err := chromedp.Call(ctx, audits.Enable, cdp.Empty{})
	check(t, err)
	check(t, chromedp.Do(ctx, chromedp.Navigate("file://"+filepath.ToSlash(path))))
	return ctx
}

func TestInABrowser(t *testing.T) {
	if !*useBrowser {
		t.Skip("needs -browser")
	}
	ctx := open(t, compared(t))
	// after runs a statement, and returns the texts of the elements that match.
	after := func(statement, selector string) []string {
		t.Helper()
		texts, err := chromedp.Run(ctx, chromedp.Evaluate[[]string](fmt.Sprintf(
			"{ const $ = s => document.querySelector(s); %s; [...document.querySelectorAll(%q)].map(e => e.textContent) }", statement, selector)))
		check(t, err)
		return texts
	}
	shows := func(statement, selector string, want ...string) {
		t.Helper()
		if got := after(statement, selector); !slices.Equal(got, want) {
			t.Errorf("after %q, %s shows %q, want %q", statement, selector, got, want)
		}
	}
	set := func(selector, property string, value any, event string) string {
		return fmt.Sprintf("$(%[1]q).%[2]s = %#[3]v; $(%[1]q).dispatchEvent(new Event(%[4]q))", selector, property, value, event)
	}
	shows("", "h2", "Recipes", "Training by epoch", "Scores on 3,003 examples", "150 intents", "Confusion matrix", "Curves", "Confidence and fallback", "Under noise", "Mistakes")
	shows("", "nav button", hostile, "second")
	shows("", "main img")
	shows(`document.querySelectorAll("th").forEach(e => e.classList.toggle("splits", getComputedStyle(e).overflowWrap !== "normal"))`, "th.splits")
	shows("", "#epochs .legend span", "second, training", "second, validation", "second")
	shows("", `polyline[points*="NaN"]`)
	if failure := after("", ".failure"); len(failure) != 1 || !strings.HasPrefix(failure[0], "broken failed") {
		t.Errorf("the failures are %q", failure)
	}

	shows("", "#mistakes [role=status]", "3,003 of 3,003 mistakes; the 100 most confident are shown.")
	for query, want := range map[string]string{"ışık izmir": "IŞIK İzmir w1x", "isik": "IŞIK İzmir w1x", "地铁": "地鐵几点关门 w1x", "關門": "地鐵几点关门 w1x", "<IMG": hostile + " markup"} {
		shows(set("#mistakes input", "value", query, "input"), "#mistakes .text", want)
	}

	for view, rows := range []int{25, 150} {
		if got := after(set("#matrix select", "selectedIndex", view, "change"), "#matrix .line:not(.head)"); len(got) != rows {
			t.Errorf("view %d of the matrix has %d rows, want %d", view, len(got), rows)
		}
	}
	shows(`$("#matrix button[title^='__proto__ taken for i1:']").click()`, "#mistakes .text", "IŞIK İzmir w1x")
	shows(`$("nav button:last-child").click()`, `nav [aria-pressed="true"]`, "second")
}
