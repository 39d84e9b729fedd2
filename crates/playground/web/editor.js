// Connects the form, the address and the downloads to the engine and the explorer.

import "../../render/explorer/main.js";
import { element, lastStep, make } from "../../render/explorer/model.js";
import { unpackWalk } from "../../render/explorer/tables.js";
import { board, extend, focusBoard, isPlaying, selected, setPlayback, show } from "../../render/explorer/viewer.js";
import { followStep, placeRule, readAddress } from "./address.js";
import { download, forgetDownloads } from "./downloads.js";
import { buildForm, fillForm, isAField, onFoldToggled, readForm, showMistake } from "./form.js";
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
const stop = element("stop", HTMLButtonElement);
const notice = element("notice", HTMLElement);

/** @type {import("./runner.js").Entry[]} */
let entries = [];
/** The runner that holds the walk on the board. @type {Runner | null} */
let holder = null;
/** The runner that is busy with the latest rule. @type {Runner | null} */
let busy = null;
let walkTimer = 0;
/** How many edits have been begun, and the field that the latest is still being typed in. */
let edits = 0;
/** @type {EventTarget | null} */
let typingIn = null;

/** Whether the board shows the rule that is in the form, and whether that rule is a mistake. */
let isDrawn = false;
let isMistaken = false;
/** The step that the address asks for, until the walk has been drawn as far as it will be. @type {number | null} */
let awaitedStep = null;

function stepInAddress() {
  return isDrawn && selected !== lastStep ? selected : awaitedStep;
}

/** Puts the rule that is in the form into the address: as its entry, if it is just as that is listed. */
function placeForm() {
  const options = readForm();
  const asListed = entries.find(({ id }) => id === entryChoice.value)?.options;
  const isAsListed = asListed && Object.entries(options).every(([name, text]) => asListed[name] === text);
  placeRule(isAsListed ? { entry: entryChoice.value } : options, stepInAddress(), edits);
}

/** A few words for the rule that is in the form. */
function ruleName() {
  const typed = Object.entries(readForm()).map(([name, text]) => `${name} ${text}`);
  return entryChoice.value || typed.join(", ").slice(0, 80) || "The classic knight";
}

function cancel() {
  clearTimeout(walkTimer);
  busy?.end();
  busy = null;
  stop.hidden = true;
}

/** Starts work that takes a while, with its progress and a way to stop it. @param {string} words */
function begin(words) {
  status.textContent = `${words}…`;
  stop.hidden = false;
  const runner = new Runner((steps) => {
    // It walks again to explain a step, which is no news.
    if (busy === runner) status.textContent = `${words}: ${steps.toLocaleString("en")} steps…`;
  });
  busy = runner;
  return runner;
}

/** @param {Options} options @param {number} steps @param {(content: import("../../render/explorer/model.js").Content) => void} display */
async function putOnBoard(options, steps, display) {
  const runner = begin("Walking");
  const { data, buffer, entry, numbers } = await runner.ask("show", JSON.stringify(options), steps);
  busy = null;
  holder?.end();
  holder = runner;
  isDrawn = true;
  document.body.classList.remove("undrawn");
  const walks = [unpackWalk(data.walks[0], data.tables, new Float64Array(buffer))];
  display({ about: data.about, walks, source: engineSource(runner, data.tables, showMistake) });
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
  const entry = await putOnBoard(options, FIRST_STEPS, (content) => show(content, step));
  // An empty form stays "a rule of your own", though it is the classic knight's entry too.
  const isOwn = Object.keys(options).length === 0 && entryChoice.value !== entry;
  entryChoice.value = isOwn ? "" : (entry ?? "");
  placeForm();
  isMistaken = false;
  showMistake(null);
  showFacts(null);
  const openedOn = selected;
  /** @type {import("./runner.js").Facts} */
  const told = await begin("Walking on for the facts").ask("facts", JSON.stringify(options));
  cancel();
  showFacts(told);
  if (told.isWhole && told.steps > lastStep && told.steps <= MAX_STEPS) {
    await putOnBoard(options, MAX_STEPS, (content) => (selected === openedOn && !isPlaying() ? show(content, step) : extend(content)));
    cancel();
  }
  awaitedStep = null;
  placeForm();
  status.textContent = `It is ${told.ending}.`;
  if (told.steps > lastStep) element("ending", HTMLElement).textContent = `${status.textContent} Only its first ${lastStep} steps are drawn.`;
}

/** @param {number} [step] */
async function walk(step) {
  cancel();
  forgetDownloads();
  form.ariaBusy = "true";
  isDrawn = false;
  awaitedStep = step ?? null;
  try {
    await walkWhole(readForm(), step);
  } catch (mistake) {
    cancel();
    showMistake(/** @type {Mistake} */ (mistake));
    status.textContent = holder && !isDrawn ? "The last good walk is shown." : "";
    // A mistake has a place of its own in the history, so that Back leads to the last good walk.
    if (!isMistaken) edits += 1;
    isMistaken = true;
    placeForm();
  }
  form.ariaBusy = "false";
}

function openAddress() {
  const { given, doubtful } = readAddress();
  const { entry: id, step, ...options } = given;
  const entry = entries.find((listed) => listed.id === id?.toUpperCase());
  const unknown = Object.keys(options).filter((name) => !isAField(name));
  notice.textContent = [
    ...(id && !entry ? [`The playground has no entry ${id.slice(0, 40)}, so that is left out.`] : []),
    ...unknown.slice(0, 3).map((name) => `There is no option “${name.slice(0, 40)}”, so that is left out.`),
    ...doubtful.filter(isAField).map((name) => `“${name}” was read as ${options[name].slice(0, 80)}. In an address, write a remainder’s % as %25.`),
  ].join("\n");
  fillForm({ ...entry?.options, ...options });
  entryChoice.value = entry?.id ?? "";
  typingIn = null;
  walk(/^\d+$/.test(step ?? "") ? Number(step) : undefined);
}

function walkSoon() {
  cancel();
  isDrawn = false;
  awaitedStep = null;
  notice.textContent = "";
  form.ariaBusy = "true";
  walkTimer = setTimeout(walk, PAUSE);
}

/** Takes the walk of an earlier rule away, so that nothing on the page is of another rule than the form's. */
function clearBoard() {
  setPlayback(null);
  holder?.end();
  holder = null;
  document.body.classList.add("undrawn");
  showFacts(null);
  showMistake(null);
}

/** Builds the form, which the engine describes, and walks the rule of the address. */
async function start() {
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
}

/** A click that comes before the form is built waits for it. */
const started = start();

form.addEventListener("input", ({ target }) => {
  if (target === entryChoice) fillForm(entries.find(({ id }) => id === entryChoice.value)?.options ?? {});
  // The engine says which entry the edited rule is, if it is any.
  else entryChoice.value = "";
  if (target !== typingIn) edits += 1;
  typingIn = target instanceof HTMLInputElement ? target : null;
  walkSoon();
});
form.addEventListener("focusout", () => (typingIn = null));
stop.addEventListener("click", () => {
  cancel();
  if (isDrawn) awaitedStep = null;
  else clearBoard();
  placeForm();
  status.textContent = isDrawn ? "Stopped, so nothing is known of how it ends." : "Stopped before it was drawn.";
  form.ariaBusy = "false";
});
form.addEventListener("submit", (event) => event.preventDefault());
form.addEventListener("keydown", ({ key, target }) => {
  if (key === "Escape" || (key === "Enter" && target instanceof HTMLInputElement)) focusBoard();
});
for (const button of element("examples", HTMLElement).querySelectorAll("button")) {
  button.addEventListener("click", async () => {
    await started;
    fillForm(/** @type {Options} */ ({ ...button.dataset }));
    entryChoice.value = "";
    edits += 1;
    typingIn = null;
    walkSoon();
  });
}
for (const button of element("downloads", HTMLElement).querySelectorAll("button")) {
  button.addEventListener("click", async () => {
    await started;
    download(button, readForm(), ruleName(), FIRST_STEPS);
  });
}
element("more", HTMLElement).addEventListener("toggle", onFoldToggled);
board.addEventListener("step", () => followStep(stepInAddress));
