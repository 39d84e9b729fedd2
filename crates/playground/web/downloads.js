// Each download has a worker of its own, so that nothing else cancels it.

import { element, make } from "../../render/explorer/model.js";
import { Runner } from "./runner.js";

/** A larger file is offered with its size, and not saved at once. */
const MAX_UNASKED_BYTES = 20_000_000;

/** Takes away what was said of downloads that are over. It was about an earlier rule. */
export function forgetDownloads() {
  element("making", HTMLElement).querySelectorAll(".failed, .made").forEach((line) => line.remove());
}

/**
 * Saves a file of the rule as it is now.
 * @param {HTMLButtonElement} button Its value is the file's extension.
 * @param {import("./runner.js").Options} options
 * @param {string} rule What to call the rule, which may have left the form by the time the file is made.
 * @param {number} stepsIfLong How much of a very long walk a picture shows.
 */
export async function download(button, options, rule, stepsIfLong) {
  const what = button.textContent;
  const words = make("span", `Making the ${what}…`);
  const stop = Object.assign(make("button", "Stop"), { type: "button" });
  const whose = make("b", `${rule}: `);
  const line = make("li", whose, words, stop);
  const runner = new Runner((steps) => (words.textContent = `Making the ${what}: ${steps.toLocaleString("en")} steps…`));
  stop.addEventListener("click", () => {
    runner.end();
    line.remove();
  });
  forgetDownloads();
  element("making", HTMLElement).append(line);
  try {
    const { name, note, buffer } = await runner.ask("download", JSON.stringify(options), button.value, stepsIfLong);
    const href = URL.createObjectURL(new Blob([buffer]));
    const link = Object.assign(make("a", `Save ${name}`), { href, download: name });
    line.className = "made";
    if (buffer.byteLength > MAX_UNASKED_BYTES) {
      line.replaceChildren(whose, `The ${what} has ${Math.round(buffer.byteLength / 1e6)} MB. ${note} `, link);
    } else {
      link.click();
      setTimeout(() => URL.revokeObjectURL(href), 60_000);
      if (note) line.replaceChildren(whose, note);
      else line.remove();
    }
  } catch (mistake) {
    const { message } = /** @type {import("./runner.js").Mistake} */ (mistake);
    line.className = "failed";
    line.replaceChildren(whose, `No ${what} was made: ${message}`);
  } finally {
    runner.end();
  }
}
