// Holds the selected step, the walk in focus and the inspected square, and keeps the page showing them.

import { Camera } from "./camera.js";
import { about, element, firstStep, lastStep, load, moves, placeAfter, shownTurn, visitsTo, walks } from "./model.js";
import { paint } from "./paint.js";
import { describeSquare, showAbout, showStep } from "./panel.js";

export const board = element("board", HTMLCanvasElement);
export const speed = element("speed", HTMLSelectElement);
export const walkChoice = element("walk", HTMLSelectElement);
export const stepInputs = [element("scrub", HTMLInputElement), element("step", HTMLInputElement)];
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
  if (selected > order[0].lastStep && selected !== about.fork) order.reverse();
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

/** @param {number} step */
function select(step) {
  selected = Math.min(lastStep, Math.max(firstStep, Math.round(step)));
  for (const input of stepInputs) input.valueAsNumber = selected;
  const place = placeAfter(explained()[0], selected);
  if (place) camera.follow(...place);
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

/** Zooms in on the selected step, with all its targets. */
export function findStep() {
  const [walk] = explained();
  const turn = shownTurn(walk, selected);
  const place = turn ?? placeAfter(walk, selected);
  const reach = Math.max(2, ...(turn?.[5] ?? []).flatMap(([move]) => moves[move].map(Math.abs)));
  if (place) camera.goTo(place[0], place[1], reach);
}

/** Shows a few words at a pixel, or none. @param {string | null} text */
export function showTip(text, left = 0, top = 0) {
  [tip.hidden, tip.textContent] = [!text, text];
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

/** Selects the step that comes to a square; again, its next visit by either walk. @param {number} x @param {number} y */
export function selectSquare(x, y) {
  const visits = walks.flatMap((walk, at) => visitsTo(walk, x, y).map((step) => ({ at, step })));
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

/** Shows a walk, or two. @param {import("./model.js").Data} data @param {number} [step] */
export function show(data, step) {
  load(data);
  for (const input of stepInputs) [input.min, input.max] = [String(firstStep), String(lastStep)];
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
  [camera.width, camera.height] = [Math.max(2, board.clientWidth), Math.max(2, board.clientHeight)];
  [board.width, board.height] = [camera.width * devicePixelRatio, camera.height * devicePixelRatio];
  if (isFirst) firstView();
  else if (isFitted) camera.fit();
  redraw();
}).observe(board);
