// Connects the form, the address and the downloads to the engine and the explorer.

import "../../render/explorer/main.js";
import { element, lastStep } from "../../render/explorer/model.js";
import { make } from "../../render/explorer/panel.js";
import { board, selected, show } from "../../render/explorer/viewer.js";
import { buildForm, fields, fillForm, readForm, showMistake, summarizeForm } from "./form.js";
import { Runner } from "./runner.js";

/** @typedef {import("./runner.js").Options} Options */

/** Milliseconds of quiet before the rule is walked, or the address is changed. */
const PAUSE = 200;
const form = element("editor", HTMLFormElement);
const entryChoice = element("entry", HTMLSelectElement);
const status = element("status", HTMLElement);
const [walker, downloader] = [new Runner(), new Runner()];
const timers = { walk: 0, address: 0 };

/** @type {import("./runner.js").Catalog["entries"]} */
let entries = [];
/** The rule of the walk that is shown. @type {Options | null} */
let shown = null;
let facts = "";

/** @param {Options} options */
function entryWith(options) {
  const text = (/** @type {Options} */ some) => JSON.stringify(Object.entries(some).sort());
  return entries.find((entry) => text(entry.options) === text(options));
}

function writeAddress() {
  clearTimeout(timers.address);
  timers.address = setTimeout(() => {
    if (!shown) return;
    const entry = entryWith(shown);
    const address = new URLSearchParams(entry ? { entry: entry.id } : shown);
    if (selected !== lastStep || address.size === 0) address.set("step", String(selected));
    history.replaceState(null, "", `#${address}`);
  }, PAUSE);
}

function readAddress() {
  clearTimeout(timers.address);
  const address = Object.fromEntries(new URLSearchParams(location.hash.slice(1)));
  const entry = entries.find(({ id }) => id === address.entry?.toUpperCase());
  fillForm({ ...entry?.options, ...address });
  if (address.entry && !entry) return showMistake({ field: null, message: `The playground has no entry ${address.entry.slice(0, 40)}.` });
  walk(/^\d+$/.test(address.step ?? "") ? Number(address.step) : undefined);
}

/** @param {import("./runner.js").Facts} about */
function showFacts(about) {
  facts = `It is ${about.ending}.`;
  element("facts", HTMLElement).replaceChildren(...about.facts.map((cells) => make("tr", ...cells.map((cell) => make("td", cell)))));
  element("erratum", HTMLElement).textContent = about.erratum && `Erratum: ${about.erratum}`;
}

/** @param {number} [step] */
function walk(step) {
  const options = readForm();
  clearTimeout(timers.walk);
  entryChoice.value = entryWith(options)?.id ?? "";
  summarizeForm();
  status.textContent = "Walking…";
  form.ariaBusy = "true";
  walker.ask("walk", options, (reply) => {
    if (reply.walk) {
      [shown, facts] = [options, ""];
      showMistake(null);
      for (const id of ["facts", "erratum"]) element(id, HTMLElement).replaceChildren();
      show(JSON.parse(reply.walk), step);
      status.textContent = "Walking on for the facts…";
    }
    if (reply.facts) showFacts(reply.facts);
    if (reply.mistake) showMistake(reply.mistake);
    if (reply.isDone) [status.textContent, form.ariaBusy] = [shown && shown !== options ? "The last good walk is shown." : facts, "false"];
  });
}

/** Downloads a file of the walk that is shown. @param {string} extension */
function download(extension) {
  if (!shown) return;
  const id = entryWith(shown)?.id;
  const name = extension === "txt" ? `b${id?.slice(1) ?? "-file"}` : (id ?? "walk");
  status.textContent = "Making the file…";
  downloader.ask(extension, shown, (reply) => {
    if (reply.file) {
      const href = URL.createObjectURL(new Blob([reply.file]));
      Object.assign(document.createElement("a"), { href, download: `${name}.${extension}` }).click();
      setTimeout(() => URL.revokeObjectURL(href), 60_000);
    }
    if (reply.mistake) showMistake(reply.mistake);
    if (reply.isDone) status.textContent = facts;
  });
}

form.addEventListener("input", ({ target }) => {
  const chooser = fields.get("chooser");
  const entry = entries.find(({ id }) => id === entryChoice.value);
  if (target === entryChoice && entry) fillForm(entry.options);
  // Keys take the place of a chooser, whose field may be out of sight.
  if (target === fields.get("prefer") && chooser) chooser.value = "";
  [walker, downloader].forEach((runner) => runner.cancel());
  form.ariaBusy = "true";
  clearTimeout(timers.walk);
  timers.walk = setTimeout(walk, PAUSE);
});
form.addEventListener("submit", (event) => event.preventDefault());
form.addEventListener("keydown", ({ key, target }) => {
  if (key === "Escape" || (key === "Enter" && target instanceof HTMLInputElement)) board.focus();
});
for (const button of form.querySelectorAll("button")) button.addEventListener("click", () => download(button.value));
board.addEventListener("step", writeAddress);

walker.ask("catalog", {}, ({ catalog, mistake }) => {
  if (mistake) showMistake(mistake);
  if (!catalog) return;
  entries = catalog.entries;
  entryChoice.append(...entries.map(({ id, title }) => new Option(`${id} ${title}`, id)));
  buildForm(catalog);
  addEventListener("hashchange", readAddress);
  readAddress();
});
