// Every strategy on every grid, as a table of links that can be sorted either way.

/** @import { Row } from "./data.js" */
import { data, hasRepeats, matchAt, ranking, worstRepeat } from "./data.js";
import { byId, byIdAs, fill, make, nameLabel } from "./dom.js";
import { brief, counted, percent, scoreText, whole } from "./format.js";
import { linkTo } from "./links.js";
import { SHADE_FLOORS, measuresOf, shadeOf } from "./measures.js";
import { connectTableKeys, makeTabStop } from "./table_keys.js";

/** More cells than this are slow to lay out, so the grids are then shown a page at a time. */
const MAX_CELLS = 4000;

/** @typedef {{by: number, descending: boolean}} Order by the values in one row or column */

/**
 * Items without a value come last either way.
 * @param {number[]} items
 * @param {?Order} order
 * @param {(item: number, by: number) => ?number} valueOf
 */
function inOrder(items, order, valueOf) {
  if (!order) {
    return items;
  }
  const key = (/** @type {number} */ item) => {
    const value = valueOf(item, order.by);
    return value === null ? Number.MAX_VALUE : order.descending ? -value : value;
  };
  return [...items].sort((a, b) => key(a) - key(b));
}

/**
 * Choosing a heading again and again sorts down, then up, then not at all.
 * @param {?Order} order
 * @param {number} by
 * @returns {?Order}
 */
function nextOrder(order, by) {
  if (order?.by !== by) {
    return { by, descending: true };
  }
  return order.descending ? { by, descending: false } : null;
}

export class HeatMap {
  #table = byIdAs("heat-map", HTMLTableElement);
  #frame = byId("heat-frame");
  #measureMenu = byIdAs("heat-measure", HTMLSelectElement);
  #pageMenu = byIdAs("heat-page", HTMLSelectElement);
  #pageSize = Math.max(10, Math.floor(MAX_CELLS / ranking.length));
  #rows;
  #measures;
  /** @type {?Order} */
  #entrantOrder = null;
  /** @type {?Order} */
  #gridOrder = null;
  #watched = "";

  /** @param {Row[]} rows */
  constructor(rows) {
    this.#rows = rows;
    this.#measures = measuresOf(rows);
    fill(
      this.#measureMenu,
      this.#measures.map(({ title }) => new Option(title)),
    );
    for (let first = 0; first < data.grids.length; first += this.#pageSize) {
      const last = Math.min(first + this.#pageSize, data.grids.length);
      this.#pageMenu.add(new Option(`${whole(first + 1)} to ${whole(last)}`));
    }
    byId("heat-page-field").hidden = this.#pageMenu.length < 2;
    this.#measureMenu.addEventListener("change", () => this.#draw());
    this.#pageMenu.addEventListener("change", () => {
      this.#frame.scrollLeft = 0;
      this.#draw();
    });
    byId("heat-repeats").hidden = !hasRepeats;
    connectTableKeys(this.#table);
    this.#draw();
    byId("by-grid").hidden = false;
  }

  /**
   * Outlines the cell whose match is in the player.
   * @param {number} entrant
   * @param {number} grid
   */
  highlight(entrant, grid) {
    document.getElementById(this.#watched)?.removeAttribute("aria-current");
    this.#watched = `cell-${entrant}-${grid}`;
    document.getElementById(this.#watched)?.setAttribute("aria-current", "true");
  }

  get #measure() {
    return this.#measures[this.#measureMenu.selectedIndex];
  }

  #draw() {
    const { value } = this.#measure;
    const first = this.#pageMenu.selectedIndex * this.#pageSize;
    const entrants = inOrder(ranking, this.#entrantOrder, value);
    const allGrids = inOrder([...data.grids.keys()], this.#gridOrder, (grid, entrant) =>
      value(entrant, grid),
    );
    const grids = allGrids.slice(first, first + this.#pageSize);
    const top = make("tr", {}, this.#corner(), ...grids.map((grid) => this.#gridHeading(grid)));
    const rows = entrants.map((entrant) =>
      make(
        "tr",
        {},
        this.#entrantHeading(entrant),
        ...grids.map((grid) => this.#cell(entrant, grid)),
      ),
    );
    fill(this.#table, [make("thead", {}, top), make("tbody", {}, ...rows)]);
    document.getElementById(this.#watched)?.setAttribute("aria-current", "true");
    makeTabStop(this.#table, this.#table.querySelector("a"));
    this.#drawLegend();
  }

  #drawLegend() {
    const shades = ["less", ...SHADE_FLOORS.map((floor) => `${Math.round(100 * floor)}%+`)];
    fill(byId("heat-legend"), [
      this.#measure.scale,
      make(
        "span",
        { class: "scale" },
        ...shades.map((text, shade) => make("span", { class: `heat-${shade}` }, text)),
      ),
      make("span", { class: "faulty" }, "fault"),
    ]);
  }

  // ---- Headings ----

  #corner() {
    const button = this.#sortButton("sort-none", "By rank", () => {
      this.#entrantOrder = this.#gridOrder = null;
      this.#pageMenu.selectedIndex = 0;
      this.#frame.scrollTo(0, 0);
    });
    return make("th", { scope: "col" }, button);
  }

  /** @param {number} grid */
  #gridHeading(grid) {
    const button = this.#sortButton(`sort-grid-${grid}`, nameLabel(data.grids[grid].name), () => {
      this.#entrantOrder = nextOrder(this.#entrantOrder, grid);
      this.#frame.scrollTop = 0;
    });
    return make(
      "th",
      { scope: "col", class: "grid", ...sortState(this.#entrantOrder, grid) },
      button,
    );
  }

  /** @param {number} entrant */
  #entrantHeading(entrant) {
    const button = this.#sortButton(
      `sort-entrant-${entrant}`,
      nameLabel(data.entrants[entrant]),
      () => {
        this.#gridOrder = nextOrder(this.#gridOrder, entrant);
        this.#pageMenu.selectedIndex = 0;
        this.#frame.scrollLeft = 0;
      },
    );
    return make("th", { scope: "row", ...sortState(this.#gridOrder, entrant) }, button);
  }

  /**
   * @param {string} id by which the button is found again in the sorted table
   * @param {Node | string} label
   * @param {() => void} reorder
   */
  #sortButton(id, label, reorder) {
    const button = make("button", { type: "button", id, tabindex: "-1" }, label);
    button.addEventListener("click", () => {
      reorder();
      this.#draw();
      document.getElementById(id)?.focus({ preventScroll: true });
    });
    return button;
  }

  // ---- Cells ----

  /**
   * @param {number} entrant
   * @param {number} grid
   */
  #cell(entrant, grid) {
    const value = this.#measure.value(entrant, grid);
    const repeat = worstRepeat(entrant, grid);
    const link = make(
      "a",
      {
        id: `cell-${entrant}-${grid}`,
        href: linkTo({ entrant, grid, repeat }),
        tabindex: "-1",
        title: this.#describe(entrant, grid),
        class: shadeOf(this.#measure.merit(entrant, grid)),
      },
      value === null ? "–" : brief(value),
    );
    link.classList.toggle("faulty", this.#rows[entrant].faults[grid] > 0);
    link.classList.toggle("left-out", value !== null && !matchAt(entrant, grid, repeat));
    return make("td", {}, link);
  }

  /**
   * @param {number} entrant
   * @param {number} grid
   */
  #describe(entrant, grid) {
    const { means, shares, faults, partlyPlayed } = this.#rows[entrant];
    const mean = means[grid];
    const repeats = partlyPlayed[grid]?.length ?? Number(data.tournament?.repeats);
    const score = hasRepeats
      ? `mean score ${scoreText(mean)} over ${counted(repeats, "repeat")}`
      : `score ${scoreText(mean)}`;
    const facts = [mean === null ? "not played" : score];
    if (shares[grid] !== null) {
      facts.push(`share ${percent(shares[grid])}`);
    }
    if (faults[grid] > 0) {
      facts.push(counted(faults[grid], "fault"));
    }
    return `${data.entrants[entrant]} on ${data.grids[grid].name}: ${facts.join(", ")}`;
  }
}

/**
 * The attribute for the heading of a row or column, if the table is sorted by it.
 * @param {?Order} order
 * @param {number} by
 * @returns {Record<string, string>}
 */
function sortState(order, by) {
  return order?.by === by ? { "aria-sort": order.descending ? "descending" : "ascending" } : {};
}
