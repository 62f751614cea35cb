// The parts that every view is made of. Strings become text nodes, never markup.

// element leaves out children that are false, null or undefined.
export function element(tag, properties, ...children) {
  const node = Object.assign(document.createElement(tag), properties);
  for (const child of children.flat()) {
    if (child !== false && child != null) node.append(child);
  }
  return node;
}

export const card = (id, title, ...children) =>
  element("section", { id, className: "card" }, element("h2", {}, title), ...children);

export const note = (...children) => element("p", { className: "note" }, ...children);

export const code = (text) => element("code", {}, text);

export const badge = (text, kind = "") => element("span", { className: `badge ${kind}` }, text);

// choice is a button that offers a text to send.
export const choice = (text, lang, choose) =>
  element("button", { type: "button", className: "choice", dir: "auto", lang, onclick: () => choose(text) }, text);

// scroller holds what may be too large for the screen, and lets the keyboard scroll it.
export const scroller = (label, content) =>
  element("div", { className: "scroller", role: "group", ariaLabel: label, tabIndex: 0 }, content);

// columnKind sets numbers to the right, and keeps short values such as dates on one line.
function columnKind(values) {
  if (values.every((value) => value === null || typeof value === "number")) return "number";
  return values.every((value) => value === null || (typeof value === "string" && value.length <= 12)) ? "short" : "";
}

export function table(columns, rows) {
  const kinds = columns.map((_, i) => columnKind(rows.map((row) => row[i])));
  const heading = (name, i) => element("th", { scope: "col", className: kinds[i] }, name);
  const cell = (value, i) => element("td", { className: kinds[i], dir: "auto" }, value instanceof Node ? value : written(value));
  return element("table", {},
    element("thead", {}, element("tr", {}, columns.map(heading))),
    element("tbody", {}, rows.map((row) => element("tr", {}, row.map(cell)))));
}

// written is a value as a person reads it. Twelve digits hide the binary residue of an average.
export function written(value) {
  if (value == null) return "";
  if (typeof value === "string") return value;
  if (typeof value === "number" && !Number.isInteger(value)) return String(Number(value.toPrecision(12)));
  if (Array.isArray(value)) return value.map(written).join(", ");
  return typeof value.properties?.name === "string" ? value.properties.name : JSON.stringify(value);
}

export const percent = (share, digits = 1) => `${(100 * share).toFixed(digits)}%`;

export const counted = (count, one, many = one + "s") => `${count.toLocaleString("en")} ${count === 1 ? one : many}`;
