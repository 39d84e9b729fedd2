// Runs the engine away from the page, which ends this worker to cancel it.

import { catalog, download, facts, initSync, Shown } from "./engine.js";

/** The walk that later questions are about. @type {Shown} */
let shown;

/** @type {Record<string, (...values: any[]) => any>} */
const tasks = {
  catalog: () => JSON.parse(catalog()),
  facts: (options) => JSON.parse(facts(options)),
  download(options, extension, steps) {
    const { name, note, bytes } = download(options, extension, steps);
    return { name, note, buffer: bytes.buffer };
  },
  show(options, steps) {
    shown = new Shown(options, steps);
    return { data: JSON.parse(shown.opening()), buffer: shown.segments().buffer, entry: shown.entry(), numbers: shown.numbers() };
  },
  turn: (step) => JSON.parse(shown.turn(step)),
  squares: (left, bottom, right, top) => JSON.parse(shown.squares(left, bottom, right, top)),
  numbered: (number) => JSON.parse(shown.numbered(number)),
};

/** Milliseconds between two reports of progress. */
const REPORT_INTERVAL = 250;
let reportedAt = performance.now();

/** The engine calls this as it walks. @param {number} progress */
function reportProgress(progress) {
  if (performance.now() - reportedAt < REPORT_INTERVAL) return;
  reportedAt = performance.now();
  postMessage({ progress });
}
Object.assign(globalThis, { reportProgress });

addEventListener("message", ({ data: { module, task, values } }) => {
  try {
    initSync({ module });
    const answer = tasks[task](...values);
    postMessage({ answer }, { transfer: answer.buffer ? [answer.buffer] : [] });
  } catch (error) {
    const crash = { field: null, message: "The engine ran out of memory or failed. Try fewer steps." };
    postMessage({ mistake: typeof error === "string" ? JSON.parse(error) : crash });
  }
});
