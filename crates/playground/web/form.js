// The fields of the rule, and the mistakes under them.

import { element, make } from "../../render/explorer/model.js";
import { suggestionsFor } from "./suggestions.js";

/** The fields that are always in sight. Any other is folded away until it is set. */
const MAIN_FIELDS = ["piece", "board", "prefer", "only"];

/** @typedef {{row: import("./runner.js").Field, control: HTMLInputElement | HTMLSelectElement, block: HTMLElement}} Built */

/** @type {Map<string, Built>} */
const fields = new Map();

/** @param {import("./runner.js").Field} row */
function controlFor(row) {
  if (row.words.length === 0) {
    const plain = { placeholder: row.default, spellcheck: false, autocapitalize: "off", autocomplete: "off" };
    return Object.assign(document.createElement("input"), plain);
  }
  const choice = document.createElement("select");
  const others = row.words.filter((word) => word !== row.default);
  choice.append(new Option(row.default || "none", ""), ...others.map((word) => new Option(word, word)));
  return choice;
}

/** @param {import("./runner.js").Catalog} catalog */
export function buildForm(catalog) {
  const mainFirst = (/** @type {{name: string}} */ { name }) => (MAIN_FIELDS.includes(name) ? MAIN_FIELDS.indexOf(name) : MAIN_FIELDS.length);
  for (const row of [...catalog.fields].sort((one, other) => mainFirst(one) - mainFirst(other))) {
    const control = Object.assign(controlFor(row), { id: `field-${row.name}`, name: row.name, title: row.help });
    const mistake = Object.assign(make("output"), { id: `mistake-${row.name}`, tabIndex: -1 });
    const help = Object.assign(make("small", `${row.help}.`), { id: `help-${row.name}` });
    control.setAttribute("aria-describedby", `${mistake.id} ${help.id}`);
    const block = Object.assign(make("div", make("label", make("span", row.name), control), mistake, help), { className: "field" });
    if (row.suggests && control instanceof HTMLInputElement) block.append(suggestionsFor(control, catalog[row.suggests]));
    fields.set(row.name, { row, control, block });
  }
  arrangeForm();
}

/** Brings every field that is set into sight, and folds the rest away. */
function arrangeForm() {
  for (const [name, { control, block }] of fields) {
    const isInSight = MAIN_FIELDS.includes(name) || control.value.trim() !== "";
    element(isInSight ? "main-fields" : "more-fields", HTMLElement).append(block);
  }
}

/** The fold is not to be closed on a field that is set. */
export function onFoldToggled() {
  if (!element("more", HTMLDetailsElement).open) arrangeForm();
}

/** @returns {import("./runner.js").Options} */
export function readForm() {
  return Object.fromEntries([...fields].map(([name, { control }]) => [name, control.value.trim()]).filter(([, text]) => text));
}

/** @param {string} name */
export function isAField(name) {
  return fields.has(name);
}

/** A default is left to its placeholder. @param {import("./runner.js").Options} options */
export function fillForm(options) {
  for (const [name, { row, control }] of fields) {
    const text = options[name] ?? "";
    control.value = text === row.default ? "" : text;
    // An unknown word from an address must reach the engine, which says what is wrong with it.
    if (control instanceof HTMLSelectElement && control.selectedIndex < 0) control.append(new Option(text, text, false, true));
  }
  arrangeForm();
}

/** @param {import("./runner.js").Mistake | null} mistake */
export function showMistake(mistake) {
  const place = mistake && fields.has(mistake.field ?? "") ? mistake.field : "rule";
  for (const name of [...fields.keys(), "rule"]) {
    const output = element(`mistake-${name}`, HTMLElement);
    const message = name === place ? (mistake?.message ?? "") : "";
    output.textContent = message;
    fields.get(name)?.control.setAttribute("aria-invalid", String(Boolean(message)));
    if (message) output.closest("details")?.setAttribute("open", "");
    if (message) output.scrollIntoView({ block: "nearest" });
  }
}
