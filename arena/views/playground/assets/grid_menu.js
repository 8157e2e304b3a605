// The menu of grids: the bundled ones, and those that were made or opened here. Names differ.

/** @import { Engine, Level } from "./engine.js" */
import { byIdAs, fill } from "../../web/assets/dom.js";
import { bundledGrids } from "./embedded.js";

/** A browser makes a menu's list as wide as its longest item. */
const MAX_NAME_LENGTH = 60;

/** @param {Level} level */
function levelItem({ name, rows, cols }) {
  return new Option(`${name} (${rows}×${cols})`, name);
}

export class GridMenu {
  element = byIdAs("grid-menu", HTMLSelectElement);
  #bundled;
  /** @type {Level[]} */
  #own = [];

  /** @param {Engine} engine */
  constructor(engine) {
    this.#bundled = bundledGrids.map(({ name, text }) => engine.readLevel(name, text));
    fill(byIdAs("bundled-grids", HTMLOptGroupElement), this.#bundled.map(levelItem));
  }

  /** @param {string} name */
  find(name) {
    return [...this.#own, ...this.#bundled].find((level) => level.name === name);
  }

  /** @param {Level} level */
  isBundled(level) {
    return this.#bundled.includes(level);
  }

  /**
   * Returns the menu's own level with those cells and rules, whose name may have gained a number.
   * @param {Level} level
   * @param {Level} [replaced] one that it takes the place of
   */
  add(level, replaced) {
    this.#own = this.#own.filter((each) => each !== replaced);
    const stem = [...level.name].slice(0, MAX_NAME_LENGTH).join("");
    /** @param {Level} other */
    const isSame = (other) =>
      other.drawn === level.drawn && JSON.stringify(other.rules) === JSON.stringify(level.rules);
    let name = stem;
    let namesake = this.find(name);
    for (let number = 2; namesake && !isSame(namesake); number++) {
      name = `${stem}-${number}`;
      namesake = this.find(name);
    }
    const kept = namesake ?? { ...level, name };
    this.#own.unshift(...(namesake ? [] : [kept]));
    const group = byIdAs("own-grids", HTMLOptGroupElement);
    fill(group, this.#own.map(levelItem));
    group.hidden = this.#own.length === 0;
    return kept;
  }
}
