// Undoing arena/views/web/pack.c, for one match when it is chosen.

/** @import { Match } from "./data.js" */
import { data } from "./data.js";

/**
 * @typedef {object} Unpacked
 * @property {Uint8Array} cells
 * @property {Uint8Array} steps
 * @property {Uint8Array} cues
 * @property {string[]} notes
 */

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
 * @returns {Promise<Unpacked>}
 */
export async function unpackMatch({ grid, steps, remarks }) {
  const parts = await Promise.all(
    [data.cells[grid], steps, remarks?.cues, remarks?.notes].map(unpackBytes),
  );
  return {
    cells: parts[0],
    steps: parts[1],
    cues: parts[2],
    notes: new TextDecoder().decode(parts[3]).split("\0"),
  };
}
