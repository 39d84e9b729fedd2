// Fetches the turns and the squares of the walk on the board, as the viewer wants them.

import { Squares, unpackTurn } from "../../render/explorer/tables.js";
import { refresh } from "../../render/explorer/viewer.js";

/** @typedef {import("../../render/explorer/model.js").Box} Box */

/** Squares are fetched this far beyond the view, so that a short drag needs no more. */
const MARGIN = 12;

/** @param {Box} outer @param {Box} inner */
function holds(outer, inner) {
  return outer.left <= inner.left && outer.bottom <= inner.bottom && outer.right >= inner.right && outer.top >= inner.top;
}

/**
 * One question of each kind is under way at a time. When its answer has come the viewer asks again,
 * so that only what it wants by then is fetched next.
 * @param {import("./runner.js").Runner} runner
 * @param {import("../../render/explorer/tables.js").Tables} opening
 * @param {(mistake: import("./runner.js").Mistake) => void} onMistake
 * @returns {import("../../render/explorer/model.js").Source}
 */
export function engineSource(runner, opening, onMistake) {
  const squares = new Squares();
  squares.add(opening);
  /** @type {{step: number, turn?: import("../../render/explorer/model.js").Turn}} */
  let latest = { step: 0 };
  /** @type {Box | null} */
  let fetchedBox = null;
  const underWay = new Set();

  /** @param {string} task @param {(string | number)[]} values */
  async function fetchTables(task, ...values) {
    const answer = await runner.ask(task, ...values);
    squares.add(answer.tables);
    return answer;
  }

  /** @param {string} kind @param {() => Promise<void>} work */
  function inTurn(kind, work) {
    if (underWay.has(kind)) return;
    underWay.add(kind);
    work().catch(onMistake).finally(() => {
      underWay.delete(kind);
      refresh();
    });
  }

  /** @param {Box} box */
  function prepare(box) {
    if (fetchedBox && holds(fetchedBox, box)) return;
    inTurn("squares", async () => {
      fetchedBox = { left: box.left - MARGIN, bottom: box.bottom - MARGIN, right: box.right + MARGIN, top: box.top + MARGIN };
      await fetchTables("squares", fetchedBox.left, fetchedBox.bottom, fetchedBox.right, fetchedBox.top);
    });
  }

  return {
    prepare,
    square: (x, y) => squares.at(x, y),
    turn(_, step) {
      if (latest.step === step) return latest.turn;
      inTurn("turn", async () => {
        latest = { step };
        const { turn, tables } = await fetchTables("turn", step);
        latest.turn = unpackTurn(turn, tables);
      });
      return undefined;
    },
    async numbered(number) {
      await fetchTables("numbered", number).catch(onMistake);
      return squares.numbered(number);
    },
    async located(x, y) {
      await fetchTables("squares", x, y, x, y).catch(onMistake);
      return squares.at(x, y);
    },
  };
}
