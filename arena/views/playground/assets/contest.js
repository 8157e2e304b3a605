// The bundled strategies' games on one level, and its bound, found in the background.

/** @import { Engine, Level } from "./engine.js" */
/** @import { Game } from "./game.js" */
import { gameOf } from "./game.js";
import { inWorker } from "./jobs.js";

/** It plays last, so that nothing waits for it. */
const SLOWEST = "planner";

export class Contest {
  /** @type {Map<string, Game | Error>} by strategy, once it has played */
  results = new Map();
  /** @type {number | null | undefined} undefined until it is known; null if there is none */
  bound = undefined;
  #engine;
  #onChange;
  #stopper = new AbortController();
  /** @type {Map<string, Promise<Game | Error>>} */
  #started = new Map();

  /**
   * @param {Engine} engine
   * @param {Level} level
   * @param {() => void} onChange
   */
  constructor(engine, level, onChange) {
    this.level = level;
    this.strategies = engine.strategies().map(({ name }) => name);
    this.#engine = engine;
    this.#onChange = onChange;
    this.#playAll();
  }

  get isOver() {
    return this.results.size === this.strategies.length && this.bound !== undefined;
  }

  /**
   * Plays it now, if its turn has not yet come.
   * @param {string} strategy
   */
  resultOf(strategy) {
    const result = this.#started.get(strategy) ?? this.#play(strategy);
    this.#started.set(strategy, result);
    return result;
  }

  /** No promise of it is settled after this. */
  stop() {
    this.#stopper.abort();
  }

  /** @param {string} strategy */
  async #play(strategy) {
    const result = await inWorker(this.#stopper, "play", this.level, strategy)
      .then((played) => gameOf(this.#engine, this.level, strategy, played))
      .catch((/** @type {Error} */ error) => error);
    this.results.set(strategy, result);
    this.#onChange();
    return result;
  }

  async #playAll() {
    for (const strategy of this.strategies.filter((name) => name !== SLOWEST)) {
      await this.resultOf(strategy);
    }
    this.resultOf(SLOWEST);
    this.bound = await inWorker(this.#stopper, "bound", this.level).catch(() => null);
    this.#onChange();
  }
}
