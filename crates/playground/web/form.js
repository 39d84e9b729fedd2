// The fields of the rule, and the mistakes under them. All text goes in as text.

import { element } from "../../render/explorer/model.js";
import { make } from "../../render/explorer/panel.js";

/** The fields that are always in sight. The rest are folded away. */
const MAIN_FIELDS = 4;
/** What each field means when it is empty, or an example. @type {Record<string, string>} */
const HINTS = {
  piece: "knight, or (1,4), queen…",
  prefer: "n, or divisors(n), x^2+y^2…",
  only: "1, or is_prime(n+from_n)…",
  start: "1",
  "max-steps": "1e7",
  chooser: "or a330189",
  "first-number": "1",
  slide: "over, or to-first",
  "when-stuck": "stop, or backtrack",
  visits: "1",
  walkers: "1",
  until: "all-stuck, or first-stuck",
  list: "path",
  print: "n",
  offset: "1",
};

/** @type {Map<string, HTMLInputElement | HTMLSelectElement>} */
export const fields = new Map();

/** @param {import("./runner.js").Catalog} catalog */
export function buildForm({ fields: keys, boards }) {
  keys.forEach((key, at) => {
    const field = document.createElement(key === "board" ? "select" : "input");
    if (field instanceof HTMLSelectElement) field.append(...boards.map((name, at) => new Option(name, at === 0 ? "" : name)));
    else Object.assign(field, { placeholder: HINTS[key] ?? "", spellcheck: false, autocapitalize: "off", autocomplete: "off" });
    const mistake = Object.assign(make("output"), { id: `mistake-${key}` });
    field.id = `field-${key}`;
    field.setAttribute("aria-describedby", mistake.id);
    fields.set(key, field);
    element(at < MAIN_FIELDS ? "main-fields" : "more-fields", HTMLElement).append(make("label", make("span", key), field), mistake);
  });
}

/** Names the options that are set and folded away. */
export function summarizeForm() {
  const set = [...fields].slice(MAIN_FIELDS).filter(([, field]) => field.value.trim());
  element("more-set", HTMLElement).textContent = set.length > 0 ? `(${set.map(([key]) => key).join(", ")})` : "";
}

/** @returns {import("./runner.js").Options} */
export function readForm() {
  return Object.fromEntries([...fields].map(([key, field]) => [key, field.value.trim()]).filter(([, text]) => text));
}

/** @param {import("./runner.js").Options} options */
export function fillForm(options) {
  for (const [key, field] of fields) {
    const text = options[key] ?? "";
    field.value = text;
    // An unknown board from an address must reach the engine, which says what is wrong with it.
    if (field instanceof HTMLSelectElement && field.value !== text) field.append(new Option(text, text, false, true));
  }
}

/** @param {import("./runner.js").Mistake | null} mistake */
export function showMistake(mistake) {
  const place = mistake && fields.has(mistake.field ?? "") ? mistake.field : "rule";
  for (const key of [...fields.keys(), "rule"]) {
    const output = element(`mistake-${key}`, HTMLElement);
    const message = key === place ? (mistake?.message ?? "") : "";
    output.textContent = message;
    fields.get(key)?.setAttribute("aria-invalid", String(Boolean(message)));
    if (message) output.closest("details")?.setAttribute("open", "");
    if (message) output.scrollIntoView({ block: "nearest" });
  }
}
