// The stuck list, and the brief lists that close the report.

// A list of students, cut down to the picked class or student.
function studentList(view, { name, rows, total, source, about, columns, first = 40, selected = selectedConcepts(view, rows) }) {
  const { data, group, student } = view;
  const classOf = row => numbered(data.classes, row.class)?.label;
  return [
    note(about, !selected.length && html("strong", {}, rows.length < total ? " None in this file." : " None here.")),
    selected.length > 0 && table(name, present([
      { label: "Student", value: row => row.name, show: row => studentLink(view, row.student, row.name) },
      !group && data.classes.length > 0 && { label: "Class", value: classOf, show: row => own(classOf(row) ?? "–") },
      columns,
    ]), selected, { first: group || student ? first : 8 }),
    leftOut(rows.length, total, source),
  ];
}

function drawStuck(view) {
  const { data } = view;
  if (isClassPage() && !data.stuck.length) return [];
  if (!data.totals.Attempts) return supply("This list needs practice logs in ", code("data/logs"), ".");
  if (lacksConcepts(data)) return supplyConcepts();
  return studentList(view, {
    name: "Stuck students", rows: data.stuck, total: data.totals.Stuck, source: "stuck_students",
    about: "Many attempts at a concept, and no progress. More of the same practice is unlikely to help.",
    columns: [
      textColumn("Concept", "concept"), numberColumn("Attempts", "attempts"),
      numberColumn("Marks lately", "recent", percent), numberColumn("Mastery", "mastery", percent),
    ],
  });
}

function drawMore(view) {
  const { totals } = view.data;
  const aboutEveryone = !isClassPage() && html("div", { class: "about-everyone" }, itemList(view), comparisonList(view));
  return [unseenList(view), totals.Attempts > 0 && [!lacksConcepts(view.data) && [staleList(view), changeList(view)], aboutEveryone]];
}

function unseenList(view) {
  const { unseen, totals } = view.data;
  return (unseen.length > 0 || !isClassPage()) && [heading("Too little work to tell"), totals.Roster ? studentList(view, {
    name: "Students with too little evidence", rows: unseen, total: totals.Unseen, source: "roster_evidence",
    about: "Students on the roster who have done nothing, or too little on any one concept.",
    columns: [numberColumn("Attempts", "attempts"), numberColumn("Written answers", "answers")],
  }) : supply("To see who has done little or nothing, list every student in ", code("data/students"), ".")];
}

function staleList(view) {
  const { stale, totals } = view.data;
  return (stale.length > 0 || !isClassPage()) && [heading("Skills going stale"), totals.HasDates ? studentList(view, {
    name: "Stale skills", rows: stale, total: totals.Stale, source: "stale_skills", first: 8,
    about: "Once learned, but not practised for a long while.",
    columns: [
      textColumn("Concept", "concept"), numberColumn("Mastery then", "before", percent), numberColumn("Now", "mastery", percent),
      numberColumn("Days since", "days_idle"),
    ],
  }) : supply("This needs dates: give the logs an ", code("answered_at"), " column.")];
}

const causes = {
  new_work: "New work", new_model: "Retrained model", new_work_and_model: "New work and retrained model",
  other_work: "Work on other concepts", fading: "Time without practice",
  revised_data: "Earlier records corrected", new_thresholds: "Changed settings",
};

function changeList(view) {
  const { changes, totals } = view.data;
  return (changes.length > 0 || !isClassPage()) && [heading("Changed since the last report"), studentList(view, {
    name: "Changes in mastery", rows: changes, total: totals.Changes, source: "mastery_changes", first: 8,
    about: "The largest moves in mastery, and what made them.",
    columns: [
      textColumn("Concept", "concept"), numberColumn("Before", "previous", percent), numberColumn("Now", "mastery", percent),
      { label: "Cause", value: row => causes[row.cause] },
    ],
  })];
}

function itemList({ data }) {
  return [
    heading("Questions that may have the wrong answer key"),
    note("Strong students get these wrong, in all classes together.", !data.items.length && html("strong", {}, " None found.")),
    data.items.length > 0 && table("Suspect questions", [
      textColumn("Question", "item"), numberColumn("Attempts", "attempts"),
      numberColumn("Strong students’ marks", "strong", percent), numberColumn("Weak students’ marks", "weak", percent),
    ], data.items),
    leftOut(data.items.length, data.totals.Items, "item_quality"),
  ];
}

function comparisonList({ data }) {
  const title = heading("Schools and groups compared");
  if (data.comparison.every(({ attribute }) => attribute === "everyone")) {
    return [title, supply("This needs a roster in ", code("data/students"), " with a ", code("school_id"), ", or further columns that name groups.")];
  }
  const attribute = row => new Map([["school_id", "School"], ["everyone", "Everyone"]]).get(row.attribute) ?? row.attribute;
  return [
    title,
    note("Schools’ figures are exact. Those of other groups are estimates, made so that nobody can work out who is in which, and groups of under 30 are hidden. The rest of this report names students, whatever the size of their class."),
    table("Groups compared", [
      { label: "By", value: attribute, show: row => own(attribute(row)) },
      { label: "Group", value: row => row.subgroup, show: row => [own(row.subgroup), row.is_suppressed && tag("Hidden")] },
      numberColumn("Students", "students"), numberColumn("Average mastery", "mastery", percent),
      numberColumn("Attempts the model called right", "accuracy", percent),
    ], data.comparison, { first: 12 }),
    leftOut(data.comparison.length, data.totals.Comparison, "group_comparison"),
  ];
}
