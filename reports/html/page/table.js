// Sortable tables, and long lists shown a part at a time.

// Calls draw with how many items to show, at first and whenever more are asked for.
function unfolding(total, first, draw) {
  let shown = Math.min(first, total);
  const status = html("span", { tabindex: -1 });
  const more = button("Show more", () => {
    shown = Math.min(total, shown + Math.max(first, shown));
    redraw();
    if (more.hidden) status.focus({ preventScroll: true });
  });
  const redraw = () => {
    draw(shown);
    status.textContent = `Showing ${count(shown)} of ${count(total)}.`;
    more.hidden = shown === total;
  };
  redraw();
  return { redraw, footer: total > first && html("p", { class: "soft unfold" }, status, more) };
}

function cards(kind, items, first, card) {
  const box = html("div", { class: kind });
  return [box, unfolding(items.length, first, shown => replace(box, items.slice(0, shown).map(card))).footer];
}

// A column has a label and value(row), by which it sorts. It may have show(row) for its content,
// or cell(row) for the whole cell, and a kind, which is its class. The first column heads the rows.
function table(name, columns, given, { first = 10, kind = "" } = {}) {
  const rows = [...given];
  const body = html("tbody", {});
  const cell = (row, column, i) => column.cell?.(row) ??
    html(i ? "td" : "th", { class: column.kind ?? "", ...(!i && { scope: "row" }) }, (column.show ?? column.value)(row));
  const { redraw, footer } = unfolding(rows.length, first, shown =>
    replace(body, rows.slice(0, shown).map(row => html("tr", {}, columns.map((column, i) => cell(row, column, i))))));

  const headers = columns.map(column => {
    const sort = () => {
      const sign = header.getAttribute("aria-sort") === "ascending" ? -1 : 1;
      for (const other of headers) other.removeAttribute("aria-sort");
      header.setAttribute("aria-sort", sign > 0 ? "ascending" : "descending");
      rows.sort((a, b) => compareValues(column.value(a) ?? null, column.value(b) ?? null, sign));
      redraw();
    };
    const header = html("th", { scope: "col", class: column.kind ?? "" }, button(column.label, sort));
    return header;
  });
  return [
    html("div", { class: `scroll ${kind && "framed"}`, tabindex: 0, role: "region", "aria-label": name },
      html("table", { class: kind }, html("thead", {}, html("tr", {}, headers)), body)),
    footer,
  ];
}

// Missing values come last in either direction.
function compareValues(a, b, sign) {
  if (a === null || b === null) return (a === null) - (b === null);
  return sign * (typeof a === "string" ? compareText(a, b) : a - b);
}

function textColumn(label, field) {
  return { label, value: row => row[field], show: row => own(row[field]) };
}

function numberColumn(label, field, format = count) {
  return { label, kind: "number", value: row => row[field], show: row => row[field] === null ? "–" : format(row[field]) };
}
