// The rules of the level on show, in the Rules dialog and above the tabs.

/** @import { Level } from "./engine.js" */
import { byId, fill, make, setText } from "../../web/assets/dom.js";
import { signed, whole } from "../../web/assets/format.js";

/** @param {Level["points"]} points */
function adviceOn(points) {
  const moves = (points.spam - points.leftover) / -points.step;
  const worth = points.step
    ? `So a spam is worth ${Number(moves.toFixed(1))} moves, and a far one is best left.`
    : "So moves are free.";
  const change = points.switch ? "change heads" : "changing heads is free";
  const use = "when one is in a dead end, the other can pull it out";
  return `${worth} You may stop at any time, and ${change}: ${use}.`;
}

/**
 * @param {Level} level
 * @param {string} differences in words, or "" under the usual rules
 */
export function showRules({ points, followsTail }, differences) {
  /** @type {[number, string][]} */
  const terms = [
    [points.spam, "for each spam crunched"],
    [points.leftover, "for each spam left at the end"],
    [points.step, "for each move"],
    [points.switch, "for each change of heads"],
  ];
  fill(
    byId("points"),
    terms
      .slice(0, points.switch ? 4 : 3)
      .flatMap(([value, what]) => [make("dt", {}, signed(value, whole)), make("dd", {}, what)]),
  );
  setText(byId("advice"), adviceOn(points));
  byId("follows-tail").hidden = !followsTail;
  setText(byId("own-rules"), differences);
  setText(byId("other-rules"), differences);
}
