// Holds the selected step, the walk in focus and the inspected square, and keeps the page showing them.

import { Camera } from "./camera.js";
import { showAbout } from "./legend.js";
import { about, chiefPlace, departureAfter, dotsOn, element, firstStep, followed, lastStep, lastStepOf, load, placeAfter, segmentAt, selectWalker, shownTurns, source, visitsTo, walks } from "./model.js";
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
/** The marks as they were last drawn. @type {import("./marks.js").Mark[]} */
export let marksDrawn = [];
let isFrameRequested = false;
/** @typedef {{time: number, position: number} | null} Playback The latest frame's time and exact step. */
/** @type {Playback} */
let playback = null;

/** The followed walk comes first. Before they part, it stands for both. */
function explained() {
  const order = walkChoice.selectedIndex > 0 ? [...walks].reverse() : [...walks];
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
  if (context) marksDrawn = paint(context, camera, selected, explained(), cursor);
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

/** @param {number} step @param {number | null} walker */
function select(step, walker = null) {
  selected = Math.min(lastStep, Math.max(firstStep, Math.round(step)));
  selectWalker(walker);
  // A step that only the other walk has is that walk's.
  if (selected > lastStepOf(followed()) && selected !== about.fork) walkChoice.selectedIndex = 1 - walkChoice.selectedIndex;
  showStepNumber();
  camera.follow(...chiefPlace(followed(), selected));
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

/** @param {number} step @param {number | null} walker */
export function jumpTo(step, walker = null) {
  setPlayback(null);
  select(step, walker);
}

/** Follows one of two walks, at the same step or else at its last. @param {number} position */
export function follow(position) {
  walkChoice.selectedIndex = position;
  jumpTo(Math.min(selected, lastStepOf(followed())));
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
 * The steps of a walk that a square leads to, each with its walker. Those that its marks are about come
 * first: where two walks part, a trap, or the move away from a dot.
 * @param {import("./model.js").Walk} walk @param {number} x @param {number} y
 */
function stepsAbout(walk, x, y) {
  const forks = about.notes.filter((note) => note.isFork).flatMap((note) => note.places);
  const partings = forks.filter((place) => place[0] === x && place[1] === y).map((place) => ({ step: place[2], walker: null }));
  const traps = trapsOn(walk, x, y).map((trap) => ({ step: trap.after, walker: trap.turn.walker }));
  const arrivals = visitsTo(walk, x, y).map((step) => ({ step, walker: segmentAt(walk, step)?.walker ?? null }));
  const isAboutLeaving = walk === walks[0] && dotsOn(x, y).some((note) => note.isAboutLeaving);
  const departures = isAboutLeaving ? arrivals.map(({ step, walker }) => ({ step: departureAfter(walk, step), walker })) : [];
  const all = [...partings, ...traps, ...departures, ...arrivals];
  return all.filter(({ step }, at) => all.findIndex((earlier) => earlier.step === step) === at);
}

/** @param {import("./model.js").Walk} walk @param {number} x @param {number} y */
function trapsOn(walk, x, y) {
  return walk.traps.filter(({ turn }) => turn.x === x && turn.y === y);
}

/** The walks that a mark belongs to. A dot is the first walk's, and an end that of whichever ends there. @param {import("./marks.js").Mark} mark */
export function ownersOf({ note, square }) {
  if (note.isDot) return [walks[0]];
  const endsHere = (/** @type {import("./model.js").Walk} */ walk) =>
    trapsOn(walk, ...square).length > 0 || placeAfter(walk, lastStep).join() === square.join();
  return note.lasts && !note.isFork ? [followed(), ...walks].filter(endsHere) : [];
}

/**
 * Selects the step that a square is about; again, its next. It keeps to the followed walk, unless a mark
 * of the other was clicked or only the other comes there.
 * @param {number} x @param {number} y @param {import("./model.js").Walk[]} owners
 */
export function selectSquare(x, y, owners = []) {
  const walk = [...owners, followed(), ...walks].find((each) => stepsAbout(each, x, y).length > 0);
  if (!walk) return;
  const steps = stepsAbout(walk, x, y);
  const isAgain = walk === followed() && selectedSquare === `${x},${y}`;
  const current = isAgain ? steps.findIndex(({ step }) => step === selected) : -1;
  const { step, walker } = steps[(current + 1) % steps.length];
  selectedSquare = `${x},${y}`;
  walkChoice.selectedIndex = walks.indexOf(walk);
  jumpTo(step, walker);
  camera.follow(x, y);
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
