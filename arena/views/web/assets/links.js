// Links to a match and step: #strategy=bfs&grid=maze&repeat=1&vs=coil&step=40. They hold names
// rather than positions, so they outlast a page that is made again with more entrants.

import { data, hasRepeats, matchesOf } from "./data.js";

/**
 * @typedef {object} Place
 * @property {number} entrant
 * @property {number} grid
 * @property {number} [repeat]
 * @property {number} [rival] the entrant whose match is shown beside it
 * @property {number} [step] where to stand paused; otherwise it plays from the start
 */

/** @param {Place} place */
export function linkTo({ entrant, grid, repeat, rival, step }) {
  const fields = new URLSearchParams({
    strategy: data.entrants[entrant],
    grid: data.grids[grid].name,
  });
  if (repeat !== undefined && (repeat > 0 || hasRepeats)) {
    fields.set("repeat", String(repeat));
  }
  if (rival !== undefined) {
    fields.set("vs", data.entrants[rival]);
  }
  if (step !== undefined) {
    fields.set("step", String(step));
  }
  return `#${fields}`;
}

/**
 * A link to a section's part on one entrant, such as #faults=bfs.
 * @param {"compare" | "faults"} key
 * @param {number} entrant
 * @param {number} [rival]
 */
export function linkToEntrant(key, entrant, rival) {
  const vs = rival === undefined ? [] : [["vs", data.entrants[rival]]];
  return `#${new URLSearchParams([[key, data.entrants[entrant]], ...vs])}`;
}

/**
 * Undefined if the link lacks that key, and -1 for a name that the page does not know.
 * @param {string} hash
 * @param {string} key
 */
export function entrantIn(hash, key) {
  const name = new URLSearchParams(hash.slice(1)).get(key);
  return name ? data.entrants.indexOf(name) : undefined;
}

/** @param {?string} text */
function countIn(text) {
  return text !== null && /^\d+$/.test(text) ? Number(text) : undefined;
}

/**
 * Null for a link that is not to a match. A name that the page does not know gives position -1.
 * Without a repeat it is the first that can be watched.
 * @param {string} hash
 * @returns {?Place}
 */
export function placeOf(hash) {
  const fields = new URLSearchParams(hash.slice(1));
  if (!["strategy", "grid", "step"].some((key) => fields.has(key))) {
    return null;
  }
  const first = data.matches[0] ?? { entrant: 0, grid: 0 };
  const gridName = fields.get("grid");
  const entrant = entrantIn(hash, "strategy") ?? first.entrant;
  const grid =
    gridName === null ? first.grid : data.grids.findIndex(({ name }) => name === gridName);
  return {
    entrant,
    grid,
    repeat: countIn(fields.get("repeat")) ?? matchesOf(entrant, grid)[0]?.repeat ?? 0,
    rival: data.tournament ? entrantIn(hash, "vs") : data.matches[1]?.entrant,
    step: countIn(fields.get("step")),
  };
}
