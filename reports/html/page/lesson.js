// Tomorrow's lesson for one class: what to reteach, whom to see first, and the small groups.

const mostToSee = 5, mostGroups = 4;

function drawLesson(view) {
  const { data, group } = view;
  const reteach = group.concepts.filter(entry => entry.reteach);
  const groups = data.groups.filter(row => row.class === group.number).slice(0, mostGroups);
  const toSee = studentsToSee(view, reteach);
  return html("div", { class: "lesson" },
    html("div", {},
      heading("Reteach to the whole class"),
      reteach.length
        ? html("ol", { class: "reteach-list" }, reteach.map(entry =>
          html("li", {}, html("strong", {}, own(entry.concept)), `: ${strugglers(entry)}, average mastery ${percent(entry.mastery)}`)))
        : note(group.concepts.length ? "No concept needs it." : "The class has no work on any concept yet."),
      groups.length > 0 && [
        heading("Small groups"),
        html("div", { class: "cards" }, groups.map(({ concept, members }) => html("div", {}, html("strong", {}, own(concept)),
          html("ul", {}, members.map(member => html("li", {}, studentLink(view, member.student, member.name))))))),
      ],
      !groups.length && leftOut(data.groups.length, data.totals.Groups, "study_groups")),
    html("div", {},
      heading("See these students first"),
      toSee.length
        ? html("ol", { class: "to-see" }, toSee.map(({ student, reasons }) =>
          html("li", {}, html("strong", {}, studentLink(view, student.number)), reasons.map(reason => html("small", {}, reason)))))
        : note("Nobody stands out from the class.")));
}

// Being stuck weighs most. What the whole class is to be retaught is no reason to see one student.
function studentsToSee(view, reteach) {
  const isOwnNeed = ({ concept }) => view.group.teaches(concept) && !reteach.some(entry => entry.concept === concept);
  const named = rows => [own(rows.slice(0, 3).map(row => row.concept).join(", ")), rows.length > 3 && ` and ${rows.length - 3} more`];
  return view.group.students.map(student => {
    const one = { ...view, student };
    const stuck = selectedRows(one, view.data.stuck).filter(isOwnNeed);
    const weak = student.concepts.filter(row => row.level === "struggling" && isOwnNeed(row) && !stuck.some(({ concept }) => concept === row.concept));
    const risk = selectedForecasts(one).find(isAtRisk);
    return {
      student,
      need: 200 * stuck.length + (risk ? 100 - risk.pass : 0) + weak.reduce((sum, row) => sum + 100 - (row.mastery ?? row.marks), 0),
      reasons: present([
        stuck.length > 0 && html("span", {}, "Stuck on ", named(stuck)),
        weak.length > 0 && html("span", {}, "Struggling with ", named(weak)),
        risk && html("span", {}, `${chanceText(risk.pass)} chance of passing `, own(risk.test)),
      ]),
    };
  }).filter(({ need }) => need).sort((a, b) => b.need - a.need).slice(0, mostToSee);
}
