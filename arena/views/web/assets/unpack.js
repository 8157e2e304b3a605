// Undoing arena/views/web/pack.c, for one match when it is chosen.

/** @import { Match } from "./data.js" */
/** @import { Replay } from "./replay.js" */
import { data } from "./data.js";

/** @param {string} [packed] deflated, in base64 */
async function unpackBytes(packed) {
  if (!packed) {
    return new Uint8Array();
  }
  const text = atob(packed);
  const deflated = new Uint8Array(text.length).map((_, i) => text.charCodeAt(i));
  const stream = new Blob([deflated]).stream().pipeThrough(new DecompressionStream("deflate"));
  return new Uint8Array(await new Response(stream).arrayBuffer());
}

/**
 * @param {Match} match
 * @returns {Promise<Replay>}
 */
export async function unpackMatch(match) {
  const { entrant, grid, remarks } = match;
  const [cells, steps, cues, notes] = await Promise.all(
    [data.cells[grid], match.steps, remarks?.cues, remarks?.notes].map(unpackBytes),
  );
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
    isSilenced: remarks === null,
  };
}
