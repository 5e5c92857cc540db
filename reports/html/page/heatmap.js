// Mastery as coloured cells. Each also carries its number and a sign, so colour is never the only cue.

const levels = {
  struggling: { sign: "▼", name: "Struggling" },
  learning: { sign: "", name: "Learning" },
  mastered: { sign: "✓", name: "Mastered" },
  too_little_evidence: { sign: "?", name: "Too little evidence" },
};

const likelyRange = ({ low, high }) => low === null ? "–" : `${low} to ${percent(high)}`;

function heatCell(data, entry, title) {
  if (!entry) return html("td", { class: "heat untried", title: "Not practised" }, "·");
  const level = entry.level in levels ? entry.level : levelOf(data, entry.mastery);
  const isHigh = level === "learning" && entry.mastery >= (data.strugglingBelow + data.masteredFrom) / 2;
  const range = "low" in entry && entry.low !== null ? `, probably ${likelyRange(entry)}` : "";
  return html("td", { class: `heat ${level}${isHigh ? " high" : ""}${entry.reteach ? " reteach" : ""}`, title: title?.(entry) ?? levels[level].name + range },
    entry.mastery, html("small", {}, levels[level].sign), entry.reteach ? html("b", {}, "reteach") : null);
}

function heatColumn(data, label, entryOf, title) {
  return { label, kind: "heat", value: row => entryOf(row)?.mastery, cell: row => heatCell(data, entryOf(row), title) };
}

function heatLegend(data) {
  const key = (kind, sign, text) => html("span", {}, html("i", { class: `heat ${kind}` }, sign), text);
  const low = Math.round(data.strugglingBelow), high = Math.round(data.masteredFrom);
  return html("p", { class: "legend soft" },
    html("span", { class: "swipe" }, "Slide the table sideways to see all of it."),
    key("struggling", "▼", `struggling: under ${low}`),
    html("span", {}, html("i", { class: "heat learning" }), html("i", { class: "heat learning high" }), "learning"),
    key("mastered", "✓", `mastered: ${high} or more`),
    key("too_little_evidence", "?", "too little evidence"),
    key("untried", "·", "not practised"));
}

// The concepts of some classes or students: those to reteach first, then the commonest, then the weakest.
function conceptsAcross(owners, entriesOf = owner => owner.concepts) {
  const concepts = new Map();
  for (const owner of owners) {
    for (const entry of entriesOf(owner)) {
      if (!concepts.has(entry.concept)) concepts.set(entry.concept, { concept: entry.concept, of: new Map(), reteach: 0, sum: 0 });
      const row = concepts.get(entry.concept);
      row.of.set(owner, entry);
      row.reteach += entry.reteach ?? 0;
      row.sum += entry.mastery ?? 100;
    }
  }
  return [...concepts.values()].sort((a, b) => b.reteach - a.reteach || b.of.size - a.of.size || a.sum - b.sum);
}

// Draws columns a page at a time, where there are more than fit across a sheet of paper.
function columnPages(items, size, noun, draw) {
  let from = 0;
  const box = html("div", {}), status = html("span", {});
  const turn = pages => {
    const last = size * Math.floor((items.length - 1) / size);
    from = Math.max(0, Math.min(last, from + pages * size));
    const page = items.slice(from, from + size);
    replace(box, draw(page));
    status.textContent = `${noun} ${count(from + 1)} to ${count(from + page.length)} of ${count(items.length)}.`;
  };
  turn(0);
  return [items.length > size && html("p", { class: "soft unfold" }, status, button("Previous", () => turn(-1)), button("Next", () => turn(1))), box];
}
