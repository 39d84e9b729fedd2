// Holds the selected step, and connects the controls to it.

import { Camera } from "./camera.js";
import { watchGestures } from "./gestures.js";
import { about, element, firstStep, lastStep, turns, visitsTo } from "./model.js";
import { paint } from "./paint.js";
import { describeSquare, showAbout, showStep } from "./panel.js";

const board = element("board", HTMLCanvasElement);
const tip = element("tip", HTMLElement);
const play = element("play", HTMLButtonElement);
const speed = element("speed", HTMLSelectElement);
const stepInputs = [element("scrub", HTMLInputElement), element("step", HTMLInputElement)];
const camera = new Camera();

let selected = about.fork ?? lastStep;
let isFrameRequested = false;
/** @typedef {{time: number, position: number} | null} Playback The latest frame's time and exact step. */
/** @type {Playback} */
let playback = null;

/** @param {number} time */
function frame(time) {
  isFrameRequested = false;
  if (playback) {
    const position = playback.position + (Math.max(0, time - playback.time) / 1000) * Number(speed.value);
    select(Math.floor(position));
    setPlayback(selected < lastStep ? { time, position } : null);
  }
  const context = board.getContext("2d");
  if (!context) return;
  context.setTransform(board.width / camera.width, 0, 0, board.height / camera.height, 0, 0);
  paint(context, camera, selected);
}

function redraw() {
  if (!isFrameRequested) requestAnimationFrame(frame);
  isFrameRequested = true;
}

/** @param {number} step */
function select(step) {
  selected = Math.min(lastStep, Math.max(firstStep, Math.round(step)));
  for (const input of stepInputs) input.valueAsNumber = selected;
  showStep(selected);
  redraw();
}

/** @param {Playback} state */
function setPlayback(state) {
  playback = state;
  play.textContent = state ? "Pause" : "Play";
}

/** @param {number} step */
function jumpTo(step) {
  setPlayback(null);
  select(step);
}

function togglePlayback() {
  setPlayback(playback ? null : { time: performance.now(), position: selected < lastStep ? selected : firstStep });
}

function findStep() {
  const turn = turns[Math.max(0, selected - about.firstStep)] ?? turns.at(-1);
  if (turn) camera.goTo(turn[0], turn[1]);
}

/** @param {number} left @param {number} top */
function hover(left, top) {
  const text = describeSquare(...camera.squareUnder(left, top));
  [tip.hidden, tip.textContent] = [!text, text];
  tip.style.left = `${Math.max(0, Math.min(left + 14, camera.width - tip.offsetWidth))}px`;
  tip.style.top = `${top + 18 + tip.offsetHeight > camera.height ? top - tip.offsetHeight - 8 : top + 18}px`;
}

/** @param {number} left @param {number} top */
function tap(left, top) {
  const steps = visitsTo(...camera.squareUnder(left, top));
  // Tapping again goes on to the square's next visit.
  if (steps.length > 0) jumpTo(steps[(steps.indexOf(selected) + 1) % steps.length]);
  hover(left, top);
}

/** What each key does, and each button by its id. @type {Record<string, (stride: number) => void>} */
const actions = {
  play: togglePlayback,
  back: (stride) => jumpTo(selected - stride),
  forward: (stride) => jumpTo(selected + stride),
  "zoom-in": () => camera.zoom(1.5),
  "zoom-out": () => camera.zoom(1 / 1.5),
  fit: () => camera.fit(),
  find: findStep,
};
/** @type {typeof actions} */
const keys = {
  " ": actions.play,
  arrowleft: actions.back,
  arrowright: actions.forward,
  home: () => jumpTo(firstStep),
  end: () => jumpTo(lastStep),
  "+": actions["zoom-in"],
  "=": actions["zoom-in"],
  "-": actions["zoom-out"],
  0: actions.fit,
  f: actions.find,
  w: () => camera.pan(0, 60),
  a: () => camera.pan(60, 0),
  s: () => camera.pan(0, -60),
  d: () => camera.pan(-60, 0),
};

for (const [id, action] of Object.entries(actions)) {
  element(id, HTMLButtonElement).addEventListener("click", () => {
    action(1);
    redraw();
  });
}
document.addEventListener("keydown", (event) => {
  const action = keys[event.key.toLowerCase()];
  const isForControl =
    event.target === stepInputs[1] || event.target === speed || (event.key === " " && event.target instanceof HTMLButtonElement);
  if (!action || isForControl || event.ctrlKey || event.metaKey || event.altKey) return;
  event.preventDefault();
  action(event.shiftKey ? 100 : 1);
  redraw();
});
for (const input of stepInputs) {
  [input.min, input.max] = [String(firstStep), String(lastStep)];
  input.addEventListener(input.type === "range" ? "input" : "change", () => jumpTo(input.valueAsNumber || 0));
}
watchGestures(board, camera, {
  hover,
  tap,
  moved() {
    tip.hidden = true;
    redraw();
  },
});
board.addEventListener("mouseleave", () => (tip.hidden = true));
new ResizeObserver(() => {
  const isFitted = camera.width === 1 || camera.cell === camera.fittingCell();
  [camera.width, camera.height] = [Math.max(2, board.clientWidth), Math.max(2, board.clientHeight)];
  [board.width, board.height] = [camera.width * devicePixelRatio, camera.height * devicePixelRatio];
  if (isFitted) camera.fit();
  redraw();
}).observe(board);

speed.selectedIndex = [100, 5000, 30000, Infinity].findIndex((most) => turns.length <= most);
showAbout();
select(selected);
