// The standings, with how sure each lead is.

/** @import { Standing, Tournament } from "./data.js" */
/** @import { Content } from "./dom.js" */
/** @import { Column } from "./table.js" */
import { data } from "./data.js";
import { byId, fill, make, nameLabel, tag } from "./dom.js";
import { counted, percent, tenths, whole } from "./format.js";
import { differenceText, gapContent, intervalText, verdictTag } from "./gaps.js";
import { linkToEntrant } from "./links.js";
import { fillTable } from "./table.js";

/** @param {Standing} standing */
function rankCell({ rank }) {
  return [make("span", { class: rank === 1 ? "rank first" : "rank" }, String(rank))];
}

/** @param {Standing} standing */
function boldName({ entrant }) {
  return make("strong", {}, nameLabel(data.entrants[entrant]));
}

/** @param {Standing} standing */
function nameCell(standing) {
  const href = linkToEntrant("compare", standing.entrant);
  const name = boldName(standing);
  return [data.details?.comparisons.length ? make("a", { href }, name) : name];
}

/** @param {Standing} standing */
function leadCell(standing) {
  if (standing === data.tournament?.standings.at(-1)) {
    return [];
  }
  return [standing.lead?.verdict === "better" ? tag("clear", "good") : verdictTag(standing.lead)];
}

/** @param {Standing} standing */
function faultsCell({ entrant, faults, warnings }) {
  const tags = [
    faults > 0 ? tag(whole(faults), "bad") : "0",
    ...(warnings > 0 ? [" ", tag(`+${whole(warnings)}`)] : []),
  ];
  const href = linkToEntrant("faults", entrant);
  return data.details && faults + warnings > 0 ? [make("a", { href }, ...tags)] : tags;
}

/**
 * Plots each gap to the leader on one scale. An interval without an end runs to the edge.
 * @param {Standing[]} standings
 * @returns {Column<Standing>["cell"]}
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
 * @returns {Column<Standing>[]}
 */
function standingsColumns({ standings, missing, byShare }) {
  const alone = standings.length < 2;
  /** @type {Column<Standing>[]} */
  const measures = [
    { title: "Total", cell: ({ total }) => [whole(BigInt(total))] },
    { title: "Share", cell: ({ share }) => [percent(share)], omitted: !hasShares(standings) },
  ];
  const [ranked, other] = byShare ? measures.reverse() : measures;
  return [
    { title: "#", cell: rankCell },
    { title: "Strategy", style: "words pinned", cell: nameCell },
    { ...ranked, style: "ranked" },
    other,
    { title: "Faults", cell: faultsCell },
    { title: "Lead", style: "words", cell: leadCell, omitted: alone },
    {
      title: "Over the next",
      style: "words",
      cell: ({ lead }) => gapContent(lead),
      omitted: alone,
    },
    { title: "Gap to the leader", style: "plot", cell: gapPlotter(standings), omitted: alone },
    { title: "Mean", cell: ({ mean }) => [tenths(mean)] },
    { title: "Won", cell: ({ gridsWon }) => [whole(gridsWon)], omitted: alone },
    { title: "Played", cell: ({ matches }) => [whole(matches)], omitted: missing === 0 },
  ];
}

/**
 * @param {Tournament} tournament
 * @returns {Content[]}
 */
function verdictOf({ standings, missing, decisiveGrids }) {
  const [first, second] = standings.slice(0, 2).map(boldName);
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
  const needed = counted(decisiveGrids, "grid") + (missing > 0 ? " that both have finished" : "");
  const sentences = {
    better: [`${wins}, clearly ahead of `, second, "."],
    unclear: [`${wins}, but its lead over `, second, " is within noise."],
    worse: [`${wins}, but `, second, " clearly leads on the grids that both have finished."],
    untested: [`${wins}. Its lead over `, second, ` was not tested: that takes ${needed}.`],
  };
  return [first, ...sentences[standings[0].lead?.verdict ?? "untested"]];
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
      "intervals from a paired test of typical grids; a lead is clear if its",
      "interval lies above zero. A grid is won by all who have its best score.",
    );
  }
  if (standings.some(({ warnings }) => warnings > 0)) {
    sentences.push("Under Faults, + counts failures after the game's end, which cost nothing.");
  }
  return sentences.join(" ");
}

/** @param {Tournament} tournament */
export function showStandings(tournament) {
  const { standings } = tournament;
  fill(byId("verdict"), verdictOf(tournament));
  fillTable(byId("standings-table"), standingsColumns(tournament), standings);
  byId("standings-hint").hidden = !data.details?.comparisons.length;
  byId("standings-note").textContent = methodOf(tournament);
  byId("standings-frame").hidden = byId("standings-note").hidden = standings.length === 0;
  byId("standings").hidden = false;
}
