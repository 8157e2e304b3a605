// Why a match cannot be shown, and the command that shows it if there is one.

/** @import { Details } from "./data.js" */
/** @import { Content } from "./dom.js" */
/** @import { Place } from "./links.js" */
import { data, hasRepeats, wasPlayed } from "./data.js";
import { make, nameLabel } from "./dom.js";

/** @param {string} text */
function shellWord(text) {
  return /^[\w+=.,:/@%-]+$/.test(text) ? text : `'${text.replaceAll("'", "'\\''")}'`;
}

/**
 * How to ask `desc` for what this page leaves out of its run.
 * @param {Details} details
 * @param {string} command
 * @param {string[]} flags
 * @param {string[]} operands
 * @returns {Content[]}
 */
export function howToRun({ run, database }, command, flags, operands) {
  if (!database) {
    return ["Whoever keeps the results can show it."];
  }
  const words = [
    ...["desc", command, "--run", String(run), ...flags],
    ...(database.path ? ["--db", database.path] : []),
    ...["--", ...operands],
  ];
  const folder = database.isInOwnFolder ? "that holds the database" : "where the page was made";
  return [`In the folder ${folder}, run `, make("code", {}, words.map(shellWord).join(" "))];
}

/**
 * @param {Place} place
 * @param {Details} details
 */
function howToWatch({ entrant, grid, repeat = 0, rival }, details) {
  const flags = [
    ...(repeat ? ["--repeat", String(repeat)] : []),
    ...(rival !== undefined && wasPlayed(rival, grid, repeat)
      ? ["--vs", data.entrants[rival]]
      : []),
  ];
  return howToRun(details, "replay", flags, [data.entrants[entrant], data.grids[grid].name]);
}

/**
 * @param {Place} place
 * @param {number} absent its entrant, or its rival
 * @returns {Content[]}
 */
export function whyAbsent(place, absent) {
  const { grid, repeat = 0 } = place;
  if (absent < 0 || grid < 0) {
    return [`The link names a ${absent < 0 ? "strategy" : "grid"} that is not on this page.`];
  }
  const subject = [
    nameLabel(data.entrants[absent]),
    " on ",
    nameLabel(data.grids[grid].name),
    repeat || hasRepeats ? `, repeat ${repeat},` : "",
  ];
  return data.details && wasPlayed(absent, grid, repeat)
    ? [...subject, " is not on this page. ", ...howToWatch(place, data.details)]
    : [...subject, " was not played in this run."];
}
