// Charts, of shares from 0 to 100 unless they are given other levels.

// Ticks and levels are [x, label] and [y, label] pairs, of which the first and last span the axis.
// draw(x, y) returns the marks.
function chart({ label, ticks, levels = [0, 50, 100].map(value => [value, percent(value)]), width = 260, height = 130, left = 36, draw }) {
  const right = width - 10, top = 8, bottom = height - 22;
  const from = ticks[0][0], to = ticks.at(-1)[0];
  const x = value => from === to ? (left + right) / 2 : left + (right - left) * (value - from) / (to - from);
  const y = value => bottom - (bottom - top) * (value - levels[0][0]) / (levels.at(-1)[0] - levels[0][0]);
  const anchor = value => from < value && value < to || from === to ? "middle" : value === from ? "start" : "end";
  return svg("svg", { class: "chart", viewBox: `0 0 ${width} ${height}`, role: "img", "aria-label": label },
    levels.map(([value, text]) => text && [
      svg("line", { class: "grid", x1: left, x2: right, y1: y(value), y2: y(value) }),
      svg("text", { x: left - 6, y: y(value) + 4, "text-anchor": "end" }, text),
    ]),
    ticks.slice(from === to ? -1 : 0).map(([value, text]) => svg("text", { x: x(value), y: height - 5, "text-anchor": anchor(value) }, text)),
    draw(x, y));
}

function line(points, kind = "line") {
  return svg("polyline", { class: kind, points: points.map(point => point.map(value => value.toFixed(1))).join(" ") });
}

function dot([cx, cy], r, title, kind = "dot") {
  return svg("circle", { class: kind, cx, cy, r }, svg("title", {}, title));
}

function cross([x, y], title) {
  return svg("path", { class: "cross", d: `M${x - 3} ${y - 3}l6 6m0 -6l-6 6` }, svg("title", {}, title));
}

function chartCard(title, tags, picture, ...caption) {
  return html("figure", {}, html("figcaption", {}, html("strong", {}, own(title)), tags), picture, note(caption));
}
