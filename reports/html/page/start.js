// Wires up the pickers, and draws every section for what they hold.
//
// The choice lives in the browser's history, and the pickers and sections both follow it. So they agree after Back or
// a reload.

function start() {
  if (document.body.id === "evaluation") return drawEvaluation(unpackData());
  const data = readData();
  const classPicker = document.getElementById("pick-class"), studentPicker = document.getElementById("pick-student");
  const offer = (picker, all, choices, chosen) => {
    const sorted = [...choices].sort((a, b) => compareText(a.label, b.label));
    replace(picker, html("option", { value: 0 }, all), sorted.map(({ number, label }) => html("option", { value: number }, label)));
    picker.disabled = !choices.length;
    picker.value = chosen?.number ?? 0;
  };

  let view;
  const show = choice => {
    const group = isClassPage() ? data.classes[0] : data.classes.find(({ path }) => path === choice?.path);
    const students = group?.students ?? data.students, student = students.find(({ id }) => id === choice?.id);
    if (view?.group !== group || !view) offer(studentPicker, "All students", students, student);
    classPicker.value = group?.number ?? 0;
    studentPicker.value = student?.number ?? 0;
    if (view && view.group === group && view.student === student) return;
    view = { data, pick, group, student };
    drawSections(view);
  };
  const choose = (group, student) => {
    history.pushState({ path: group?.path, id: student?.id }, "");
    show(history.state);
  };
  const pick = student => {
    choose(view.group?.students.includes(student) ? view.group : undefined, student);
    document.querySelector("#student h3").focus({ preventScroll: true }); // the link that had it is gone
    document.getElementById("student").scrollIntoView();
  };
  const restore = () => {
    if (!history.state) history.replaceState({ path: view?.group?.path, id: view?.student?.id }, ""); // a link to a section
    show(history.state);
  };

  offer(classPicker, data.classes.length ? "All classes" : "No classes: add a roster", data.classes);
  classPicker.addEventListener("change", () => choose(numbered(data.classes, classPicker.value)));
  studentPicker.addEventListener("change", () => {
    choose(view.group, numbered(data.students, studentPicker.value));
    if (view.student) document.getElementById("student").scrollIntoView();
  });
  document.getElementById("print").addEventListener("click", () => print());
  for (const event of ["popstate", "pageshow"]) addEventListener(event, restore);

  if (data.totals.Answers && !data.totals.Attempts) document.getElementById("classes").before(document.getElementById("review"));
  if (data.students.length < data.totals.Students) {
    replace(document.getElementById("omitted"), supply(
      `To stay small, this file has the details of ${count(data.students.length)} of the ${count(data.totals.Students)} students`,
      data.classes.length > 1 ? ", class by class, from the class that struggles most. Each class’s own page has the rest" : "",
      ". The table ", code("student_knowledge"), " has everyone. Each list says what it leaves out."));
  }
  restore();
}

// A class's page has fewer sections, and leaves out any that has nothing to say.
function drawSections(view) {
  const sections = {
    classes: drawClasses, tests: drawTests, curves: drawCurves, student: drawStudent, calibration: drawCalibration,
    stuck: drawStuck, review: drawReview, more: drawMore,
  };
  for (const [id, draw] of Object.entries(sections)) {
    const section = document.getElementById(id), drawn = section?.querySelector(".drawn");
    if (!section) continue;
    replace(drawn, draw(view));
    section.hidden = document.querySelector(`nav [href="#${id}"]`).hidden = isClassPage() && !drawn.hasChildNodes();
  }
  replace(document.getElementById("selection"), "Showing ", own(view.group?.label ?? "all classes"), ": ", own(view.student?.label ?? "all students"));
  document.body.classList.toggle("one-student", Boolean(view.student));
}
