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
        numberColumn("Attempts", "attempts"), numberColumn("Right", "correct"),
      ],
      hasAnswers && [numberColumn("Written answers", "answers"), numberColumn("Their marks", "marks", percent)],
      data.totals.HasDates && numberColumn("Last worked on", "last", day),
    ]), student.concepts, { first: picked ? 60 : 5 }),
    leftOut(student.concepts.length, student.concept_count, "student_knowledge"),
  ];
}

function masteryCharts(concepts, hasDates) {
  return [
    note("Mastery after each attempt, weakest concept first: ● right, ✕ wrong.", hasDates && " An upright line marks a new day."),
    !hasDates && supply("Attempts are drawn in order. To see their dates, give the logs an ", code("answered_at"), " column."),
    cards("cards", concepts, 8, masteryCard),
  ];
}

// Attempts are evenly spaced, because on a calendar a whole sitting would fall on one spot.
function masteryCard({ concept, level, mastery, attempts, steps, dates }) {
  const points = steps.map((step, i) => ({ mastery: step >> 1, correct: step & 1, date: dates?.[i] }));
  const when = i => points[i].date ? day(points[i].date) : `attempt ${count(attempts - points.length + i + 1)}`;
  const last = points.length - 1;
  const picture = chart({
    label: `Mastery went from ${percent(points[0].mastery)} (${when(0)}) to ${percent(mastery)} (${when(last)})`,
    ticks: [[0, when(0)], [last, when(last)]],
    draw: (x, y) => {
      const places = points.map((point, i) => [x(i), y(point.mastery)]);
      const title = i => `${when(i)}: ${points[i].correct ? "right" : "wrong"}, mastery ${percent(points[i].mastery)}`;
      return [
        points.map(({ date }, i) => i > 0 && date !== points[i - 1].date && line([[x(i - 0.5), y(0)], [x(i - 0.5), y(100)]], "grid")),
        line(places),
        points.map(({ correct }, i) => correct ? dot(places[i], 3, title(i)) : cross(places[i], title(i))),
      ];
    },
  });
  return chartCard(concept, tag(levels[level].name, level), picture,
    `Now ${percent(mastery)}, after ${counted(attempts, "attempt")}`, points.length < attempts && ` (the last ${points.length} are drawn)`);
}
