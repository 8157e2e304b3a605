// Shows the sections that the data calls for, and follows links to matches.

import { data, ranking } from "./data.js";
import { byId, partOf } from "./dom.js";
import { showFaults } from "./faults.js";
import { HeatMap } from "./heat_map.js";
import { placeOf } from "./links.js";
import { ReportPlayer } from "./report_player.js";
import { showStandings } from "./standings.js";
import { showContents, showSummary } from "./summary.js";

/** @param {ReportPlayer} report */
async function followAddress(report) {
  const place = placeOf(location.hash);
  if (place) {
    await report.open(place);
    report.player.element.focus({ preventScroll: true });
    byId("player").scrollIntoView();
  }
}

/**
 * The opening match waits until it can be seen, and for good if the reader wants less motion.
 * @param {ReportPlayer} report
 */
async function openFirstMatch(report) {
  const { player } = report;
  await report.open({ ...(data.matches[0] ?? { entrant: ranking[0], grid: 0 }), step: 0 });
  const { line } = player;
  const watcher = new IntersectionObserver((sightings) => {
    if (sightings.some(({ isIntersecting }) => isIntersecting)) {
      watcher.disconnect();
      if (line && player.line === line && line.frame === 0) {
        player.playback.play();
      }
    }
  });
  if (!matchMedia("(prefers-reduced-motion: reduce)").matches) {
    watcher.observe(partOf(player.element, "match-views"));
  }
}

function startPlayer() {
  const heatMap = data.details && new HeatMap(data.details.heatMap);
  const player = new ReportPlayer(({ entrant, grid }) => heatMap?.highlight(entrant, grid));
  addEventListener("hashchange", () => followAddress(player));
  // A link to where the page already is changes no address, but should play its match again.
  addEventListener("click", ({ target, defaultPrevented }) => {
    if (
      !defaultPrevented &&
      target instanceof Element &&
      target.closest("a")?.hash === location.hash
    ) {
      followAddress(player);
    }
  });
  if (placeOf(location.hash)) {
    followAddress(player);
  } else {
    openFirstMatch(player);
  }
}

showSummary();
if (data.tournament) {
  showStandings(data.tournament);
  showFaults(data.tournament);
}
if (data.entrants.length > 0 && data.grids.length > 0) {
  startPlayer();
}
showContents();
