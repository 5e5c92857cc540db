// The first section: every class by concept, or the picked class in detail.

function drawClasses(view) {
  const { data, group } = view;
  if (!data.totals.Attempts && !data.totals.Concepts) return [];
  if (lacksConcepts(data)) return supplyConcepts();
  if (group) return oneClass(view);
  if (data.classes.some(({ concepts }) => concepts.length)) return allClasses(data);
  return [
    supply("To see each class apart, with what to reteach and its small groups, put a roster in ", code("data/students"), " whose ",
      code("student_id"), " matches the logs, with a ", code("class_id"), ". Until then, this is everyone together."),
    table("Concepts", [
      textColumn("Concept", "concept"), heatColumn(data, "Mastery", row => row),
      numberColumn("Students with enough work", "judged"), numberColumn("Struggling", "struggling"), numberColumn("Mastered", "mastered"),
    ], [...data.concepts].sort((a, b) => compareValues(a.mastery, b.mastery, 1)), { first: 15 }),
    heatLegend(data),
    leftOut(data.concepts.length, data.totals.Concepts, "student_knowledge"),
  ];
}

const strugglers = entry => `${count(entry.struggling)} of ${counted(entry.students, "student")} struggling`;

function allClasses(data) {
  const byLabel = (a, b) => compareText(a.school ?? "", b.school ?? "") || compareText(a.name, b.name);
  const label = group => [own(group.name), group.school !== null && html("small", {}, own(group.school))];
  const reteach = data.classes.flatMap(group => group.concepts.filter(entry => entry.reteach).map(entry => ({ group, entry })));
  return [
    cards("findings", reteach, 3, ({ group, entry }) => html("p", {}, tag("Reteach", "struggling"), " ",
      html("strong", {}, own(entry.concept)), " to ", own(group.label), `: ${strugglers(entry)}`)),
    columnPages(data.classes, 10, "Neediest first: classes", page => table("Mastery by class and concept", [
      textColumn("Concept", "concept"),
      ...page.sort(byLabel).map(group => heatColumn(data, label(group), row => row.of.get(group), strugglers)),
    ], conceptsAcross(page), { first: 16, kind: "map" })),
    heatLegend(data),
    note("Each cell is the average of a class’s students. Pick a class to see its students and small groups. A heading sorts its column."),
    data.classes.some(group => group.concepts.length < group.concept_count) &&
      note("Only each class’s weakest concepts are here, so a dot may be a stronger one; the table ", code("class_concepts"), " has them all."),
    leftOut(data.classes.length, data.totals.Classes, "class_concepts"),
  ];
}

function oneClass(view) {
  const { data, group } = view;
  const students = [...group.students].sort((a, b) => compareText(a.label, b.label));
  const studentMap = (name, columns) => table(name, [
    { label: "Student", value: student => student.label, show: student => studentLink(view, student.number) },
    ...columns.map(({ concept, of }) => heatColumn(data, own(concept), student => of.get(student))),
  ], students, { first: 60, kind: "map upright" });
  const concepts = conceptsAcross(students).filter(({ concept }) => group.teaches(concept));
  const domains = conceptsAcross(students, student => student.domains).slice(0, 14);
  return [
    !isClassPage() && note("To share this class alone, use ", html("a", { href: group.path }, "its own page"), "."),
    drawLesson(view),
    heading("Student by student"),
    isClassPage() && note(html("dfn", {}, "Mastery"), " is the share of the marks, out of 100, that a student would now earn on a new question."),
    students.length < group.size && html("p", { class: "supply left-out" },
      `This file has room for ${count(students.length)} of the class’s ${counted(group.size, "student")}; the table `, code("student_knowledge"), " has them all."),
    students.length
      ? columnPages(concepts, 14, "Concepts", page => studentMap("Mastery by student and concept", page))
      : table("The class’s concepts", [textColumn("Concept", "concept"), heatColumn(data, "Class average", row => row, strugglers)], group.concepts),
    heatLegend(data),
    students.some(student => student.concepts.length < student.concept_count) &&
      note("Only each student’s weakest concepts are here, so a dot may be a stronger one."),
    domains.length > 0 && html("details", {}, html("summary", {}, "The same by domain"), studentMap("Mastery by student and domain", domains)),
  ];
}
