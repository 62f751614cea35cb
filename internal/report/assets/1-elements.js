// The files of this folder are joined into one script, in the order of their names.

const page = JSON.parse(document.getElementById("data").textContent);

// fill gives an element attributes, listeners, style properties and children. A string is always text.
function fill(element, attributes, children) {
  for (const [name, value] of Object.entries(attributes)) {
    if (value == null) continue;
    if (name.startsWith("on")) element.addEventListener(name.slice(2), value);
    else if (name.startsWith("--") || name === "color") element.style.setProperty(name, value);
    else element.setAttribute(name, value);
  }
  for (const child of children.flat(Infinity)) if (child || child === 0) element.append(child);
  return element;
}

const html = (tag, attributes = {}, ...children) => fill(document.createElement(tag), attributes, children);
const svg = (tag, attributes = {}, ...children) => fill(document.createElementNS("http://www.w3.org/2000/svg", tag), attributes, children);
const note = (text) => html("p", { class: "note" }, text);

const card = (id, title, controls, ...children) =>
  html("section", { id, class: "card" }, html("div", { class: "bar" }, html("h2", {}, title), controls), children);

// As in the terminal, only the whole is 100.0%.
const percent = (share) => (share == null ? "" : (100 * (share < 1 ? Math.min(share, 0.999) : share)).toFixed(1) + "%");
const decimal = (value) => (value == null ? "" : value.toFixed(3));
const whole = (number) => number.toLocaleString("en");
const counted = (number, noun) => `${whole(number)} ${noun}${number === 1 ? "" : "s"}`;

// choice calls pick with the index of the chosen option.
const choice = (label, options, pick) =>
  html("select", { "aria-label": label, onchange: (event) => pick(event.target.selectedIndex) }, options.map((text) => html("option", {}, text)));

const row = (cells, tag = "td") => html("tr", {}, cells.map((cell) => html(tag, {}, cell)));

const table = (head, body, foot) =>
  html("div", { class: "scroller", tabindex: 0 }, html("table", {}, html("thead", {}, head), body, foot && html("tfoot", {}, foot)));

const plainTable = ([header, ...rows]) => table(row(header, "th"), html("tbody", {}, rows.map((cells) => row(cells))));

// sortable takes columns of [title, key, format], and starts with the items in the order of the one keyed first.
function sortable(columns, items, totals, first) {
  const line = (item) => row(columns.map(([, key, format]) => (item[key] == null ? "" : format(item[key]))));
  const body = html("tbody");
  const heads = columns.map(([title], i) => html("th", {}, html("button", { onclick: () => sort(i) }, title)));
  function sort(column) {
    const key = columns[column][1];
    const sign = heads[column].ariaSort === "ascending" ? -1 : 1;
    heads.forEach((head, i) => (head.ariaSort = i !== column ? null : sign > 0 ? "ascending" : "descending"));
    const order = (a = -1, b = -1) => (typeof a === "string" ? a.localeCompare(b) : a - b);
    body.replaceChildren();
    fill(body, {}, items.toSorted((a, b) => sign * order(a[key], b[key])).map(line));
  }
  sort(columns.findIndex(([, key]) => key === first));
  return table(html("tr", {}, heads), body, totals.map(line));
}
