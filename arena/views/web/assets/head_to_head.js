// One entrant against another, as `desc compare` gives it: the verdict, the grids on which it lost
// most, and the difference in each group.

/** @import { Comparison, Details, Difference, Group, Row } from "./data.js" */
/** @import { Content } from "./dom.js" */
/** @import { Column } from "./table.js" */
import { howToRun } from "./absence.js";
import { goTo } from "./address.js";
import { data, hasRepeats, matchAt, matchesOf, ranking, worstRepeat } from "./data.js";
import { byId, byIdAs, fill, make, nameLabel, tag } from "./dom.js";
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
 * @returns {Comparison | undefined}
 */
function comparisonOf({ comparisons }, entrant, rival) {
  /** @type {(difference: Difference) => Difference} */
  const reverse = ({ total, share }) => ({ total: reversed(total), share: reversed(share) });
  const opposite = comparisons.find((each) => each.entrant === rival && each.rival === entrant);
  return opposite
    ? {
        ...opposite,
        entrant,
        rival,
        typical: reverse(opposite.typical),
        average: reverse(opposite.average),
        groups: opposite.groups?.map((all) => all.map(reverse)),
      }
    : comparisons.find((each) => each.entrant === entrant && each.rival === rival);
}

/**
 * What it takes to settle the average, where one leads.
 * @param {Comparison} found
 */
function proofText({ gridsNeeded, average }) {
  const { total, share } = gridsNeeded;
  const byShare = data.tournament?.byShare;
  const grids = byShare ? share : total;
  const takes = grids > 0 ? `about ${whole(grids)} grids` : "more grids than a run can have";
  const proof = `To prove that no rare failure cancels it takes ${takes}.`;
  if (!byShare && ["better", "worse"].includes(average.share?.verdict ?? "")) {
    return `${proof} By share, the average is settled already.`;
  }
  return !byShare && share > 0 && (total === 0 || share < total)
    ? `${proof} Share would settle it sooner than points, in about ${whole(share)}.`
    : proof;
}

/**
 * @param {Details} details
 * @param {number[]} pair
 * @param {Comparison} [found]
 * @returns {Content[]}
 */
function pairVerdict(details, pair, found) {
  const [one, other] = pair.map((each) => make("strong", {}, nameLabel(data.entrants[each])));
  if (pair[0] === pair[1]) {
    return ["Choose two different strategies."];
  }
  if (!found) {
    const names = [pair[1], pair[0]].map((each) => data.entrants[each]);
    return [
      ...["In so large a field, the test of ", one, " against ", other, " is not on this page. "],
      ...howToRun(details, "compare", [], names),
    ];
  }
  const [typical, average] = [found.typical, found.average].map(
    (each) => decisiveGap(each)?.verdict ?? "untested",
  );
  const by = `, by ${data.tournament?.byShare ? "share" : "total"}`;
  if (typical === "untested") {
    const needed = `it takes ${data.tournament?.decisiveGrids} grids that both have finished.`;
    return [one, " was not tested against ", other, `: ${needed}`];
  }
  if (average !== "unclear") {
    return [one, ` is ${average} than `, other, `${by}: on average, rare failures included.`];
  }
  if (typical === "unclear") {
    return ["It is unclear whether ", one, " leads ", other, `${by}.`];
  }
  return [one, typical === "better" ? " leads " : " trails ", other, `${by}. ${proofText(found)}`];
}

/**
 * @param {string} title
 * @param {Content[]} content
 */
function term(title, content) {
  return content.length > 0
    ? [make("div", {}, make("dt", {}, title), make("dd", {}, ...content))]
    : [];
}

/** @param {?{wins: number, ties: number, losses: number}} tally */
function tallyTerm(tally) {
  const { wins = 0, ties = 0, losses = 0 } = tally ?? {};
  return term(
    "Grids",
    tally ? [`${whole(wins)} won, ${whole(ties)} tied, ${whole(losses)} lost`] : [],
  );
}

/**
 * One's lead on a grid, or null unless both have played every repeat there.
 * @param {Row} own
 * @param {Row} other
 * @param {"means" | "shares"} measure
 * @param {number} grid
 */
function leadOn(own, other, measure, grid) {
  const [ours, theirs] = [own[measure][grid], other[measure][grid]];
  const isPartial = grid in own.partlyPlayed || grid in other.partlyPlayed;
  return ours === null || theirs === null || isPartial ? null : ours - theirs;
}

/**
 * What the heat map tells of a pair that was not tested.
 * @param {Row} own
 * @param {Row} other
 */
function untestedFigures(own, other) {
  const [points, shares] = /** @type {const} */ (["means", "shares"]).map((measure) =>
    data.grids.flatMap((_, grid) => leadOn(own, other, measure, grid) ?? []),
  );
  /** @type {(leads: number[], inShare: boolean) => Content[]} */
  const mean = (leads, inShare) =>
    leads.length > 0 ? [differenceText(leads.reduce((a, b) => a + b) / leads.length, inShare)] : [];
  const [wins, ties, losses] = [1, 0, -1].map(
    (sign) => points.filter((lead) => Math.sign(lead) === sign).length,
  );
  return [
    ...term("Points, on average", mean(points, false)),
    ...term("Share, on average", mean(shares, true)),
    ...tallyTerm(points.length > 0 ? { wins, ties, losses } : null),
  ];
}

/** @param {Comparison} found */
function pairFigures({ typical, average }) {
  return [
    ...term("Points, typical grids", gapContent(typical.total, false)),
    ...term("Points, on average", gapContent(average.total, false)),
    ...term("Share, typical grids", gapContent(typical.share, true)),
    ...term("Share, on average", gapContent(average.share, true)),
    ...tallyTerm(typical.total),
  ];
}

/**
 * By the measure that ranks, among the grids on which both have played every repeat.
 * @param {Row} own
 * @param {Row} other
 */
function worstGrids(own, other) {
  const measure = data.tournament?.byShare ? "shares" : "means";
  const losses = data.grids.map((_, grid) => ({
    grid,
    loss: -(leadOn(own, other, measure, grid) ?? 0),
  }));
  return losses
    .filter(({ loss }) => loss > 0)
    .sort((a, b) => b.loss - a.loss)
    .slice(0, MAX_WORST_GRIDS);
}

/**
 * The repeat in which it lost most, of those that can be watched. If it has a fault on that grid,
 * it is one with a fault.
 * @param {number} entrant
 * @param {number} rival
 * @param {number} grid
 */
function costliestRepeat(entrant, rival, grid) {
  const hasFault = Number(data.details?.heatMap[entrant].faults[grid]) > 0;
  const losses = matchesOf(entrant, grid).flatMap((own) => {
    const other = matchAt(rival, grid, own.repeat);
    const fits = other && (!hasFault || own.fault !== undefined);
    return fits ? { repeat: own.repeat, loss: other.score - own.score } : [];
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
      { title: "Typical", style: "words", cell: (i) => [verdictTag(decisiveGap(differences[i]))] },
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
    this.#entrantMenu.value = String(entrant);
    this.#rivalMenu.value = String(rival);
    const untested = entrant === rival ? [] : untestedFigures(heatMap[entrant], heatMap[rival]);
    const figures = found ? pairFigures(found) : untested;
    fill(byId("pair-verdict"), pairVerdict(this.#details, this.#pair, found));
    fill(byId("pair-figures"), figures);
    byId("pair-difference").hidden = figures.length === 0;
    byId("pair-intervals").hidden = !found;
    showWorstGrids(heatMap, entrant, rival);
    const grouping = this.#groupingMenu.selectedIndex;
    const differences = found?.groups?.[grouping];
    if (differences) {
      showGroupDifferences(groupings[grouping].groups, differences);
    }
    byId("pair-groups").hidden = !differences;
  }
}
