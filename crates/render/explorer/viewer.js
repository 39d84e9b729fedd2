// Holds the selected step, the walk in focus and the inspected square, and keeps the page showing them.

import { Camera } from "./camera.js";
import { showAbout } from "./legend.js";
import { about, departureAfter, dotsOn, element, firstStep, followed, lastStep, lastStepOf, load, placeAfter, segmentAt, shownTurns, source, visitsTo, walks } from "./model.js";
import { paint } from "./paint.js";
import { describeSquare, showStep } from "./panel.js";

export const board = element("board", HTMLCanvasElement);
export const speed = element("speed", HTMLSelectElement);
export const walkChoice = element("walk", HTMLSelectElement);
export const scrubber = element("scrub", HTMLInputElement);
export const stepField = element("step", HTMLInputElement);
export const camera = new Camera();
const tip = element("tip", HTMLElement);

export let selected = 0;
/** @type {import("./model.js").Pair | null} */
export let cursor = null;
/** The square that was last clicked or looked for, as x,y. */
let selectedSquare = "";
let isFrameRequested = false;
/** @typedef {{time: number, position: number} | null} Playback The latest frame's time and exact step. */
/** @type {Playback} */
let playback = null;

/** The walk in focus comes first, unless only the other goes on. Before they part, it stands for both. */
function explained() {
  const order = walkChoice.selectedIndex > 0 ? [...walks].reverse() : [...walks];
  if (selected > lastStepOf(order[0]) && selected !== about.fork) order.reverse();
  return selected < (about.fork ?? Infinity) ? order.slice(0, 1) : order;
}

/** @param {number} time */
function frame(time) {
  isFrameRequested = false;
  if (playback) {
    const position = playback.position + (Math.max(0, time - playback.time) / 1000) * Number(speed.value);
    select(Math.floor(position));
    setPlayback(selected < lastStep ? { time, position } : null);
  }
  const context = board.getContext("2d");
  context?.setTransform(board.width / camera.width, 0, 0, board.height / camera.height, 0, 0);
  if (context) paint(context, camera, selected, explained(), cursor);
}

export function redraw() {
  if (isFrameRequested || walks.length === 0) return;
  requestAnimationFrame(frame);
  isFrameRequested = true;
}

export function showStepNumber() {
  scrubber.valueAsNumber = selected;
  stepField.valueAsNumber = selected;
  // What is typed next should replace the number, and not be added to it.
  if (playback && document.activeElement === stepField) stepField.select();
}

/** Shows what the source has just fetched. */
export function refresh() {
  showStep(explained(), selected);
  if (cursor) inspect(cursor);
  redraw();
}

/** @param {number} step */
function select(step) {
  selected = Math.min(lastStep, Math.max(firstStep, Math.round(step)));
  showStepNumber();
  camera.follow(...placeAfter(explained()[0], selected));
  showStep(explained(), selected);
  inspect(null);
  board.dispatchEvent(new Event("step"));
}

/** @param {Playback} state */
export function setPlayback(state) {
  playback = state;
  element("play", HTMLElement).textContent = state ? "Pause" : "Play";
  redraw();
}

/** @param {number} step */
export function jumpTo(step) {
  setPlayback(null);
  select(step);
}

export function isPlaying() {
  return playback !== null;
}

export function togglePlayback() {
  setPlayback(playback ? null : { time: performance.now(), position: selected < lastStep ? selected : firstStep });
}

/** Zooms in on a square, with room for moves this long. @param {number} x @param {number} y @param {number} reach */
export function zoomTo(x, y, reach) {
  // Where its number has yet to be fetched, the square spiral's is near enough.
  const square = source.square(x, y);
  const text = square?.label ?? square?.number ?? String(4 * Math.max(x * x, y * y));
  camera.goTo(x, y, reach, text.length);
}

/** Zooms in on the selected step, with all its targets. */
export function findStep() {
  const [walk] = explained();
  const [turn] = shownTurns(walk, selected);
  const move = segmentAt(walk, selected);
  const lengths = turn?.targets.flatMap(({ dx, dy }) => [dx, dy]) ?? (move ? [move.x - move.fromX, move.y - move.fromY] : []);
  const reach = Math.max(2, ...lengths.map(Math.abs));
  if (turn) zoomTo(turn.x, turn.y, reach);
  else if (move) zoomTo(move.fromX, move.fromY, reach);
  else zoomTo(...placeAfter(walk, selected), reach);
}

/** Whether the tip, with its corner at a pixel, would hide the selected step's move. @param {number[]} corner */
function hidesTheMove([left, top]) {
  const move = segmentAt(explained()[0], selected);
  if (!move) return false;
  const ends = [camera.pixel(move.fromX, move.fromY), camera.pixel(move.x, move.y)];
  const overlaps = (/** @type {number} */ axis, /** @type {number} */ low, /** @type {number} */ size) =>
    ends.some((end) => end[axis] + camera.cell / 2 > low) && ends.some((end) => end[axis] - camera.cell / 2 < low + size);
  return overlaps(0, left, tip.offsetWidth) && overlaps(1, top, tip.offsetHeight);
}

/** Shows a few words beside a pixel, or in a corner if they would hide the move there. @param {string | null} text */
export function showTip(text, left = 0, top = 0) {
  tip.hidden = !text;
  tip.textContent = text;
  if (!text) return;
  const right = camera.width - tip.offsetWidth;
  const bottom = camera.height - tip.offsetHeight;
  const beside = [Math.max(0, Math.min(left + 14, right)), top + 18 > bottom ? top - tip.offsetHeight - 8 : top + 18];
  const corner = [beside, [0, 0], [right, 0], [0, bottom], [right, bottom]].find((place) => !hidesTheMove(place)) ?? [0, 0];
  tip.style.left = `${corner[0]}px`;
  tip.style.top = `${corner[1]}px`;
}

/** Puts the cursor on a square and describes it, or takes it away. @param {import("./model.js").Pair | null} square */
export function inspect(square) {
  cursor = square;
  if (square) {
    camera.follow(...square);
    showTip(describeSquare(...square) ?? `(${square.join()})`, camera.pixelX(...square), camera.pixelY(square[1]) + camera.cell / 3);
  } else if (!tip.hidden) showTip(null);
  redraw();
}

/**
 * The steps of a walk that a square leads to. Those that its marks are about come first: where two
 * walks part, a trap, or the move away from a dot.
 * @param {import("./model.js").Walk} walk @param {number} x @param {number} y
 */
function stepsAbout(walk, x, y) {
  const forks = about.notes.filter((note) => note.isFork).flatMap((note) => note.places);
  const partings = forks.filter((place) => place[0] === x && place[1] === y).map((place) => place[2]);
  const traps = walk.traps.filter(({ turn }) => turn.x === x && turn.y === y).map((trap) => trap.after);
  const arrivals = visitsTo(walk, x, y);
  const isAboutLeaving = walk === walks[0] && dotsOn(x, y).some((note) => note.isAboutLeaving);
  const departures = isAboutLeaving ? arrivals.map((step) => departureAfter(walk, step)) : [];
  return [...new Set([...partings, ...traps, ...departures, ...arrivals])];
}

/**
 * Selects the step that a square is about; again, its next. The other walk is followed only if the
 * square is its trap, or is on no other path.
 * @param {number} x @param {number} y
 */
export function selectSquare(x, y) {
  const candidates = [followed(), ...walks];
  const isTrappedHere = (/** @type {import("./model.js").Walk} */ walk) => walk.traps.some(({ turn }) => turn.x === x && turn.y === y);
  const walk = candidates.find(isTrappedHere) ?? candidates.find((each) => stepsAbout(each, x, y).length > 0);
  if (!walk) return;
  const steps = stepsAbout(walk, x, y);
  const isAgain = walk === followed() && selectedSquare === `${x},${y}`;
  const current = isAgain ? steps.indexOf(selected) : -1;
  selectedSquare = `${x},${y}`;
  walkChoice.selectedIndex = walks.indexOf(walk);
  jumpTo(steps[(current + 1) % steps.length]);
}

/** Selects a step that was typed. From a view of the whole walk, it zooms in. @param {number} step */
export function goToStep(step) {
  const isFitted = camera.cell === camera.fittingCell();
  jumpTo(step);
  if (isFitted) findStep();
}

/** The whole walk, unless the page opens on a step before its end. */
function firstView() {
  if (selected < lastStep) findStep();
  else camera.fit();
}

/** @param {import("./model.js").Content} content */
function take(content) {
  load(content);
  for (const input of [scrubber, stepField]) Object.assign(input, { min: firstStep, max: lastStep });
  walkChoice.replaceChildren(...walks.map((walk) => new Option(walk.name)));
  element("walk-label", HTMLElement).hidden = walks.length < 2;
  showAbout();
}

/** Shows a walk, or two. @param {import("./model.js").Content} content @param {number} [step] */
export function show(content, step) {
  take(content);
  speed.selectedIndex = [100, 5000, 30000, Infinity].findIndex((most) => lastStep - firstStep <= most);
  camera.fit();
  jumpTo(step ?? about.fork ?? lastStep);
  firstView();
}

/** Shows more of the same walk. The step, the view and the playback stay as they are. @param {import("./model.js").Content} content */
export function extend(content) {
  take(content);
  showStepNumber();
  refresh();
}

/** Gives the board the keys. Scrolling to it would move the controls from under a finger. */
export function focusBoard() {
  board.focus({ preventScroll: true });
}

new ResizeObserver(() => {
  const isFirst = walks.length > 0 && camera.width === 1;
  const isFitted = walks.length > 0 && camera.cell === camera.fittingCell();
  camera.width = Math.max(2, board.clientWidth);
  camera.height = Math.max(2, board.clientHeight);
  board.width = camera.width * devicePixelRatio;
  board.height = camera.height * devicePixelRatio;
  if (isFirst) firstView();
  else if (isFitted) camera.fit();
  redraw();
}).observe(board);
