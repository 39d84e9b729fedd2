// The walks that are shown, and what can be looked up about them.

/** @typedef {[x: number, y: number]} Pair */
/** @typedef {{x: number, y: number, number: string, isMarked: boolean, label?: string}} Square */
/**
 * @typedef {{x: number, y: number, dx: number, dy: number, isLegal: boolean, isRefused: boolean,
 *   remark: string, keys: string[]}} Target
 */
/**
 * One step, or a trap, which has no winner. `walker` is 0 for a lone one.
 * @typedef {{x: number, y: number, walker: number, winner?: Target, reason: string,
 *   keyNames: string[], targets: Target[]}} Turn
 */
/** @typedef {{fromX: number, fromY: number, x: number, y: number, walker: number}} Segment */
/**
 * `segments` has the five numbers of a segment for each step. A trap comes `after` so many steps.
 * @typedef {{name: string, start: Pair, segments: Float64Array, traps: {after: number, turn: Turn}[]}} Walk
 */
/**
 * A marker shows from its place's step on or, unless it `lasts`, only at that step.
 * @typedef {object} Note
 * @property {string} text
 * @property {string} colour
 * @property {string | null} edge
 * @property {Pair[]} outline
 * @property {boolean} isDot
 * @property {boolean} isAboutLeaving
 * @property {boolean} isFork
 * @property {boolean} lasts
 * @property {[x: number, y: number, step: number, aside: number][]} places
 */
/**
 * @typedef {object} About
 * @property {string} title
 * @property {string[]} endings
 * @property {string[][]} captions For the first walk's board, and for the second's if that is another.
 * @property {[word: string, meaning: string][]} glossary
 * @property {boolean} isDark
 * @property {number} shades How many tints the cells take in turn.
 * @property {Pair} up Where the square (0,1) lies, in cell widths.
 * @property {Pair[]} cell A cell's corners.
 * @property {Pair[]} dotSpots Where dots stand beside a label.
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
/** @typedef {{left: number, bottom: number, right: number, top: number}} Box */
/**
 * Where turns and squares come from. What it has yet to fetch is undefined, and it refreshes the
 * viewer once that has come.
 * @typedef {object} Source
 * @property {(walk: Walk, step: number) => Turn | undefined} turn
 * @property {(x: number, y: number, walk?: Walk) => Square | undefined} square On that walk's board, or else the followed one's.
 * @property {(box: Box) => void} prepare Says which squares are about to be asked for.
 * @property {(number: string) => Promise<Square | undefined>} numbered
 * @property {(x: number, y: number) => Promise<Square | undefined>} located
 */
/** @typedef {{about: About, walks: Walk[], source: Source}} Content */

export const SEGMENT_LENGTH = 5;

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

/** All text goes in as text, never as markup. @param {string} tag @param {(Node | string)[]} children */
export function make(tag, ...children) {
  const made = document.createElement(tag);
  made.append(...children);
  return made;
}

/** The engine's words, with what it has put between backticks shown as code. @param {string} text */
export function withCode(text) {
  return text.split("`").map((part, at) => (at % 2 === 1 ? make("code", part) : part));
}

/** @type {About} */
export let about;
/** @type {Source} */
export let source;
/** @type {Walk[]} */
export let walks = [];
/** The steps that can be selected: from before the first move, to the last of the longer walk. */
export let firstStep = 0;
export let lastStep = 0;

/** The walker that a click has singled out. Several may move or be trapped at one step. @type {number | null} */
let selectedWalker = null;

/** @param {number | null} walker */
export function selectWalker(walker) {
  selectedWalker = walker;
}

/** The walk of the selected step. The board shows its numbers, and the panel explains it first. */
export function followed() {
  return walks[element("walk", HTMLSelectElement).selectedIndex] ?? walks[0];
}

/** @param {Content} content */
export function load(content) {
  ({ about, source, walks } = content);
  firstStep = about.firstStep - 1;
  lastStep = Math.max(...walks.map(lastStepOf));
}

/** @param {Walk} walk */
export function lastStepOf(walk) {
  return firstStep + walk.segments.length / SEGMENT_LENGTH;
}

/** @param {Walk} walk @param {number} step @returns {Segment | undefined} */
export function segmentAt(walk, step) {
  if (step <= firstStep || step > lastStepOf(walk)) return undefined;
  const at = (step - about.firstStep) * SEGMENT_LENGTH;
  const [fromX, fromY, x, y, walker] = walk.segments.subarray(at, at + SEGMENT_LENGTH);
  return { fromX, fromY, x, y, walker };
}

/** The turn that makes a step, once it is known. @param {Walk} walk @param {number} step */
export function turnAt(walk, step) {
  return segmentAt(walk, step) && source.turn(walk, step);
}

/** The traps that come just after a step, latest first. A walk that has ended keeps its last. @param {Walk} walk @param {number} step */
export function trapsAt(walk, step) {
  return walk.traps.filter((trap) => trap.after === Math.min(step, lastStepOf(walk))).reverse();
}

/** The traps that a step is chiefly about. With none, it is about its move. @param {Walk} walk @param {number} step */
export function chiefTraps(walk, step) {
  if (step === about.fork) return [];
  return trapsAt(walk, step).filter((trap) => selectedWalker === null || trap.turn.walker === selectedWalker);
}

/** The turns that the board shows at a step. @param {Walk} walk @param {number} step */
export function shownTurns(walk, step) {
  const traps = chiefTraps(walk, step);
  if (traps.length > 0) return traps.map((trap) => trap.turn);
  const turn = turnAt(walk, step);
  return turn ? [turn] : [];
}

/** Where the piece stands that the panel explains first. @param {Walk} walk @param {number} step @returns {Pair} */
export function chiefPlace(walk, step) {
  const [trap] = chiefTraps(walk, step);
  return trap ? [trap.turn.x, trap.turn.y] : placeAfter(walk, step);
}

/** Where the piece that moved last stands after a step. @param {Walk} walk @param {number} step @returns {Pair} */
export function placeAfter(walk, step) {
  const latest = segmentAt(walk, Math.min(step, lastStepOf(walk)));
  if (latest) return [latest.x, latest.y];
  const first = segmentAt(walk, about.firstStep);
  return first ? [first.fromX, first.fromY] : walk.start;
}

/** Where each walker stands after a step. @param {Walk} walk @param {number} step */
export function piecesAfter(walk, step) {
  /** @type {Map<number, Pair>} */
  const pieces = new Map();
  // One round back has everyone who is still playing.
  for (let earlier = Math.min(step, lastStepOf(walk)); ; earlier--) {
    const segment = segmentAt(walk, earlier);
    if (!segment || pieces.has(segment.walker)) break;
    pieces.set(segment.walker, [segment.x, segment.y]);
  }
  // Those who have yet to move stand where their first steps begin.
  for (let later = step + 1; ; later++) {
    const segment = segmentAt(walk, later);
    if (!segment || pieces.has(segment.walker)) break;
    pieces.set(segment.walker, [segment.fromX, segment.fromY]);
  }
  for (const { after, turn } of walk.traps) {
    if (after <= step) pieces.set(turn.walker, [turn.x, turn.y]);
  }
  if (pieces.size === 0) pieces.set(0, walk.start);
  return pieces;
}

/** The steps after which a walk stood on a square. @param {Walk} walk @param {number} x @param {number} y */
export function visitsTo(walk, x, y) {
  const [startX, startY] = placeAfter(walk, firstStep);
  const steps = startX === x && startY === y ? [firstStep] : [];
  const { segments } = walk;
  for (let at = 0; at < segments.length; at += SEGMENT_LENGTH) {
    if (segments[at + 2] === x && segments[at + 3] === y) steps.push(about.firstStep + at / SEGMENT_LENGTH);
  }
  return steps;
}

/** The step that leaves the square that this one reaches, or else where it is stuck. @param {Walk} walk @param {number} step */
export function departureAfter(walk, step) {
  const walker = segmentAt(walk, step)?.walker;
  for (let later = step + 1; later <= lastStepOf(walk); later++) {
    if (walker === undefined || segmentAt(walk, later)?.walker === walker) return later;
  }
  return walk.traps.find((trap) => trap.turn.walker === walker)?.after ?? step;
}

/** @param {number} x @param {number} y */
export function dotsOn(x, y) {
  return about.notes.filter((note) => note.isDot && note.places.some((place) => place[0] === x && place[1] === y));
}

/**
 * Finds a square by its number, or by its x and y with a comma or a space between. `3,656` is a number,
 * and `3, 656` a point.
 * @param {string} text
 */
export async function squareNamed(text) {
  const hasThousands = /^[1-9]\d{0,2}(,\d{3})+$/.test(text.trim());
  const parts = (hasThousands ? text.replaceAll(",", "") : text).replaceAll("−", "-").split(/[\s(),;]+/).filter(Boolean);
  if (!parts.every((part) => /^-?\d+$/.test(part))) return undefined;
  if (parts.length === 1) return source.numbered(parts[0]);
  return parts.length === 2 ? source.located(Number(parts[0]), Number(parts[1])) : undefined;
}
