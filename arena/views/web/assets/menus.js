// The menus that choose a match.

/** @import { Place } from "./links.js" */
import { data, hasRepeats, matchAt, matchesOf, ranking, wasPlayed, worstRepeat } from "./data.js";
import { byId, byIdAs, fill } from "./dom.js";
import { whole } from "./format.js";

/** Best first. */
export function entrantItems() {
  return ranking.map((entrant) => new Option(data.entrants[entrant], String(entrant)));
}

/**
 * @param {Place} place
 * @param {number} repeat
 */
function repeatItem({ entrant, grid }, repeat) {
  const match = matchAt(entrant, grid, repeat);
  const absence = wasPlayed(entrant, grid, repeat) ? "not on this page" : "not played";
  const fault = match?.fault === undefined ? "" : `, fault (${match.outcome})`;
  const facts = match ? `score ${whole(match.score)}${fault}` : absence;
  return new Option(`${repeat}: ${facts}`, String(repeat));
}

export class Menus {
  #menus = {
    entrant: byIdAs("strategy-menu", HTMLSelectElement),
    grid: byIdAs("grid-menu", HTMLSelectElement),
    repeat: byIdAs("repeat-menu", HTMLSelectElement),
    rival: byIdAs("rival-menu", HTMLSelectElement),
  };

  /** @param {(place: Place) => void} onChoose */
  constructor(onChoose) {
    const { entrant, grid, repeat, rival } = this.#menus;
    fill(entrant, entrantItems());
    fill(rival, [new Option("none", ""), ...entrantItems()]);
    fill(
      grid,
      data.grids.map(({ name }, position) => new Option(name, String(position))),
    );
    for (const menu of [entrant, repeat, rival]) {
      menu.addEventListener("change", () => onChoose(this.#chosen));
    }
    grid.addEventListener("change", () => onChoose(this.#placeWith("grid", Number(grid.value))));
    byId("match-menus").hidden = !data.tournament;
    byId("repeat-field").hidden = !hasRepeats;
    byId("rival-field").hidden = ranking.length < 2;
  }

  /** @param {Place} place */
  show(place) {
    const { entrant, grid, repeat = 0, rival = -1 } = place;
    const repeats = new Set([...matchesOf(entrant, grid).map((match) => match.repeat), repeat]);
    fill(
      this.#menus.repeat,
      [...repeats].sort((a, b) => a - b).map((each) => repeatItem(place, each)),
    );
    this.#menus.entrant.value = String(entrant);
    this.#menus.grid.value = String(grid);
    this.#menus.repeat.value = String(repeat);
    this.#menus.rival.value = rival < 0 ? "" : String(rival);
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
      const place = this.#placeWith(which, Number(item.value));
      if (matchAt(place.entrant, place.grid, place.repeat)) {
        return place;
      }
    }
    return null;
  }

  /**
   * Another entrant keeps the repeat, and so the seed. Another grid opens as its cell would.
   * @param {"entrant" | "grid"} which
   * @param {number} position
   */
  #placeWith(which, position) {
    const place = { ...this.#chosen, [which]: position };
    return which === "grid" ? { ...place, repeat: worstRepeat(place.entrant, position) } : place;
  }

  get #chosen() {
    const { entrant, grid, repeat, rival } = this.#menus;
    return {
      entrant: Number(entrant.value),
      grid: Number(grid.value),
      repeat: Number(repeat.value),
      rival: rival.value ? Number(rival.value) : undefined,
    };
  }
}
