// The text with its entities and deciding words marked.

import { card, element, percent } from "./elements.js";

export function textCard(text, entities, words, wordsTitle, lang, guess) {
  const key = (kind, name) => element("span", {}, element("i", { className: kind }), name);
  // A keyword may speak for another intent than the best guess.
  const other = (word) => (word.intent === guess ? "" : ` → ${word.intent}`);
  const strongest = words.map((word) => `“${word.text}”${other(word)}\u00a0${percent(word.weight, 0)}`).join(", ");
  return card("reading", "Text",
    element("p", { id: "marked", dir: "auto", lang }, marked(text, entities, words)),
    element("p", { className: "legend" },
      entities.length > 0 && key("entity", "Entities"),
      words.length > 0 && key("word", `${wordsTitle}: ${strongest}`)));
}

// marked nests words inside entities, so a word that crosses an entity's edge is cut in two.
export function marked(text, entities, words) {
  const points = [...text]; // offsets count code points, and a string's indices do not

  const withWords = (from, to) => pieces(from, to, words).map(({ start, end, spans }) => {
    const piece = points.slice(start, end).join("");
    return spans.length > 0 ? element("u", { className: "word" }, piece) : piece;
  });

  return pieces(0, points.length, entities).flatMap(({ start, end, spans }) => {
    if (spans.length === 0) return withWords(start, end);
    const mark = element("mark", { className: "entity" }, withWords(start, end));
    // The style sheet shows the label, so that a copy of the text leaves it out.
    const ending = spans.filter((entity) => entity.end === end);
    mark.dataset.label = ending.map((entity) => (entity.role ? `${entity.entity} · ${entity.role}` : entity.entity)).join(", ");
    return mark;
  });
}

// pieces cuts a stretch at every edge of a span, and gives each piece the spans that cover it.
function pieces(from, to, spans) {
  const inside = spans.flatMap((span) => [span.start, span.end]).filter((edge) => from < edge && edge < to);
  const edges = [...new Set([from, to, ...inside])].sort((a, b) => a - b);
  return edges.slice(1).map((end, i) => {
    const start = edges[i];
    return { start, end, spans: spans.filter((span) => span.start <= start && end <= span.end) };
  });
}
