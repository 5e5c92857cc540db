// The forecasts of coming tests, and how good those of past tests were.

const isAtRisk = ({ pass }) => pass < 50;
const chanceText = pass => pass < 1 ? "Under 1%" : pass >= 99 ? "Over 99%" : percent(pass);

function selectedForecasts(view) {
  const rows = selectedRows(view, view.data.forecasts);
  if (isClassPage() || !view.group) return rows;
  const tests = new Set(rows.filter(row => !row.concept || view.group.teaches(row.concept)).map(row => row.test));
  return rows.filter(row => tests.has(row.test));
}

function drawTests(view) {
  const { data, student } = view;
  if (!data.totals.Forecasts && !data.totals.Accuracy) {
    return supply("To forecast each student’s result, list a coming test’s questions in ", code("data/assessments"), ".");
  }
  return [
    data.totals.Forecasts > 0 && studentList(view, {
      name: "Forecasts", rows: data.forecasts, total: data.totals.Forecasts, source: "forecasts", first: 12,
      selected: selectedForecasts(view).filter(row => student || isAtRisk(row)),
      about: student ? "If they sat the test today." : "Students who would more likely fail than pass, if they sat the test today.",
      columns: [
        { label: "Test", value: row => row.test, show: row => [own(row.test), row.day && html("small", { class: "date" }, day(row.day))] },
        numberColumn("Chance of passing", "pass", chanceText), numberColumn("Expected", "expected", percent),
        { label: "Probably between", kind: "number", value: row => row.low, show: likelyRange },
        textColumn("Most to gain from", "concept"),
      ],
    }),
    data.accuracy.length > 0 && [
      heading("How good the forecasts were"),
      table("Forecasts of tests that have been sat", [
        textColumn("Test", "test"), numberColumn("Students", "students"), numberColumn("Points in 100 off, on average", "error"),
        numberColumn("Results within the range given", "coverage", percent),
        numberColumn("Expected to pass", "expected", percent), numberColumn("Passed", "passed", percent),
      ], data.accuracy),
    ],
  ];
}
