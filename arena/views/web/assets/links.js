// Links to a match and step: #strategy=bfs&grid=maze&repeat=1&step=40. They hold names rather than
// positions, so they outlast a page that is made again with more entrants.

import { data } from "./data.js";

/**
 * @typedef {object} Place
 * @property {number} entrant
 * @property {number} grid
 * @property {number} [repeat] otherwise the first that can be watched
 * @property {number} [step] where to stand paused; otherwise it plays from the start
 */

/** @param {Place} place */
export function linkTo({ entrant, grid, repeat, step }) {
  const fields = new URLSearchParams({
    strategy: data.entrants[entrant],
    grid: data.grids[grid].name,
  });
  if (repeat) {
    fields.set("repeat", String(repeat));
  }
  if (step !== undefined) {
    fields.set("step", String(step));
  }
  return `#${fields}`;
}

/** @param {?string} text */
function countIn(text) {
  return text !== null && /^\d+$/.test(text) ? Number(text) : undefined;
}

/**
 * Null for a link that is not to a match. A name that the page does not know gives position -1.
 * @param {string} hash
 * @returns {?Place}
 */
export function placeOf(hash) {
  const fields = new URLSearchParams(hash.slice(1));
  if (!["strategy", "grid", "step"].some((key) => fields.has(key))) {
    return null;
  }
  const strategy = fields.get("strategy");
  const grid = fields.get("grid");
  const first = data.matches[0] ?? { entrant: 0, grid: 0 };
  return {
    entrant: strategy === null ? first.entrant : data.entrants.indexOf(strategy),
    grid: grid === null ? first.grid : data.grids.findIndex(({ name }) => name === grid),
    repeat: countIn(fields.get("repeat")),
    step: countIn(fields.get("step")),
  };
}
