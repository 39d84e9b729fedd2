// Runs the engine away from the page, which ends this worker to cancel it.

import { catalog, initSync, Typed } from "./engine.js";

/** @param {import("./runner.js").Request} request */
function answer({ module, task, options }) {
  initSync({ module });
  if (task === "catalog") return postMessage({ catalog: JSON.parse(catalog()) });
  const typed = new Typed(JSON.stringify(options));
  try {
    if (task !== "walk") return postMessage({ file: typed.file(task) });
    postMessage({ walk: typed.walk() });
    postMessage({ facts: JSON.parse(typed.facts()) });
  } finally {
    typed.free();
  }
}

addEventListener("message", ({ data }) => {
  try {
    answer(data);
  } catch (error) {
    const crash = { field: null, message: "The engine ran out of memory or failed. Try fewer steps." };
    postMessage({ mistake: typeof error === "string" ? JSON.parse(error) : crash });
  }
  postMessage({ isDone: true });
});
