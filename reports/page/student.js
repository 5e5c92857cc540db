// One student: their mastery of each concept over time, and the evidence for it.

function drawStudent({ data, group, student: picked }) {
  const student = picked ?? (group?.students ?? data.students).find(({ concepts }) => concepts.length);
  if (!student) return note(data.totals.Concepts ? "This file has no student’s work to show here." : "This needs practice logs, or written answers whose script names their concepts.");
  const title = heading(own(student.label), !picked && tag("An example: pick any student above"));
  if (!student.concepts.length) return [title, note("No work on any concept yet.")];

  const traced = student.concepts.filter(({ points }) => points?.length);
  const hasAnswers = student.concepts.some(({ answers }) => answers);
  return [
    title,
    traced.length > 0 && masteryCharts(traced),
    table("What the student knows", present([
      textColumn("Concept", "concept"),
      traced.length > 0 && [
        heatColumn(data, "Mastery", row => row.mastery === null ? null : row),
        numberColumn("Attempts", "attempts"), numberColumn("Right", "correct"),
      ],
      hasAnswers && [numberColumn("Written answers", "answers"), numberColumn("Their marks", "marks", percent)],
      data.totals.HasDates && numberColumn("Last worked on", "last", date => day(new Date(date))),
    ]), student.concepts, { first: picked ? 60 : 5 }),
    leftOut(student.concepts.length, student.concept_count, "student_knowledge"),
  ];
}

function masteryCharts(concepts) {
  const all = concepts.flatMap(({ points }) => points);
  const span = field => [Math.min, Math.max].map(end => end(...all.map(point => point[field])));
  const [firstHour, lastHour] = span("hour");
  const isDated = all.every(({ hour }) => hour !== null);
  const field = isDated && lastHour - firstHour >= 24 ? "hour" : "attempt"; // one day's work would be a single stroke
  const when = value => field === "hour" ? day(new Date(value * 3600e3)) : `attempt ${count(value)}`;
  const ticks = span(field).map(value => [value, when(value)]);

  const card = ({ concept, level, mastery, attempts, points }) => chartCard(concept, tag(levels[level].name, level), chart({
    label: `Mastery went from ${percent(points[0].mastery)} to ${percent(mastery)}`,
    ticks,
    draw: (x, y) => {
      const at = point => [x(point[field]), y(point.mastery)];
      const title = point => `${when(point[field])}: ${point.correct ? "right" : "wrong"}, mastery ${percent(point.mastery)}`;
      return [line(points.map(at)), points.map(point => point.correct ? dot(at(point), 3, title(point)) : cross(at(point), title(point)))];
    },
  }), `Now ${percent(mastery)}, after ${counted(attempts, "attempt")}`, points.length < attempts && ` (the last ${points.length} are drawn)`);
  return [
    note("Mastery after each attempt, weakest concept first: ● right, ✕ wrong."),
    !isDated && supply("Attempts are drawn in order. To see dates, give every row of the logs an ", code("answered_at"), "."),
    cards("cards", concepts, 8, card),
  ];
}
