// Asks the engine in a worker. A new question cancels the one before it.

/** @typedef {Record<string, string>} Options */
/** @typedef {{module: WebAssembly.Module, task: string, options: Options}} Request */
/** @typedef {{fields: string[], boards: string[], entries: {id: string, title: string, options: Options}[]}} Catalog */
/** @typedef {{field: string | null, message: string}} Mistake */
/** @typedef {{ending: string, facts: [name: string, value: string][], erratum: string | null}} Facts */
/** @typedef {{catalog?: Catalog, walk?: string, facts?: Facts, file?: BlobPart, mistake?: Mistake, isDone?: boolean}} Reply */

const engine = fetch(new URL("engine_bg.wasm", import.meta.url)).then(async (response) => WebAssembly.compile(await response.arrayBuffer()));

export class Runner {
  /** @type {Worker | null} */
  #worker = null;

  cancel() {
    if (this.#worker) this.#worker.onmessage = null;
    this.#worker?.terminate();
    this.#worker = null;
  }

  /** @param {string} task @param {Options} options @param {(reply: Reply) => void} hear */
  ask(task, options, hear) {
    this.cancel();
    // Each question has a fresh worker, which gives its memory back when it ends.
    const worker = new Worker(new URL("worker.js", import.meta.url), { type: "module" });
    const fail = () => hear({ mistake: { field: null, message: "The engine could not be loaded." }, isDone: true });
    this.#worker = worker;
    worker.onerror = fail;
    worker.onmessage = ({ data }) => {
      if (data.isDone) this.cancel();
      hear(data);
    };
    engine.then((module) => worker.postMessage({ module, task, options }), fail);
  }
}
