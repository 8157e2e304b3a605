// The report's player: it opens the match that is chosen, and keeps the address in step with it.

/** @import { Binding } from "./controls.js" */
/** @import { Content } from "./dom.js" */
/** @import { Place } from "./links.js" */
import { isBrowserKey, signOf } from "./controls.js";
import { data, matchesOf } from "./data.js";
import { byId, make, nameLabel, showIfAny } from "./dom.js";
import { linkTo } from "./links.js";
import { Menus } from "./menus.js";
import { Player } from "./player.js";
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

export class ReportPlayer {
  player = new Player(byId("player"), {
    bindings: [
      { keys: [["["], ["]"]], help: "the previous, the next grid", act: this.#goRound("grid") },
      {
        keys: [["{"], ["}"]],
        help: "the previous, the next strategy",
        act: this.#goRound("entrant"),
      },
    ],
    linkTo: (step) => linkTo({ ...this.#place, step }),
    onSeek: () => this.#updateAddress(),
  });
  #menus = new Menus((place) => this.choose(place));
  /** @type {Place} */
  #place = { entrant: 0, grid: 0 };
  #onOpen;
  /** Counts the matches opened, so that one that is slow to unpack cannot replace a later one. */
  #opened = 0;
  #addressTimer = 0;

  /** @param {(place: Place) => void} onOpen */
  constructor(onOpen) {
    this.#onOpen = onOpen;
    byId("player").hidden = false;
    addEventListener("keydown", (event) => this.#offerKey(event));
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
    this.player.unload();
    if (place.entrant >= 0 && place.grid >= 0) {
      this.#menus.show({ ...place, repeat: match?.repeat });
      this.#onOpen(place);
    }
    if (!match) {
      this.#explain(whyAbsent(place));
      return;
    }
    const replay = await unpackMatch(match).catch(() => null);
    if (ticket !== this.#opened) {
      return;
    }
    if (replay) {
      this.#explain([]);
      this.#place = { ...place, repeat: match.repeat };
      this.player.load(replay, { step: place.step });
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

  /**
   * @param {"entrant" | "grid"} which
   * @returns {Binding["act"]}
   */
  #goRound(which) {
    return (player, way) => {
      const place = this.#menus.neighbour(which, signOf(way));
      if (place) {
        this.choose(place);
      } else {
        player.say(`There is no other ${which === "grid" ? "grid" : "strategy"}.`);
      }
    };
  }

  /**
   * While the player is in sight, its letters and signs work without the focus. The keys that
   * scroll a page do not.
   * @param {KeyboardEvent} event
   */
  #offerKey(event) {
    const { top, bottom } = byId("player").getBoundingClientRect();
    const isInSight = !data.tournament || (top < innerHeight / 2 && bottom > innerHeight / 2);
    if (
      isInSight &&
      /^\S$/.test(event.key) &&
      !isBrowserKey(event) &&
      this.player.press(event.key)
    ) {
      event.preventDefault();
    }
  }

  /** @param {Content[]} absence why there is no match to show, or nothing if there is one */
  #explain(absence) {
    showIfAny("absent", absence);
    this.player.element.hidden = absence.length > 0;
  }

  /** A match that stands paused has its step in the address. */
  #updateAddress() {
    const { line, playback } = this.player;
    const step = playback.isMoving ? undefined : playback.frame;
    const link = line && linkTo({ ...this.#place, step });
    clearTimeout(this.#addressTimer);
    this.#addressTimer = setTimeout(
      () => link && history.replaceState(null, "", link),
      ADDRESS_DELAY_MS,
    );
  }
}
