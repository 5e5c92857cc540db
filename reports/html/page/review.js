// The review queue: each answer, with the aspects that it covers, misses and contradicts.

function drawReview(view) {
  const { data } = view;
  if (!data.totals.Answers) return [];
  const answers = selectedRows(view, data.review);
  return [
    note(answers.length
      ? ["Grades in doubt come first. Scores that you put in ", code("data/ratings"), " replace the suggested ones, and teach the model your standard."]
      : data.review.length < data.totals.Review ? "None in this file." : "No answer here is waiting."),
    cards("answers", answers, view.group || view.student ? 20 : 4, answer => answerCard(view, answer)),
    leftOut(data.review.length, data.totals.Review, "review_queue"),
  ];
}

function findingTag(finding) {
  if (finding > 0) return tag("✓ Covered", "mastered");
  return tag(finding < 0 ? "✕ Contradicted" : "– Missed", "struggling");
}

function answerCard(view, answer) {
  return html("article", {},
    html("p", { class: "byline" },
      html("strong", {}, studentLink(view, answer.student, answer.name)),
      html("span", { class: "soft" }, "answer ", own(answer.id)),
      answer.needs_review && tag("In doubt", "struggling"),
      html("strong", { class: "score" }, answer.score === null ? "No suggested score" : `Suggested: ${answer.score} of ${answer.max_score}`)),
    note(own(answer.question)),
    html("blockquote", {}, answer.text.trim() ? own(answer.text) : html("i", { class: "soft" }, "Blank")),
    html("ul", { class: "aspects" }, answer.aspects.map(({ text, finding, passage }) =>
      html("li", {}, findingTag(finding), own(text),
        passage && passage !== answer.text && html("span", { class: "soft" }, " It says: ", own(passage))))),
    leftOut(answer.aspects.length, answer.aspect_count, "grade_aspects"),
    note(own(answer.reason)));
}
