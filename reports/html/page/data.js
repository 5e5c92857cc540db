// Unpacks the page's data, which page_encoding.go wrote, and says what a selection covers.

function unpackData() {
  const packed = JSON.parse(document.getElementById("data").textContent);
  const unpack = (shape, value) => {
    if (value === null || shape === "plain") return value;
    if (shape === "text") return packed.texts[value];
    if (shape.each) return value.map(element => unpack(shape.each, element));
    return Object.fromEntries(shape.fields.map(([name, field], i) => [name, unpack(field, value[i])]));
  };
  const { Totals, StrugglingBelow, MasteredFrom, Timezone } = packed.facts;
  const data = { totals: Totals, strugglingBelow: 100 * StrugglingBelow, masteredFrom: 100 * MasteredFrom, timezone: Timezone };
  for (const [name, list] of Object.entries(packed.lists)) data[name] = list.rows.map(row => unpack(list.shape, row));
  return data;
}

function readData() {
  const data = unpackData();
  for (const group of data.classes) {
    group.label = group.school === null ? group.name : `${group.name}, ${group.school}`;
    group.students = [];
    const concepts = new Set(group.concepts.map(({ concept }) => concept));
    group.teaches = concept => concepts.has(concept) || concepts.size < group.concept_count;
  }
  const uses = new Map();
  for (const { name } of data.students) uses.set(name, (uses.get(name) ?? 0) + 1);
  for (const student of data.students) {
    student.label = uses.get(student.name) > 1 ? `${student.name} (${student.id})` : student.name;
    for (const number of student.classes) numbered(data.classes, number)?.students.push(student);
  }
  return data;
}

// Classes and students are numbered from 1. Those past the end of their list were left out.
function numbered(list, number) {
  return list[number - 1];
}

// The rows, each about one student, that fall within the picked class or student.
function selectedRows({ data, group, student }, rows) {
  if (student) return rows.filter(row => row.student === student.number);
  if (!group) return rows;
  return rows.filter(row => row.class === group.number || numbered(data.students, row.student)?.classes.includes(group.number));
}

// The same of rows that are also about a concept. A class has only its own concepts.
function selectedConcepts(view, rows) {
  return selectedRows(view, rows).filter(row => !view.group || !row.concept || view.group.teaches(row.concept));
}

const isClassPage = () => document.body.id === "class";
const lacksConcepts = ({ totals }) => totals.Attempts > 0 && !totals.Concepts;
const supplyConcepts = () => supply("The logs name no concepts. Add a ", code("concept_id"), " column to them, or list each item’s concepts in ", code("data/items"), ".");

function levelOf(data, mastery) {
  if (mastery === null) return "too_little_evidence";
  return mastery < data.strugglingBelow ? "struggling" : mastery < data.masteredFrom ? "learning" : "mastered";
}
