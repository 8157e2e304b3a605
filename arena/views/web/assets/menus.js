// The menus that choose a match.

/** @import { Place } from "./links.js" */
import { data, matchesOf, ranking } from "./data.js";
import { byId, byIdAs, fill } from "./dom.js";

/** A browser makes a menu's list as wide as its longest item. */
const MAX_ITEM_LENGTH = 80;

/**
 * @param {string} name
 * @param {number} position
 */
function menuItem(name, position) {
  const characters = [...name.slice(0, 2 * MAX_ITEM_LENGTH + 1)];
  const text =
    characters.length > MAX_ITEM_LENGTH
      ? `${characters.slice(0, MAX_ITEM_LENGTH).join("")}…`
      : name;
  return new Option(text, String(position));
}

export class Menus {
  #menus = {
    entrant: byIdAs("strategy-menu", HTMLSelectElement),
    grid: byIdAs("grid-menu", HTMLSelectElement),
    repeat: byIdAs("repeat-menu", HTMLSelectElement),
  };

  /** @param {(place: Place) => void} onChoose */
  constructor(onChoose) {
    const { entrant, grid, repeat } = this.#menus;
    fill(
      entrant,
      ranking.map((position) => menuItem(data.entrants[position], position)),
    );
    fill(
      grid,
      data.grids.map(({ name }, position) => menuItem(name, position)),
    );
    for (const menu of [entrant, grid]) {
      menu.addEventListener("change", () => onChoose(this.#chosen));
    }
    repeat.addEventListener("change", () =>
      onChoose({ ...this.#chosen, repeat: Number(repeat.value) }),
    );
  }

  /** @param {Place} place */
  show({ entrant, grid, repeat }) {
    const repeats = matchesOf(entrant, grid).map((match) => match.repeat);
    fill(
      this.#menus.repeat,
      repeats.map((each) => menuItem(String(each), each)),
    );
    this.#menus.entrant.value = String(entrant);
    this.#menus.grid.value = String(grid);
    this.#menus.repeat.value = String(repeat);
    byId("repeat-field").hidden = (data.tournament?.repeats ?? 1) === 1;
  }

  /**
   * The next match that can be watched, going round the entrants or the grids in the menu's order.
   * @param {"entrant" | "grid"} which
   * @param {number} direction 1 or -1
   * @returns {?Place}
   */
  neighbour(which, direction) {
    const { options, selectedIndex, length } = this.#menus[which];
    for (let distance = 1; distance < length; distance++) {
      const item = options[(selectedIndex + length + direction * distance) % length];
      const place = { ...this.#chosen, [which]: Number(item.value) };
      if (matchesOf(place.entrant, place.grid).length > 0) {
        return place;
      }
    }
    return null;
  }

  get #chosen() {
    return { entrant: Number(this.#menus.entrant.value), grid: Number(this.#menus.grid.value) };
  }
}
