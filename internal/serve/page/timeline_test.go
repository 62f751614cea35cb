package page_test

import (
	"os"
	"path/filepath"
	"testing"

	"github.com/chromedp/cdproto/input"
	"github.com/chromedp/chromedp"

	"github.com/niyet-nlu/niyet"
)

func (p *tab) sendDocument(text string) {
	p.Helper()
	p.do(chromedp.Focus(chromedp.CSS("#document")))
	command(p, input.InsertText, input.InsertTextParams{Text: text})
	p.do(chromedp.Click(chromedp.CSS("#send")))
	p.until(`document.querySelector("#timeline")`)
}

func TestTimeline(t *testing.T) {
	if !*useBrowser {
		t.Skip("needs -browser")
	}
	const example = "../../../examples/incidents/"
	data, err := niyet.Read([]string{example + "labelled.tsv"}, niyet.ReadOptions{})
	check(t, err)
	model, err := niyet.Train(t.Context(), data, niyet.TrainOptions{Recipe: example + "notices.yaml"})
	check(t, err)
	check(t, model.Save(filepath.Join(modelFolder, "incidents.niyet")))
	report, err := os.ReadFile(example + "reports/R-101.txt")
	check(t, err)

	p := open(t, server(t, "", "incidents"))
	p.focused("#document")
	p.sendDocument(string(report))
	p.shows("#timeline .when", "2026-03-02", "2026-03-03 14:30", "2026-03-03 14:30 or later", "2026-03-03 14:50")
	p.shows("#timeline :is(.badge, .places)", "incident", "Dock Gate", "incident", "Alder Quay", "response", "response")
	p.shows("#timeline li:last-child mark", "fire brigade", "put out the fire")
	p.shows("#attributes td", "line", "Harbour Line", "reporter", "Alma Ford")
	p.mentions("[role=status]", "4 events found.")
	if *screenshot {
		check(t, os.WriteFile("../../../docs/timeline.png", run(p, chromedp.Screenshot(chromedp.CSS("html"))), 0o644))
	}
	p.do(chromedp.EmulateViewport(320, 568, chromedp.EmulateMobile))
	p.until("document.documentElement.scrollWidth === 320")

	p.do(chromedp.Click(chromedp.CSS("#records")))
	p.ask("Reported by Mira Holt. Nobody was hurt.")
	p.shows("#intents td:nth-child(2)", "heading", "other")
	p.do(chromedp.EmulateViewport(900, 700))
	p.ask("On 3 March 2026 at 14:30, smoke was seen at Alder Quay by a driver who was waiting there for the signal to change.")
	p.until(`[...document.querySelectorAll("#intents :is(th, td:nth-child(2))")].every((cell) => {
		const word = new Range();
		word.selectNodeContents(cell);
		return word.getClientRects().length === 1;
	})`)
}

func TestTimelineOfAModelWithoutTopics(t *testing.T) {
	p := open(t, server(t, "", "names"))
	p.do(chromedp.Click(chromedp.CSS("#records")))
	p.sendDocument("🙂 <b>Hi</b>.\n\nwe met in Oslo")
	p.shows("#timeline li:last-child :is(.when, .badge, .places, mark)", "No time", "Oslo", "Oslo")
}
