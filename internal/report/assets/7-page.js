
function overview({ table, notes, failures, folds, score }, models) {
  const byFold = models.map((m, i) => ({ name: m.name, colour: colour(i), dots: true, points: m.folds?.map((value, n) => [n + 1, value]) }));
  const trades = models.map((m, i) => ({ name: m.name, colour: colour(i), points: m.cuts?.filter((cut) => cut.rejected <= 0.5).map((cut) => [cut.rejected, cut.accuracy]) }));
  return card("overview", models.length > 1 ? "Recipes" : "Recipe", null,
    models.length > 0 && [plainTable(table), notes.map(note)],
    failures?.map((text) => html("p", { class: "failure" }, text)),
    models.length > 1 && charts(
      folds > 1 && chart(`${score.title} by fold`, { title: "Fold", unit: 1 }, shares(score.title, {}), byFold),
      chart("Fallback against accuracy", shares("In-scope texts rejected", { from: 0 }), shares("Accuracy on the rest", { to: 1 }), trades)));
}

const details = html("div", { id: "details" });
const tabs = page.models.map((model, i) => html("button", { onclick: () => showModel(i) }, model.name));

function showModel(index) {
  const model = page.models[index];
  const [list, narrow] = mistakes(model);
  tabs.forEach((tab, i) => (tab.ariaPressed = i === index));
  details.replaceChildren();
  fill(details, {}, [
    summary(model), intents(model), matrix(model, narrow), spanScores(model), keywords(model), curves(model), confidence(model),
    page.models.length === 1 && epochs(page.models), noise(model), list,
  ]);
  // The language picks the right glyphs for Chinese. It stays off the headings, whose capitals Turkish would dot.
  for (const part of details.querySelectorAll(".scroller")) part.lang = model.info.language;
}

document.title = `${page.title} · niyet`;
fill(document.body, {}, [
  html("header", {}, html("img", { src: document.querySelector("link").href, alt: "niyet", width: 28, height: 28 }), html("h1", {}, page.title), note(page.data)),
  html("main", {},
    page.comparison && overview(page.comparison, page.models),
    page.models.length > 1 && [epochs(page.models), html("nav", { class: "bar" }, html("span", { class: "note" }, "In detail"), tabs)],
    details),
]);
if (page.models.length) showModel(0);
