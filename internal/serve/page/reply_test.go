package page_test

import (
	"fmt"
	"os"
	"slices"
	"strings"
	"testing"

	"github.com/chromedp/chromedp"

	"github.com/niyet-nlu/niyet"
)

const (
	dutyQuestion = "What does the fire brigade do in Corvale?"
	dutyAnswer   = "In Corvale, the Fire and Rescue Service searches tunnels and handles dangerous goods."
	lineQuestion = "What has happened on Line 7 in Brightwik?"
)

// agreesWithModel compares the underlined words and the first intent with what the Go package says.
func (p *tab) agreesWithModel(name, text string) {
	p.Helper()
	model, err := niyet.Load(trained(p.T, name))
	check(p.T, err)
	reply, err := model.Ask(p.Context(), text, niyet.Explain())
	check(p.T, err)
	var words []string
	for at := range len(text) {
		for _, word := range reply.Explanation.Words {
			if word.Start == at {
				words = append(words, word.Text)
			}
		}
	}
	// An entity's edge cuts a word in two.
	if got := p.texts("#marked u"); len(got) == 0 || strings.Join(got, "") != strings.Join(words, "") {
		p.Errorf("%q are underlined, want %q", got, words)
	}
	best := reply.BestGuess()
	p.shows("#intents li:first-child :is(.name, .share)", best.Name, fmt.Sprintf("%.1f%%", 100*best.Confidence))
}

func TestAnswer(t *testing.T) {
	p := open(t, server(t, "", "rail"))
	p.shows("#picker")
	p.ask(dutyQuestion)
	p.agreesWithModel("rail", dutyQuestion)
	p.shows("#intents [aria-current] .name", "plan_duty_city_organisation")
	p.shows("#marked mark", "fire brigade", "Corvale")
	p.mentions("#marked mark u", "brigade")
	p.mentions(".legend", "Deciding words: “")
	p.shows("#entities td", "organisation", "Fire and Rescue Service alias", "city", "Corvale")
	p.shows("#answer .sentence", dutyAnswer)
	p.shows("#answer :is(th, td)", "duty", "searches tunnels and handles dangerous goods")
	p.mentions("#query pre", "MATCH (:City {name: $city})")
	p.shows("#query :is(dt, dd)", "$city", `"Corvale"`, "$organisation", `"Fire and Rescue Service"`)
	p.mentions("[role=status]", dutyAnswer)

	p.ask(lineQuestion)
	p.shows("#answer .sentence", "8 rows")
	p.shows("#answer tr:first-child > *", "date", "incident", "2019-01-15", "Track intrusion on Brightwick Line 7")
}

func TestFallback(t *testing.T) {
	p := open(t, server(t, "", "rail"))
	p.ask("banana pie recipe")
	p.mentions("#fallback", "nlu_fallback\nThe model does not know. Its best guess is "+p.texts("#intents .name")[0])
	p.mentions(".legend", "Words for the best guess")
	p.shows("#answer .badge", "Not understood")
	p.shows("#intents [aria-current], #answer table, #query")
}

func TestFollowUp(t *testing.T) {
	p := open(t, server(t, "", "rail"))
	p.ask("What does the fire brigade do?")
	p.shows("#candidates button", "Aldermouth", "Brightwick", "Corvale", "Dunmarrow", "Port Ellery", "Wrenfield")
	p.do(chromedp.Click(chromedp.CSS("#candidates button:nth-child(3)")))
	p.replied("Corvale")
	p.shows("#answer .sentence", dutyAnswer)
	p.shows("#intents :is(.name, .note)", "plan_duty_city_organisation", "Carried over from the question before.")
	p.focused("#reply")

	p.ask("What does the fire brigade do?")
	p.ask("corvale")
	p.shows("#answer .sentence", dutyAnswer)
}

func TestRolesAndResponses(t *testing.T) {
	p := open(t, server(t, "", "travel"))
	p.shows("#send", "Parse")
	p.ask("book a ticket from Rome to Oslo")
	p.shows("#entities :is(th, td)", "Type", "Role", "Value", "city", "from", "Rome", "city", "to", "Oslo")
	if labels := p.each("mark", "dataset.label"); !slices.Equal(labels, []string{"city · from", "city · to"}) {
		t.Errorf("the marks are labelled %q", labels)
	}
	p.shows("#answer, #response")

	p.ask("what is the baggage allowance")
	p.shows("#response :is(.sentence, [aria-current] .name)", "You may take <b>two</b> bags.", "faq/baggage")
}

func TestModelWithoutIntents(t *testing.T) {
	p := open(t, server(t, "", "names"))
	p.ask("we met in Oslo")
	p.shows("#entities td", "city", "Oslo")
	p.shows("#intents")
}

func TestOffsetsCountCodePoints(t *testing.T) {
	p := open(t, server(t, "", "rail"))
	text := "🚒👩‍🚒 What does the fire brigade do 🔥 in Corvale?"
	p.ask(text)
	p.shows("#marked mark", "fire brigade", "Corvale")
	p.agreesWithModel("rail", text)

	p = open(t, server(t, "", "offices"))
	text = "😀𠮷，上海有哪些部门？"
	p.ask(text)
	p.shows("#marked:lang(zh) mark", "上海")
	p.agreesWithModel("offices", text)
}

func TestMarksThatCross(t *testing.T) {
	p := open(t, server(t, "", "travel"))
	got := run(p, chromedp.Evaluate[string](`import("./page/marks.js").then(({ textCard }) => textCard("😀去北京西站",
		[{ entity: "city", start: 2, end: 4 }, { entity: "stop", start: 3, end: 6 }],
		[{ text: "去北", start: 1, end: 3, weight: 1 }], "Deciding words", "zh").querySelector("#marked").innerHTML.replace(/ class="\w+"/g, ""))`,
		chromedp.EvalAwaitPromise))
	want := `😀<u>去</u><mark data-label=""><u>北</u></mark><mark data-label="city">京</mark><mark data-label="stop">西站</mark>`
	if got != want {
		t.Errorf("got  %s\nwant %s", got, want)
	}
}

func TestMarkupStaysText(t *testing.T) {
	p := open(t, server(t, "", "markup"))
	const injected = "main :is(img, script, b, em, hr, i:not(.legend i))"
	ask := func(text string) {
		p.ask(text)
		if count := run(p, chromedp.Evaluate[int](fmt.Sprintf("document.querySelectorAll(%q).length", injected))); count > 0 {
			t.Errorf("%q put %d elements in the page", text, count)
		}
	}
	ask("What does the sign of Corner Books say?")
	p.shows("#intents [aria-current] .name", "<i>sign</i>")
	p.shows("#answer :is(th, td)", "<em>sign</em>", "serial", "<img src=x onerror=alert(1)>", "9007199254740993")
	p.mentions("#query pre", "<> '<hr>'")

	ask("What does the sign say?")
	p.shows("#candidates button", "<b>Bold</b> Bakery", "Corner Books")
	p.do(chromedp.Click(chromedp.CSS("#candidates button")))
	p.replied("<b>Bold</b> Bakery")
	p.shows("#answer td", "</td></table><script>alert(2)</script>", "2")

	ask(`<img src="x" onerror="alert(3)"> &amp; <script>alert(4)</script>`)
}

func TestScreenshot(t *testing.T) {
	if !*screenshot {
		t.Skip("needs -screenshot")
	}
	p := open(t, server(t, "", "rail"))
	p.ask(dutyQuestion)
	p.shows("#answer .badge", "Answered")
	p.do(chromedp.Blur(chromedp.CSS("#text")))
	image := run(p, chromedp.Screenshot(chromedp.CSS("html")))
	if len(image) > 150_000 {
		t.Fatalf("the image has %d bytes", len(image))
	}
	check(t, os.WriteFile("../../../docs/page.png", image, 0o644))
}
