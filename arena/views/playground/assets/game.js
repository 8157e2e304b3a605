// A game as it was played, and as the player wants it.

/** @import { Analysis, Printed, Replay } from "../../web/assets/replay.js" */
/** @import { Engine, Level, Remark, Verdict } from "./engine.js" */
import { MOVE_LETTERS } from "./engine.js";

/** The kinds of remark that follow those of MARK_NAMES. */
export const [REMARK_CLEAR, REMARK_NOTE, REMARK_DROPPED] = [4, 5, 6];

/**
 * @typedef {object} Game
 * @property {Level} level
 * @property {string} strategy its name
 * @property {string} moves
 * @property {Verdict} verdict
 * @property {Remark[]} remarks in the order of their steps
 * @property {Printed[]} [output] of a match that came from a file
 * @property {string} [detail] the cause of a fault
 * @property {string} [refused] the letter of the illegal move that ended it
 * @property {Analysis} [analysis]
 * @property {string} [text] of the file that it came from
 */

/**
 * @param {Engine} engine
 * @param {Level} level
 * @param {string} strategy
 * @param {{moves?: string, remarks?: Remark[]}} played
 * @returns {Game}
 */
export function gameOf(engine, level, strategy, { moves = "", remarks = [] } = {}) {
  return { level, strategy, moves, remarks, verdict: engine.judge(level, moves) };
}

/**
 * @param {number} number
 * @returns {number[]}
 */
function leb128(number) {
  return number < 0x80 ? [number] : [(number & 0x7f) | 0x80, ...leb128(number >> 7)];
}

/**
 * As commentary.js reads them.
 * @param {Remark[]} remarks
 */
function packCues(remarks) {
  const numbers = remarks.flatMap(({ step, kind, row, col }, i) => [
    kind,
    step - (remarks[i - 1]?.step ?? 0),
    ...(kind < REMARK_CLEAR ? [row, col] : kind === REMARK_NOTE ? [0] : []),
  ]);
  return Uint8Array.from(numbers.flatMap(leb128));
}

/**
 * @param {Game} game
 * @returns {Replay}
 */
export function replayOf({ level, strategy, verdict, remarks, output, analysis, ...ending }) {
  const { detail = "", refused = "?" } = ending;
  const { name, points, rows, cols, cells } = level;
  return {
    ...verdict,
    strategy,
    gridName: name,
    rules: points,
    rows,
    cols,
    cells,
    fault: verdict.isFault ? detail : undefined,
    refused: MOVE_LETTERS.includes(refused) ? MOVE_LETTERS.indexOf(refused) : undefined,
    output,
    analysis,
    cues: packCues(remarks),
    notes: remarks.filter(({ kind }) => kind === REMARK_NOTE).map(({ text }) => text),
  };
}
