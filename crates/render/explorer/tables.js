// Unpacks what the Rust code has packed.

import { followed, SEGMENT_LENGTH } from "./model.js";

/** @typedef {[move: number, state: number, remark: number, ...keys: number[]]} PackedTarget */
/**
 * `winner` is a position in `targets`, or -1. The other numbers past x and y are positions in tables.
 * @typedef {[x: number, y: number, walker: number, winner: number, reason: number, keyNames: number,
 *   targets: PackedTarget[]]} PackedTurn
 */
/**
 * @typedef {{texts: string[], keyNames: string[][], moves: import("./model.js").Pair[],
 *   squares: [x: number, y: number, number: string, isMarked: number, label?: string][]}} Tables
 */
/** @typedef {{name: string, start: import("./model.js").Pair, traps: [number, PackedTurn][], turns: PackedTurn[]}} PackedWalk */
/** @typedef {{about: import("./model.js").About, tables: Tables, secondBoard: Tables["squares"] | null, walks: PackedWalk[]}} Data */

const LEGAL = 1;
const REFUSED = 2;

/** @param {PackedTurn} packed @param {Tables} tables @returns {import("./model.js").Turn} */
export function unpackTurn([x, y, walker, winner, reason, keyNames, packedTargets], tables) {
  const targets = packedTargets.map(([move, state, remark, ...keys]) => {
    const [dx, dy] = tables.moves[move];
    const texts = keys.map((key) => tables.texts[key]);
    return { x: x + dx, y: y + dy, dx, dy, isLegal: state === LEGAL, isRefused: state === REFUSED, remark: tables.texts[remark], keys: texts };
  });
  return { x, y, walker, winner: targets[winner], reason: tables.texts[reason], keyNames: tables.keyNames[keyNames], targets };
}

/** @param {PackedWalk} packed @param {Tables} tables @param {Float64Array} segments @returns {import("./model.js").Walk} */
export function unpackWalk({ name, start, traps }, tables, segments) {
  return { name, start, segments, traps: traps.map(([after, turn]) => ({ after, turn: unpackTurn(turn, tables) })) };
}

/** The squares that are known, by their coordinates. */
export class Squares {
  /** @type {Map<string, import("./model.js").Square>} */
  #known = new Map();

  /** @param {Pick<Tables, "squares">} tables */
  add(tables) {
    for (const [x, y, number, isMarked, label] of tables.squares) {
      this.#known.set(`${x},${y}`, { x, y, number, isMarked: isMarked === 1, label });
    }
  }

  /** @param {number} x @param {number} y */
  at(x, y) {
    return this.#known.get(`${x},${y}`);
  }

  /** @param {string} number */
  numbered(number) {
    return [...this.#known.values()].find((square) => square.number === number);
  }
}

/** @param {PackedTurn[]} turns @param {Tables} tables */
function segmentsOf(turns, tables) {
  const segments = new Float64Array(turns.length * SEGMENT_LENGTH);
  turns.forEach(([x, y, walker, winner, , , targets], at) => {
    const [dx, dy] = tables.moves[targets[winner][0]];
    segments.set([x, y, x + dx, y + dy, walker], at * SEGMENT_LENGTH);
  });
  return segments;
}

/** What a page holds whole. @param {Data} data @returns {import("./model.js").Content} */
export function embeddedContent({ about, tables, secondBoard, walks: packed }) {
  const boards = [tables.squares, secondBoard].filter((squares) => squares !== null).map((squares) => {
    const board = new Squares();
    board.add({ squares });
    return board;
  });
  const boardOf = (walk = followed()) => boards[walks.indexOf(walk)] ?? boards[0];
  const walks = packed.map((walk) => unpackWalk(walk, tables, segmentsOf(walk.turns, tables)));
  /** @type {import("./model.js").Source} */
  const source = {
    turn: (walk, step) => unpackTurn(packed[walks.indexOf(walk)].turns[step - about.firstStep], tables),
    square: (x, y, walk) => boardOf(walk).at(x, y),
    prepare() {},
    numbered: async (number) => boardOf().numbered(number),
    located: async (x, y) => boardOf().at(x, y),
  };
  return { about, walks, source };
}
