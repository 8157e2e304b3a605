// The game's C code, called from JavaScript. All that knows a rule, a format of grid, a strategy or
// a search is behind these methods. ../engine/reply.h is the other half.

/** @import { Analysis, Points } from "../../web/assets/replay.js" */

/**
 * @typedef {object} Level a grid and the rules on it, which never change
 * @property {string} name
 * @property {string} text of its grid file
 * @property {Record<string, unknown>} rules as in a replay file; empty if they are the usual ones
 * @property {Course["settings"]} settings
 * @property {Points} points
 * @property {boolean} followsTail
 * @property {string} comment the file's opening line, if it is one
 * @property {string} drawn the file without its comments
 * @property {number} rows
 * @property {number} cols
 * @property {Uint8Array} cells row by row
 */

/**
 * @typedef {object} Course what a site's configuration changes
 * @property {Level["rules"]} rules for a grid that brings none
 * @property {[section: string, key: string, value: unknown][]} settings its limits and its seed
 */

/**
 * @typedef {object} Remark a note or a mark; see arena/match/protocol/commentary.h
 * @property {number} step
 * @property {number} kind
 * @property {number} row
 * @property {number} col
 * @property {string} text
 */

/**
 * @typedef {object} Verdict
 * @property {string} outcome
 * @property {boolean} isFault
 * @property {number} score
 * @property {number} firstScore
 * @property {number[]} gains
 * @property {Uint8Array} steps
 */

/**
 * @typedef {object} SearchResult cells are numbered row by row
 * @property {boolean} found
 * @property {number} from
 * @property {number} to
 * @property {number} steps how many cells it took
 * @property {number} visited
 * @property {number} turns
 * @property {string} path a letter for each step
 */

/** The letters of the moves, in the order of their numbers. */
export const MOVE_LETTERS = "NESWnesw";

/** Its message tells the user what is wrong with something that they gave. */
export class InputError extends Error {}

export class Engine {
  /** @type {(part: number) => void} told how much of an analysis is done, from 0 to 1 */
  onProgress = () => {};
  /** @type {any} */
  #exports;
  /** @type {any} */
  #reply = {};
  /** @type {any} the reply, or its latest item */
  #filling = {};
  /** @type {?Level} */
  #chosen = null;
  /** @type {Course} */
  #course = { rules: {}, settings: [] };

  /**
   * @param {WebAssembly.Module} module
   * @param {Course} [course]
   */
  static async start(module, course) {
    const engine = new Engine();
    engine.#course = course ?? engine.#course;
    const noFiles = () => 8; /* EBADF */
    const { exports } = await WebAssembly.instantiate(module, {
      env: engine.#imports(),
      wasi_snapshot_preview1: new Proxy({}, { get: () => noFiles }),
    });
    engine.#exports = exports;
    engine.#exports._initialize();
    return engine;
  }

  // ---- Grids ----

  /**
   * @param {string} fileName
   * @param {Uint8Array} bytes
   * @returns {string}
   */
  decode(fileName, bytes) {
    return this.#call("decode", fileName, bytes, bytes.length).text;
  }

  /**
   * @param {string} name
   * @param {string} text
   * @param {Level["rules"]} rules
   * @param {string} source what a message calls the text
   * @returns {Level}
   */
  readLevel(name, text, rules = this.#course.rules, source = name) {
    const { settings } = this.#course;
    const grid = this.#setUp(source, { text, rules, settings });
    const { areUsual, followsTail, ...points } = this.#call("describe_rules");
    const ruled = { rules: areUsual ? {} : rules, points, followsTail: Boolean(followsTail) };
    return (this.#chosen = { ...grid, name, text, settings, ...ruled });
  }

  /**
   * @param {{cells: Uint8Array, rows: number, cols: number}} grid
   * @returns {string}
   */
  formatGrid({ cells, rows, cols }) {
    return this.#call("format_grid", cells, rows, cols).text;
  }

  /** @returns {{name: string}[]} */
  families() {
    return this.#call("list_families").families;
  }

  /**
   * @param {number} family a position in `families()`
   * @param {string} size ROWSxCOLS
   * @param {string} seed
   * @returns {string}
   */
  generate(family, size, seed) {
    return this.#call("generate", family, size, seed).text;
  }

  // ---- Scoring ----

  /**
   * @param {Level} level
   * @param {string} moves
   * @param {?string} outcome how they are claimed to end
   * @returns {Verdict}
   */
  judge(level, moves, outcome = null) {
    const reply = this.#on(level, "judge", moves, outcome ?? 0);
    const gains = reply.gains.map((/** @type {{points: number}} */ { points }) => points);
    return { ...reply, gains, isFault: Boolean(reply.isFault) };
  }

  /**
   * Why a move cannot follow those, or "" if nothing is in its way.
   * @param {Level} level
   * @param {string} moves
   * @param {number} move
   * @returns {string}
   */
  obstacle(level, moves, move) {
    return this.#on(level, "list_obstacles", moves).moves[move].obstacle;
  }

  /**
   * @param {Level} level
   * @param {number} score
   * @param {number} bound
   * @returns {number}
   */
  share(level, score, bound) {
    return this.#on(level, "find_share", score, bound).share;
  }

  // ---- Strategies. The last three take time, and belong in a worker. ----

  /** @returns {{name: string, summary: string}[]} */
  strategies() {
    return this.#call("list_strategies").strategies;
  }

  /**
   * @param {Level} level
   * @param {string} strategy
   * @returns {{moves: string, remarks: Remark[]}}
   */
  play(level, strategy) {
    const position = this.strategies().findIndex(({ name }) => name === strategy);
    return { remarks: [], ...this.#on(level, "play", position) };
  }

  /**
   * The planner's moves after those.
   * @param {Level} level
   * @param {string} moves
   * @returns {string}
   */
  plan(level, moves) {
    return this.#on(level, "plan", moves).moves;
  }

  /**
   * @param {Level} level
   * @returns {?number} null if the grid is too large to have one
   */
  bound(level) {
    return this.#on(level, "find_bound").bound ?? null;
  }

  /**
   * This takes time too. Each `better` is a game's letters.
   * @param {Level} level
   * @param {string} moves
   * @param {string} outcome as `judge` gave it
   * @returns {Omit<Analysis, "playBetter">}
   */
  analyse(level, moves, outcome) {
    const { mistakes = [], ...whole } = this.#on(level, "analyse", moves, outcome);
    const asInFile = (/** @type {any} */ part) => ({ ...part, proved: Boolean(part.proved) });
    return { ...asInFile(whole), mistakes: mistakes.map(asInFile) };
  }

  // ---- Searches ----

  /**
   * Runs a search, which the next two methods are then about.
   * @param {Level} level
   * @param {number} algorithm as in <desc/search.h>
   * @param {number[]} ends the start and the target; -1 for the usual one
   * @param {string} turnCost
   * @returns {SearchResult}
   */
  search(level, algorithm, [from, to], turnCost) {
    const reply = this.#on(level, "run_search", algorithm, from, to, turnCost);
    return { ...reply, found: Boolean(reply.found) };
  }

  /**
   * @param {number} step
   * @returns {{current: number, visited: number}}
   */
  seekSearch(step) {
    return this.#call("seek_search", step);
  }

  /**
   * @param {number} row
   * @param {number} col
   * @returns {number} -1 if it is not visited, or else a bit for each direction of the tree
   */
  treeAt(row, col) {
    return this.#exports.tree_at(row, col);
  }

  // ---- Calling ----

  /**
   * Calls a function that only the site's engine has.
   * @param {Level} level
   * @param {string} name
   * @param {(number | string | Uint8Array)[]} values
   */
  ask(level, name, ...values) {
    return this.#on(level, name, ...values);
  }

  /**
   * @param {string} source
   * @param {Pick<Level, "text" | "rules" | "settings">} level
   */
  #setUp(source, { text, rules, settings }) {
    const bytes = new TextEncoder().encode(text);
    this.#chosen = null;
    const grid = this.#call("choose_grid", source, bytes, bytes.length);
    /** @type {(section: string, key: string, value: unknown) => void} */
    const choose = (section, key, value) =>
      this.#call(
        "choose_setting",
        section,
        key,
        typeof value === "string" ? value : JSON.stringify(value),
      );
    settings.forEach((setting) => choose(...setting));
    Object.entries(rules).forEach((rule) => choose("rules", ...rule));
    return grid;
  }

  /**
   * @param {Level} level
   * @param {string} name
   * @param {(number | string | Uint8Array)[]} values
   */
  #on(level, name, ...values) {
    if (this.#chosen !== level) {
      this.#setUp(level.name, level);
      this.#chosen = level;
    }
    return this.#call(name, ...values);
  }

  /**
   * @param {string} name
   * @param {(number | string | Uint8Array)[]} values
   */
  #call(name, ...values) {
    if (values.some((value) => typeof value === "string" && value.includes("\0"))) {
      throw new InputError("text cannot hold the character U+0000");
    }
    const passed = values.map((value) => (typeof value === "number" ? value : this.#copyIn(value)));
    this.#reply = this.#filling = {};
    this.#exports[name](...passed);
    passed.forEach((address, i) => typeof values[i] !== "number" && this.#exports.free(address));
    if (this.#reply.error) {
      throw new InputError(this.#reply.error);
    }
    return this.#reply;
  }

  /** @param {string | Uint8Array} value */
  #copyIn(value) {
    const bytes = typeof value === "string" ? new TextEncoder().encode(`${value}\0`) : value;
    const address = this.#exports.malloc(bytes.length || 1);
    if (!address) {
      throw new Error("out of memory");
    }
    this.#bytesAt(address, bytes.length).set(bytes);
    return address;
  }

  /**
   * @param {number} address which arrives as a signed number
   * @param {number} [size] by default, all the rest of the memory
   */
  #bytesAt(address, size) {
    return new Uint8Array(this.#exports.memory.buffer, address >>> 0, size);
  }

  #imports() {
    const decoder = new TextDecoder();
    /** @type {(address: number, length?: number) => string} */
    const textAt = (address, length = this.#bytesAt(address).indexOf(0)) =>
      decoder.decode(this.#bytesAt(address, length));
    /** @type {Record<string, (...values: number[]) => unknown>} */
    const imports = {
      reply_number: (key, value) => (this.#filling[textAt(key)] = value),
      reply_text: (key, text, length) => (this.#filling[textAt(key)] = textAt(text, length)),
      reply_bytes: (key, at, size) =>
        (this.#filling[textAt(key)] = this.#bytesAt(at, size).slice()),
      reply_item: (list) => (this.#reply[textAt(list)] ??= []).push((this.#filling = {})),
      reply_progress: (part) => this.onProgress(part),
      reply_abort: (reason) => {
        throw new Error(textAt(reason));
      },
    };
    return imports;
  }
}
