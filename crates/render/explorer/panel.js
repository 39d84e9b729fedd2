// The words about one step, and about one square.

import { about, chiefTraps, dotsOn, element, followed, lastStepOf, make, placeAfter, segmentAt, source, trapsAt, turnAt, visitsTo, walks, withCode } from "./model.js";

/** A square that is visited more often has only its first visits listed. */
const VISITS_LISTED = 8;

/** In the numbers of a walk's own board. @param {import("./model.js").Walk} walk @param {number} x @param {number} y */
function named(walk, x, y) {
  return `${source.square(x, y, walk)?.number ?? "a square"} at (${x},${y})`;
}

/** @param {number | undefined} walker */
function byWalker(walker) {
  return walker ? `, walker ${walker}` : "";
}

/**
 * The reason and the winner come first, where a small screen shows them.
 * @param {import("./model.js").Walk} walk @param {import("./model.js").Turn} turn @param {string} heading
 */
function explain(walk, { winner, reason, keyNames, targets }, heading) {
  const numberOf = (/** @type {import("./model.js").Target} */ target) => source.square(target.x, target.y, walk)?.number ?? "";
  const columns = winner ? keyNames : [];
  const inOrder = winner ? [winner, ...targets.filter((target) => target !== winner)] : targets;
  const rows = inOrder.map((target) => {
    const keys = columns.map((_, key) => target.keys[key] ?? "");
    const cells = [`(${target.dx},${target.dy})`, numberOf(target), ...keys, target.remark];
    const row = make("tr", ...cells.map((cell) => make("td", ...withCode(cell))));
    if (target === winner) row.className = "winner";
    else if (!target.isLegal) row.className = "illegal";
    return row;
  });
  const header = make("tr", ...["move", "n", ...columns, ""].map((name) => make("th", name)));
  const outcome = winner ? `It goes to ${numberOf(winner)}` : "It is trapped";
  return [make("h2", heading), make("p", ...withCode(`${outcome} because ${reason}.`)), ...(rows.length > 0 ? [make("table", header, ...rows)] : [])];
}

/** What to say where there is no turn to explain, or none as yet. @param {import("./model.js").Walk} walk @param {number} step */
function standing(walk, step) {
  const last = lastStepOf(walk);
  const when = step > last ? `Stopped after step ${last}` : `After step ${step}`;
  return `${step === 0 ? "The start" : when}, on ${named(walk, ...placeAfter(walk, step))}`;
}

/** @param {import("./model.js").Walk} walk @param {number} step */
function explainWalk(walk, step) {
  const name = walks.length > 1 ? `${walk.name}: ` : "";
  const turn = turnAt(walk, step);
  const move = turn ? explain(walk, turn, `${name}Step ${step}${byWalker(turn.walker)}, from ${named(walk, turn.x, turn.y)}`) : [];
  const explainTrap = (/** @type {import("./model.js").Walk["traps"][0]} */ { after, turn: trap }) =>
    explain(walk, trap, `${name}After step ${after}${byWalker(trap.walker)}, on ${named(walk, trap.x, trap.y)}`);
  const chief = chiefTraps(walk, step);
  const others = trapsAt(walk, step).filter((trap) => !chief.includes(trap));
  const parts = [...chief.flatMap(explainTrap), ...move, ...others.flatMap(explainTrap)];
  return parts.length > 0 ? parts : [make("h2", `${name}${standing(walk, step)}`)];
}

/** @param {import("./model.js").Walk[]} explained @param {number} step */
export function showStep(explained, step) {
  const panel = element("explanation", HTMLElement);
  const isAwaited = explained.some((walk) => segmentAt(walk, step) && !turnAt(walk, step));
  // The last explanation stays, dimmed, for the moment that the next one takes.
  if (!isAwaited || step >= lastStepOf(explained[0])) panel.replaceChildren(...explained.flatMap((walk) => explainWalk(walk, step)));
  panel.ariaBusy = String(isAwaited);
  const captions = about.captions[walks.indexOf(followed())] ?? about.captions[0];
  element("captions", HTMLElement).replaceChildren(...captions.map((caption) => make("p", caption)));
}

/** What to say about a square that is being inspected. @param {number} x @param {number} y */
export function describeSquare(x, y) {
  const square = source.square(x, y);
  if (!square) return null;
  const visits = walks.map((walk) => {
    const when = (/** @type {number} */ step) => (step === 0 ? "the start" : `step ${step}${byWalker(segmentAt(walk, step)?.walker)}`);
    const steps = visitsTo(walk, x, y).slice(0, VISITS_LISTED).map(when);
    const number = source.square(x, y, walk)?.number;
    const itsOwn = number && number !== square.number ? ` (where it is ${number})` : "";
    return `${walk.name && walks.length > 1 ? `${walk.name}${itsOwn}: ` : ""}${steps.join("; ") || "no step shown comes here"}`;
  });
  const label = square.label ? [`${about.label} = ${square.label}`] : [];
  const dots = dotsOn(x, y).map((note) => note.text.replace(/ \(\d+\)$/, ""));
  return [named(followed(), x, y), ...label, ...visits, ...dots].join("\n");
}
