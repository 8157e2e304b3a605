// Each entrant's faults and failures after the game's end, and the entrants that could not play.

/** @import { Section } from "./address.js" */
/** @import { Incident, Rejection, Standing, Tournament } from "./data.js" */
import { data, hasRepeats } from "./data.js";
import { byId, fill, make, nameLabel, tag } from "./dom.js";
import { counted, whole } from "./format.js";
import { entrantIn, linkTo } from "./links.js";

/** Up to this many lists start open. */
const MAX_OPEN_LISTS = 3;

/**
 * @param {number} entrant
 * @param {Incident[]} listed
 * @param {number} count of which those are the first
 * @param {(incident: Incident) => HTMLElement} tagOf
 */
function incidentItems(entrant, listed, count, tagOf) {
  const items = listed.map((incident) => {
    const { grid, repeat, step, detail } = incident;
    const href = linkTo({ entrant, grid, repeat, step });
    const link = make("a", { href }, nameLabel(data.grids[grid].name));
    const which = hasRepeats ? `, repeat ${repeat} ` : " ";
    return make("li", {}, link, which, tagOf(incident), " ", make("bdi", {}, detail));
  });
  const more = make("li", { class: "quiet" }, `and ${whole(count - listed.length)} more`);
  return count > listed.length ? [...items, more] : items;
}

/**
 * @param {Standing} standing
 * @param {{faults: Incident[], warnings: Incident[]}} listed
 */
function faultList({ entrant, faults, warnings, matches }, listed) {
  const late = warnings > 0 ? ` and ${counted(warnings, "failure")} after the end` : "";
  const tally = `${counted(faults, "fault")}${late} in ${counted(matches, "match", "matches")}`;
  return make(
    "details",
    { id: `faults-${entrant}` },
    make("summary", {}, nameLabel(data.entrants[entrant]), " ", tally),
    make(
      "ul",
      {},
      ...incidentItems(entrant, listed.faults, faults, ({ outcome }) => tag(outcome, "bad")),
      ...incidentItems(entrant, listed.warnings, warnings, () => tag("after the end")),
    ),
  );
}

/** @param {Rejection} rejection */
function rejectionItem({ name, reason }) {
  return reason
    ? make(
        "details",
        {},
        make("summary", {}, nameLabel(name)),
        make("pre", { tabindex: "0" }, reason),
      )
    : make("p", {}, nameLabel(name));
}

/** @param {Standing[]} standings */
function faultsInWords(standings) {
  const faulty = standings.filter(({ faults }) => faults > 0).length;
  const warned = standings.filter(({ warnings }) => warnings > 0).length;
  const some = (/** @type {number} */ count) => counted(count, "strategy", "strategies");
  const sentences = [
    faulty > 0
      ? `${some(faulty)} made an illegal move, crashed or broke a limit.`
      : "No match ended in an illegal move, a crash or a broken limit.",
  ];
  if (warned > 0) {
    sentences.push(`${some(warned)} failed after the game's end; those scores stand.`);
  }
  if (faulty + warned > 0) {
    sentences.push(data.details ? "Choose a grid to see how." : "The details are withheld.");
  }
  return sentences.join(" ");
}

/** @returns {Section} */
function faultsSection() {
  /** @type {(hash: string) => ?HTMLDetailsElement} */
  const listAt = (hash) => document.querySelector(`#faults-${entrantIn(hash, "faults")}`);
  return {
    owns: (hash) => listAt(hash) !== null,
    show: (hash) => listAt(hash)?.setAttribute("open", ""),
    reveal: (hash) => {
      listAt(hash)?.querySelector("summary")?.focus({ preventScroll: true });
      listAt(hash)?.scrollIntoView();
    },
    address: () => "",
  };
}

/** @param {Tournament} tournament */
export function showFaults({ standings, rejected }) {
  const listed = data.details?.incidents;
  const lists = listed
    ? standings
        .filter(({ faults, warnings }) => faults + warnings > 0)
        .map((standing) => faultList(standing, listed[standing.entrant]))
    : [];
  const rejections =
    rejected.length > 0
      ? [make("h3", {}, "Rejected, and not ranked"), ...rejected.map(rejectionItem)]
      : [];
  fill(byId("fault-lists"), [
    make("p", { class: "quiet" }, faultsInWords(standings)),
    ...lists,
    ...rejections,
  ]);
  const folded = byId("fault-lists").querySelectorAll("details");
  folded.forEach((list) => (list.open = folded.length <= MAX_OPEN_LISTS));
  byId("faults").hidden = false;
  return faultsSection();
}
