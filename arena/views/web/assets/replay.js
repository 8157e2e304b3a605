// What a player is given to show. Nothing that shows a replay knows where it came from.

/**
 * @typedef {object} Replay
 * @property {string} strategy its name
 * @property {string} gridName
 * @property {Points} rules
 * @property {number} rows
 * @property {number} cols
 * @property {Uint8Array} cells row by row, before the first move; see timeline.js
 * @property {Uint8Array} steps a byte for each move; see timeline.js
 * @property {number[]} gains what a step scores, by its effects
 * @property {number} firstScore before the first move
 * @property {number} score the referee's, after any forfeit
 * @property {string} outcome
 * @property {string} [fault] its cause, if the outcome is one
 * @property {string} [warning] of trouble after the game's end
 * @property {number} [refused] the illegal move that ended it
 * @property {Uint8Array} [cues] see commentary.js
 * @property {string[]} [notes]
 * @property {Printed[]} [output] in the order of their steps
 * @property {boolean} [isSilenced] whether it had notes, marks or output that were left out
 * @property {Analysis} [analysis]
 */

/**
 * @typedef {object} Analysis with the keys of `desc analyse --format json`
 * @property {number} score
 * @property {number} best
 * @property {boolean} proved
 * @property {Mistake[]} mistakes in the order of the game
 * @property {(mistake: Mistake) => Played} playBetter
 */

/** @typedef {Pick<Replay, "steps" | "gains" | "score" | "outcome">} Played */

/**
 * @typedef {object} Mistake
 * @property {number} move
 * @property {number} last_move
 * @property {number} cost
 * @property {boolean} proved
 * @property {string} reason
 * @property {number} better_score
 * @property {any} better for `playBetter`
 */

/** @typedef {{step: number, text: string}} Printed what was printed after `step` moves */

/** @typedef {{spam: number, leftover: number, step: number, switch: number}} Points */

export {};
