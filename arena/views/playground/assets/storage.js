// The browser's storage, as JSON values by key. A value that it refuses is held in memory and tried
// again at every later change; meanwhile the page says so, and asks before it is left.

import { make, setText } from "../../web/assets/dom.js";

/** Two sites on one host keep their work apart. Copies on a disk share theirs. */
const PREFIX = `desc:${location.protocol === "file:" ? "" : new URL(".", location.href).pathname}:`;

/** @type {Map<string, ?string>} what is still to be stored; null is a key to remove */
const unsaved = new Map();
const warning = make("p", { id: "unsaved", class: "notice", role: "alert" });

/**
 * @template T
 * @param {() => T} read which throws where storage is forbidden or a value is damaged
 */
function attempt(read) {
  try {
    return read();
  } catch {
    return undefined;
  }
}

function storeUnsaved() {
  let cause = "";
  // Removals make room, so they come first.
  const changes = [...unsaved].sort(([, a], [, b]) => Number(b === null) - Number(a === null));
  for (const [key, json] of changes) {
    try {
      if (json === null) {
        localStorage.removeItem(PREFIX + key);
      } else {
        localStorage.setItem(PREFIX + key, json);
      }
      unsaved.delete(key);
    } catch (error) {
      cause =
        /** @type {Error} */ (error).name === "QuotaExceededError"
          ? "this browser's storage is full. Remove grids or replays, or save your work as files."
          : "this browser forbids storage. Save your work as files before you leave.";
    }
  }
  setText(warning, isAllKept() ? "" : `Your latest work is not being kept: ${cause}`);
}

/**
 * @param {string} key
 * @returns {any} undefined if there is none
 */
export function recall(key) {
  return attempt(() => {
    const json = unsaved.has(key) ? unsaved.get(key) : localStorage.getItem(PREFIX + key);
    return json ? JSON.parse(json) : undefined;
  });
}

/**
 * Stores a value at once, or removes the key if it is undefined.
 * @param {string} key
 * @param {unknown} value
 */
export function keep(key, value) {
  unsaved.set(key, JSON.stringify(value) ?? null);
  storeUnsaved();
}

/**
 * Stores a setting that is no loss if the browser refuses it.
 * @param {string} key
 * @param {unknown} value
 */
export function keepIfPossible(key, value) {
  attempt(() => localStorage.setItem(PREFIX + key, JSON.stringify(value)));
}

/**
 * Removes those keys, and returns what puts them back.
 * @param {string[]} keys
 */
export function discard(keys) {
  const values = keys.map(recall);
  keys.forEach((key) => keep(key, undefined));
  return () => keys.forEach((key, i) => keep(key, values[i]));
}

/** Whether a reload would lose nothing. */
export function isAllKept() {
  return [...unsaved.values()].every((json) => json === null);
}

/**
 * The keys that begin so, in order.
 * @param {string} start
 */
export function keysFrom(start) {
  const stored = (attempt(() => Object.keys(localStorage)) ?? [])
    .filter((key) => key.startsWith(PREFIX))
    .map((key) => key.slice(PREFIX.length));
  return [...new Set([...stored, ...unsaved.keys()])]
    .filter((key) => key.startsWith(start) && unsaved.get(key) !== null)
    .sort();
}

/**
 * Calls back when another tab may have changed something. A page that Back brings out of the
 * browser's cache has missed those events, so it is called then too.
 * @param {(key?: string) => void} onChange with no key if any may have changed
 */
export function onChangeElsewhere(onChange) {
  addEventListener("storage", ({ key }) => {
    if ((key ?? PREFIX).startsWith(PREFIX)) {
      onChange(key?.slice(PREFIX.length));
    }
  });
  addEventListener("pageshow", ({ persisted }) => persisted && onChange());
}

document.querySelector("main")?.prepend(warning);
onChangeElsewhere(storeUnsaved);
addEventListener("beforeunload", (event) => isAllKept() || event.preventDefault());
