// What the cells of the heat map can show, and how they are shaded.

/** @import { Row } from "./data.js" */
import { data, hasRepeats } from "./data.js";

/** Where each shade after the first begins. They crowd at the top, as good strategies do. */
export const SHADE_FLOORS = [0.05, 0.5, 0.7, 0.85, 0.92, 0.96, 0.99];

/**
 * The class that shades a cell.
 * @param {?number} merit
 */
export function shadeOf(merit) {
  return merit === null
    ? "unplayed"
    : `heat-${SHADE_FLOORS.filter((floor) => merit >= floor).length}`;
}

/**
 * @typedef {object} Measure
 * @property {string} title
 * @property {string} scale what the shades mean
 * @property {(entrant: number, grid: number) => ?number} value
 * @property {(entrant: number, grid: number) => ?number} merit 0 for not moving, and 1 at best
 */

/**
 * @param {Row[]} rows
 * @returns {Measure[]}
 */
export function measuresOf(rows) {
  const best = data.grids.map((_, grid) =>
    Math.max(...rows.map(({ means }) => means[grid] ?? -Infinity)),
  );
  /** @type {Measure["value"]} */
  const share = (entrant, grid) => rows[entrant].shares[grid];
  /** @type {(convert: (mean: number, grid: number) => number) => Measure["value"]} */
  const fromMean = (convert) => (entrant, grid) => {
    const mean = rows[entrant].means[grid];
    return mean === null ? null : convert(mean, grid);
  };
  const partOfBest = fromMean((mean, grid) => {
    const { idle } = data.grids[grid];
    return best[grid] > idle ? (mean - idle) / (best[grid] - idle) : Number(mean >= idle);
  });
  const ofBest = { scale: "Gain, against the best on that grid", merit: partOfBest };
  /** @type {Measure[]} */
  const measures = [
    { title: hasRepeats ? "Mean score" : "Score", value: fromMean((mean) => mean), ...ofBest },
    {
      title: "Points behind the best",
      value: fromMean((mean, grid) => mean - best[grid]),
      ...ofBest,
    },
  ];
  if (data.grids.some(({ bound }) => bound !== undefined)) {
    measures.splice(data.tournament?.byShare ? 0 : 1, 0, {
      title: "Share, %",
      scale: "Share of the possible gain",
      value: (entrant, grid) =>
        share(entrant, grid) === null ? null : 100 * Number(share(entrant, grid)),
      merit: share,
    });
  }
  return measures;
}
