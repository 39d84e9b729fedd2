// Each download has a worker of its own, so that nothing else cancels it.

import { element, make } from "../../render/explorer/model.js";
import { askOnce } from "./runner.js";

/**
 * Saves a file of the rule as it is now.
 * @param {HTMLButtonElement} button Its value is the file's extension.
 * @param {import("./runner.js").Options} options
 * @param {number} stepsIfLong How much of a very long walk a picture shows.
 */
export async function download(button, options, stepsIfLong) {
  const line = make("li", `Making the ${button.textContent}…`);
  const lines = element("making", HTMLElement);
  lines.querySelectorAll(".failed").forEach((failed) => failed.remove());
  lines.append(line);
  try {
    const { name, buffer } = await askOnce("download", JSON.stringify(options), button.value, stepsIfLong);
    const href = URL.createObjectURL(new Blob([buffer]));
    Object.assign(document.createElement("a"), { href, download: name }).click();
    setTimeout(() => URL.revokeObjectURL(href), 60_000);
    line.remove();
  } catch (mistake) {
    const { message } = /** @type {import("./runner.js").Mistake} */ (mistake);
    Object.assign(line, { className: "failed", textContent: `No ${button.textContent} was made: ${message}` });
  }
}
