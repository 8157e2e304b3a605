// The page's data, as arena/views/web/page.c writes it. Entrants and grids are known by their
// position. A null number is one that is unknown or infinite.

/**
 * @typedef {object} Data
 * @property {string} version
 * @property {Rules} rules
 * @property {string[]} entrants their names
 * @property {Grid[]} grids
 * @property {Record<number, string>} cells packed, for the grids that have a match here
 * @property {Match[]} matches those that can be watched, the one to open with first
 * @property {Tournament} [tournament] absent from the page of one match
 * @property {Details} [details] absent there too, and where the grids are secret
 * @property {number} [delay] to open with, on the page of one match
 * @property {number} [frame] at which that page opens paused
 */

/**
 * @typedef {object} Rules
 * @property {number} spam
 * @property {number} leftover
 * @property {number} step
 * @property {number} switch
 * @property {boolean} follow_tail
 * @property {number | "auto"} max_steps
 * @property {"forfeit" | "keep"} on_fault
 */

/**
 * @typedef {object} Tournament
 * @property {string} started
 * @property {number} gridCount
 * @property {number} repeats
 * @property {number} missing matches that were not played
 * @property {string} [notice] of results that the machine may be to blame for
 * @property {string} [withheld] says what was left out for privacy
 * @property {boolean} byShare whether ranks and gaps are in shares rather than points
 * @property {number} decisiveGrids the fewest that give a finite interval
 * @property {{cpu: string, memory: string}} limits
 * @property {Standing[]} standings
 * @property {Rejection[]} rejected
 */

/**
 * @typedef {object} Placing
 * @property {number} entrant
 * @property {number} rank
 * @property {string} total in decimal
 * @property {?number} mean
 * @property {?number} share
 * @property {number} matches
 * @property {number} gridsWon
 * @property {number} faults
 */

/**
 * @typedef {object} Leads a null Gap has no grid on which both played every repeat
 * @property {?Gap} lead over the next
 * @property {?Gap} gap to the leader
 */

/** @typedef {Placing & Leads & {warnings: number}} Standing */

/**
 * @typedef {object} Gap a mean difference for each grid, with its 95% interval
 * @property {number} mean
 * @property {?number} low
 * @property {?number} high
 * @property {"better" | "worse" | "unclear" | "untested"} verdict
 * @property {number} wins in grids
 * @property {number} ties
 * @property {number} losses
 */

/**
 * @typedef {object} Comparison an entrant less its rival
 * @property {number} entrant
 * @property {number} rival
 * @property {Difference} typical does it lead on typical grids?
 * @property {Difference} average is it better on average, rare failures included?
 * @property {{total: number, share: number}} gridsNeeded see head_to_head.h
 * @property {Difference[][]} [groups] the typical ones, by grouping and group, if there was room
 */

/** @typedef {{total: ?Gap, share: ?Gap}} Difference */
/** @typedef {{by: string, groups: Group[]}} Grouping */
/** @typedef {{name: string, grids: number, placings: Placing[]}} Group */

/**
 * @typedef {object} Details
 * @property {number} run
 * @property {string} seed
 * @property {number} maxBytes
 * @property {Row[]} heatMap by entrant
 * @property {{faults: Incident[], warnings: Incident[]}[]} incidents by entrant: its first ones
 * @property {Grouping[]} groupings
 * @property {Comparison[]} comparisons
 * @property {{path?: string, isInOwnFolder: boolean}} [database] absent under pseudonyms
 */

/**
 * @typedef {object} Match
 * @property {number} entrant
 * @property {number} grid
 * @property {number} repeat
 * @property {string} outcome
 * @property {number} score the referee's, after any forfeit
 * @property {number} firstScore before the first move
 * @property {number[]} gains what a step scores, by its effects
 * @property {string} steps packed; see timeline.js
 * @property {string} [fault] its cause, if the outcome is one
 * @property {string} [warning] of trouble after the game's end
 * @property {number} [refused] the illegal move that ended it
 * @property {?Remarks} [remarks] null if there were some, but no room for them
 * @property {string} [analysis] packed; see arena/views/web/pack.h
 */

/**
 * @typedef {{cues: string, notes: string, output?: string}} Remarks packed; see
 *   arena/views/web/pack.h
 */
/** @typedef {{name: string, reason: string}} Rejection */
/** @typedef {{name: string, rows: number, cols: number, idle: number, bound?: number}} Grid */

/**
 * @typedef {object} Row each by grid
 * @property {(?number)[]} means
 * @property {(?number)[]} shares
 * @property {number[]} faults
 * @property {number[]} worstRepeats see selection.h
 * @property {Record<number, number[]>} partlyPlayed the repeats played, where only some were
 */

/**
 * @typedef {object} Incident a fault, or a warning of trouble after the game's end
 * @property {number} grid
 * @property {number} repeat
 * @property {number} step
 * @property {string} outcome
 * @property {string} detail
 */

/** @type {Data} */
export const data = JSON.parse(document.getElementById("data")?.textContent ?? "");

/** The entrants, best first. */
export const ranking = data.tournament?.standings.map((standing) => standing.entrant) ?? [0];

export const hasRepeats = Number(data.tournament?.repeats) > 1;

/** @type {Map<string, Match[]>} */
const matchesByPair = new Map();
for (const match of [...data.matches].sort((a, b) => a.repeat - b.repeat)) {
  const pair = `${match.entrant} ${match.grid}`;
  const repeats = matchesByPair.get(pair) ?? [];
  repeats.push(match);
  matchesByPair.set(pair, repeats);
}

/**
 * The repeats of an entrant on a grid that can be watched, in order.
 * @param {number} entrant
 * @param {number} grid
 */
export function matchesOf(entrant, grid) {
  return matchesByPair.get(`${entrant} ${grid}`) ?? [];
}

/**
 * @param {number} entrant
 * @param {number} grid
 * @param {number} [repeat]
 */
export function matchAt(entrant, grid, repeat = 0) {
  return matchesOf(entrant, grid).find((match) => match.repeat === repeat);
}

/**
 * Whether the tournament has that match, on this page or not.
 * @param {number} entrant
 * @param {number} grid
 * @param {number} repeat
 */
export function wasPlayed(entrant, grid, repeat) {
  const row = data.details?.heatMap[entrant];
  if (!row || row.means[grid] === null) {
    return false;
  }
  return row.partlyPlayed[grid]?.includes(repeat) ?? repeat < Number(data.tournament?.repeats);
}

/**
 * The repeat that a cell of the heat map opens.
 * @param {number} entrant
 * @param {number} grid
 */
export function worstRepeat(entrant, grid) {
  return data.details?.heatMap[entrant].worstRepeats[grid] ?? 0;
}
