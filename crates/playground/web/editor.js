// Connects the form, the address and the downloads to the engine and the explorer.

import "../../render/explorer/main.js";
import { element, lastStep, make } from "../../render/explorer/model.js";
import { unpackWalk } from "../../render/explorer/tables.js";
import { board, selected, show } from "../../render/explorer/viewer.js";
import { followStep, placeRule, readAddress } from "./address.js";
import { download } from "./downloads.js";
import { buildForm, fillForm, noteEdit, onFoldToggled, readForm, showMistake } from "./form.js";
import { askOnce, Runner } from "./runner.js";
import { engineSource } from "./source.js";

/** @typedef {import("./runner.js").Options} Options */
/** @typedef {import("./runner.js").Mistake} Mistake */

/** Milliseconds of quiet before the rule is walked. */
const PAUSE = 200;
/** So many steps are shown at once, while the engine finds out whether the walk ends. */
const FIRST_STEPS = 25_000;
/** A walk that ends within this many is then shown whole. */
const MAX_STEPS = 2_000_000;

const form = element("editor", HTMLFormElement);
const entryChoice = element("entry", HTMLSelectElement);
const status = element("status", HTMLElement);
const notice = element("notice", HTMLElement);

/** @type {import("./runner.js").Entry[]} */
let entries = [];
/** The runner that holds the walk on the board. @type {Runner | null} */
let holder = null;
/** The runner that is busy with the latest rule. @type {Runner | null} */
let busy = null;
let walkTimer = 0;

function stepInAddress() {
  return selected === lastStep ? null : selected;
}

function cancel() {
  clearTimeout(walkTimer);
  busy?.end();
  busy = null;
}

/** @param {Options} options @param {number} steps @param {() => number | undefined} step */
async function putOnBoard(options, steps, step) {
  const runner = new Runner();
  busy = runner;
  const { data, buffer, entry, numbers } = await runner.ask("show", JSON.stringify(options), steps);
  busy = null;
  holder?.end();
  holder = runner;
  const walks = [unpackWalk(data.walks[0], data.tables, new Float64Array(buffer))];
  show({ about: data.about, walks, source: engineSource(runner, data.tables, showMistake) }, step());
  // An empty form stays "a rule of your own", though it is the classic knight's entry too.
  if (Object.keys(options).length > 0) entryChoice.value = entry ?? "";
  element("numbers", HTMLElement).textContent = numbers;
  return /** @type {string | undefined} */ (entry);
}

/** @param {import("./runner.js").Facts | null} told */
function showFacts(told) {
  const rows = told?.facts.map((cells) => make("tr", ...cells.map((cell) => make("td", cell)))) ?? [];
  element("facts", HTMLElement).replaceChildren(...rows);
  element("erratum", HTMLElement).textContent = told?.erratum ? `Erratum: ${told.erratum}` : "";
}

/** @param {Options} options @param {number} [step] */
async function walkWhole(options, step) {
  const entry = await putOnBoard(options, FIRST_STEPS, () => step);
  const asListed = entries.find(({ id }) => id === entry)?.options;
  const isAsListed = asListed && Object.entries(options).every(([name, text]) => asListed[name] === text);
  const address = entry && isAsListed ? { entry } : options;
  placeRule(address, step ?? null);
  showMistake(null);
  showFacts(null);
  status.textContent = "Walking on for the facts…";
  const openedOn = selected;
  busy = new Runner();
  /** @type {import("./runner.js").Facts} */
  const told = await busy.ask("facts", JSON.stringify(options));
  cancel();
  showFacts(told);
  if (told.isWhole && told.steps > lastStep && told.steps <= MAX_STEPS) {
    await putOnBoard(options, MAX_STEPS, () => (selected === openedOn ? step : selected));
  }
  placeRule(address, stepInAddress());
  status.textContent = `It is ${told.ending}.`;
}

/** @param {number} [step] */
async function walk(step) {
  cancel();
  status.textContent = "Walking…";
  form.ariaBusy = "true";
  const before = holder;
  try {
    await walkWhole(readForm(), step);
  } catch (mistake) {
    cancel();
    showMistake(/** @type {Mistake} */ (mistake));
    status.textContent = holder && holder === before ? "The last good walk is shown." : "";
  }
  form.ariaBusy = "false";
}

function openAddress() {
  const { entry: id, step, ...options } = readAddress();
  const entry = entries.find((listed) => listed.id === id?.toUpperCase());
  notice.textContent = id && !entry ? `The playground has no entry ${id.slice(0, 40)}, so this is the classic knight.` : "";
  fillForm(options, entry?.options);
  entryChoice.value = entry?.id ?? "";
  walk(/^\d+$/.test(step ?? "") ? Number(step) : undefined);
}

function walkSoon() {
  cancel();
  notice.textContent = "";
  form.ariaBusy = "true";
  walkTimer = setTimeout(walk, PAUSE);
}

form.addEventListener("input", ({ target }) => {
  if (target === entryChoice) fillForm({}, entries.find(({ id }) => id === entryChoice.value)?.options);
  else if (target instanceof HTMLInputElement || target instanceof HTMLSelectElement) noteEdit(target.name);
  walkSoon();
});
form.addEventListener("submit", (event) => event.preventDefault());
form.addEventListener("keydown", ({ key, target }) => {
  if (key === "Escape" || (key === "Enter" && target instanceof HTMLInputElement)) board.focus();
});
for (const button of element("examples", HTMLElement).querySelectorAll("button")) {
  button.addEventListener("click", () => {
    fillForm(/** @type {Options} */ ({ ...button.dataset }));
    entryChoice.value = "";
    walkSoon();
  });
}
for (const button of element("downloads", HTMLElement).querySelectorAll("button")) {
  button.addEventListener("click", () => download(button, readForm(), FIRST_STEPS));
}
element("more", HTMLElement).addEventListener("toggle", onFoldToggled);
board.addEventListener("step", () => followStep(stepInAddress));

try {
  /** @type {import("./runner.js").Catalog} */
  const catalog = await askOnce("catalog");
  entries = catalog.entries;
  entryChoice.append(...entries.map(({ id, title }) => new Option(`${id} ${title}`, id)));
  buildForm(catalog);
  addEventListener("hashchange", openAddress);
  openAddress();
} catch (mistake) {
  status.textContent = /** @type {Mistake} */ (mistake).message;
  form.ariaBusy = "false";
}
