// The words beside the board: the score and its parts, the move, note, output and outcome.

/** @import { Timeline } from "./timeline.js" */
import { mistakeAt, mistakeInWords, valueAt } from "./analysis.js";
import { fill, make, partOf, setText } from "./dom.js";
import { whole } from "./format.js";

const DIRECTION_NAMES = ["north", "east", "south", "west"];

/**
 * @param {string} name
 * @param {string} working
 * @param {number} points
 */
function partRow(name, working, points) {
  return make(
    "tr",
    {},
    make("th", { scope: "row" }, name),
    make("td", { class: "quiet" }, working),
    make("td", {}, whole(points)),
  );
}

/** @param {Timeline} line */
function scoreParts(line) {
  const { rules } = line.replay;
  /** @type {(name: string, count: number, points: number) => HTMLElement} */
  const product = (name, count, points) =>
    partRow(name, `${whole(count)} × ${whole(points)}`, count * points);
  return [
    product("Crunched", line.crunched, rules.spam),
    product("Leftover", line.spam - line.crunched, rules.leftover),
    product("Steps", line.frame, rules.step),
    ...(rules.switch ? [product("Switches", line.switches, rules.switch)] : []),
    ...(line.forfeit ? [partRow("Forfeit", "", line.forfeit)] : []),
  ];
}

/** @param {Timeline} line */
function moveInWords(line) {
  const { move } = line;
  if (!move) {
    return "none yet";
  }
  const to = line.rowAndColumn(line.cellOf(move.head));
  const words = `${"AB"[move.head]} ${DIRECTION_NAMES[move.direction]} to ${to.join(",")}`;
  return move.crunched ? `${words}, crunch` : words;
}

/** @param {Timeline} line */
function noteInWords({ commentary: { note, droppedFrom } }) {
  return droppedFrom > 0
    ? `${note} (Notes and marks were dropped from move ${whole(droppedFrom)} on.)`.trim()
    : note;
}

/**
 * @param {HTMLElement} root
 * @param {Timeline} line
 */
function drawAnalysis(root, { replay: { analysis }, frame }) {
  partOf(root, "value-figure").hidden = partOf(root, "mistake").hidden = !analysis;
  if (analysis) {
    const { value, isProved } = valueAt(analysis, frame);
    const mistake = mistakeAt(analysis, frame);
    setText(partOf(root, "value"), whole(value));
    partOf(root, "proved").hidden = !isProved;
    setText(partOf(root, "mistake"), mistake ? mistakeInWords(mistake) : "");
  }
}

/**
 * @param {HTMLElement} root a copy of match-view-template
 * @param {Timeline} line
 */
export function drawPanel(root, line) {
  const { replay, commentary } = line;
  const part = (/** @type {string} */ name) => partOf(root, name);
  setText(part("score"), whole(line.score));
  setText(part("step"), whole(line.frame));
  setText(part("last-step"), whole(line.last));
  fill(part("parts"), [make("tbody", {}, ...scoreParts(line))]);
  setText(part("move"), moveInWords(line));
  drawAnalysis(root, line);

  const { isSilenced = false } = replay;
  setText(
    part("note"),
    isSilenced
      ? "Notes, marks and output were left out, to keep the page small."
      : noteInWords(line),
  );
  part("note").classList.toggle("quiet", isSilenced);
  part("note-row").hidden = !commentary.hasNotes && !isSilenced;
  setText(part("printed"), line.output.get(line.frame)?.replace(/\n$/, "") ?? "");
  part("printed-row").hidden = line.output.size === 0;

  setText(part("outcome"), replay.outcome);
  setText(part("detail"), replay.fault ?? "");
  part("outcome").classList.toggle("bad", replay.fault !== undefined);
  part("outcome").classList.toggle("good", replay.outcome === "cleared");
  setText(part("warning"), replay.warning ? `Warning (the score stands): ${replay.warning}` : "");
  // A fault is told from the start, since it is what the viewer has come to see.
  part("outcome").hidden = !line.isAtEnd && replay.fault === undefined;
}
