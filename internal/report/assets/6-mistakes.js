
const pageOfMistakes = 100;
const folding = new Map(Object.entries(page.folding));

// fold ignores case, width, accents and traditional forms. I, İ, ı and i are one letter.
const fold = (text) => text.normalize("NFKD").toLowerCase().replaceAll("ı", "i").replace(/[\u0300-\u036f\p{Cf}]/gu, "")
  .replace(/[\u3400-\u9fff]/g, (character) => folding.get(character) ?? character);

function mistakeRow(m) {
  const side = (intent, details) => [html("div", { dir: "auto" }, intent), details?.map((text) => html("div", { class: "note", dir: "auto" }, text))];
  return row([
    [html("div", { class: "text", dir: "auto" }, m.text), m.place && note(m.place)],
    side(m.intent, m.wanted),
    side(m.guess && [html("bdi", {}, m.guess), html("span", { class: "note" }, " " + percent(m.confidence ?? 0))], m.got),
    m.faults.map((fault) => html("span", { class: "badge" }, fault)),
  ]);
}

// mistakes returns its card, and a function that narrows it to a cell of the confusion matrix.
function mistakes({ mistakes }) {
  if (!mistakes.length) return [card("mistakes", "Mistakes", null, note("There are none."))];
  const all = mistakes.toSorted((a, b) => (b.confidence ?? 0) - (a.confidence ?? 0));
  const faults = [...new Set(all.flatMap((m) => m.faults))].sort();
  let found, fault, inCell;

  const search = html("input", { type: "search", placeholder: "Search texts and labels", "aria-label": "Search the mistakes", oninput: () => filter() });
  const kinds = choice("Fault", ["Every fault", ...faults], (i) => { fault = faults[i - 1]; filter(); });
  const clear = html("button", { hidden: "", onclick: () => { inCell = null; filter(); } });
  const more = html("button", { onclick: () => extend() }, "Show more");
  const status = html("p", { class: "note", role: "status" });
  const body = html("tbody");

  function filter() {
    const words = fold(search.value).split(/\s+/).filter(Boolean);
    const folded = (m) => (m.folded ??= fold([m.text, m.intent, m.guess, m.wanted, m.got].flat().join("\n")));
    found = all.filter((m) => (!fault || m.faults.includes(fault)) && (!inCell || inCell(m)) && words.every((word) => folded(m).includes(word)));
    clear.hidden = !inCell;
    body.replaceChildren();
    extend();
  }
  function extend() {
    body.append(...found.slice(body.rows.length, body.rows.length + pageOfMistakes).map(mistakeRow));
    more.hidden = body.rows.length === found.length;
    status.textContent = `${whole(found.length)} of ${counted(all.length, "mistake")}` + (more.hidden ? "." : `; the ${whole(body.rows.length)} most confident are shown.`);
  }
  filter();
  const section = card("mistakes", "Mistakes", null, html("div", { class: "bar" }, search, kinds, clear),
    table(row(["Text", "Label", "Best guess", "Faults"], "th"), body), html("div", { class: "bar" }, status, more));
  return [section, (gold, guesses, words) => {
    inCell = (m) => m.intent === gold && guesses.includes(m.guess);
    [search.value, kinds.selectedIndex, fault, clear.textContent] = ["", 0, null, `${gold} → ${words} ✕`];
    filter();
    section.scrollIntoView();
  }];
}
