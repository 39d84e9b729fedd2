// Dragging, pinching, scrolling, hovering and tapping on the board.

/** A press that moves fewer pixels than this is a tap. */
const TAP_DISTANCE = 5;

/**
 * @param {HTMLElement} board
 * @param {import("./camera.js").Camera} camera
 * @param {{moved(): void, hover(left: number, top: number): void, tap(left: number, top: number, isFinger: boolean): void}} on
 */
export function watchGestures(board, camera, on) {
  /** @type {Map<number, import("./model.js").Pair>} */
  const pressed = new Map();
  let travelled = 0;
  let isFinger = false;
  board.addEventListener("pointerdown", (event) => {
    // A right click opens a menu, as a click with Ctrl does on a Mac.
    if (event.button !== 0 || event.ctrlKey) return;
    board.setPointerCapture(event.pointerId);
    pressed.set(event.pointerId, [event.offsetX, event.offsetY]);
    travelled = pressed.size === 1 ? 0 : Infinity;
    isFinger = event.pointerType === "touch";
  });
  board.addEventListener("pointermove", ({ pointerId, offsetX: left, offsetY: top }) => {
    const before = pressed.get(pointerId);
    if (!before) return on.hover(left, top);
    const [, anchor] = [...pressed].find(([id]) => id !== pointerId) ?? [];
    if (anchor) {
      const spread = (/** @type {number[]} */ [x, y]) => Math.max(1, Math.hypot(x - anchor[0], y - anchor[1]));
      camera.zoom(spread([left, top]) / spread(before), ...anchor);
    } else {
      camera.pan(left - before[0], top - before[1]);
    }
    travelled += Math.hypot(left - before[0], top - before[1]);
    pressed.set(pointerId, [left, top]);
    on.moved();
  });
  board.addEventListener("pointerup", (event) => pressed.delete(event.pointerId));
  board.addEventListener("click", (event) => {
    // The second half of a double click would go on to the square's next step.
    if (event.detail < 2 && !event.ctrlKey && travelled < TAP_DISTANCE) on.tap(event.offsetX, event.offsetY, isFinger);
  });
  board.addEventListener("pointercancel", (event) => pressed.delete(event.pointerId));
  const scroll = (/** @type {WheelEvent} */ event) => {
    event.preventDefault();
    const pixels = event.deltaMode === WheelEvent.DOM_DELTA_PIXEL ? event.deltaY : event.deltaY * 30;
    camera.zoom(Math.exp(-pixels / 400), event.offsetX, event.offsetY);
    on.moved();
  };
  board.addEventListener("wheel", scroll, { passive: false });
}
