// Asks the engine in a worker of its own, so that ending the worker cancels the work.

/** @typedef {Record<string, string>} Options */
/** @typedef {{field: string | null, message: string}} Mistake */
/** @typedef {{usage: string, meaning: string}} Name */
/**
 * @typedef {{name: string, help: string, default: string, words: string[],
 *   suggests: "names" | "pieces" | null}} Field
 */
/** @typedef {{id: string, title: string, options: Options}} Entry */
/** @typedef {{fields: Field[], names: Name[], pieces: Name[], entries: Entry[]}} Catalog */
/** @typedef {{ending: string, steps: number, isWhole: boolean, facts: [words: string, value: string][], erratum: string | null}} Facts */

/** @type {Mistake} */
const NOT_LOADED = { field: null, message: "The engine could not be loaded. Check the connection, and reload the page." };

const engine = fetch(new URL("engine_bg.wasm", import.meta.url)).then(async (response) => WebAssembly.compile(await response.arrayBuffer()));
// Each question hears of a failure; this only keeps it from being reported as unheard.
engine.catch(() => {});

export class Runner {
  #worker = new Worker(new URL("worker.js", import.meta.url), { type: "module" });
  /** The questions that await their answers, oldest first. @type {{resolve(value: any): void, reject(mistake: Mistake): void}[]} */
  #waiting = [];
  #hasFailed = false;

  /** @param {(steps: number) => void} [onProgress] It hears now and then how many steps have been walked. */
  constructor(onProgress) {
    this.#worker.onerror = () => this.#fail();
    this.#worker.onmessage = ({ data }) => {
      if (data.progress !== undefined) return onProgress?.(data.progress);
      const question = this.#waiting.shift();
      if (data.mistake) question?.reject(data.mistake);
      else question?.resolve(data.answer);
    };
  }

  #fail() {
    this.#hasFailed = true;
    for (const question of this.#waiting.splice(0)) question.reject(NOT_LOADED);
  }

  /**
   * It fails with a Mistake. Once the runner has ended, it never settles.
   * @param {string} task @param {(string | number)[]} values @returns {Promise<any>}
   */
  ask(task, ...values) {
    return new Promise((resolve, reject) => {
      this.#waiting.push({ resolve, reject });
      if (this.#hasFailed) this.#fail();
      else engine.then((module) => this.#worker.postMessage({ module, task, values }), () => this.#fail());
    });
  }

  /** Stops the work, and gives its memory back. */
  end() {
    this.#waiting = [];
    this.#worker.onmessage = null;
    this.#worker.terminate();
  }
}

/** Asks one question of a fresh runner. @param {string} task @param {(string | number)[]} values */
export function askOnce(task, ...values) {
  const runner = new Runner();
  return runner.ask(task, ...values).finally(() => runner.end());
}
