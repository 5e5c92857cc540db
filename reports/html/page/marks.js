// The marks that the teacher has given in this page. The browser keeps them, so that they survive a reload.
// It keeps no name and no answer: a mark is filed under the answer's id and a hash of its text.

function openMarks(answers) {
  const hash = text => [...text].reduce((sum, letter) => (Math.imul(sum, 31) + letter.codePointAt(0)) >>> 0, 0);
  const keyOf = answer => `tracebook ${hash(answer.question + answer.text)} ${answer.id}`;
  const marks = new Map();
  let storage;
  try {
    storage = localStorage;
    for (const answer of answers) marks.set(answer, JSON.parse(storage.getItem(keyOf(answer))));
  } catch { /* a browser may forbid it, and then the marks last as long as the page */ }

  const put = (answer, mark) => {
    marks.set(answer, mark);
    if (mark) storage?.setItem(keyOf(answer), JSON.stringify(mark));
    else storage?.removeItem(keyOf(answer));
  };
  const marked = () => answers.filter(answer => marks.get(answer));
  const unsaved = () => marked().filter(answer => !marks.get(answer).isSaved).length;
  addEventListener("beforeunload", event => !storage && unsaved() && event.preventDefault());
  return {
    marked, unsaved,
    of: answer => marks.get(answer)?.score ?? null,
    give: (answer, score) => score !== (marks.get(answer)?.score ?? null) && put(answer, score === null ? null : { score, isSaved: false }),
    // JSON, since a spreadsheet that opened a CSV file could change an id such as 007, or run one such as =1+1.
    save(name) {
      const rows = marked().map(answer => JSON.stringify({ answer_id: answer.id, score: marks.get(answer).score }));
      download(`marks-${name}-${new Date().toISOString().slice(0, 19)}.json`, "application/json", `[\n${rows.join(",\n")}\n]\n`);
      for (const answer of marked()) put(answer, { ...marks.get(answer), isSaved: true });
    },
  };
}
