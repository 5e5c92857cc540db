// One student's page: their strengths, needs and progress. It names nobody else, so that it can go to their parents.

function drawStudent(view) {
  const { data, group, student: picked } = view;
  if (lacksConcepts(data)) return supplyConcepts();
  if (picked) return [studentPage(view, picked), html("p", { class: "unfold actions" },
    button("Print this student’s page", () => print()), button("Save it as a file", () => saveStudentPage(view)))];
  const printAll = group?.students.length > 0 &&
    html("p", { class: "unfold actions" }, button("Print a page for each student", () => printStudentPages(view)));
  if (isClassPage()) return [note("Pick a student, above or in the table, for a page about them alone that you can give to their parents."), printAll];
  const example = (group?.students ?? data.students).find(({ concepts }) => concepts.length);
  if (!example) return note(data.totals.Concepts ? "This file has no student’s work to show here." : "This needs practice logs, or written answers whose script names their concepts.");
  return [html("div", { class: "example" }, note("An example: pick any student above."), studentPage(view, example, 4)), printAll];
}

function studentPage({ data, group }, student, first = 8) {
  const concepts = student.concepts.filter(({ concept }) => !group || group.teaches(concept));
  const latest = Math.max(...concepts.map(({ last }) => last ?? -Infinity));
  const title = html("h3", { tabindex: -1 }, own(student.label));
  if (!concepts.length) return html("div", { class: "sheet" }, title, note("No work on any concept yet."));

  const traced = concepts.filter(({ steps }) => steps?.length);
  const part = (name, content) => [html("h4", {}, name), content];
  const chips = rows => html("p", { class: "chips" }, rows.map(row => tag([own(row.concept), row.mastery !== null && ` ${percent(row.mastery)}`], row.level)));
  const [strong, weak] = ["mastered", "struggling"].map(level => concepts.filter(row => row.level === level));
  const best = concepts.filter(row => row.level === "learning").reverse().slice(0, 2);
  const practice = student.practice.filter(({ concept }) => concepts.some(row => row.concept === concept) || !student.concepts.some(row => row.concept === concept));
  return html("div", { class: "sheet" },
    title,
    note(group && [own(group.label), ". "], isFinite(latest) && `Work up to ${dayOfQuarterHour(data, latest)}. `,
      "Each figure is mastery: the share of the marks that they would now earn on a new question."),
    strong.length > 0 ? part("Strengths", chips(strong.reverse().slice(0, 12))) : best.length > 0 && part("Strongest so far", chips(best)),
    weak.length > 0 && part("Needs help with", chips(weak.slice(0, 12))),
    student.domains.length > 0 && part("By domain", chips(student.domains)),
    practice.length > 0 && part("To practise next", html("ol", {}, practice.map(({ concept, item, reason }) =>
      html("li", {}, html("strong", {}, own(concept)), item && [", with question ", own(item)], ". ", own(reason))))),
    traced.length > 0 && part("Progress", masteryCharts(data, traced, first)),
    table("What the student knows", present([
      textColumn("Concept", "concept"),
      traced.length > 0 && [
        heatColumn(data, "Mastery", row => row),
        { label: "Probably between", kind: "number", value: row => row.low, show: likelyRange },
        numberColumn("Attempts", "attempts"), numberColumn("Marks earned", "credit", percent),
      ],
      concepts.some(({ answers }) => answers) && [numberColumn("Written answers", "answers"), numberColumn("Marks, given or suggested", "marks", percent)],
      isFinite(latest) && numberColumn("Last worked on", "last", last => dayOfQuarterHour(data, last)),
    ]), concepts, { first: 3 * first }),
    leftOut(student.concepts.length, student.concept_count, "student_knowledge"));
}

// The file has what is drawn, and none of this page's data.
function saveStudentPage(view) {
  const page = html("html", { lang: "en" },
    html("head", {}, html("meta", { charset: "utf-8" }), document.querySelector("meta[name=viewport]").cloneNode(),
      html("title", {}, view.student.label), [...document.querySelectorAll("style")].map(style => style.cloneNode(true))),
    html("body", { class: "saved" }, document.querySelector("#student .sheet").cloneNode(true)));
  download(`${view.student.label}.html`, "text/html", "<!doctype html>\n" + page.outerHTML);
}

function printStudentPages(view) {
  const sheets = document.getElementById("sheets");
  replace(sheets, [...view.group.students].sort((a, b) => compareText(a.label, b.label)).map(student => studentPage(view, student)));
  addEventListener("afterprint", () => replace(sheets), { once: true });
  print();
}

function masteryCharts(data, concepts, first) {
  const { HasDates } = data.totals;
  return [
    note("Mastery after each attempt, weakest concept first: ● full marks, ○ some, ✕ none. The bar at the end is where it probably lies now.",
      HasDates && " An upright line marks a new day."),
    !HasDates && supply("Attempts are drawn in order. To see their dates, give the logs an ", code("answered_at"), " column."),
    cards("cards", concepts, first, row => masteryCard(data, row)),
  ];
}

// Attempts are evenly spaced, because on a calendar a whole sitting would fall on one spot.
function masteryCard(data, { concept, level, mastery, low, high, opportunities, steps, last: latest }) {
  const points = steps.map(step => ({ // as sql/page/students.sql packs them
    mastery: Math.floor(step % 1000 / 3), marks: step % 1000 % 3, date: step >= 1000 && dayOfQuarterHour(data, latest + 1 - Math.floor(step / 1000)),
  }));
  const when = i => points[i].date || `attempt ${count(opportunities - points.length + i + 1)}`;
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
