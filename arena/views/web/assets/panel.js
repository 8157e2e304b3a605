// The words beside the board: the score and its parts, the move, the note and the outcome.

/** @import { Timeline } from "./timeline.js" */
import { data } from "./data.js";
import { byId, fill, make, setText } from "./dom.js";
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
  const { rules } = data;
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

/** @param {Timeline} line */
export function drawPanel(line) {
  const { match, commentary } = line;
  setText(byId("score"), whole(line.score));
  setText(byId("step"), whole(line.frame));
  setText(byId("last-step"), whole(line.last));
  fill(byId("parts"), [make("tbody", {}, ...scoreParts(line))]);
  setText(byId("move"), moveInWords(line));

  const isSilenced = match.remarks === null;
  setText(
    byId("note"),
    isSilenced ? "Notes and marks were left out, to keep the page small." : noteInWords(line),
  );
  byId("note").classList.toggle("quiet", isSilenced);
  byId("note-row").hidden = !commentary.hasNotes && !isSilenced;

  setText(byId("outcome"), match.outcome);
  setText(byId("detail"), match.fault ?? "");
  byId("outcome").className =
    `tag ${match.fault !== undefined ? "bad" : match.outcome === "cleared" ? "good" : ""}`;
  byId("outcome-row").hidden = !line.isAtEnd;
}
