// The data that the Rust code computed, indexed for look-up.

/** @typedef {[x: number, y: number]} Pair */
/**
 * `state` is 1 if it is legal, 2 if the filter refuses it, and otherwise 0.
 * @typedef {[move: number, state: number, remark: number, ...keys: number[]]} Target
 */
/**
 * One step. `winner` is a position in `targets`, or -1 when trapped; `walker` is 0 for a lone one.
 * Remarks, keys and the reason are positions in `texts`.
 * @typedef {[x: number, y: number, walker: number, winner: number, reason: number, targets: Target[]]} Turn
 */
/** @typedef {[x: number, y: number, number: string, isMarked: number, label?: string]} Square */
/** @typedef {[fromX: number, fromY: number, toX: number, toY: number, walker: number]} Segment */
/**
 * A marker shows from its place's step on or, unless it `lasts`, only at that step.
 * @typedef {{text: string, colour: string, outline: Pair[], isDot: boolean, lasts: boolean,
 *   places: [x: number, y: number, step: number][]}} Note
 */
/**
 * @typedef {object} About
 * @property {string} title
 * @property {string[]} captions
 * @property {boolean} isDark
 * @property {number} shades How many tints the cells take in turn.
 * @property {Pair} up Where the square (0,1) lies, in cell widths.
 * @property {Pair[]} cell A cell's corners.
 * @property {[left: number, bottom: number, right: number, top: number]} frame
 * @property {number} firstStep
 * @property {number | null} fork The first step at which two walks differ.
 * @property {[colour: string, text: string][]} lineKeys Empty if the lines are coloured by step.
 * @property {string | null} label
 * @property {string | null} mark
 * @property {Note[]} notes
 * @property {{paper: string, ink: string, faint: string, neutral: string, mark: string,
 *   tints: string[], pair: string[], walkers: string[], bands: string[]}} colours
 */
/** @typedef {{name: string, keyNames: string[], ending: string | null, turns: Turn[]}} WalkData */
/** @typedef {{about: About, texts: string[], moves: Pair[], walks: WalkData[], squares: Square[]}} Data */
/**
 * `visits` has the steps at which it stood on each square.
 * @typedef {WalkData & {path: Segment[], trap: Turn | undefined, lastStep: number, visits: Map<string, number[]>}} Walk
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

/** @type {About} */
export let about;
/** @type {string[]} */
export let texts;
/** @type {Pair[]} */
export let moves;
/** @type {Walk[]} */
export let walks = [];
/** The steps that can be selected: from before the first move, to the last of the longer walk. */
export let firstStep = 0;
export let lastStep = 0;
/** @type {Map<string, Square>} */
let squares;

/** @param {Data} data */
export function load(data) {
  ({ about, texts, moves } = data);
  firstStep = about.firstStep - 1;
  squares = new Map(data.squares.map((square) => [`${square[0]},${square[1]}`, square]));
  walks = data.walks.map(indexed);
  lastStep = Math.max(...walks.map((walk) => walk.lastStep));
}

/** @param {WalkData} data @returns {Walk} */
function indexed(data) {
  /** @type {Segment[]} */
  const path = data.turns.filter((turn) => turn[3] >= 0).map((turn) => [turn[0], turn[1], ...targetOf(turn, turn[5][turn[3]]), turn[2]]);
  /** @type {Map<string, number[]>} */
  const visits = new Map(data.turns.slice(0, 1).map(([x, y]) => [`${x},${y}`, [firstStep]]));
  path.forEach(([, , x, y], at) => {
    const earlier = visits.get(`${x},${y}`);
    if (earlier) earlier.push(about.firstStep + at);
    else visits.set(`${x},${y}`, [about.firstStep + at]);
  });
  return { ...data, path, trap: data.turns[path.length], lastStep: firstStep + path.length, visits };
}

/** Where a turn's target lies. @param {Turn} turn @param {Target} target @returns {Pair} */
export function targetOf([x, y], [move]) {
  return [x + moves[move][0], y + moves[move][1]];
}

/** The turn that the board shows at a step: at a trapped walk's last, the trap. @param {Walk} walk @param {number} step */
export function shownTurn(walk, step) {
  const isTrap = step >= walk.lastStep && walk.trap && step !== about.fork;
  return isTrap ? walk.trap : /** @type {Turn | undefined} */ (walk.turns[step - about.firstStep]);
}

/** Where the piece stands after a step. @param {Walk} walk @param {number} step @returns {Pair | undefined} */
export function placeAfter(walk, step) {
  const segment = walk.path[Math.min(step, walk.lastStep) - about.firstStep];
  return segment ? [segment[2], segment[3]] : walk.turns[0] && [walk.turns[0][0], walk.turns[0][1]];
}

/** @param {number} x @param {number} y */
export function squareAt(x, y) {
  return squares.get(`${x},${y}`);
}

/** Finds a square by its number, or by its x and y. @param {string} text */
export function squareNamed(text) {
  const name = text.replace(/[\s()]/g, "").replaceAll("−", "-");
  return squares.get(name) ?? [...squares.values()].find((square) => square[2] === name);
}

/** The steps at which a walk stood on a square. @param {Walk} walk @param {number} x @param {number} y */
export function visitsTo(walk, x, y) {
  return walk.visits.get(`${x},${y}`) ?? [];
}
