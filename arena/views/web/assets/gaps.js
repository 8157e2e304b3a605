// The difference between two entrants, in words.

/** @import { Gap } from "./data.js" */
/** @import { Content } from "./dom.js" */
import { data } from "./data.js";
import { make, tag } from "./dom.js";
import { percent, signed, tenths } from "./format.js";

/**
 * @param {number} difference
 * @param {boolean} [inShare] otherwise in points; by default as the tournament is ranked
 */
export function differenceText(difference, inShare = data.tournament?.byShare) {
  return signed(difference, inShare ? percent : tenths);
}

/**
 * @param {Gap} gap
 * @param {boolean} [inShare]
 */
export function intervalText({ low, high }, inShare) {
  return low === null || high === null
    ? "too few grids"
    : `${differenceText(low, inShare)} to ${differenceText(high, inShare)}`;
}

/**
 * The mean, with its interval.
 * @param {?Gap} gap
 * @param {boolean} [inShare]
 * @returns {Content[]}
 */
export function gapContent(gap, inShare) {
  return gap
    ? [
        `${differenceText(gap.mean, inShare)} `,
        make("small", {}, `(${intervalText(gap, inShare)})`),
      ]
    : [];
}

/**
 * The answer on typical grids.
 * @param {?Gap} gap
 */
export function verdictTag(gap) {
  const verdict = gap?.verdict ?? "untested";
  const words = { better: "leads", worse: "trails", unclear: "unclear", untested: "too few grids" };
  return tag(words[verdict], verdict === "better" ? "good" : verdict === "worse" ? "bad" : "");
}

/**
 * The same gap, seen from the other entrant.
 * @param {?Gap} gap
 * @returns {?Gap}
 */
export function reversed(gap) {
  if (!gap) {
    return null;
  }
  const { mean, low, high, wins, ties, losses, verdict } = gap;
  return {
    mean: -mean,
    low: high === null ? null : -high,
    high: low === null ? null : -low,
    wins: losses,
    ties,
    losses: wins,
    verdict: verdict === "better" ? "worse" : verdict === "worse" ? "better" : verdict,
  };
}
