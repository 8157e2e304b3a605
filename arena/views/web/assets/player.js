// The player: it opens the match that is chosen, and keeps all that shows it at the same frame.

/** @import { Match } from "./data.js" */
/** @import { Content } from "./dom.js" */
/** @import { Place } from "./links.js" */
import { Board } from "./board.js";
import { Chart } from "./chart.js";
import { data, matchesOf } from "./data.js";
import { byId, byIdAs, make, nameLabel, setText, showIfAny } from "./dom.js";
import { linkTo } from "./links.js";
import { Menus } from "./menus.js";
import { drawPanel } from "./panel.js";
import { Playback } from "./playback.js";
import { Timeline } from "./timeline.js";
import { unpackMatch } from "./unpack.js";

/** Browsers refuse to change the address many times a second. */
const ADDRESS_DELAY_MS = 300;

/** @param {string} text */
function shellWord(text) {
  return /^[\w+=.,:/@%-]+$/.test(text) ? text : `'${text.replaceAll("'", "'\\''")}'`;
}

/**
 * @param {Place} place
 * @returns {Content[]}
 */
function whyAbsent({ entrant, grid, repeat }) {
  if (entrant < 0 || grid < 0) {
    return [`The link names a ${entrant < 0 ? "strategy" : "grid"} that is not on this page.`];
  }
  const names = [data.entrants[entrant], data.grids[grid].name];
  const subject = [
    nameLabel(names[0]),
    " on ",
    nameLabel(names[1]),
    repeat ? `, repeat ${repeat},` : "",
  ];
  const { tournament, details } = data;
  if (
    !tournament ||
    !details ||
    details.heatMap[entrant].means[grid] === null ||
    Number(repeat) >= tournament.repeats
  ) {
    return [...subject, " was not played in this run."];
  }
  const flags = `--run ${details.run}${repeat ? ` --repeat ${repeat}` : ""}`;
  const command = make("code", {}, `desc replay ${flags} -- ${names.map(shellWord).join(" ")}`);
  return [...subject, " is not on this page. Where the results are kept, run ", command];
}

export class Player {
  playback = new Playback(() => this.draw());
  board = new Board();
  menus = new Menus((place) => this.choose(place));
  /** @type {?Timeline} */
  line = null;
  #chart = new Chart((frame) => this.jump(frame));
  #onOpen;
  /** Counts the matches opened, so that one that is slow to unpack cannot replace a later one. */
  #opened = 0;
  #addressTimer = 0;

  /** @param {(place: Place) => void} onOpen */
  constructor(onOpen) {
    this.#onOpen = onOpen;
    byId("player").hidden = false;
  }

  /**
   * Plays a match from its start, or stands at the place's step.
   * @param {Place} place
   */
  async open(place) {
    const ticket = ++this.#opened;
    const match = matchesOf(place.entrant, place.grid).find(
      ({ repeat }) => repeat === (place.repeat ?? repeat),
    );
    clearTimeout(this.#addressTimer);
    this.line = null;
    this.playback.pause();
    this.say("");
    if (place.entrant >= 0 && place.grid >= 0) {
      this.menus.show({ ...place, repeat: match?.repeat });
      this.#onOpen(place);
    }
    if (!match) {
      this.#explain(whyAbsent(place));
      return;
    }
    const unpacked = await unpackMatch(match).catch(() => null);
    if (ticket !== this.#opened) {
      return;
    }
    if (unpacked) {
      this.#start(new Timeline(match, data.grids[match.grid], unpacked), place.step);
    } else {
      this.#explain(["This replay cannot be unpacked: the file is damaged, or the browser old."]);
    }
  }

  /**
   * Opens a match and puts it in the address bar.
   * @param {Place} place
   */
  choose(place) {
    this.open(place);
    history.replaceState(null, "", linkTo(place));
  }

  /** @param {number} frame */
  jump(frame) {
    this.board.isRoaming = false;
    this.playback.jump(frame);
    this.#updateAddress();
  }

  togglePause() {
    if (this.playback.isMoving) {
      this.jump(this.playback.frame);
    } else {
      this.board.isRoaming = false;
      this.playback.play();
      this.#updateAddress();
    }
  }

  /** @param {string} message which stays until the next key or match */
  say(message) {
    setText(byId("message"), message);
  }

  draw() {
    const { line, playback, board } = this;
    byIdAs("delay-menu", HTMLSelectElement).value = String(playback.delay);
    if (!line) {
      return;
    }
    line.seek(playback.frame);
    board.draw();
    this.#chart.draw();
    drawPanel(line);
    byIdAs("scrubber", HTMLInputElement).value = String(line.frame);
    byIdAs("link", HTMLAnchorElement).href = linkTo({ ...line.match, step: line.frame });
    setText(byId("play"), playback.isMoving ? "Pause" : line.isAtEnd ? "Again" : "Play");
    byId("marks").setAttribute("aria-pressed", String(board.showsMarks));
    byId("zoom").setAttribute("aria-pressed", String(board.isZoomed));
  }

  /** @param {Content[]} absence why there is no match to show, or nothing if there is one */
  #explain(absence) {
    showIfAny("absent", absence);
    byId("stage").hidden = absence.length > 0;
  }

  /**
   * @param {Timeline} line
   * @param {number} [step]
   */
  #start(line, step) {
    this.#explain([]);
    this.line = line;
    this.playback.last = line.last;
    byIdAs("scrubber", HTMLInputElement).max = String(line.last);
    byId("board").setAttribute("aria-label", boardLabel(line.match));
    this.board.load(line);
    this.#chart.load(line);
    this.playback.jump(step ?? 0);
    if (step === undefined) {
      this.playback.play();
    }
  }

  /** A match that stands paused has its step in the address. */
  #updateAddress() {
    const step = this.playback.isMoving ? undefined : this.playback.frame;
    const link = this.line && linkTo({ ...this.line.match, step });
    clearTimeout(this.#addressTimer);
    this.#addressTimer = setTimeout(
      () => link && history.replaceState(null, "", link),
      ADDRESS_DELAY_MS,
    );
  }
}

/** @param {Match} match */
function boardLabel({ entrant, grid }) {
  return `${data.entrants[entrant]} on ${data.grids[grid].name}`;
}
