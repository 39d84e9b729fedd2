// The rule and the step in the page's address. Each edit is a place in the history, and
// what is typed in one field at one go is one edit.

/** The words round which a plus can only stand for a space. */
const WORD_OPERATORS = /(^|\+|\))(and|or|not|in|mod)(\+|\(|$)/;
/** Browsers refuse to change the address more often than a few times a second. */
const STEP_INTERVAL = 400;

let stepTimer = 0;
/** The rule that the present place in the history is for. @type {string | null} */
let placedRule = null;
/** The edit that made that place. */
let placedEdit = 0;
/** The address as it was last read or written. */
let knownHash = "";

/**
 * A plus is a plus, as someone would type it. An address from a form writes spaces so, and gives itself
 * away by a plus that is not between two values.
 * @param {string} text
 */
function decoded(text) {
  const hasStrayPlus = /(^|[^\w)])\+|%[\dA-F]{2}(?<!%29)\+|\+(?!%28)[^\w(]/i.test(text) || WORD_OPERATORS.test(text);
  const spaced = hasStrayPlus && !text.includes("%20") ? text.replaceAll("+", " ") : text;
  try {
    return decodeURIComponent(spaced);
  } catch {
    // A typed remainder sign, as in n%2, is no escape.
    return spaced.replaceAll("%20", " ");
  }
}

/** Whether an escape in a text that was typed by hand may have been meant as a remainder, as in n%20!=0. @param {string} text */
function isInDoubt(text) {
  return /[\w)]%\d\d/.test(text) && decoded(text) !== text && encodeURIComponent(decoded(text)) !== text;
}

/** Its options, and the names of those that may have been misread. */
export function readAddress() {
  clearTimeout(stepTimer);
  stepTimer = 0;
  placedRule = null;
  knownHash = location.hash;
  const pairs = location.hash.slice(1).split("&").filter(Boolean).map((pair) => pair.split(/=(.*)/s));
  return {
    given: Object.fromEntries(pairs.map(([name, text = ""]) => [name, decoded(text)])),
    doubtful: pairs.filter(([, text = ""]) => isInDoubt(text)).map(([name]) => name),
  };
}

/** @param {"pushState" | "replaceState"} how @param {string} rule @param {number | null} step */
function writeAddress(how, rule, step) {
  // An address that someone else has just set is about to be read.
  if (location.hash !== knownHash) return;
  history[how](null, "", `#${[rule, step === null ? "" : `step=${step}`].filter(Boolean).join("&")}`);
  knownHash = location.hash;
}

/**
 * Makes a settled walk a place, unless it is the one that the address asked for, or its edit has one.
 * @param {Record<string, string>} options @param {number | null} step @param {number} edit
 */
export function placeRule(options, step, edit) {
  const rule = Object.entries(options).map(([name, text]) => `${name}=${encodeURIComponent(text)}`).join("&");
  if (placedRule === null) placedEdit = edit;
  const isNew = rule !== placedRule && edit !== placedEdit;
  writeAddress(isNew ? "pushState" : "replaceState", rule, step);
  if (isNew) placedEdit = edit;
  placedRule = rule;
}

/** Keeps the address's step fresh, during playback too. @param {() => number | null} step */
export function followStep(step) {
  stepTimer ||= setTimeout(() => {
    stepTimer = 0;
    if (placedRule !== null) writeAddress("replaceState", placedRule, step());
  }, STEP_INTERVAL);
}
