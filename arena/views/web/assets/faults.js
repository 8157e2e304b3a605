// Each entrant's faults, and the entrants that could not play at all.

/** @import { Fault, Rejection, Standing, Tournament } from "./data.js" */
import { data } from "./data.js";
import { byId, fill, make, nameLabel, tag } from "./dom.js";
import { counted, whole } from "./format.js";
import { linkTo } from "./links.js";

/** Up to this many lists start open. */
const MAX_OPEN_LISTS = 3;

/**
 * @param {number} entrant
 * @param {Fault} fault
 */
function faultItem(entrant, { grid, repeat, step, outcome, detail }) {
  const link = make(
    "a",
    { href: linkTo({ entrant, grid, repeat, step }) },
    nameLabel(data.grids[grid].name),
  );
  const which = Number(data.tournament?.repeats) > 1 ? `, repeat ${repeat} ` : " ";
  return make("li", {}, link, which, tag(outcome, "bad"), " ", make("bdi", {}, detail));
}

/**
 * @param {Standing} standing
 * @param {Fault[]} listed
 */
function faultList({ entrant, faults, matches }, listed) {
  const items = listed.map((fault) => faultItem(entrant, fault));
  if (faults > listed.length) {
    items.push(make("li", { class: "quiet" }, `and ${whole(faults - listed.length)} more`));
  }
  const tally = `${counted(faults, "fault")} in ${counted(matches, "match", "matches")}`;
  return make(
    "details",
    {},
    make("summary", {}, nameLabel(data.entrants[entrant]), tally),
    make("ul", {}, ...items),
  );
}

/** @param {Rejection} rejection */
function rejectionEntry({ name, reason }) {
  return reason
    ? make(
        "details",
        {},
        make("summary", {}, nameLabel(name)),
        make("pre", { tabindex: "0" }, reason),
      )
    : make("p", {}, nameLabel(name));
}

/** @param {number} count of the entrants with faults */
function faultsInWords(count) {
  if (count === 0) {
    return "No match ended in an illegal move, a crash or a broken limit.";
  }
  const who = counted(count, "strategy", "strategies");
  const more = data.details ? "Choose a grid to see how." : "The details are withheld.";
  return `${who} made an illegal move, crashed or broke a limit. ${more}`;
}

/** @param {Tournament} tournament */
export function showFaults({ standings, rejected }) {
  const listed = data.details?.faults;
  const faulty = standings.filter(({ faults }) => faults > 0);
  const lists = listed
    ? faulty.map((standing) => faultList(standing, listed[standing.entrant]))
    : [];
  const refusals =
    rejected.length > 0
      ? [make("h3", {}, "Rejected, and not ranked"), ...rejected.map(rejectionEntry)]
      : [];
  fill(byId("fault-lists"), [
    make("p", { class: "quiet" }, faultsInWords(faulty.length)),
    ...lists,
    ...refusals,
  ]);
  const folded = byId("fault-lists").querySelectorAll("details");
  folded.forEach((list) => (list.open = folded.length <= MAX_OPEN_LISTS));
  byId("faults").hidden = false;
}
