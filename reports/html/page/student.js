// One student: their mastery of each concept over time, and the evidence for it.

function drawStudent({ data, group, student: picked }) {
  if (lacksConcepts(data)) return supplyConcepts();
  const student = picked ?? (group?.students ?? data.students).find(({ concepts }) => concepts.length);
  if (!student) return note(data.totals.Concepts ? "This file has no student’s work to show here." : "This needs practice logs, or written answers whose script names their concepts.");
  const title = heading(own(student.label), !picked && tag("An example: pick any student above"));
  if (!student.concepts.length) return [title, note("No work on any concept yet.")];

  const traced = student.concepts.filter(({ steps }) => steps?.length);
  const hasAnswers = student.concepts.some(({ answers }) => answers);
  return [
    title,
    traced.length > 0 && masteryCharts(traced, data.totals.HasDates),
    table("What the student knows", present([
      textColumn("Concept", "concept"),
      traced.length > 0 && [
        heatColumn(data, "Mastery", row => row),
        { label: "Probably between", kind: "number", value: row => row.low, show: likelyRange },
        numberColumn("Attempts", "attempts"), numberColumn("Marks earned", "credit", percent),
      ],
      hasAnswers && [numberColumn("Written answers", "answers"), numberColumn("Marks, given or suggested", "marks", percent)],
      data.totals.HasDates && numberColumn("Last worked on", "last", day),
    ]), student.concepts, { first: picked ? 60 : 5 }),
    leftOut(student.concepts.length, student.concept_count, "student_knowledge"),
  ];
}

function masteryCharts(concepts, hasDates) {
  return [
    note("Mastery after each attempt, weakest concept first: ● full marks, ○ some, ✕ none. The bar at the end is where it probably lies now.",
      hasDates && " An upright line marks a new day."),
    !hasDates && supply("Attempts are drawn in order. To see their dates, give the logs an ", code("answered_at"), " column."),
    cards("cards", concepts, 8, masteryCard),
  ];
}

// Attempts are evenly spaced, because on a calendar a whole sitting would fall on one spot.
function masteryCard({ concept, level, mastery, low, high, opportunities, steps, dates }) {
  const points = steps.map((step, i) => ({ mastery: Math.floor(step / 3), marks: step % 3, date: dates?.[i] }));
  const when = i => points[i].date ? day(points[i].date) : `attempt ${count(opportunities - points.length + i + 1)}`;
  const last = points.length - 1;
  const picture = chart({
    label: `Mastery went from ${percent(points[0].mastery)} (${when(0)}) to ${percent(mastery)} (${when(last)})`,
    ticks: [[0, when(0)], [last, when(last)]],
    draw: (x, y) => {
      const places = points.map((point, i) => [x(i), y(point.mastery)]);
      const title = i => `${when(i)}: ${["no marks", "some marks", "full marks"][points[i].marks]}, mastery ${percent(points[i].mastery)}`;
      return [
        points.map(({ date }, i) => i > 0 && date !== points[i - 1].date && line([[x(i - 0.5), y(0)], [x(i - 0.5), y(100)]], "grid")),
        line([[x(last) + 7, y(low)], [x(last) + 7, y(high)]], "range"),
        line(places),
        points.map(({ marks }, i) => marks ? dot(places[i], 3, title(i), marks === 1 ? "ring" : "dot") : cross(places[i], title(i))),
      ];
    },
  });
  return chartCard(concept, tag(levels[level].name, level), picture,
    `Now ${percent(mastery)}, probably ${likelyRange({ low, high })}, after ${counted(opportunities, "attempt")}`,
    points.length < opportunities && ` (the last ${points.length} are drawn)`);
}
