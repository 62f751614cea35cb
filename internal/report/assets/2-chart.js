
const colour = (i) => `var(--series-${i % 8})`;

// axis widens a range to round ticks. A unit is the least step between them.
function axis({ from, to, unit = 0 }, values) {
  from ??= values.reduce((a, b) => Math.min(a, b));
  to ??= values.reduce((a, b) => Math.max(a, b));
  if (to <= from) [from, to] = from > 0 ? [from - Math.min(from, unit || 0.1), to] : [from, from + 1];
  const rough = Math.max((to - from) / 5, unit);
  const step = [1, 2, 5, 10].map((n) => n * 10 ** Math.floor(Math.log10(rough))).find((n) => n >= rough * 0.999);
  const [first, last] = [Math.floor(from / step + 1e-9), Math.ceil(to / step - 1e-9)];
  return { ticks: Array.from({ length: last - first + 1 }, (_, i) => (first + i) * step), share: (value) => (value / step - first) / (last - first) };
}

const plain = (value) => String(+value.toPrecision(4));
const shares = (title, range = { from: 0, to: 1 }) => ({ title, format: (value) => plain(100 * value) + "%", ...range });

// chart draws series of {name, points, colour, line, dashed, dots}. A point is [x, y], perhaps with a tooltip and a radius.
function chart(title, x, y, allSeries, caption) {
  const series = allSeries.filter((s) => s?.points?.length);
  if (!series.length) return null;
  const [left, right, top, bottom] = [56, 470, 8, 236];
  const [across, up] = [x, y].map((range, i) => axis(range, series.flatMap((s) => s.points.map((point) => point[i]))));
  const atX = (value) => left + (right - left) * across.share(value);
  const atY = (value) => bottom - (bottom - top) * up.share(value);
  const label = (text, attributes) => svg("text", { "text-anchor": "middle", ...attributes }, text);
  const [formatX, formatY] = [x.format ?? plain, y.format ?? plain];
  const drawing = svg("svg", { viewBox: "0 0 484 276", role: "img", "aria-label": title },
    up.ticks.map((tick) => [
      svg("path", { class: "grid", d: `M${left} ${atY(tick)}H${right}` }),
      label(formatY(tick), { x: left - 6, y: atY(tick) + 4, "text-anchor": "end" }),
    ]),
    across.ticks.map((tick) => label(formatX(tick), { x: atX(tick), y: bottom + 16 })),
    label(x.title, { x: (left + right) / 2, y: bottom + 34 }),
    label(y.title, { transform: `translate(10 ${(top + bottom) / 2}) rotate(-90)` }),
    series.map((s) => svg("g", { color: s.colour },
      s.line !== false && svg("polyline", { class: s.dashed ? "series dashed" : "series", points: s.points.map(([a, b]) => `${atX(a)},${atY(b)}`).join(" ") }),
      s.points.map(([a, b, tip, radius = 3]) => (s.dots || tip || s.points.length === 1) &&
        svg("circle", { cx: atX(a), cy: atY(b), r: radius }, svg("title", {}, tip ?? `${formatX(a)}: ${formatY(b)}`))))));
  const key = (s) => html("span", {}, html("i", { class: s.line === false ? "dot" : s.dashed ? "dashed" : null, color: s.colour }), html("bdi", {}, s.name));
  return html("figure", {}, html("h3", {}, title), drawing, html("div", { class: "legend" }, series.filter((s) => s.name).map(key)), caption && note(caption));
}

const charts = (...figures) => html("div", { class: "charts" }, figures);
const diagonal = (name) => ({ name, points: [[0, 0], [1, 1]], colour: "var(--edge)", dashed: true });
