// The standings within each group of grids, as `desc report --group-by` gives them.

/** @import { Group, Grouping, Placing } from "./data.js" */
/** @import { Column } from "./table.js" */
import { data, ranking } from "./data.js";
import { byId, byIdAs, fill, make, nameLabel } from "./dom.js";
import { counted, percent, tenths, whole } from "./format.js";
import { shadeOf } from "./measures.js";
import { fillTable } from "./table.js";

/** @type {Record<string, (placing: Placing) => string>} */
const GROUP_FIGURES = {
  Share: ({ share }) => percent(share),
  Total: ({ total }) => whole(BigInt(total)),
  Mean: ({ mean }) => tenths(mean),
  Rank: ({ rank }) => whole(rank),
  Won: ({ gridsWon }) => whole(gridsWon),
  Faults: ({ faults }) => whole(faults),
};

/** @param {Grouping[]} groupings */
export function groupingItems(groupings) {
  return groupings.map(({ by }) => new Option(by));
}

/**
 * @param {Group} group
 * @param {(placing: Placing) => string} figure
 * @returns {Column<number>}
 */
function groupColumn({ name, grids, placings }, figure) {
  const byEntrant = [...placings].sort((a, b) => a.entrant - b.entrant);
  return {
    title: make("span", {}, nameLabel(name), make("small", {}, counted(grids, "grid"))),
    style: "group",
    cell: (entrant) => {
      const placing = byEntrant[entrant];
      const cell = make(
        "span",
        { class: shadeOf(placing.share) },
        placing.matches > 0 ? figure(placing) : "–",
      );
      cell.classList.toggle("faulty", placing.faults > 0);
      return [cell];
    },
  };
}

/** @param {Grouping[]} groupings */
export function showGroups(groupings) {
  if (groupings.length === 0) {
    return;
  }
  const groupingMenu = byIdAs("grouping-menu", HTMLSelectElement);
  const figureMenu = byIdAs("group-figure-menu", HTMLSelectElement);
  /** @type {Column<number>} */
  const names = {
    title: "Strategy",
    style: "words pinned",
    cell: (entrant) => [make("strong", {}, nameLabel(data.entrants[entrant]))],
  };
  const draw = () => {
    const { groups } = groupings[groupingMenu.selectedIndex];
    const columns = groups.map((group) => groupColumn(group, GROUP_FIGURES[figureMenu.value]));
    fillTable(byId("groups-table"), [names, ...columns], ranking);
  };
  fill(groupingMenu, groupingItems(groupings));
  fill(
    figureMenu,
    Object.keys(GROUP_FIGURES).map((title) => new Option(title)),
  );
  figureMenu.value = data.grids.some(({ bound }) => bound !== undefined) ? "Share" : "Total";
  figureMenu.addEventListener("change", draw);
  groupingMenu.addEventListener("change", () => {
    draw();
    byId("groups-frame").scrollLeft = 0;
  });
  draw();
  byId("by-group").hidden = false;
}
