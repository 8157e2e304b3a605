// One match in a worker, in any language. ../guest/guest.h is the other half.

/** @import { Printed } from "../../../web/assets/replay.js" */
import { Output } from "./output.js";
import { tell } from "./remote.js";

/**
 * @typedef {object} Order
 * @property {Uint8Array} start of the sheet
 * @property {number} size of the sheet
 * @property {number} cpuUs
 * @property {number} memoryBytes
 * @property {boolean} [isTraced]
 */

/**
 * @typedef {object} Report
 * @property {Uint8Array} sheet
 * @property {Printed[]} output
 * @property {string} cause "exit", or one of those in ../engine/referee.c
 * @property {number} [exitCode]
 * @property {number[]} [stack] where it ended, innermost first, as offsets in its module
 * @property {boolean} [isSpent] whether the worker should be ended
 */

/** Thrown through the guest, to end its match. */
export class Ending extends Error {
  /** @param {string} cause */
  constructor(cause, status = 0) {
    super(cause);
    this.status = status; // as in Emscripten's ExitStatus
  }
}

/**
 * Browsers word their traps differently.
 * @param {unknown} error
 */
function causeOf(error) {
  if (error instanceof Ending) {
    return error.message;
  }
  const causes = {
    exit: /exit\(/,
    stack: /call stack|too much recursion/i,
    division: /by zero|unrepresentable|integer overflow/i,
    pointer: /out of bounds|signature|null function|call to null/i,
    abort: /abort/i,
  };
  return (
    Object.entries(causes).find(([, words]) => words.test(Object(error).message))?.[0] ?? "trap"
  );
}

export class Guest {
  /** @type {any} set once the module has been instantiated */
  exports;
  /** @type {() => ArrayBufferLike} */
  memory = () => this.exports.memory.buffer;
  imports = {
    worker_elapsed_us: () => this.elapsedUs,
    worker_send: (/** @type {number} */ address, /** @type {number} */ size) =>
      tell({ offset: address - this.#sheet, bytes: this.bytesAt(address, size).slice() }),
    worker_end: (/** @type {number} */ address) => {
      const bytes = this.bytesAt(address, 16);
      throw new Ending(String.fromCharCode(...bytes.subarray(0, bytes.indexOf(0))));
    },
  };
  #sheet = 0;
  #startMs = 0;
  #isTraced = false;
  #output = new Output();
  #decoder = new TextDecoder();

  get elapsedUs() {
    return (performance.now() - this.#startMs) * 1000;
  }

  /**
   * @param {number} address which arrives as a signed number
   * @param {number} size
   */
  bytesAt(address, size) {
    return new Uint8Array(this.memory(), address >>> 0, size);
  }

  /** @param {Uint8Array} bytes */
  print(bytes) {
    const text = this.#decoder.decode(bytes, { stream: true });
    const printed = { step: this.exports.guest_steps(), text };
    if (this.#isTraced && !this.#output.isFlooded) {
      tell({ printed });
    }
    this.#output.add(printed);
  }

  /**
   * @param {Order} order
   * @param {Uint8Array} sources of a Python strategy
   * @returns {Report}
   */
  play({ start, size, isTraced = false }, sources = new Uint8Array()) {
    const { exports } = this;
    this.#sheet = exports.guest_begin(size + sources.length);
    if (!this.#sheet) {
      throw new Error("this grid is too large to play in a browser");
    }
    this.bytesAt(this.#sheet, start.length).set(start);
    this.bytesAt(this.#sheet + size, sources.length).set(sources);
    this.#isTraced = isTraced;
    this.#output = new Output();
    this.#decoder = new TextDecoder();
    this.#startMs = performance.now();
    let ending = { cause: "exit", exitCode: 0, stack: /** @type {number[]} */ ([]) };
    try {
      exports._initialize?.();
      exports.guest_play(this.#sheet + size, sources.length, isTraced);
    } catch (error) {
      const { stack = "", status: exitCode = 0 } = Object(error);
      const frames = [...String(stack).matchAll(/wasm-function\[\d+\]:(0x[\da-f]+)/g)];
      ending = { cause: causeOf(error), exitCode, stack: frames.map((frame) => Number(frame[1])) };
    }
    const sheet = this.bytesAt(this.#sheet, size).slice();
    return { ...ending, sheet, output: this.#output.parts() };
  }
}
