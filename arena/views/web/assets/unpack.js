// Undoing arena/views/web/pack.c, for one match when it is chosen.

/** @import { Match } from "./data.js" */
/** @import { Analysis, Replay } from "./replay.js" */
import { data } from "./data.js";

/** @param {string} base64 */
function bytesOf(base64) {
  const text = atob(base64);
  return new Uint8Array(text.length).map((_, i) => text.charCodeAt(i));
}

/** @param {string} [packed] deflated, in base64 */
async function unpackBytes(packed) {
  if (!packed) {
    return new Uint8Array();
  }
  const stream = new Blob([bytesOf(packed)])
    .stream()
    .pipeThrough(new DecompressionStream("deflate"));
  return new Uint8Array(await new Response(stream).arrayBuffer());
}

/**
 * @param {Uint8Array} json
 * @param {Uint8Array} steps of the match
 * @returns {Analysis}
 */
function analysisOf(json, steps) {
  return {
    ...JSON.parse(new TextDecoder().decode(json)),
    playBetter: ({ move, better, better_score }) => ({
      ...better,
      score: better_score,
      steps: Uint8Array.from([...steps.subarray(0, move - 1), ...bytesOf(better.steps)]),
    }),
  };
}

/**
 * @param {Match} match
 * @returns {Promise<Replay>}
 */
export async function unpackMatch(match) {
  const { entrant, grid, remarks } = match;
  const [cells, steps, cues, notes, output] = await Promise.all(
    [data.cells[grid], match.steps, remarks?.cues, remarks?.notes, remarks?.output].map(
      unpackBytes,
    ),
  );
  const analysis = match.analysis
    ? analysisOf(await unpackBytes(match.analysis), steps)
    : undefined;
  const { name, rows, cols } = data.grids[grid];
  return {
    ...match,
    strategy: data.entrants[entrant],
    gridName: name,
    rules: data.rules,
    rows,
    cols,
    cells,
    steps,
    cues,
    notes: new TextDecoder().decode(notes).split("\0"),
    output: JSON.parse(new TextDecoder().decode(output) || "[]"),
    analysis,
    isSilenced: remarks === null,
  };
}
