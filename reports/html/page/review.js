// The review queue: each answer, with the aspects that it covers, misses and contradicts, and a box for its mark.

function drawReview(view) {
  const { data } = view;
  if (!data.totals.Answers || isClassPage() && !data.review.length) return [];
  const answers = selectedRows(view, data.review), marks = data.marks ??= openMarks(data.review);
  if (!answers.length) return note(data.review.length < data.totals.Review ? "None in this file." : "No answer here is waiting.");

  const status = html("span", { role: "status" }), boxes = new Map();
  const save = button("Save the marks", () => {
    marks.save(view.group?.name ?? "all");
    refresh();
  });
  const refresh = () => {
    for (const [answer, box] of boxes) box.closest("article").classList.toggle("marked", marks.of(answer) !== null);
    const given = marks.marked().length;
    status.textContent = given ? `${counted(given, "mark")} given, ${marks.unsaved() ? `${marks.unsaved()} not yet saved` : "all saved"}.` : "No mark given yet.";
    save.disabled = !given;
  };
  const marking = {
    marks, boxes, answers, refresh,
    give(answer, score) {
      marks.give(answer, score);
      if (boxes.has(answer)) boxes.get(answer).value = score;
      refresh();
    },
    moveOn(answer) {
      const next = answers.slice(answers.indexOf(answer) + 1).find(other => marks.of(other) === null);
      while (next && !boxes.has(next)) document.querySelector("#review .answers + .unfold button").click();
      (boxes.get(next) ?? save).focus();
    },
  };
  const list = cards("answers", answers, view.group || view.student ? 20 : 4, answer => answerCard(view, marking, answer));
  refresh();
  return [
    html("p", { class: "soft actions" }, "Grades in doubt come first. Type a mark and press Enter, or just press Enter to accept the suggestion. Then save the marks, and put the file in ",
      code("data/ratings"), ": the next run uses them, and learns your standard."),
    list,
    html("p", { class: "unfold actions saving" }, save, status),
    leftOut(data.review.length, data.totals.Review, "review_queue"),
  ];
}

function markBox(marking, answer) {
  const { marks } = marking;
  const box = html("input", {
    type: "number", step: "any", min: 0, ...(!answer.is_max_guessed && { max: answer.max_score }), autocomplete: "off",
    value: marks.of(answer) ?? "", placeholder: answer.score ?? "",
    input: () => {
      marks.give(answer, box.value !== "" && box.validity.valid ? box.valueAsNumber : null);
      marking.refresh();
    },
    keydown: event => {
      if (event.key !== "Enter") return;
      event.preventDefault(); // or it would also press the button that the focus moves to
      if (accept()) marking.moveOn(answer);
    },
  });
  const accept = () => {
    const score = box.value === "" ? answer.score : box.valueAsNumber;
    if (!box.reportValidity() || score === null) return false;
    marking.give(answer, score);
    return true;
  };
  marking.boxes.set(answer, box);
  return { accept, label: html("label", {}, "Mark ", box, ` of ${answer.max_score}`) };
}

// The teacher sees the answers that a mark would go to. Those that have one keep it.
function clusterMarking(marking, answer, accept) {
  const alike = marking.answers.filter(other => other !== answer && other.cluster !== null && other.cluster === answer.cluster);
  const list = html("ul", {});
  const markAll = () => {
    if (!accept()) return;
    for (const other of alike) if (marking.marks.of(other) === null) marking.give(other, marking.marks.of(answer));
  };
  return alike.length > 0 && html("details", { class: "actions", toggle: () => replace(list, alike.map(other => html("li", {}, own(other.text)))) },
    html("summary", {}, `${counted(alike.length, "answer")} in similar words`), list, button("Give them this mark too", markAll));
}

function findingTag(finding) {
  if (finding > 0) return tag("✓ Covered", "mastered");
  return tag(finding < 0 ? "✕ Contradicted" : "– Missed", "struggling");
}

function answerCard(view, marking, answer) {
  const { label, accept } = markBox(marking, answer);
  return html("article", { class: marking.marks.of(answer) === null ? "" : "marked" },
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
    note(own(answer.reason)),
    answer.distrust && html("p", { class: "distrust" }, tag("Do not trust this question’s suggestions", "struggling"), " ", answer.distrust),
    html("p", { class: "unfold actions" }, label, answer.score !== null && html("button", { type: "button", tabindex: -1, click: accept }, "Accept")),
    clusterMarking(marking, answer, accept));
}
