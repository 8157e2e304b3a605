// The little that is needed of WebAssembly's binary format, for a module as wasm-ld writes it.

const [HEADER_BYTES, CODE_SECTION] = [8, 10];
const [NOP, LOOP, CALL] = [0x01, 0x03, 0x10];
/** What may follow LOOP: no result, or one number. */
const BLOCK_TYPES = [0x40, 0x7c, 0x7d, 0x7e, 0x7f];

/**
 * @param {Uint8Array} binary
 * @param {number} at
 * @returns {[number: number, after: number]}
 */
function readLeb128(binary, at) {
  const [rest, after] = binary[at] < 0x80 ? [0, at + 1] : readLeb128(binary, at + 1);
  return [(binary[at] & 0x7f) + 0x80 * rest, after];
}

/**
 * Where the code section's contents start, from which DWARF counts addresses.
 * @param {Uint8Array} binary
 */
export function codeOffset(binary) {
  for (let at = HEADER_BYTES; ;) {
    const [size, start] = readLeb128(binary, at + 1);
    if (binary[at] === CODE_SECTION) {
      return start;
    }
    at = start + size;
  }
}

/**
 * @param {Uint8Array} binary
 * @param {number} at
 * @param {number[]} bytes
 */
function holdsAt(binary, at, bytes) {
  return binary[at] === bytes[0] && bytes.every((byte, i) => binary[at + i] === byte);
}

/**
 * A call of an exported function. The linker pads each index to five bytes.
 * @param {Uint8Array} binary
 * @param {string} name
 */
function callOf(binary, name) {
  const entry = [name.length, ...new TextEncoder().encode(name), 0];
  const [index] = readLeb128(
    binary,
    binary.findIndex((_, at) => holdsAt(binary, at, entry)) + entry.length,
  );
  return [CALL, ...[0, 7, 14, 21].map((shift) => ((index >> shift) & 0x7f) | 0x80), 0];
}

/**
 * Clang can put a call only in every block, which makes tight loops several times slower. This
 * blanks all but the first in each function and in each loop. No offset changes.
 * @param {Uint8Array} binary
 * @param {string} callee
 */
export function thinOutCalls(binary, callee) {
  const call = callOf(binary, callee);
  let [functions, at] = readLeb128(binary, codeOffset(binary));
  for (; functions > 0; functions--) {
    const [size, start] = readLeb128(binary, at);
    let isFirst = true;
    for (at = start; at < start + size; at++) {
      if (holdsAt(binary, at, call)) {
        binary.fill(NOP, at, isFirst ? at : at + call.length);
        isFirst = false;
      }
      // An operand may look the same, which only keeps a call too many.
      isFirst ||= binary[at] === LOOP && BLOCK_TYPES.includes(binary[at + 1]);
    }
  }
}
