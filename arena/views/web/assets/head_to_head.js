// One entrant against another, as `desc compare` gives it: the verdict, the grids on which it lost
// most, and the difference in each group.

/** @import { Details, Difference, Group, Row } from "./data.js" */
/** @import { Content } from "./dom.js" */
/** @import { Column } from "./table.js" */
import { goTo } from "./address.js";
import { data, hasRepeats, matchAt, matchesOf, ranking, worstRepeat } from "./data.js";
import { byId, byIdAs, fill, make, nameLabel, showIfAny, tag } from "./dom.js";
import { scoreText, whole } from "./format.js";
import { differenceText, gapContent, reversed, verdictTag } from "./gaps.js";
import { groupingItems } from "./groups.js";
import { entrantIn, linkTo, linkToEntrant } from "./links.js";
import { entrantItems } from "./menus.js";
import { fillTable } from "./table.js";

const MAX_WORST_GRIDS = 5;

/** @param {Difference} difference */
function decisiveGap({ total, share }) {
  return data.tournament?.byShare ? share : total;
}

/**
 * The page holds each pair one way round only, and in a large field only some pairs.
 * @param {Details} details
 * @param {number} entrant
 * @param {number} rival
 */
function comparisonOf({ comparisons }, entrant, rival) {
  /** @type {(difference: Difference) => Difference} */
  const reverse = (difference) => ({
    ...difference,
    total: reversed(difference.total),
    share: reversed(difference.share),
  });
  const opposite = comparisons.find((each) => each.entrant === rival && each.rival === entrant);
  return opposite
    ? { whole: reverse(opposite.whole), groups: opposite.groups?.map((all) => all.map(reverse)) }
    : comparisons.find((each) => each.entrant === entrant && each.rival === rival);
}

/**
 * @param {number[]} pair
 * @param {Difference} [difference]
 * @returns {Content[]}
 */
function pairVerdict(pair, difference) {
  const [one, other] = pair.map((each) => make("strong", {}, nameLabel(data.entrants[each])));
  if (pair[0] === pair[1]) {
    return ["Choose two different strategies."];
  }
  if (!difference) {
    return ["In so large a field, each strategy is tested only against the leader and the next."];
  }
  const verdict = decisiveGap(difference)?.verdict ?? "untested";
  const by = `, by ${data.tournament?.byShare ? "share" : "total"}.`;
  if (verdict === "untested") {
    const needed = `it takes ${data.tournament?.decisiveGrids} grids that both have finished.`;
    return [one, " was not tested against ", other, `: ${needed}`];
  }
  return verdict === "unclear"
    ? ["It is unclear whether ", one, " is better than ", other, by]
    : [one, ` is ${verdict} than `, other, by];
}

/** @param {number} grids */
function rareLossText(grids) {
  const loss = `a total loss on 1 grid in ${whole(grids)}`;
  return `A rare failure is not ruled out: ${loss} cancels the lead.`;
}

/** @param {Difference} difference */
function pairFigures({ total, share }) {
  /** @type {(title: string, content: Content[]) => Content[]} */
  const entry = (title, content) =>
    content.length > 0 ? [make("div", {}, make("dt", {}, title), make("dd", {}, ...content))] : [];
  const tally =
    total && `${whole(total.wins)} won, ${whole(total.ties)} tied, ${whole(total.losses)} lost`;
  return [
    ...entry("Points a grid", gapContent(total, false)),
    ...entry("Share", gapContent(share, true)),
    ...entry("Grids", tally ? [tally] : []),
  ];
}

/**
 * By the measure that ranks, among the grids on which both have played every repeat.
 * @param {Row} own
 * @param {Row} other
 */
function worstGrids(own, other) {
  const measure = data.tournament?.byShare ? "shares" : "means";
  const losses = data.grids.map((_, grid) => {
    const [ours, theirs] = [own[measure][grid], other[measure][grid]];
    const isPartial = grid in own.partlyPlayed || grid in other.partlyPlayed;
    return { grid, loss: ours === null || theirs === null || isPartial ? 0 : theirs - ours };
  });
  return losses
    .filter(({ loss }) => loss > 0)
    .sort((a, b) => b.loss - a.loss)
    .slice(0, MAX_WORST_GRIDS);
}

/**
 * The repeat in which it lost most, of those that can be watched.
 * @param {number} entrant
 * @param {number} rival
 * @param {number} grid
 */
function costliestRepeat(entrant, rival, grid) {
  const losses = matchesOf(entrant, grid).flatMap((own) => {
    const other = matchAt(rival, grid, own.repeat);
    return other ? { repeat: own.repeat, loss: other.score - own.score } : [];
  });
  return losses.sort((a, b) => b.loss - a.loss)[0]?.repeat ?? worstRepeat(entrant, grid);
}

/**
 * @param {Row[]} rows
 * @param {number} entrant
 * @param {number} rival
 */
function showWorstGrids(rows, entrant, rival) {
  const worst = worstGrids(rows[entrant], rows[rival]);
  /** @type {(grid: number) => Content[]} */
  const gridCell = (grid) => {
    const href = linkTo({ entrant, grid, rival, repeat: costliestRepeat(entrant, rival, grid) });
    const fault = rows[entrant].faults[grid] > 0 ? [" ", tag("fault", "bad")] : [];
    return [make("a", { href }, nameLabel(data.grids[grid].name)), ...fault];
  };
  const noun = hasRepeats ? "mean" : "score";
  fillTable(
    byId("worst-table"),
    [
      { title: "Grid", style: "words pinned", cell: ({ grid }) => gridCell(grid) },
      { title: "Behind", style: "ranked", cell: ({ loss }) => [differenceText(-loss)] },
      { title: `Its ${noun}`, cell: ({ grid }) => [scoreText(rows[entrant].means[grid])] },
      { title: "Rival's", cell: ({ grid }) => [scoreText(rows[rival].means[grid])] },
    ],
    worst,
  );
  byId("worst-grids").hidden = worst.length === 0;
}

/**
 * @param {Group[]} groups
 * @param {Difference[]} differences
 */
function showGroupDifferences(groups, differences) {
  /** @type {(title: string, key: "wins" | "ties" | "losses") => Column<number>} */
  const count = (title, key) => ({ title, cell: (i) => [whole(differences[i].total?.[key] ?? 0)] });
  /** @type {(title: string, key: "total" | "share") => Column<number>} */
  const mean = (title, key) => ({
    title,
    cell: (i) => [
      differences[i][key] ? differenceText(differences[i][key].mean, key === "share") : "–",
    ],
  });
  fillTable(
    byId("pair-groups-table"),
    [
      { title: "Group", style: "words pinned", cell: (i) => [nameLabel(groups[i].name)] },
      mean("Points", "total"),
      mean("Share", "share"),
      { title: "Verdict", style: "words", cell: (i) => [verdictTag(decisiveGap(differences[i]))] },
      count("Won", "wins"),
      count("Tied", "ties"),
      count("Lost", "losses"),
    ],
    [...groups.keys()],
  );
}

export class HeadToHead {
  #entrantMenu = byIdAs("pair-entrant-menu", HTMLSelectElement);
  #rivalMenu = byIdAs("pair-rival-menu", HTMLSelectElement);
  #groupingMenu = byIdAs("pair-grouping-menu", HTMLSelectElement);
  #details;
  #pair = [ranking[1], ranking[0]];

  /** @param {Details} details */
  constructor(details) {
    this.#details = details;
    const menus = [this.#entrantMenu, this.#rivalMenu];
    for (const menu of menus) {
      fill(menu, entrantItems());
      menu.addEventListener("change", () => {
        const [entrant, rival] = menus.map(({ value }) => Number(value));
        goTo(linkToEntrant("compare", entrant, rival));
      });
    }
    fill(this.#groupingMenu, groupingItems(details.groupings));
    this.#groupingMenu.addEventListener("change", () => this.#draw());
    this.#draw();
    byId("head-to-head").hidden = false;
  }

  /** @param {string} hash */
  owns(hash) {
    return Number(entrantIn(hash, "compare")) >= 0;
  }

  address() {
    return linkToEntrant("compare", this.#pair[0], this.#pair[1]);
  }

  /**
   * Without a rival, it is the best of the others.
   * @param {string} hash
   */
  show(hash) {
    const entrant = Number(entrantIn(hash, "compare"));
    const rival = entrantIn(hash, "vs") ?? -1;
    this.#pair = [entrant, rival >= 0 ? rival : ranking[Number(entrant === ranking[0])]];
    this.#draw();
  }

  reveal() {
    byId("head-to-head").focus({ preventScroll: true });
    byId("head-to-head").scrollIntoView();
  }

  #draw() {
    const { heatMap, groupings } = this.#details;
    const [entrant, rival] = this.#pair;
    const found = comparisonOf(this.#details, entrant, rival);
    const rareLoss = found?.whole.rareLoss;
    this.#entrantMenu.value = String(entrant);
    this.#rivalMenu.value = String(rival);
    fill(byId("pair-verdict"), pairVerdict(this.#pair, found?.whole));
    fill(byId("pair-figures"), found ? pairFigures(found.whole) : []);
    byId("pair-difference").hidden = !found?.whole.total;
    showIfAny("pair-doubt", rareLoss ? [rareLossText(rareLoss)] : []);
    showWorstGrids(heatMap, entrant, rival);
    const grouping = this.#groupingMenu.selectedIndex;
    const differences = found?.groups?.[grouping];
    if (differences) {
      showGroupDifferences(groupings[grouping].groups, differences);
    }
    byId("pair-groups").hidden = !differences;
  }
}
