// The words round the tables: the title, what is missing or left out, and the rules.

/** @import { Details, Tournament } from "./data.js" */
import { data } from "./data.js";
import { byId, fill, make, showIfAny } from "./dom.js";
import { counted, signed, whole } from "./format.js";

/**
 * @param {string} title
 * @param {string[]} facts
 */
function showTitle(title, facts) {
  document.title = `${title} · DESC`;
  byId("title").textContent = title;
  fill(
    byId("subtitle"),
    facts.flatMap((fact, i) => [i > 0 ? " · " : "", make("span", {}, fact)]),
  );
}

/** @param {Tournament} tournament */
function playedCount({ standings }) {
  return standings.reduce((sum, standing) => sum + standing.matches, 0);
}

/** @param {Tournament} tournament */
function describeTournament(tournament) {
  const { gridCount, repeats, missing, notice, withheld, started } = tournament;
  showTitle("Tournament results", [
    counted(data.entrants.length, "strategy", "strategies"),
    counted(gridCount, data.details ? "grid" : "undisclosed grid"),
    ...(repeats > 1 ? [counted(repeats, "repeat")] : []),
    counted(playedCount(tournament), "match", "matches"),
    `${started.slice(0, -":00".length)} UTC`,
  ]);
  showIfAny("by-chance", notice ? [notice] : []);
  showIfAny("withheld", withheld ? [withheld] : []);
  if (missing > 0) {
    showIfAny("incomplete", [
      `These results are incomplete: ${counted(missing, "match is", "matches are")} missing, `,
      "left to other shards or by an interrupt. Totals over different grids cannot be compared.",
    ]);
  }
}

function describeMatch() {
  const [{ repeat }] = data.matches;
  const [{ name, rows, cols }] = data.grids;
  showTitle(`${data.entrants.join(" vs ")} on ${name}`, [
    `${rows} × ${cols} cells`,
    ...(repeat > 0 ? [`repeat ${repeat}`] : []),
    ...data.matches.map(({ outcome, score }) => `${outcome}, score ${whole(score)}`),
  ]);
}

/**
 * @param {Tournament} tournament
 * @param {Details} details
 */
function describeSelection(tournament, { maxBytes }) {
  const played = playedCount(tournament);
  const embedded = data.matches.length;
  const silenced = data.matches.filter((match) => match.remarks === null).length;
  const cuts = [];
  if (embedded < played) {
    const tally = `${whole(embedded)} of ${whole(played)}`;
    cuts.push(`holds a selection of the replays (${tally}; a cell without one is in italics)`);
  }
  if (silenced > 0) {
    cuts.push(`leaves out the notes, marks and output of ${counted(silenced, "replay")}`);
  }
  if (cuts.length > 0) {
    showIfAny("selection", [
      `To open quickly and stay under ${maxBytes / 1e6} MB, this page ${cuts.join(", and ")}. ` +
        "Every match counts in the scores.",
    ]);
  }
}

function showRules() {
  const { rules, tournament, details } = data;
  const settings = [
    ["Spam crunched", signed(rules.spam)],
    ["Spam left over", signed(rules.leftover)],
    ["Each step", signed(rules.step)],
    ["Changing heads", rules.switch ? signed(rules.switch) : "free"],
    ["Following the tail", rules.follow_tail ? "allowed" : "not allowed"],
    ["Step limit", rules.max_steps === "auto" ? "16 for each cell" : whole(rules.max_steps)],
    ["A fault", rules.on_fault === "forfeit" ? "forfeits any gain" : "keeps the score"],
    ["CPU for a match", tournament?.limits.cpu],
    ["Memory", tournament?.limits.memory],
    ["Seed", details?.seed],
  ];
  fill(
    byId("settings"),
    settings.flatMap(([name, value]) =>
      name && value ? make("div", {}, make("dt", {}, name), make("dd", {}, value)) : [],
    ),
  );
  byId("rules").hidden = false;
}

export function showSummary() {
  const { tournament, details } = data;
  if (tournament) {
    describeTournament(tournament);
  } else {
    describeMatch();
  }
  if (tournament && details) {
    describeSelection(tournament, details);
  }
  showRules();
  byId("footer").textContent =
    `Made by desc ${data.version}${details ? ` from run ${details.run}` : ""}.`;
}

/** Lists the sections that are shown. */
export function showContents() {
  for (const link of byId("contents").querySelectorAll("a")) {
    link.hidden = byId(link.hash.slice(1)).hidden;
  }
  byId("contents").hidden = !data.tournament;
}
