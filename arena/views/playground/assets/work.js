// The games and replays that are kept on each level. They are stored under its name, cells and
// rules, so that none is ever shown on another grid.

/** @import { Engine, Level } from "./engine.js" */
/** @import { Game } from "./game.js" */
import { InputError } from "./engine.js";
import { gameOf } from "./game.js";
import { readReplay, writeReplay } from "./replay_file.js";
import { keep, keysFrom, recall } from "./storage.js";

/** @type {WeakMap<Level, string>} */
const prefixes = new WeakMap();

/**
 * What the keys of a level's work begin with. The hash is FNV-1a.
 * @param {Level} level
 */
function prefixOf(level) {
  if (!prefixes.has(level)) {
    const bytes = new TextEncoder().encode(level.drawn + JSON.stringify(level.rules));
    const hash = bytes.reduce((sum, byte) => Math.imul(sum ^ byte, 0x01000193), 0x811c9dc5);
    prefixes.set(level, `on/${JSON.stringify(level.name)}/${hash >>> 0}/`);
  }
  return String(prefixes.get(level));
}

/** @param {Level} level */
export function workKeysOf(level) {
  return keysFrom(prefixOf(level));
}

/**
 * @template T
 * @param {() => T} read what was stored, which may have been damaged since
 */
export function unlessDamaged(read) {
  try {
    return read();
  } catch (error) {
    if (error instanceof InputError || error instanceof TypeError) {
      return undefined;
    }
    throw error;
  }
}

/**
 * @typedef {object} Attempt a game by hand
 * @property {string} moves
 * @property {number} given how many of them were taken over
 */

/** The user's games on each level. The last is in play, and a new one never replaces it. */
export class OwnGames {
  #engine;
  /** @type {WeakMap<Level, Game>} */
  #judged = new WeakMap();

  /** @param {Engine} engine */
  constructor(engine) {
    this.#engine = engine;
  }

  /**
   * The one in play.
   * @param {Level} level
   */
  get(level) {
    const { moves } = this.#read(level).current;
    let game = this.#judged.get(level);
    if (game?.moves !== moves) {
      game =
        unlessDamaged(() => gameOf(this.#engine, level, "human", { moves })) ??
        gameOf(this.#engine, level, "human");
      this.#judged.set(level, game);
    }
    return game;
  }

  /** @param {Level} level */
  countEarlier(level) {
    return this.#read(level).earlier.length;
  }

  /**
   * @param {Level} level
   * @param {string} moves of the game in play
   */
  setMoves(level, moves) {
    const { earlier, current } = this.#read(level);
    this.#write(level, [...earlier, { moves, given: Math.min(current.given, moves.length) }]);
  }

  /**
   * @param {Level} level
   * @param {string} moves to go on from
   */
  begin(level, moves) {
    const { earlier, current } = this.#read(level);
    const others = [...earlier, current].filter((each) => each.moves && each.moves !== moves);
    this.#write(level, [...others, { moves, given: moves.length }]);
  }

  /**
   * Whether the next undo takes back the beginning of the game in play, rather than a move.
   * @param {Level} level
   */
  isJustBegun(level) {
    const { earlier, current } = this.#read(level);
    return earlier.length > 0 && current.moves.length === current.given;
  }

  /** @param {Level} level */
  undoBeginning(level) {
    this.#write(level, this.#read(level).earlier);
  }

  /**
   * Puts the game before it in play, and the one in play at the far end of the line.
   * @param {Level} level
   */
  rotate(level) {
    const { earlier, current } = this.#read(level);
    this.#write(level, current.moves ? [current, ...earlier] : earlier);
  }

  /** @param {Level} level */
  #read(level) {
    const stored = recall(`${prefixOf(level)}games`);
    /** @type {Attempt[]} */
    const earlier = Array.isArray(stored)
      ? stored.filter((it) => typeof it?.moves === "string")
      : [];
    return { current: earlier.pop() ?? { moves: "", given: 0 }, earlier };
  }

  /**
   * @param {Level} level
   * @param {Attempt[]} attempts
   */
  #write(level, attempts) {
    keep(`${prefixOf(level)}games`, attempts.some(({ moves }) => moves) ? attempts : undefined);
  }
}

/** The replays that were opened on each level, by labels that no strategy can have. */
export class OpenedReplays {
  #engine;
  /** @type {WeakMap<Level, Map<string, Game>>} */
  #read = new WeakMap();

  /** @param {Engine} engine */
  constructor(engine) {
    this.#engine = engine;
  }

  /** @param {Level} level */
  on(level) {
    const games = this.#read.get(level) ?? new Map();
    if (!this.#read.has(level)) {
      const start = this.keyOf(level, "");
      for (const key of keysFrom(start)) {
        const game = unlessDamaged(() =>
          readReplay(this.#engine, recall(key).name, recall(key).text),
        );
        if (game) {
          games.set(key.slice(start.length), { ...game, level });
        }
      }
      this.#read.set(level, games);
    }
    return /** @type {Map<string, Game>} */ (games);
  }

  /**
   * Returns its label. It takes the place of the same game, unless that would lose an analysis.
   * @param {Level} level
   * @param {Game} game
   */
  add(level, game) {
    const games = this.on(level);
    const same = [...games].find(
      ([, other]) =>
        other.strategy === game.strategy &&
        other.moves === game.moves &&
        other.verdict.outcome === game.verdict.outcome &&
        other.remarks.length <= game.remarks.length &&
        (game.analysis || !other.analysis),
    );
    let label = same?.[0] ?? "(opened)";
    for (let number = 2; !same && recall(this.keyOf(level, label)); number++) {
      label = `(opened ${number})`;
    }
    games.set(label, { ...game, level });
    keep(this.keyOf(level, label), { name: game.strategy, text: writeReplay(game) });
    return label;
  }

  /**
   * @param {Level} level
   * @param {string} label
   */
  keyOf(level, label) {
    return `${prefixOf(level)}replay/${label}`;
  }

  /** Call it when the storage has changed by other means. */
  reread() {
    this.#read = new WeakMap();
  }
}
