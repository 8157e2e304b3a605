// The standings, with how sure each lead is.

/** @import { Gap, Standing, Tournament } from "./data.js" */
/** @import { Content } from "./dom.js" */
import { data } from "./data.js";
import { byId, fill, make, nameLabel, tag } from "./dom.js";
import { counted, percent, signed, tenths, whole } from "./format.js";

/**
 * @typedef {object} Column
 * @property {string} title
 * @property {string} [style] its class
 * @property {(standing: Standing) => Content[]} cell
 * @property {boolean} [omitted]
 */

/** @param {number} difference */
function differenceText(difference) {
  return signed(difference, data.tournament?.byShare ? percent : tenths);
}

/** @param {Gap} gap */
function intervalText({ low, high }) {
  return low === null || high === null
    ? "too few grids"
    : `${differenceText(low)} to ${differenceText(high)}`;
}

/** @param {Standing} standing */
function rankCell({ rank }) {
  return [make("span", { class: rank === 1 ? "rank first" : "rank" }, String(rank))];
}

/** @param {Standing} standing */
function nameCell({ entrant }) {
  return [make("strong", {}, nameLabel(data.entrants[entrant]))];
}

/** @param {Standing} standing */
function leadCell({ lead }) {
  return lead ? [lead.verdict === "better" ? tag("clear", "good") : tag("unclear")] : [];
}

/** @param {Standing} standing */
function marginCell({ lead }) {
  return lead
    ? [`${differenceText(lead.mean)} `, make("small", {}, `(${intervalText(lead)})`)]
    : [];
}

/** @param {Standing} standing */
function faultsCell({ faults }) {
  return [faults > 0 ? tag(whole(faults), "bad") : "0"];
}

/**
 * Plots each gap to the leader on one scale. An interval without an end runs to the edge.
 * @param {Standing[]} standings
 * @returns {Column["cell"]}
 */
function gapPlotter(standings) {
  const values = standings.flatMap(({ gap }) =>
    gap ? [gap.low ?? gap.mean, gap.high ?? gap.mean] : [],
  );
  const least = Math.min(0, ...values);
  const most = Math.max(0, ...values);
  const placeOnPlot = (/** @type {number} */ value) =>
    `${(100 * (value - least)) / (most - least || 1)}%`;
  return (standing) => {
    const { gap } = standing;
    if (!gap && standing !== standings[0]) {
      return [];
    }
    const words = gap ? `${differenceText(gap.mean)} (${intervalText(gap)})` : "the leader";
    const plot = make(
      "span",
      { class: "interval", role: "img", "aria-label": words, title: words },
      make("i"),
      make("b"),
    );
    plot.style.setProperty("--zero", placeOnPlot(0));
    plot.style.setProperty("--mean", placeOnPlot(gap?.mean ?? 0));
    plot.style.setProperty("--low", placeOnPlot(gap ? (gap.low ?? least) : 0));
    plot.style.setProperty("--high", placeOnPlot(gap ? (gap.high ?? most) : 0));
    return [plot];
  };
}

/** @param {Standing[]} standings */
function hasShares(standings) {
  return standings.some(({ share }) => share !== null);
}

/**
 * @param {Tournament} tournament
 * @returns {Column[]}
 */
function standingsColumns({ standings, missing }) {
  const alone = standings.length < 2;
  /** @type {Column[]} */
  const columns = [
    { title: "#", cell: rankCell },
    { title: "Strategy", style: "words", cell: nameCell },
    { title: "Total", style: "total", cell: ({ total }) => [whole(BigInt(total))] },
    { title: "Share", cell: ({ share }) => [percent(share)], omitted: !hasShares(standings) },
    { title: "Lead", style: "words", cell: leadCell, omitted: alone },
    { title: "Over the next", style: "words", cell: marginCell, omitted: alone },
    { title: "Gap to the leader", style: "plot", cell: gapPlotter(standings), omitted: alone },
    { title: "Mean", cell: ({ mean }) => [tenths(mean)] },
    { title: "Won", cell: ({ gridsWon }) => [whole(gridsWon)], omitted: alone },
    { title: "Played", cell: ({ matches }) => [whole(matches)], omitted: missing === 0 },
    { title: "Faults", cell: faultsCell },
  ];
  return columns.filter((column) => !column.omitted);
}

/**
 * @param {Tournament} tournament
 * @returns {Content[]}
 */
function verdictOf({ standings, missing, gridCount, decisiveGrids }) {
  const [first, second] = standings.slice(0, 2).flatMap(nameCell);
  if (!second) {
    return first ? [first, " is the only strategy ranked."] : ["No strategy was ranked."];
  }
  const tied = standings.filter(({ rank }) => rank === 1).length;
  if (tied > 1) {
    return tied > 2
      ? [`${whole(tied)} strategies share first place.`]
      : [first, " and ", second, " share first place."];
  }
  const wins = missing > 0 ? " leads so far" : " wins";
  if (standings[0].lead?.verdict === "better") {
    return [first, `${wins}, clearly ahead of `, second, "."];
  }
  return gridCount < decisiveGrids
    ? [first, `${wins}, but it takes ${counted(decisiveGrids, "grid")} to tell a lead from luck.`]
    : [first, `${wins}, but its lead over `, second, " is within noise."];
}

/** @param {Tournament} tournament */
function methodOf({ standings, byShare }) {
  const sentences = [`Ranked by ${byShare ? "share" : "total score"}.`];
  if (hasShares(standings)) {
    sentences.push(
      "Share is the part of the possible gain that was made, on average over the grids: 0% for",
      "not moving, and 100% for a proven upper bound, which even perfect play may not reach.",
    );
  }
  if (standings.length > 1) {
    sentences.push(
      "The lead over the next and the gap to the leader are mean differences on a grid, with 95%",
      "intervals from a paired test; a lead is clear if its interval lies above zero. A grid is",
      "won by all who have its best score.",
    );
  }
  return sentences.join(" ");
}

/** @param {Tournament} tournament */
export function showStandings(tournament) {
  const columns = standingsColumns(tournament);
  const titles = columns.map(({ title, style = "" }) =>
    make("th", { scope: "col", class: style }, title),
  );
  const rows = tournament.standings.map((standing) =>
    make(
      "tr",
      {},
      ...columns.map(({ style = "", cell }) => make("td", { class: style }, ...cell(standing))),
    ),
  );
  fill(byId("verdict"), verdictOf(tournament));
  fill(byId("standings-table"), [
    make("thead", {}, make("tr", {}, ...titles)),
    make("tbody", {}, ...rows),
  ]);
  byId("standings-note").textContent = methodOf(tournament);
  byId("standings-frame").hidden = byId("standings-note").hidden = rows.length === 0;
  byId("standings").hidden = false;
}
