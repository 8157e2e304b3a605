// The player: a replay, or two side by side, with the clock and controls that move them. A page may
// have any number. It needs the templates of player.html, with page.css and player.css.

/** @import { Binding } from "./controls.js" */
/** @import { Replay } from "./replay.js" */
import { PLAYER_BINDINGS, connectControls, showDelay } from "./controls.js";
import { fromTemplate, partOf, partOfAs, setText } from "./dom.js";
import { whole } from "./format.js";
import { MatchView } from "./match_view.js";
import { Playback } from "./playback.js";

/**
 * @typedef {object} PlayerOptions
 * @property {Binding[]} [bindings] more keys, which take the place of the player's own
 * @property {(step: number) => string} [linkTo] the address of a step; without it there is no Link
 * @property {() => void} [onSeek] called after the user has paused, played or moved to a frame
 */

/**
 * From 1, or null if they make the same moves.
 * @param {Replay} one
 * @param {Replay} other
 */
function firstDifferenceOf({ steps: one }, { steps: other }) {
  let shared = 0;
  while (shared < one.length && one[shared] === other[shared]) {
    shared++;
  }
  return shared === one.length && shared === other.length ? null : shared + 1;
}

export class Player {
  element = fromTemplate("player-template");
  playback = new Playback(() => this.draw());
  /** @type {?number} the move at which the rival parts from the replay, if it does */
  firstDifference = null;
  /** The second is for a rival. */
  #views = [0, 1].map(() => new MatchView((frame) => this.jump(frame)));
  #options;
  /** @type {?{replay: Replay, rival?: Replay, step: number}} what waits while it digresses */
  #waiting = null;

  /**
   * @param {HTMLElement} container to which it adds itself, hidden until it is given a replay
   * @param {PlayerOptions} options
   */
  constructor(container, options = {}) {
    this.#options = options;
    this.bindings = [...(options.bindings ?? []), ...PLAYER_BINDINGS];
    this.element.hidden = true;
    partOf(this.element, "link").hidden = !options.linkTo;
    connectControls(this);
    container.append(this.element);
  }

  /** The first replay's timeline, or null if there is none. */
  get line() {
    return this.#views[0].line;
  }

  /** The first replay that it was given, even while it digresses. */
  get replay() {
    return this.#waiting?.replay ?? this.line?.replay;
  }

  /** The step of that replay. */
  get step() {
    return this.#waiting?.step ?? this.playback.frame;
  }

  /** The first replay's. */
  get board() {
    return this.#views[0].board;
  }

  /** Those on show. */
  get boards() {
    return this.#views.filter(({ line }) => line).map(({ board }) => board);
  }

  /**
   * Plays a replay from its start, or stands paused at `step`.
   * @param {Replay} replay which is left unchanged
   * @param {{step?: number, rival?: Replay}} how `rival` is shown beside it, move for move
   */
  load(replay, { step, rival } = {}) {
    const replays = rival ? [replay, rival] : [replay];
    const shown = this.#views.slice(0, replays.length).map(({ element }) => element);
    if (partOf(this.element, "match-views").childElementCount !== shown.length) {
      partOf(this.element, "match-views").replaceChildren(...shown);
      const wasPaired = this.element.classList.contains("paired");
      this.element.classList.toggle("paired", rival !== undefined);
      // Two boards share the room of one, so they start zoomed to fit.
      if (rival || wasPaired) {
        this.#views.forEach(({ board }) => (board.isZoomed = rival !== undefined));
      }
      this.#views[1].board.showsMarks = this.board.showsMarks;
    }
    this.element.hidden = false;
    this.#waiting = null;
    this.say("");
    partOf(this.element, "review").hidden = !replay.analysis;
    this.firstDifference = rival ? firstDifferenceOf(replay, rival) : null;
    partOf(this.element, "difference").hidden = !rival;
    setText(
      partOf(this.element, "difference"),
      this.firstDifference
        ? `They first differ at move ${whole(this.firstDifference)}`
        : "They make the same moves",
    );
    this.#views.forEach((view, i) => view.load(replays[i] ?? null));
    if (rival) {
      this.board.refresh(); // the words above the rival have moved both boards
    }
    this.playback.last = Math.max(...replays.map(({ steps }) => steps.length));
    partOfAs(this.element, "scrubber", HTMLInputElement).max = String(this.playback.last);
    this.playback.jump(step ?? 0);
    if (step === undefined) {
      this.playback.play();
    }
  }

  /**
   * Plays another replay from a step on, in the place of the first, until `comeBack`.
   * @param {Replay} other
   * @param {number} step
   */
  digress(other, step) {
    const [replay, rival] = this.#views.map(({ line }) => line?.replay);
    this.load(other, { step, rival });
    this.#waiting = replay ? { replay, rival, step } : null;
    partOf(this.element, "review").hidden = false;
    if (step < this.playback.last) {
      this.playback.play();
    }
  }

  /** Returns whether it was digressing. */
  comeBack() {
    const waiting = this.#waiting;
    if (waiting) {
      this.load(waiting.replay, waiting);
      this.#options.onSeek?.();
    }
    return waiting !== null;
  }

  /** Stops, and forgets its replays. The last picture stays until `element` is hidden. */
  unload() {
    this.#waiting = null;
    this.#views.forEach((view) => view.load(null));
    this.playback.pause();
  }

  /** @param {number} frame */
  jump(frame) {
    this.boards.forEach((board) => board.follow());
    this.playback.jump(frame);
    this.#options.onSeek?.();
  }

  togglePause() {
    if (this.playback.isMoving) {
      this.jump(this.playback.frame);
    } else {
      this.boards.forEach((board) => board.follow());
      this.playback.play();
      this.#options.onSeek?.();
    }
  }

  /**
   * Acts as a key does, and returns whether it is one of the player's.
   * @param {string} key as in a KeyboardEvent
   */
  press(key) {
    const binding = this.bindings.find(({ keys }) => keys.flat().includes(key));
    if (binding) {
      this.say("");
      binding.act(
        this,
        binding.keys.findIndex((keys) => keys.includes(key)),
      );
      this.draw();
    }
    return binding !== undefined;
  }

  /** @param {string} message which stays until the next key or replay */
  say(message) {
    setText(partOf(this.element, "message"), message);
  }

  draw() {
    const { element, playback, board } = this;
    const { frame, last, isMoving } = playback;
    showDelay(this);
    if (!this.line) {
      return;
    }
    this.#views.forEach((view) => view.draw(frame));
    partOfAs(element, "scrubber", HTMLInputElement).value = String(frame);
    partOfAs(element, "link", HTMLAnchorElement).href = this.#options.linkTo?.(this.step) ?? "";
    setText(partOf(element, "play"), isMoving ? "Pause" : frame === last ? "Again" : "Play");
    setText(partOf(element, "better"), this.#waiting ? "Come back" : "Play the better game");
    partOf(element, "marks").setAttribute("aria-pressed", String(board.showsMarks));
    partOf(element, "zoom").setAttribute("aria-pressed", String(board.isZoomed));
  }
}
