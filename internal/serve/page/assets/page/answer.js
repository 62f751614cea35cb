// What the graph said, and the query that it was asked.

import { badge, card, choice, code, counted, element, note, scroller, table, written } from "./elements.js";

const statuses = {
  answered: ["Answered", "good"],
  empty: ["Nothing found", ""],
  missing_slot: ["Needs a value", "doubt"],
  unknown_value: ["Unknown name", "doubt"],
  ambiguous: ["Ambiguous", "doubt"],
  no_query: ["No query", ""],
  fallback: ["Not understood", "doubt"],
};

// sentence counts the rows where the answer has no wording of its own, and only lists them as the table does.
export function sentence({ status, text, worded, columns = [], rows = [] }) {
  const listing = status === "answered" && !worded && rows.length > 1 && columns.length > 1;
  return listing ? counted(rows.length, "row") : text;
}

export function answerCard(answer, lang, choose) {
  const { status, columns, rows, needs } = answer;
  const candidates = (needs?.candidates ?? []).map((value) => choice(written(value), lang, choose));
  return card("answer", "Answer",
    badge(...statuses[status]),
    element("p", { className: "sentence", dir: "auto", lang }, sentence(answer)),
    candidates.length > 0 && element("div", { id: "candidates", className: "choices", role: "group", ariaLabel: `Values for ${needs.slot}` }, candidates),
    needs && note(candidates.length > 0 ? "Choose one, or type" : "Type", " just the value for ", code(needs.slot), " above."),
    status === "answered" && rows && scroller("Rows", Object.assign(table(columns, rows), { lang })));
}

export function queryCard({ query, parameters = {} }) {
  if (!query) return null;
  const named = Object.entries(parameters).flatMap(([name, value]) => [
    element("dt", { className: "parameter" }, `$${name}`),
    element("dd", { dir: "auto" }, JSON.stringify(value)),
  ]);
  // Splitting at a captured group puts the parameters at the odd places.
  const parts = query.trimEnd().split(/(\$[\p{L}\p{N}_]+)/u)
    .map((part, i) => (i % 2 ? element("span", { className: "parameter" }, part) : part));
  return card("query", "Query", element("pre", {}, parts), named.length > 0 && element("dl", {}, named));
}
