// The section with the player: it opens the match that an address names.

/** @import { Binding } from "./controls.js" */
/** @import { Place } from "./links.js" */
import { whyAbsent } from "./absence.js";
import { amendAddress, goTo } from "./address.js";
import { isBrowserKey, signOf } from "./controls.js";
import { data, matchAt, ranking } from "./data.js";
import { byId, partOf, showIfAny } from "./dom.js";
import { linkTo, placeOf } from "./links.js";
import { Menus } from "./menus.js";
import { Player } from "./player.js";
import { unpackMatch } from "./unpack.js";

const DAMAGED = "This replay cannot be unpacked: the file is damaged, or the browser old.";

/** The pixels by which a board may move down when the outcome appears above it. */
const OUTCOME_HEIGHT = 60;

const SCROLLING_KEY = /^(Arrow|Page|Home$|End$| $)/;

/**
 * Back, or the wheel, can leave the focus in a player that is out of sight. A key that scrolls then
 * takes the focus away, and scrolls the page.
 * @param {KeyboardEvent} event
 */
function releaseHiddenFocus(event) {
  const { target, key } = event;
  if (target instanceof HTMLElement && SCROLLING_KEY.test(key) && !target.closest("dialog")) {
    const { top, bottom, height } = target.getBoundingClientRect();
    if (Math.min(bottom, innerHeight) - Math.max(top, 0) < Math.min(height, innerHeight) / 2) {
      target.blur();
      event.stopPropagation();
    }
  }
}

export class ReportPlayer {
  #player = new Player(byId("player"), {
    bindings: data.tournament ? this.#tournamentBindings() : [],
    linkTo: (step) => linkTo({ ...this.#place, step }),
    onSeek: () => this.#player.line && amendAddress(this.address()),
  });
  #menus = new Menus((place) => goTo(linkTo(place)));
  /** @type {Place} the last that named an entrant and a grid of this page */
  #place = { entrant: ranking[0], grid: 0 };
  #onOpen;
  /** Counts the matches opened, so that one that is slow to unpack cannot replace a later one. */
  #opened = 0;

  /** @param {(place: Place) => void} onOpen */
  constructor(onOpen) {
    this.#onOpen = onOpen;
    this.#player.playback.delay = data.delay ?? this.#player.playback.delay;
    byId("player").hidden = false;
    addEventListener("keydown", (event) => this.#offerKey(event));
    if (data.tournament) {
      byId("player").addEventListener("keydown", releaseHiddenFocus, { capture: true });
    }
  }

  /** @param {string} hash */
  owns(hash) {
    return placeOf(hash) !== null;
  }

  /** A match that stands paused has its step in the address. */
  address() {
    const { line, playback, step } = this.#player;
    return linkTo({
      ...this.#place,
      step: line && !playback.isMoving ? step : undefined,
    });
  }

  /** @param {string} hash */
  async show(hash) {
    const place = placeOf(hash);
    if (place) {
      await this.#open(place);
    }
  }

  /** The menus give way if the boards would not be in sight with them. */
  reveal() {
    const { element } = this.#player;
    element.focus({ preventScroll: true });
    byId("player").scrollIntoView();
    const boards = [...element.querySelectorAll(".viewport")];
    const limit = innerHeight - OUTCOME_HEIGHT;
    if (boards.some((board) => board.getBoundingClientRect().bottom > limit)) {
      (byId("absent").hidden ? element : byId("absent")).scrollIntoView();
    }
  }

  /** It waits until it can be seen, and for good at a given frame or if motion is not wanted. */
  async openFirstMatch() {
    const { entrant, grid, repeat } = data.matches[0] ?? this.#place;
    const rival = data.tournament ? undefined : data.matches[1]?.entrant;
    await this.#open({ entrant, grid, repeat, rival, step: data.frame ?? 0 });
    const { line, playback, element } = this.#player;
    const watcher = new IntersectionObserver((sightings) => {
      if (sightings.some(({ isIntersecting }) => isIntersecting)) {
        watcher.disconnect();
        if (line && this.#player.line === line && line.frame === 0) {
          playback.play();
        }
      }
    });
    if (data.frame === undefined && !matchMedia("(prefers-reduced-motion: reduce)").matches) {
      watcher.observe(partOf(element, "match-views"));
    }
  }

  /**
   * Plays a match from its start, or stands at the place's step. It is shown alone if its rival is
   * absent.
   * @param {Place} place
   */
  async #open(place) {
    const ticket = ++this.#opened;
    const { entrant, grid, repeat, rival, step } = place;
    this.#player.unload();
    if (entrant >= 0 && grid >= 0) {
      this.#place = { ...place, rival: rival === -1 ? undefined : rival };
      this.#onOpen(place);
    }
    this.#menus.show(this.#place);
    const entrants = rival === undefined ? [entrant] : [entrant, rival];
    const matches = entrants.map((each) => matchAt(each, grid, repeat));
    const replays = await Promise.all(matches.map((each) => each && unpackMatch(each))).catch(
      () => null,
    );
    if (ticket !== this.#opened) {
      return;
    }
    const absent = entrants.find((_, i) => !matches[i]);
    showIfAny("absent", absent !== undefined ? whyAbsent(place, absent) : replays ? [] : [DAMAGED]);
    if (replays?.[0]) {
      this.#player.load(replays[0], { step, rival: replays[1] });
    } else {
      this.#player.element.hidden = true;
    }
  }

  /** @returns {Binding[]} */
  #tournamentBindings() {
    /** @type {(which: "entrant" | "grid", noun: string, keys: string) => Binding} */
    const goRound = (which, noun, [back, forward]) => ({
      keys: [[back], [forward]],
      help: `the previous, the next ${noun}`,
      act: (player, way) => {
        const place = this.#menus.neighbour(which, signOf(way));
        if (place) {
          goTo(linkTo(place));
        } else {
          player.say(`There is no other ${noun}.`);
        }
      },
    });
    return [goRound("grid", "grid", "[]"), goRound("entrant", "strategy", "{}")];
  }

  /**
   * While the player is in sight, its letters and signs work without the focus. The keys that
   * scroll a page do not.
   * @param {KeyboardEvent} event
   */
  #offerKey(event) {
    const { top, bottom } = byId("player").getBoundingClientRect();
    const isInSight = !data.tournament || (top < innerHeight / 2 && bottom > innerHeight / 2);
    const isOffered = isInSight && /^\S$/.test(event.key) && !isBrowserKey(event);
    if (isOffered && this.#player.press(event.key)) {
      event.preventDefault();
    }
  }
}
