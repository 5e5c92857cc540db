// The plots of evaluation.html. Each element with a data-plot names the function that fills it, and its arguments.

function drawEvaluation(data) {
  const plots = { intervals: intervalPlot, states: statePlot, relevance: relevancePlot, curves: curvePlot };
  for (const place of document.querySelectorAll("[data-plot]")) {
    const [plot, ...parts] = place.dataset.plot.split(" ");
    const drawn = plots[plot](data, place.textContent, ...parts);
    drawn ? replace(place, place.textContent && html("figcaption", {}, place.textContent), drawn) : place.remove();
  }
}

// About so many round numbers that span some values, as [value, label] pairs.
function roundTicks(values, count) {
  const low = Math.min(...values), high = Math.max(...values), least = Math.max(high - low, 0.004) / count;
  const power = 10 ** Math.floor(Math.log10(least)), step = power * [1, 2, 5, 10].find(factor => factor * power >= least);
  const first = Math.floor(low / step), length = Math.max(Math.ceil(high / step) - first, 1) + 1;
  return Array.from({ length }, (_, i) => [(first + i) * step, `${+((first + i) * step).toPrecision(3)}`]);
}

function intervalPlot({ estimates }, label, metric) {
  const rows = estimates.filter(row => row.metric === metric).reverse(), zero = metric === "auc_minus_ckt" ? [0] : [];
  return rows.length && chart({
    label, width: 420, height: 52 + 22 * rows.length, left: 120,
    ticks: roundTicks([...zero, ...rows.flatMap(row => [row.low, row.value, row.high])], 4),
    levels: [[-1], ...rows.map((row, i) => [i, `${row.model}: ${row.value.toFixed(4)}`]), [rows.length]],
    draw: (x, y) => [
      zero.map(at => line([[x(at), y(-1)], [x(at), y(rows.length)]], "guide")),
      rows.map((row, i) => [line([[x(row.low), y(i)], [x(row.high), y(i)]]), dot([x(row.value), y(i)], 4, row.model)]),
    ],
  });
}

function curvePlot({ curves }, label, experiment, measure) {
  const all = curves.filter(point => point.experiment === experiment);
  const raters = curves.find(point => point.experiment === "raters");
  const lines = [...Map.groupBy(all.filter(point => point.measure === measure), point => point.line)];
  const thirds = ["none", "1/3", "2/3", "all"], isBalance = experiment === "balance"; // whose lines lie close, far from 0
  const name = n => experiment === "script_only" ? `${n} dimensions` : `${isBalance ? "general " : ""}corpus: ${thirds[n]}`;
  return lines.length && [
    chart({
      label, width: 420, height: 270, ticks: isBalance ? [...thirds.entries()] : roundTicks([0, 1], 10),
      levels: roundTicks([...all.map(point => point.r), ...raters ? [raters.r] : [], ...isBalance ? [] : [0]], 8),
      draw: (x, y) => [
        raters && line([0, isBalance ? 3 : 1].map(at => [x(at), y(raters.r)]), "guide"),
        lines.map(([n, points], i) => svg("g", { class: `series-${i % 5}` }, line(points.map(p => [x(p.x), y(p.r)])),
          points.map(p => dot([x(p.x), y(p.r)], 2.5, `${name(n)}: ${p.r.toFixed(3)}`)))),
      ],
    }),
    note(`Across: the ${isBalance ? "specific corpus" : "threshold"}.`,
      raters && " The level dashed line is the raters with each other."),
    html("p", { class: "legend soft" }, lines.map(([n], i) =>
      html("span", { class: `series-${i % 5}` }, svg("svg", { width: 32, height: 8 }, line([[0, 4], [32, 4]])), name(n)))),
  ];
}

// A cell is bluer the higher its value, and orange under 0.
function shadedCell(value, text) {
  if (value === undefined) return html("td", {});
  const background = `color-mix(in srgb, var(${value < 0 ? "--warm" : "--accent"}) ${70 * Math.abs(value)}%, var(--paper))`;
  return html("td", { style: `background: ${background}`, title: value.toFixed(2) }, text);
}

function shadedTable(columns, rows) {
  return html("table", { class: "shaded" }, html("tr", {}, html("th", {}), columns.map(text => html("th", {}, text))),
    rows.map(([name, cells]) => html("tr", {}, html("th", {}, name), cells)));
}

// A concept's colour holds from one attempt on it to the next.
function statePlot({ states }) {
  const numbers = Array.from({ length: states.at(-1).attempt_number }, (_, i) => i + 1);
  const byConcept = [...Map.groupBy(states, state => state.concept_id).values()];
  return shadedTable(numbers.map(n => n % 5 ? "" : n), byConcept.map(tries => [
    own(tries[0].name),
    numbers.map(n => {
      const latest = tries.findLast(state => state.attempt_number <= n);
      return shadedCell(latest?.mastery, latest?.attempt_number === n && (latest.is_correct ? "✓" : "×"));
    }),
  ]));
}

// Each concept is followed by its nearest that is still to come, so that groups show as blocks.
function relevancePlot({ relevance }) {
  const pairs = Map.groupBy(relevance, pair => pair.concept_id), order = [];
  for (let id = relevance[0].concept_id; id !== undefined;) {
    order.push(id);
    id = pairs.get(id).find(pair => !order.includes(pair.related_concept_id))?.related_concept_id;
  }
  return shadedTable(order.map((_, i) => `[${i + 1}]`), order.map((id, i) => [
    [own(pairs.get(id)[0].name), ` [${i + 1}]`],
    order.map(other => pairs.get(id).find(pair => pair.related_concept_id === other)?.relevance)
      .map(value => shadedCell(value, value?.toFixed(2))),
  ]));
}
