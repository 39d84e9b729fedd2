// The data that the Rust code computed, indexed for look-up.

/** @typedef {[x: number, y: number]} Pair */
/** @typedef {[move: number, isLegal: number, remark: number, ...keys: number[]]} Target */
/**
 * One step. `winner` is a position in `targets`, or -1 when trapped; `walker` is 0 for a lone one.
 * Remarks, keys and the reason are positions in `texts`.
 * @typedef {[x: number, y: number, walker: number, winner: number, reason: number, targets: Target[]]} Turn
 */
/** @typedef {[x: number, y: number, number: string, isMarked: number, label?: string]} Square */
/** @typedef {[fromX: number, fromY: number, toX: number, toY: number]} Segment */
/**
 * @typedef {object} About
 * @property {string[]} captions
 * @property {boolean} isDark
 * @property {number} shades How many tints the cells take in turn.
 * @property {Pair} up Where the square (0,1) lies, in cell widths.
 * @property {Pair[]} cell A cell's corners.
 * @property {[left: number, bottom: number, right: number, top: number]} frame
 * @property {number} firstStep
 * @property {number | null} fork The first step at which two walks differ.
 * @property {string[]} names
 * @property {Pair[]} moves
 * @property {string[]} keyNames
 * @property {string | null} label
 * @property {string | null} mark
 * @property {{text: string, colour: string, outline: Pair[], squares: Pair[]}[]} notes
 * @property {{paper: string, ink: string, faint: string, neutral: string, mark: string,
 *   tints: string[], pair: string[], bands: string[]}} colours
 */

/**
 * @template {HTMLElement} T
 * @param {string} id
 * @param {new () => T} type
 * @returns {T}
 */
export function element(id, type) {
  const found = document.getElementById(id);
  if (!(found instanceof type)) throw new Error(`the page has no #${id}`);
  return found;
}

/** @type {{about: About, texts: string[], other: Segment[], turns: Turn[], squares: Square[]}} */
const data = JSON.parse(element("data", HTMLScriptElement).text);
export const { about, texts, turns, other } = data;

/** Where a turn's target lies. @param {Turn} turn @param {Target} target @returns {Pair} */
export function targetOf([x, y], [move]) {
  return [x + about.moves[move][0], y + about.moves[move][1]];
}

/** The moves made, in order. @type {Segment[]} */
export const path = turns
  .filter((turn) => turn[3] >= 0)
  .map((turn) => [turn[0], turn[1], ...targetOf(turn, turn[5][turn[3]])]);

/** The steps that can be selected: from before the first move, to the trap if there is one. */
export const firstStep = about.firstStep - 1;
export const lastStep = firstStep + Math.max(turns.length, other.length);

const squares = new Map(data.squares.map((square) => [`${square[0]},${square[1]}`, square]));

/** @param {number} x @param {number} y */
export function squareAt(x, y) {
  return squares.get(`${x},${y}`);
}

const visits = [path, other].map((segments) => {
  /** @type {Map<string, number[]>} */
  const steps = new Map();
  if (segments.length > 0) steps.set(`${segments[0][0]},${segments[0][1]}`, [firstStep]);
  segments.forEach(([, , x, y], at) => {
    const earlier = steps.get(`${x},${y}`);
    if (earlier) earlier.push(about.firstStep + at);
    else steps.set(`${x},${y}`, [about.firstStep + at]);
  });
  return steps;
});

/** The steps at which a walk stood on a square. @param {number} x @param {number} y */
export function visitsTo(x, y, walk = 0) {
  return visits[walk].get(`${x},${y}`) ?? [];
}
