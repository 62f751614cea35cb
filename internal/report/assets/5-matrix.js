
// fewClasses fit on a screen with their names and counts.
const fewClasses = 25;

// neighbourly orders labels so that those taken for each other lie together, the commonest confusions first.
function neighbourly(labels, confusions) {
  const groups = new Map(labels.map((label) => [label, [label]]));
  const formed = new Set();
  for (const { gold, predicted } of confusions) {
    const [a, b] = [groups.get(gold), groups.get(predicted)];
    if (!a || !b || a === b || a.length + b.length > fewClasses / 2) continue;
    for (const label of b) groups.set(label, a);
    a.push(...b.splice(0));
    formed.add(a);
  }
  return [...new Set([...formed, ...groups.values()])].flat();
}

// matrix draws only the cells that hold something, so its size follows the mistakes. pick hears of a click on one.
function matrix({ report }, pick) {
  if (!report.intents || report.intents.classes.length < 2) return null;
  const classes = new Map(report.intents.classes.map((c) => [c.label, c]));
  const confusions = (report.confusions ?? []).filter((c) => classes.get(c.gold)?.support > 0 && classes.has(c.predicted));
  const byGold = Map.groupBy(confusions, (c) => c.gold);
  const worst = [...new Set(confusions.flatMap((c) => [c.gold, c.predicted]))].slice(0, fewClasses);
  const all = [...classes.keys()];
  const views = all.length <= fewClasses ? [["", all]] : [
    worst.length > 0 && [`The ${worst.length} most confused`, neighbourly(worst, confusions)],
    [`All ${all.length}, the confused together`, neighbourly(all, confusions)],
    [`All ${all.length}, by name`, all],
  ].filter(Boolean);

  const grid = html("div", { class: "scroller", tabindex: 0 });
  const name = (label) => html("span", { class: "label", title: label }, label);
  const cell = (tag, column, count, share, attributes) =>
    html(tag, { class: count > 999 ? "cell long" : "cell", "--column": column, "--share": share, ...attributes }, count);
  function show(view) {
    const labels = views[view][1];
    const columns = new Map(labels.map((label, i) => [label, i]));
    const partial = labels.length < all.length;
    const line = (gold, i) => {
      const { support, recall } = classes.get(gold);
      const [right, wrong] = [Math.round(support * recall), byGold.get(gold) ?? []];
      const elsewhere = wrong.reduce((sum, c) => sum + (columns.has(c.predicted) ? 0 : c.count), 0);
      const mistaken = (column, count, guesses, words) => cell("button", column, count, Math.min(1, count / confusions[0].count),
        { title: `${gold} taken for ${words}: ${count} of ${support}`, onclick: () => pick(gold, guesses, words) });
      return html("div", { class: "line" }, name(gold),
        right > 0 && cell("span", i, right, recall, { title: `${gold}: ${right} of ${support} right` }),
        wrong.map((c) => columns.has(c.predicted) && mistaken(columns.get(c.predicted), c.count, [c.predicted], c.predicted)),
        elsewhere > 0 && mistaken(labels.length, elsewhere, all.filter((label) => !columns.has(label)), "another"));
    };
    grid.replaceChildren();
    fill(grid, { "--size": labels.length + partial },
      [html("div", { class: "line head" }, name("Label ↓   Best guess →"), labels.map(name), partial && name("(another)")), labels.map(line)]);
  }
  show(0);
  return card("matrix", "Confusion matrix", views.length > 1 && choice("Intents shown", views.map(([title]) => title), show), grid,
    note("A row is the examples of one intent. Click a red cell for its texts."));
}
