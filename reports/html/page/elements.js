// Builds elements. A string child always becomes a text node, so no data is ever read as markup.

function filled(element, attributes, children) {
  for (const [name, value] of Object.entries(attributes)) {
    if (typeof value === "function") element.addEventListener(name, value);
    else element.setAttribute(name, value);
  }
  element.append(...present(children));
  return element;
}

function present(children) {
  return children.flat(Infinity).filter(child => child !== null && child !== undefined && child !== false);
}

function html(tag, attributes, ...children) {
  return filled(document.createElement(tag), attributes, children);
}

function svg(tag, attributes, ...children) {
  return filled(document.createElementNS("http://www.w3.org/2000/svg", tag), attributes, children);
}

function replace(element, ...children) {
  element.replaceChildren(...present(children));
}

// Users' text, fenced so that its writing direction cannot spill into its neighbours.
const own = text => html("bdi", {}, text);
const code = text => html("code", {}, text);
const heading = (...children) => html("h3", {}, children);
const note = (...children) => html("p", { class: "soft" }, children);
// What input is lacking is for whoever runs Tracebook, and not for a class's teacher.
const supply = (...children) => !isClassPage() && html("p", { class: "supply" }, children);
const tag = (text, kind = "") => html("span", { class: `tag ${kind}` }, text);

const count = number => number.toLocaleString("en");
const counted = (number, noun) => `${count(number)} ${noun}${number === 1 ? "" : "s"}`;
const percent = number => number === null ? "–" : `${number}%`;
const compareText = new Intl.Collator(undefined, { numeric: true }).compare;
const day = (date, timeZone = "UTC") => new Date(date).toLocaleDateString("en-GB", { day: "numeric", month: "short", year: "numeric", timeZone });
const dayOfQuarterHour = ({ timezone }, quarterHours) => day(quarterHours * 900_000, timezone);
const button = (text, click) => html("button", { type: "button", click }, text);

function download(name, type, content) {
  const address = URL.createObjectURL(new Blob([content], { type }));
  html("a", { href: address, download: name.replace(/[^\p{L}\p{N}.]+/gu, "-") }).click();
  setTimeout(() => URL.revokeObjectURL(address), 60_000);
}

function leftOut(kept, total, table) {
  return kept < total && html("p", { class: "soft left-out" },
    `This file holds ${count(kept)} of ${count(total)}; the table `, code(table), " has them all.");
}

function studentLink({ data, pick }, number, name) {
  const student = numbered(data.students, number);
  if (!student) return own(name ?? "Unnamed");
  return html("a", { href: "#student", click: event => {
    event.preventDefault();
    pick(student);
  } }, own(student.label));
}
