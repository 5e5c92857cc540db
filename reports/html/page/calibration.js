// Calibration: the chances that the model stated, against how often students were right.

function drawCalibration({ data }) {
  const bins = data.calibration;
  if (!bins.length) {
    return data.totals.Attempts
      ? note("This can be checked once there are attempts that the model did not learn from: more students, or another night’s logs.")
      : supply("This check needs practice logs in ", code("data/logs"), ".");
  }
  const attempts = bins.reduce((sum, bin) => sum + bin.attempts, 0);
  const gap = bins.reduce((sum, bin) => sum + bin.attempts * Math.abs(bin.expected - bin.observed), 0) / attempts;
  const commonest = bins.reduce((a, b) => b.attempts > a.attempts ? b : a);
  const sentence = bin => `When it said about ${percent(Math.round(bin.expected))}, students were right ${percent(Math.round(bin.observed))} of the time`;
  const verdict = attempts < 500 ? "It is too early to say." : gap <= 5 ? "Yes, closely." : gap <= 10 ? "Roughly." : "Not well: treat its percentages with care.";

  const picture = chart({
    label: bins.map(sentence).join(". "), width: 340, height: 250,
    ticks: [0, 50, 100].map(value => [value, `said ${percent(value)}`]),
    draw: (x, y) => [
      line([[x(0), y(0)], [x(100), y(100)]], "guide"),
      bins.map(bin => dot([x(bin.expected), y(bin.observed)], 2.5 + 5 * Math.sqrt(bin.attempts / commonest.attempts),
        `${sentence(bin)} (${counted(bin.attempts, "attempt")})`)),
    ],
  });
  return html("div", { class: "beside" },
    html("figure", {}, html("figcaption", { class: "soft" }, "How often students were right"), picture),
    html("div", {},
      html("p", { class: "lead" }, verdict),
      html("p", {}, "Like a weather forecast, the model states a chance before each attempt. Of the times that it says 70%, about 70 in 100 should turn out right."),
      html("p", {}, `${sentence(commonest)}. Over ${counted(attempts, "attempt")} that it had not learned from, it was ${gap.toFixed(1)} points in 100 off on average.`),
      note("Dots on the dashed line are perfect. Above it, students did better than it said; below, worse. Larger dots rest on more attempts.")));
}
