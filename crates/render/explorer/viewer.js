// Holds the selected step, the walk in focus and the inspected square, and keeps the page showing them.

import { Camera } from "./camera.js";
import { showAbout } from "./legend.js";
import { about, departureAfter, dotsOn, element, firstStep, lastStep, lastStepOf, load, placeAfter, segmentAt, shownTurns, source, visitsTo, walks } from "./model.js";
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

/** Shows a few words at a pixel, or none. @param {string | null} text */
export function showTip(text, left = 0, top = 0) {
  tip.hidden = !text;
  tip.textContent = text;
  tip.style.left = `${Math.max(0, Math.min(left + 14, camera.width - tip.offsetWidth))}px`;
  tip.style.top = `${top + 18 + tip.offsetHeight > camera.height ? top - tip.offsetHeight - 8 : top + 18}px`;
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
 * Selects the step that comes to a square; again, its next visit by either walk. If the square has a
 * dot about the move away from it, that move comes first.
 * @param {number} x @param {number} y
 */
export function selectSquare(x, y) {
  const arrivals = walks.flatMap((walk, at) => visitsTo(walk, x, y).map((step) => ({ at, step })));
  const isAboutLeaving = dotsOn(x, y).some((note) => note.isAboutLeaving);
  const ofFirstWalk = arrivals.filter(({ at }) => at === 0 && isAboutLeaving);
  const departures = ofFirstWalk.map(({ at, step }) => ({ at, step: departureAfter(walks[at], step) }));
  const visits = [...departures, ...arrivals];
  const current = visits.findIndex(({ at, step }) => step === selected && at === walkChoice.selectedIndex);
  const next = visits[(current + 1) % visits.length];
  if (!next) return;
  walkChoice.selectedIndex = next.at;
  jumpTo(next.step);
}

/** The whole walk, unless the page opens on a step before its end. */
function firstView() {
  if (selected < lastStep) findStep();
  else camera.fit();
}

/** Shows a walk, or two. @param {import("./model.js").Content} content @param {number} [step] */
export function show(content, step) {
  load(content);
  for (const input of [scrubber, stepField]) Object.assign(input, { min: firstStep, max: lastStep });
  speed.selectedIndex = [100, 5000, 30000, Infinity].findIndex((most) => lastStep - firstStep <= most);
  walkChoice.replaceChildren(...walks.map((walk) => new Option(walk.name)));
  element("walk-label", HTMLElement).hidden = walks.length < 2;
  showAbout();
  camera.fit();
  jumpTo(step ?? about.fork ?? lastStep);
  firstView();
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
