// Shows the sections that the data calls for.

/** @import { Section } from "./address.js" */
import { connectAddress } from "./address.js";
import { data } from "./data.js";
import { showFaults } from "./faults.js";
import { showGroups } from "./groups.js";
import { HeadToHead } from "./head_to_head.js";
import { HeatMap } from "./heat_map.js";
import { signalOverflow } from "./overflow.js";
import { ReportPlayer } from "./report_player.js";
import { showStandings } from "./standings.js";
import { showContents, showSummary } from "./summary.js";

function showSections() {
  const { tournament, details, entrants, grids } = data;
  /** @type {Section[]} */
  const shown = [];
  if (tournament) {
    showStandings(tournament);
    shown.push(showFaults(tournament));
  }
  if (entrants.length > 0 && grids.length > 0) {
    const heatMap = details && new HeatMap(details.heatMap);
    const player = new ReportPlayer(({ entrant, grid }) => heatMap?.highlight(entrant, grid));
    if (!player.owns(location.hash)) {
      player.openFirstMatch();
    }
    shown.push(player);
  }
  if (details && entrants.length > 0) {
    showGroups(details.groupings);
  }
  if (details && entrants.length > 1) {
    shown.push(new HeadToHead(details));
  }
  return shown;
}

showSummary();
const addressable = showSections();
showContents();
signalOverflow();
connectAddress(addressable);
