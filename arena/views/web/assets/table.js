// A table of figures, with a row for each item.

/** @import { Content } from "./dom.js" */
import { fill, make } from "./dom.js";

/**
 * @template Item
 * @typedef {object} Column
 * @property {Content} title
 * @property {string} [style] its classes: `words` aligns it left, and `pinned` keeps it in view
 * @property {(item: Item) => Content[]} cell
 * @property {boolean} [omitted]
 */

/**
 * @template Item
 * @param {HTMLElement} table
 * @param {Column<Item>[]} allColumns
 * @param {Item[]} items
 */
export function fillTable(table, allColumns, items) {
  const columns = allColumns.filter(({ omitted }) => !omitted);
  const titles = columns.map(({ title, style = "" }) =>
    make("th", { scope: "col", class: style }, title),
  );
  const rows = items.map((item) =>
    make(
      "tr",
      {},
      ...columns.map(({ style = "", cell }) => make("td", { class: style }, ...cell(item))),
    ),
  );
  fill(table, [make("thead", {}, make("tr", {}, ...titles)), make("tbody", {}, ...rows)]);
}
