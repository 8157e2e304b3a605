// The results of Run all: the standings, where the strategy loses, and how it did last time.

/** @import { Content } from "../../../web/assets/dom.js" */
import { byId, fill, make, nameLabel, setText, tag } from "../../../web/assets/dom.js";
import { counted, percent, scoreText, signed, whole } from "../../../web/assets/format.js";
import { course } from "./course.js";

/**
 * @typedef {object} SuiteMatch
 * @property {string} grid
 * @property {number} repeat
 * @property {number} moves their hash
 * @property {number} score
 * @property {?number} share
 * @property {string} [fault] the outcome, if it is one
 * @property {string} detail
 */

/**
 * @typedef {object} SuiteRun
 * @property {string} strategy
 * @property {string} course its fingerprint
 * @property {number} code a hash of the files that played
 * @property {SuiteMatch[]} matches
 */

/** @param {number[]} values */
function sum(values) {
  return values.reduce((total, value) => total + value, 0);
}

/**
 * @param {{grid: string, score: number}[]} matches
 * @returns {Map<string, number>} the mean over each grid's repeats
 */
function scoresByGrid(matches) {
  const totals = new Map();
  matches.forEach(({ grid, score }) => totals.set(grid, (totals.get(grid) ?? 0) + score));
  return new Map([...totals].map(([grid, total]) => [grid, total / course.repeats]));
}

const rivalScores = course.rivals.standings.map(({ strategy }) => ({
  strategy,
  scores: scoresByGrid(course.rivals.matches.filter((match) => match.strategy === strategy)),
}));

/** @param {SuiteRun} run */
function standingOf({ strategy, matches }) {
  const shares = matches.flatMap(({ share }) => share ?? []);
  return {
    strategy,
    total: sum(matches.map(({ score }) => score)),
    share: shares.length === matches.length ? sum(shares) / shares.length : null,
  };
}

/** @param {{total: number, share: ?number}} standing */
function measureOf(standing) {
  return Math.round(1e9 * (standing[course.rankBy] ?? 0));
}

/**
 * @param {Content} name
 * @param {Content[]} cells
 */
function row(name, ...cells) {
  const figures = cells.map((cell) => make("td", {}, cell));
  return make("tr", {}, make("th", { scope: "row" }, name), ...figures);
}

/**
 * Returns the strategy's place in words.
 * @param {SuiteRun} run
 */
function drawStandings(run) {
  const own = standingOf(run);
  const all = [own, ...course.rivals.standings].sort((a, b) => measureOf(b) - measureOf(a));
  const ahead = (/** @type {typeof own} */ of) =>
    all.filter((each) => measureOf(each) > measureOf(of));
  const rows = all.map((each) => {
    const name = `${ahead(each).length + 1}. ${each.strategy}`;
    const made = row(name, whole(each.total), percent(each.share));
    made.setAttribute("aria-current", String(each === own));
    return made;
  });
  fill(byId("suite-standings"), rows);
  const next = ahead(own).at(-1);
  const gap =
    course.rankBy === "share"
      ? `${percent(Number(next?.share) - Number(own.share))} of the bound`
      : counted(Number(next?.total) - own.total, "point");
  const place = `${run.strategy} takes place ${ahead(own).length + 1} of ${all.length}`;
  const faults = run.matches.filter(({ fault }) => fault).length;
  const trouble = faults > 0 ? ` It had a fault in ${counted(faults, "match", "matches")}.` : "";
  return `${place} by ${course.rankBy}${next ? `, ${gap} behind ${next.strategy}` : ""}.${trouble}`;
}

/**
 * @param {SuiteRun} run
 * @param {SuiteRun} [previous]
 */
function changeInWords(run, previous) {
  if (!previous) {
    return "This is its first run. The next will be compared with it.";
  }
  const before = scoresByGrid(previous.matches);
  const changes = [...scoresByGrid(run.matches)].map(
    ([grid, now]) => now - Number(before.get(grid)),
  );
  const [better, worse] = [1, -1].map((sign) => changes.filter((each) => each * sign > 0).length);
  if (better + worse === 0) {
    return run.matches.every(({ moves }, i) => moves === previous.matches[i].moves)
      ? "It made the same moves as in your previous run, on every grid."
      : "It made other moves than in your previous run, but scored the same on every grid.";
  }
  const [own, old] = [run, previous].map(standingOf);
  const share =
    own.share === null || old.share === null
      ? ""
      : ` (${signed(own.share - old.share, percent)} in share)`;
  return (
    `Against your previous run: ${signed(own.total - old.total)} points${share}. ` +
    `Better on ${counted(better, "grid")}, worse on ${worse}, ` +
    `the same on ${changes.length - better - worse}.`
  );
}

/**
 * Faults come first, and then the grids on which it is furthest behind.
 * @param {SuiteRun} run
 * @param {SuiteRun | undefined} previous
 * @param {(match: SuiteMatch) => void} onChoose
 */
function drawGrids(run, previous, onChoose) {
  const before = scoresByGrid(previous?.matches ?? []);
  const lines = [...scoresByGrid(run.matches)].map(([grid, score]) => {
    const [worst] = run.matches
      .filter((match) => match.grid === grid)
      .sort((a, b) => Number(!a.fault) - Number(!b.fault) || a.score - b.score);
    const [best] = rivalScores
      .map(({ strategy, scores }) => ({ strategy, score: Number(scores.get(grid)) }))
      .sort((a, b) => b.score - a.score);
    return { grid, score, worst, best, lead: score - best.score };
  });
  lines.sort((a, b) => Number(!a.worst.fault) - Number(!b.worst.fault) || a.lead - b.lead);
  const rows = lines.map(({ grid, score, worst, best, lead }) => {
    const button = make(
      "button",
      { type: "button", title: "Run it on this grid" },
      nameLabel(grid),
    );
    button.addEventListener("click", () => onChoose(worst));
    const fault =
      worst.fault && make("p", { class: "small" }, tag(worst.fault, "bad"), ` ${worst.detail}`);
    const change = score - (before.get(grid) ?? score);
    const changed = change ? tag(signed(change, scoreText), change > 0 ? "good" : "bad") : "0";
    return row(
      make("div", {}, button, fault ?? ""),
      scoreText(score),
      make("span", {}, signed(lead, scoreText), make("small", { class: "quiet" }, best.strategy)),
      ...(previous ? [changed] : []),
    );
  });
  byId("suite-changes").hidden = !previous;
  fill(byId("suite-grids"), rows);
}

/**
 * @param {SuiteRun[]} runs the latest first
 * @param {(match: SuiteMatch) => void} onChoose
 */
export function drawSuite(runs, onChoose) {
  const [run, previous] = runs.filter((each) => each.course === course.fingerprint);
  byId("suite").hidden = !run;
  if (run) {
    setText(byId("suite-place"), drawStandings(run));
    setText(byId("suite-change"), changeInWords(run, previous));
    drawGrids(run, previous, onChoose);
  }
}
