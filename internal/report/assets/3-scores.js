
function summary({ report, notes }) {
  const tile = (title, value, detail) => html("div", {}, html("b", {}, value), html("span", {}, title), detail && note(detail));
  const rate = (title, r) => r?.total > 0 && tile(title, percent(r.value), `${whole(r.right)} of ${whole(r.total)}`);
  const spans = (title, scores) => scores && tile(title, percent(scores.micro.f1), "over " + counted(scores.micro.support, "span"));
  const part = (title, share) => share && tile(title, percent(share.value), counted(share.count, "question"));
  return card("summary", `Scores on ${counted(report.examples, "example")}`, null,
    html("div", { class: "tiles" },
      rate("Accuracy", report.accuracy),
      rate("With fallback", report.accuracy_with_fallback),
      rate("Out-of-scope recall", report.out_of_scope_recall),
      report.intents && [tile("Macro F1", percent(report.intents.macro.f1)), tile("MCC", percent(report.measures.mcc))],
      rate("Response accuracy", report.response_accuracy),
      spans("Exact-span F1", report.entities), spans("Role F1", report.roles), spans("Group F1", report.groups),
      report.keywords && tile("Keyword F1", percent(report.keywords.f1), "over " + counted(report.keywords.support, "mark")),
      rate("Characters", report.character_accuracy), rate("Topic accuracy", report.topic_accuracy),
      rate(report.topics ? "Whole documents" : "Whole sentences", report.sentence_accuracy),
      rate("Right answers", report.answers?.right), part("Wrong answers", report.answers?.wrong), part("Not answered", report.answers?.unanswered)),
    notes?.map((text) => html("p", { class: "doubt" }, text)));
}

const scoreColumns = (title) => [[title, "label", String], ["Support", "support", whole], ["Precision", "precision", percent], ["Recall", "recall", percent], ["F1", "f1", percent]];

function intents({ report: { intents, measures } }) {
  if (!intents) return null;
  const columns = [...scoreColumns("Intent"), ["Specificity", "specificity", percent], ["1-vs-rest acc.", "one_against_rest_accuracy", percent],
    ["MCC", "mcc", percent], ["G", "g_measure", percent], ["ROC AUC", "roc_auc", decimal], ["AP", "average_precision", decimal]];
  return card("intents", counted(intents.classes.length, "intent"), null,
    sortable(columns, intents.classes.map((scores, i) => ({ ...scores, ...measures.classes[i] })), [{ label: "Macro average", ...intents.macro, ...measures.macro }], "f1"),
    note("Each intent against the rest. That accuracy nears 100% as intents are added, so it is no plain accuracy. G is the geometric mean of precision and recall, and AP the average precision."));
}

function spanScores({ report }) {
  return [["topics", "Topic"], ["entities", "Entity type"], ["roles", "Role"], ["groups", "Group"]].map(([key, title]) => report[key] &&
    card(key, counted(report[key].classes.length, title.toLowerCase()), null,
      sortable(scoreColumns(title), report[key].classes, [{ label: "Micro average", ...report[key].micro }, { label: "Macro average", ...report[key].macro }], "f1")));
}

function keywords({ report: { keywords: scores, top_keywords: top } }) {
  const line = (title, s) => [title, whole(s.support), percent(s.precision), percent(s.recall), percent(s.f1)];
  const listed = (words) => words.map((word) => `${word.text}\u00a0(${whole(word.examples)})`).join(", ");
  return (scores || top) && card("keywords", "Keywords", null,
    scores && [plainTable([["Marked keywords", "Support", "Precision", "Recall", "F1"], line("By overlap", scores), line("Exact spans", scores.exact)]),
      note("By overlap, a word is right if half of it is marked, and a mark is found if half of it is named.")],
    top && html("div", { id: "top-keywords" }, plainTable([["Intent", "Top keywords (texts)"], ...top.map(({ intent, words }) => [intent, listed(words)])])));
}

function noise({ noise }) {
  if (!noise) return null;
  const names = page.score_names.filter(({ key }) => key in noise.clean);
  const change = (value) => html("span", { class: value <= -0.0005 ? "drop" : "note" }, (value < 0 ? "−" : "+") + Math.abs(100 * value).toFixed(1));
  return card("noise", "Under noise", null,
    plainTable([
      ["Noise", "Rate", "Texts hit", ...names.flatMap(({ title }) => [title, "Change"])],
      ["none", "", "", ...names.flatMap(({ key }) => [percent(noise.clean[key]), ""])],
      ...noise.noise.map((r) => [r.kind, r.rate, whole(r.changed), ...names.flatMap(({ key }) => [percent(r.scores[key]), change(r.change[key] ?? 0)])]),
    ]),
    note(`On ${counted(noise.examples, "example")}. Changes are in points. Where few texts are hit, steady scores prove little.`));
}
