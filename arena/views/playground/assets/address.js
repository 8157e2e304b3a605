// What is on show, as the part of an address after its #:
//
//     #mode=watch&grid=maze&strategy=bfs
//     #mode=play&grid=mine&data=...
//     #mode=search&grid=maze&from=0,0&to=4,7&algo=astar&turn-cost=1
//
// `data` is there for a grid that is not bundled. It is the JSON [text, rules], deflated, in
// base64url.

/** @import { Engine, Level } from "./engine.js" */
import { fromBase64 } from "./embedded.js";
import { InputError } from "./engine.js";

/** Safari takes addresses of about 80,000 characters. */
const MAX_DATA_BYTES = 48_000;

/**
 * @param {BlobPart} content
 * @param {CompressionStream | DecompressionStream} stream
 */
function through(content, stream) {
  return new Response(new Blob([content]).stream().pipeThrough(stream));
}

/**
 * @param {Level} level
 * @returns {Promise<?string>} null if it is too large for a link
 */
export async function packLevel({ text, rules }) {
  const deflated = through(JSON.stringify([text, rules]), new CompressionStream("deflate"));
  const bytes = new Uint8Array(await deflated.arrayBuffer());
  if (bytes.length > MAX_DATA_BYTES) {
    return null;
  }
  const base64 = btoa(String.fromCharCode(...bytes));
  return base64.replaceAll("+", "-").replaceAll("/", "_").replaceAll("=", "");
}

/**
 * @param {Engine} engine
 * @param {string} name
 * @param {string} data
 */
export async function unpackLevel(engine, name, data) {
  try {
    const bytes = fromBase64(data.replaceAll("-", "+").replaceAll("_", "/"));
    const [text, rules] = await through(bytes, new DecompressionStream("deflate")).json();
    return engine.readLevel(name, text, rules);
  } catch {
    throw new InputError("The grid in this link cannot be read. Was all of the link copied?");
  }
}
