// Learning curves: the marks that students earn at their first, second, third try at a concept.

function drawCurves({ data, group }) {
  if (!data.totals.Attempts) return supply("Learning curves need practice logs in ", code("data/logs"), ".");
  if (lacksConcepts(data)) return supplyConcepts();
  const taught = group && new Set(group.concepts.map(entry => entry.concept));
  const urgency = concept => 2 * concept.is_flat + concept.is_overpractised;
  const concepts = data.concepts.filter(({ concept, curve }) => curve.length > 1 && (!taught || taught.has(concept)))
    .sort((a, b) => urgency(b) - urgency(a));
  return [
    note(concepts.length
      ? "The share of the marks that students earn at their first try at a concept, their second, and so on, over all classes. The dashed line is where those same " +
        "students began, so a solid line that climbs above it means that practice is working. Larger dots rest on more students."
      : "No concept here has been practised enough to draw a curve."),
    cards("cards", concepts, 8, curveCard),
    leftOut(data.concepts.length, data.totals.Concepts, "learning_curves"),
  ];
}

function curveCard({ concept, curve, is_flat, is_overpractised }) {
  const first = curve[0], last = curve.at(-1);
  const summary = `${percent(first.correct)} of the marks at try ${first.opportunity}, ${percent(last.correct)} at try ${last.opportunity}`;
  const picture = chart({
    label: summary,
    ticks: [first, last].map(({ opportunity }) => [opportunity, `try ${opportunity}`]),
    draw: (x, y) => {
      const at = point => [x(point.opportunity), y(point.correct)];
      const start = line(curve.map(point => [x(point.opportunity), y(point.start)]), "guide");
      return [start, line(curve.map(at)), curve.map(point => dot(at(point), 1 + 2.2 * Math.sqrt(point.students / first.students),
        `Try ${point.opportunity}: ${percent(point.correct)} of the marks, for ${counted(point.students, "student")}`))];
    },
  });
  return chartCard(concept, [is_flat && tag("Flat: practice is not helping", "struggling"), is_overpractised && tag("Practised long after mastery")], picture, summary);
}
