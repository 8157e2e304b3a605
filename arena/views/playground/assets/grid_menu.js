// The menu of grids: the bundled ones, and those that were made or opened here, which are kept in
// the browser's storage. Names differ.

/** @import { Engine, Level } from "./engine.js" */
import { byIdAs, fill } from "../../web/assets/dom.js";
import { bundledGrids } from "./embedded.js";
import { keep, keysFrom, recall } from "./storage.js";
import { unlessDamaged } from "./work.js";

/**
 * @typedef {object} Origin how a grid was made here
 * @property {string} [source] the name of the grid that was on show before it
 * @property {number[][][]} [strokes] of a drawing: each changed cell, and what it was before
 */

/** A browser makes a menu's list as wide as its longest item. */
const MAX_NAME_LENGTH = 60;
const KEY = "grid/";

/** @param {Level} level */
function levelItem({ name, rows, cols }) {
  return new Option(`${name} (${rows}×${cols})`, name);
}

/** @type {(one: Pick<Level, "rules">, other: Pick<Level, "rules">) => boolean} */
const haveSameRules = (one, other) => JSON.stringify(one.rules) === JSON.stringify(other.rules);

export class GridMenu {
  element = byIdAs("grid-menu", HTMLSelectElement);
  #engine;
  #bundled;
  /** @type {Level[]} the latest first */
  #own = [];

  /** @param {Engine} engine */
  constructor(engine) {
    this.#engine = engine;
    this.#bundled = bundledGrids.map(({ name, text }) => engine.readLevel(name, text));
    fill(byIdAs("bundled-grids", HTMLOptGroupElement), this.#bundled.map(levelItem));
    this.reread();
  }

  /** In the order of their names. */
  get bundled() {
    return this.#bundled;
  }

  /** @param {string} name */
  find(name) {
    return [...this.#own, ...this.#bundled].find((level) => level.name === name);
  }

  /** @param {Level} level */
  isBundled(level) {
    return this.#bundled.includes(level);
  }

  /** @param {Level} level */
  keyOf({ name }) {
    return KEY + name;
  }

  /**
   * @param {Level} level
   * @returns {Origin}
   */
  originOf(level) {
    const { source, strokes } = recall(this.keyOf(level)) ?? {};
    return { source, strokes };
  }

  /**
   * Returns the menu's own level with those cells and rules, whose name may have gained a number.
   * @param {Level} level
   * @param {Origin} origin
   */
  add(level, origin = {}) {
    this.reread();
    const stem = [...level.name].slice(0, MAX_NAME_LENGTH).join("");
    let name = stem;
    for (let number = 2; this.find(name); number++) {
      const namesake = /** @type {Level} */ (this.find(name));
      if (namesake.drawn === level.drawn && haveSameRules(namesake, level)) {
        return namesake;
      }
      name = `${stem}-${number}`;
    }
    return this.put({ ...level, name }, origin);
  }

  /**
   * In the place of the own grid of that name, if there is one.
   * @param {Level} level
   * @param {Origin} origin
   */
  put(level, origin) {
    keep(this.keyOf(level), { text: level.text, rules: level.rules, time: Date.now(), ...origin });
    this.#list([level, ...this.#own.filter(({ name }) => name !== level.name)]);
    return level;
  }

  /** Takes in what is stored. A level that has not changed stays the same object. */
  reread() {
    const stored = keysFrom(KEY)
      .map((key) => ({ ...recall(key), name: key.slice(KEY.length) }))
      .sort((one, other) => other.time - one.time);
    const levels = stored.flatMap(({ name, text, rules }) => {
      const known = this.find(name);
      return known && known.text === text && haveSameRules(known, { rules })
        ? known
        : (unlessDamaged(() => this.#engine.readLevel(name, text, rules)) ?? []);
    });
    this.#list(levels);
  }

  /** @param {Level[]} own */
  #list(own) {
    const chosen = this.element.value;
    const group = byIdAs("own-grids", HTMLOptGroupElement);
    this.#own = own;
    fill(group, own.map(levelItem));
    group.hidden = own.length === 0;
    this.element.value = chosen;
  }
}
