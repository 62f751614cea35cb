package page_test

import (
	"fmt"
	"net/http"
	"slices"
	"strings"
	"sync/atomic"
	"testing"

	"github.com/chromedp/cdproto/accessibility"
	"github.com/chromedp/cdproto/input"
	"github.com/chromedp/chromedp"
	"github.com/chromedp/chromedp/kb"
)

func TestKeyboard(t *testing.T) {
	p := open(t, server(t, "", "rail", "offices"))
	p.focused("#text")
	samples := p.texts("#samples button")
	p.do(chromedp.KeyEvent(kb.Tab + kb.Tab + kb.Enter))
	p.replied(samples[0])
	p.shows("#answer .badge", "Answered")

	p.do(chromedp.KeyEvent(strings.Repeat(kb.Tab, len(samples)) + kb.Enter))
	p.focused("#more")
	if others := p.texts("#samples button"); len(others) == 0 || slices.Contains(others, samples[0]) {
		t.Errorf("after %q come %q", samples, others)
	}

	p.do(chromedp.Focus(chromedp.CSS("#text")), chromedp.KeyEvent(kb.Tab, chromedp.KeyModifiers(kb.ModifierShift)), chromedp.KeyEvent(kb.ArrowDown))
	p.until(`document.querySelector("#samples :lang(zh)")`)
	p.shows("#marked")
	p.ask("上海有哪些部门？")
	p.mentions("#answer .sentence", "上海的部门：")
}

func TestControlsHaveNames(t *testing.T) {
	p := open(t, server(t, "", "rail", "travel"))
	p.ask(dutyQuestion)
	var found []string
	for _, node := range command(p, accessibility.GetFullAXTree, accessibility.GetFullAXTreeParams{}).Nodes {
		if !node.Ignored && node.Name != nil {
			found = append(found, fmt.Sprintf("%s %s", node.Role.Value, node.Name.Value))
		}
	}
	for _, want := range []string{
		`"textbox" "Ask a question"`, `"button" "Ask"`, `"combobox" "Model"`, `"group" "Examples"`,
		`"region" "Reply"`, `"group" "Rows"`, `"columnheader" "duty"`, `"StaticText" "city"`,
	} {
		if !slices.Contains(found, want) {
			t.Errorf("a screen reader is not told of %s", want)
		}
	}
}

func TestEnterWhileComposing(t *testing.T) {
	p := open(t, server(t, "", "offices"))
	p.focused("#text")
	p.do(chromedp.Evaluate[chromedp.Void](`var submitted = 0; addEventListener("submit", () => { submitted++ })`))
	pressEnter := func(keyCode int64) {
		command(p, input.DispatchKeyEvent, input.DispatchKeyEventParams{Type: "keyDown", Key: "Enter", Text: "\r", WindowsVirtualKeyCode: keyCode})
	}
	command(p, input.ImeSetComposition, input.ImeSetCompositionParams{Text: "shang hai", SelectionStart: 9, SelectionEnd: 9})
	pressEnter(13)
	command(p, input.InsertText, input.InsertTextParams{Text: "上海有哪些部门"})
	pressEnter(229) // as Safari reports the key that ends a composition
	pressEnter(13)
	p.replied("上海有哪些部门")
	if submitted := run(p, chromedp.Evaluate[int]("submitted")); submitted != 1 {
		t.Errorf("the form was submitted %d times", submitted)
	}
}

func TestPhone(t *testing.T) {
	p := open(t, server(t, "", "rail", "travel"))
	p.do(chromedp.EmulateViewport(320, 568, chromedp.EmulateMobile, chromedp.EmulateTouch))
	for _, text := range []string{lineQuestion, "What does the fire brigade do?", strings.Repeat("w", 80)} {
		p.ask(text)
		p.until(`document.querySelector("#marked").getBoundingClientRect().top < innerHeight`)
		p.do(chromedp.Evaluate[chromedp.Void](`void (document.querySelector("details").open = true)`))
		if width := run(p, chromedp.Evaluate[int]("document.documentElement.scrollWidth")); width != 320 {
			t.Errorf("%q makes the page %d pixels wide", text, width)
		}
	}
}

func TestLightAndDark(t *testing.T) {
	p := open(t, server(t, "", "travel"))
	const red = `(name) => Number(getComputedStyle(document.body)[name].match(/\d+/))`
	p.until(fmt.Sprintf(`(%s)("backgroundColor") > 200 && (%[1]s)("color") < 50`, red))
	p.prefer("dark")
	p.until(fmt.Sprintf(`(%s)("backgroundColor") < 50 && (%[1]s)("color") > 200`, red))
}

func TestToken(t *testing.T) {
	const token = "gizli-şifre"
	p := open(t, server(t, token, "rail"))
	p.focused("#token")
	p.shows("#ask")
	p.shows("#error", "")

	p.enter("#token", "wrong")
	p.until(`document.querySelector("#error").textContent === "The server did not accept that token."`)
	p.enter("#token", token)
	p.focused("#text")
	p.do(chromedp.Reload())
	p.focused("#text")
	p.ask(dutyQuestion)
	kept := run(p, chromedp.Evaluate[[]string]("[...Object.values(sessionStorage), ...Object.values(localStorage), document.cookie, location.hash]"))
	if !slices.Equal(kept, []string{token, "", ""}) {
		t.Errorf("the browser keeps %q", kept)
	}

	// A question that is refused is sent again once there is a token.
	p.do(chromedp.Evaluate[chromedp.Void]("sessionStorage.clear()"))
	p.enter("#text", lineQuestion)
	p.focused("#token")
	p.enter("#token", token)
	p.replied(lineQuestion)
}

func TestNoModel(t *testing.T) {
	var loaded atomic.Bool
	empty, full := server(t, ""), server(t, "", "travel")
	p := open(t, http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		map[bool]http.Handler{false: empty, true: full}[loaded.Load()].ServeHTTP(w, r)
	}))
	p.shows("h2", "No model loaded")
	p.shows("#ask")
	loaded.Store(true)
	p.do(chromedp.Click(chromedp.CSS("#retry")))
	p.focused("#text")
	p.shows("h2, #retry")

	loaded.Store(false)
	p.enter("#text", "are pets allowed")
	p.do(chromedp.Click(chromedp.CSS("#retry")))
	p.until(`document.querySelector("#unloaded").checkVisibility()`)
}

func TestErrors(t *testing.T) {
	p := open(t, server(t, "", "rail"))
	const failed = `document.querySelector("[role=alert]").textContent`
	p.ask(dutyQuestion)
	p.enter("#text", strings.Repeat("long ", 1000))
	p.until(failed)
	p.mentions("#error", "4096")
	p.shows("#answer")

	p.ask(lineQuestion)
	p.shows("#error", "")

	p.site.Close()
	p.enter("#text", dutyQuestion)
	p.until(failed)
	p.mentions("#error", "The server did not answer.")
}

func TestStaleReplyIsIgnored(t *testing.T) {
	var asked atomic.Bool
	arrived, release, sent := make(chan struct{}), make(chan struct{}), make(chan struct{})
	rail := server(t, "", "rail")
	p := open(t, http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		if r.Method == http.MethodPost && !asked.Swap(true) {
			close(arrived)
			defer close(sent)
			select {
			case <-release:
			case <-t.Context().Done():
			}
			defer w.(http.Flusher).Flush()
		}
		rail.ServeHTTP(w, r)
	}))
	p.enter("#text", lineQuestion)
	<-arrived
	p.ask(dutyQuestion)
	close(release)
	<-sent
	// Another round trip gives the late reply its chance.
	p.do(chromedp.Evaluate[chromedp.Void](`fetch("healthz").then(() => {})`, chromedp.EvalAwaitPromise))
	p.shows("#marked, #answer .sentence", dutyQuestion, dutyAnswer)
	p.shows("#error", "")
}
