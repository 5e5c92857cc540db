// Wires up the pickers, and draws every section for what they hold.

function start() {
  if (document.body.id === "evaluation") return drawEvaluation(unpackData());
  const data = readData();
  const classPicker = document.getElementById("pick-class"), studentPicker = document.getElementById("pick-student");
  const offer = (picker, all, choices) => {
    const sorted = [...choices].sort((a, b) => compareText(a.label, b.label));
    replace(picker, html("option", { value: 0 }, all), sorted.map(({ number, label }) => html("option", { value: number }, label)));
    picker.disabled = !choices.length;
  };
  const offerStudents = () => offer(studentPicker, "All students", numbered(data.classes, classPicker.value)?.students ?? data.students);

  const pick = student => {
    studentPicker.value = student.number;
    draw();
  };
  const draw = () => {
    const view = { data, pick, group: numbered(data.classes, classPicker.value), student: numbered(data.students, studentPicker.value) };
    const sections = {
      classes: drawClasses, curves: drawCurves, student: drawStudent, calibration: drawCalibration,
      stuck: drawStuck, review: drawReview, more: drawMore,
    };
    for (const [id, section] of Object.entries(sections)) replace(document.querySelector(`#${id} .drawn`), section(view));
    replace(document.getElementById("selection"), "Showing ", own(view.group?.label ?? "all classes"), ": ", own(view.student?.label ?? "all students"));
    document.body.classList.toggle("one-student", Boolean(view.student));
  };

  offer(classPicker, data.classes.length ? "All classes" : "No classes: add a roster", data.classes);
  offerStudents();
  classPicker.addEventListener("change", () => {
    offerStudents();
    draw();
  });
  studentPicker.addEventListener("change", () => {
    draw();
    if (studentPicker.selectedIndex) document.getElementById("student").scrollIntoView();
  });
  document.getElementById("print").addEventListener("click", () => print());

  if (data.totals.Answers && !data.totals.Attempts) document.getElementById("classes").before(document.getElementById("review"));
  if (data.students.length < data.totals.Students) {
    replace(document.getElementById("omitted"), supply(
      `To stay small, this file has the details of ${count(data.students.length)} of the ${count(data.totals.Students)} students`,
      data.classes.length ? ", class by class, from the class that struggles most" : ", from those who struggle most",
      ". The table ", code("student_knowledge"), " has everyone. Each list says what it leaves out."));
  }
  draw();
}
