// Connects the buttons, the keys and the pointer to the viewer.

import { watchGestures } from "./gestures.js";
import { markAt } from "./marks.js";
import { element, firstStep, lastStep, source, squareNamed, walks } from "./model.js";
import { describeSquare } from "./panel.js";
import { embeddedContent } from "./tables.js";
import { board, camera, cursor, findStep, focusBoard, follow, goToStep, inspect, jumpTo, marksDrawn, ownersOf, scrubber, selectSquare, selected, setPlayback, show, showStepNumber, showTip, stepField, togglePlayback, walkChoice, zoomTo } from "./viewer.js";

const squareField = element("square", HTMLInputElement);

/** @param {number} dx @param {number} dy */
function moveCursor(dx, dy) {
  inspect(cursor ? [cursor[0] + dx, cursor[1] + dy] : camera.squareUnder(camera.width / 2, camera.height / 2));
}

/** @param {import("./model.js").Pair} square */
function visit(square) {
  selectSquare(...square);
  inspect(square);
}

async function findSquare() {
  const square = walks.length > 0 && (await squareNamed(squareField.value));
  if (!square) return showTip(`The picture has no square ${squareField.value.slice(0, 40)}.`, 0, camera.height);
  selectSquare(square.x, square.y);
  zoomTo(square.x, square.y, 4);
  inspect([square.x, square.y]);
  focusBoard();
}

/** A step that has been typed counts from when it is next used. An empty box changes nothing. */
function takeTypedStep() {
  if (Number.isNaN(stepField.valueAsNumber)) showStepNumber();
  else if (stepField.valueAsNumber !== selected) goToStep(stepField.valueAsNumber);
}

/** An action that moves the view, after which the tip would point at another square. @param {() => void} move */
const viewing = (move) => () => {
  move();
  inspect(cursor);
};

/** What each button does, by its id. @type {Record<string, (stride: number) => void>} */
const actions = {
  play: togglePlayback,
  back: (stride) => jumpTo(selected - stride),
  forward: (stride) => jumpTo(selected + stride),
  "zoom-in": viewing(() => camera.zoom(1.5)),
  "zoom-out": viewing(() => camera.zoom(1 / 1.5)),
  fit: viewing(() => camera.fit()),
  find: () => {
    findStep();
    inspect(null);
  },
};
/** @param {number} right @param {number} down */
const panning = (right, down) => () => {
  camera.pan(right, down);
  inspect(null);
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
  w: panning(0, 60),
  a: panning(60, 0),
  s: panning(0, -60),
  d: panning(-60, 0),
  i: () => moveCursor(0, 1),
  j: () => moveCursor(-1, 0),
  k: () => moveCursor(0, -1),
  l: () => moveCursor(1, 0),
  enter: () => cursor && visit(cursor),
  escape: () => inspect(null),
  "/": () => {
    squareField.focus();
    squareField.select();
  },
  v: () => follow((walkChoice.selectedIndex + 1) % walks.length),
};

/** A control keeps only the keys that it needs. @param {KeyboardEvent} event */
function isForControl({ target, key }) {
  if (!(target instanceof Element)) return false;
  if (target === stepField) return key !== " " && !/^[a-z/]$/i.test(key);
  if (target === squareField || target.closest("form")) return true;
  return target.matches("button, summary, a") ? key === " " || key === "Enter" : target.matches("select") && key === "Enter";
}

for (const [id, action] of Object.entries(actions)) {
  element(id, HTMLButtonElement).addEventListener("click", (event) => {
    if (walks.length > 0) action(1);
    // After a click, as opposed to a key, Space should play and not press the button again.
    if (event.detail > 0) focusBoard();
  });
}
document.addEventListener("keydown", (event) => {
  const action = keys[event.key.toLowerCase()];
  if (!action || walks.length === 0 || isForControl(event) || event.ctrlKey || event.metaKey || event.altKey) return;
  event.preventDefault();
  if (document.activeElement === stepField) takeTypedStep();
  action(event.shiftKey ? 100 : 1);
});
scrubber.addEventListener("input", () => jumpTo(scrubber.valueAsNumber));
// Playback would overwrite what is being typed. Only passing through with Tab leaves it running.
stepField.addEventListener("pointerdown", () => setPlayback(null));
stepField.addEventListener("input", () => setPlayback(null));
stepField.addEventListener("click", () => stepField.select());
stepField.addEventListener("change", () => walks.length > 0 && takeTypedStep());
// After Back, a browser may put the values of an earlier visit into the boxes.
addEventListener("pageshow", () => setTimeout(() => walks.length > 0 && showStepNumber()));
stepField.addEventListener("keydown", (event) => event.key === "Enter" && focusBoard());
squareField.addEventListener("keydown", (event) => {
  if (event.key === "Enter") findSquare();
  if (event.key === "Escape") focusBoard();
});
walkChoice.addEventListener("change", () => follow(walkChoice.selectedIndex));

/** The square that the pointer is over. @type {import("./model.js").Pair | null} */
let hovered = null;

/** Describes a square beside a pixel. @param {import("./model.js").Pair} square @param {number} left @param {number} top */
async function describe(square, left, top) {
  hovered = square;
  if (!source.square(...square)) await source.located(...square);
  if (hovered === square) showTip(describeSquare(...square), left, top);
}
watchGestures(board, camera, {
  hover(left, top) {
    if (walks.length === 0) return;
    const mark = markAt(marksDrawn, camera, [left, top], false);
    describe(mark?.square ?? camera.squareUnder(left, top), left, top);
  },
  tap(left, top, isFinger) {
    if (walks.length === 0) return;
    const mark = markAt(marksDrawn, camera, [left, top], isFinger);
    const square = mark?.square ?? camera.squareUnder(left, top);
    selectSquare(...square, mark && ownersOf(mark));
    describe(square, ...camera.pixel(...square));
  },
  moved: () => inspect(null),
});
board.addEventListener("mouseleave", () => {
  hovered = null;
  if (!cursor) showTip(null);
});

const embedded = element("data", HTMLScriptElement).text;
if (embedded) show(embeddedContent(JSON.parse(embedded)));
