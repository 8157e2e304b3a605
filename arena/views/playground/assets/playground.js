// What is on show: one level, in one of four modes, beside its ranking and in the address bar.

/** @import { Engine, Level } from "./engine.js" */
/** @import { Game } from "./game.js" */
/** @import { Entry } from "./ranking.js" */
import { byId, setText } from "../../web/assets/dom.js";
import { packLevel, unpackLevel } from "./address.js";
import { ByHand } from "./by_hand.js";
import { Contest } from "./contest.js";
import { Editor } from "./editor.js";
import { InputError } from "./engine.js";
import { gameOf } from "./game.js";
import { GridMenu } from "./grid_menu.js";
import { Ranking } from "./ranking.js";
import { Search } from "./search.js";
import { OPENED, Watch } from "./watch.js";

/** @typedef {"watch" | "play" | "draw" | "search"} ModeName */

/** What a first visit shows. */
const [FIRST_GRID, FIRST_STRATEGY] = ["tight-corner", "coil"];

/** What stands for the user's own game where a strategy's name would. */
const OWN = "(own)";

/** @param {Level} level */
function rulesInWords({ rules }) {
  const each = Object.entries(rules).map(([key, value]) => `${key} = ${value}`);
  return each.length > 0 ? `This grid came with its own rules: ${each.join(", ")}.` : "";
}

export class Playground {
  /** @type {ModeName} */
  modeName = "watch";
  #engine;
  #ranking;
  /** @type {?Contest} */
  #contest = null;
  /** A strategy's name, or OPENED. */
  #watched = FIRST_STRATEGY;
  /** @type {WeakMap<Level, Game>} the replay that was last opened on each */
  #opened = new WeakMap();
  /** Counts the changes of view, so that what was slow to come cannot undo a later one. */
  #changes = 0;

  /** @param {Engine} engine */
  constructor(engine) {
    this.#engine = engine;
    this.grids = new GridMenu(engine);
    this.level = /** @type {Level} */ (this.grids.find(FIRST_GRID));
    this.#ranking = new Ranking(engine, (key) => {
      this.go(key === OWN ? { mode: "play" } : { mode: "watch", strategy: key });
      byId("modes").scrollIntoView({ block: "nearest" });
    });
    this.modes = {
      watch: new Watch(engine.strategies(), (moves) => {
        this.modes.play.games.set(this.level, gameOf(engine, this.level, "human", { moves }));
        this.go({ mode: "play" });
        this.focusBoard();
      }),
      play: new ByHand(engine, this.level, () => this.#rank()),
      draw: new Editor(engine, this.level, (made, replaced) => {
        this.#changes++;
        this.#setLevel(this.grids.add(made, replaced));
        this.#writeAddress("replaceState");
        return this.level;
      }),
      search: new Search(engine, this.level),
    };
  }

  get mode() {
    return this.modes[this.modeName];
  }

  /**
   * Changes the view, so that Back returns to this one.
   * @param {{mode?: ModeName, level?: Level, strategy?: string}} view what is left out stays
   */
  go(view) {
    this.#show(view);
    this.#writeAddress("pushState");
  }

  /** @param {{level: Level, game?: Game}} content of a file */
  open({ level, game }) {
    const kept = this.grids.add(level);
    if (game) {
      this.#opened.set(kept, game);
    }
    this.go(game ? { level: kept, mode: "watch", strategy: OPENED } : { level: kept });
  }

  /** Shows what the address bar names. Where that fails, it shows the rest before it throws. */
  async followAddress() {
    const asked = new URLSearchParams(location.hash.slice(1));
    const [name, data] = [asked.get("grid") ?? FIRST_GRID, asked.get("data")];
    const mode = asked.get("mode") ?? "";
    const change = ++this.#changes;
    let level;
    try {
      level = data
        ? this.grids.add(await unpackLevel(this.#engine, name, data))
        : this.grids.find(name);
      if (!level) {
        throw new InputError("The grid that this link names is not on this page.");
      }
    } finally {
      if (change === this.#changes) {
        this.#show({
          level,
          mode: Object.hasOwn(this.modes, mode) ? /** @type {ModeName} */ (mode) : "watch",
          strategy: asked.get("strategy") ?? undefined,
          isPaused: matchMedia("(prefers-reduced-motion: reduce)").matches,
        });
      }
    }
  }

  /** The address of this view, and whether the grid is too large to be in it. */
  async address() {
    const { level, modeName } = this;
    const parts = new URLSearchParams({ mode: modeName, grid: level.name });
    if (modeName === "watch") {
      parts.set("strategy", this.#watched);
    }
    const data = this.grids.isBundled(level) ? "" : await packLevel(level);
    if (data) {
      parts.set("data", data);
    }
    return { link: new URL(`#${parts}`, location.href).href, isTooLarge: data === null };
  }

  focusBoard() {
    const viewport = this.mode.element.querySelector(".viewport");
    if (viewport instanceof HTMLElement) {
      viewport.focus({ preventScroll: true });
    }
  }

  /** @param {{mode?: ModeName, level?: Level, strategy?: string, isPaused?: boolean}} view */
  #show({ mode = this.modeName, level = this.level, strategy = this.#watched, isPaused = false }) {
    this.#changes++;
    this.mode.leave();
    this.modeName = mode;
    for (const [name, { element }] of Object.entries(this.modes)) {
      element.hidden = name !== mode;
      byId(`${name}-tab`).setAttribute("aria-current", String(name === mode));
    }
    document.body.dataset.mode = mode;
    const { strategies } = this.#setLevel(level);
    const canBeWatched =
      strategy === OPENED ? this.#opened.has(level) : strategies.includes(strategy);
    this.#watched = canBeWatched ? strategy : FIRST_STRATEGY;
    if (mode === "watch") {
      this.#watch(isPaused);
    } else {
      this.modes[mode].enter(level);
    }
    this.#rank();
  }

  /** @param {Level} level */
  #setLevel(level) {
    this.level = level;
    this.grids.element.value = level.name;
    setText(byId("grid-comment"), level.comment.trim());
    setText(byId("own-rules"), rulesInWords(level));
    if (this.#contest?.level !== level) {
      this.#contest?.stop();
      this.#contest = new Contest(this.#engine, level, () => this.#rank());
      this.#rank();
    }
    return this.#contest;
  }

  /** @param {boolean} isPaused */
  async #watch(isPaused) {
    const change = this.#changes;
    const [watched, opened] = [this.#watched, this.#opened.get(this.level)];
    this.modes.watch.prepare(gameOf(this.#engine, this.level, watched), watched, opened);
    const result = watched === OPENED ? opened : await this.#contest?.resultOf(watched);
    if (result && change === this.#changes) {
      this.modes.watch.play(result, isPaused);
    }
  }

  #rank() {
    const contest = this.#contest;
    if (!contest) {
      return;
    }
    const chosen = { watch: this.#watched, play: OWN, draw: "", search: "" }[this.modeName];
    const own = this.modes.play.games.get(this.level);
    const opened = this.#opened.get(this.level);
    /** @type {(key: string, name: string, result?: Game | Error) => Entry} */
    const entry = (key, name, result) => ({
      key,
      name,
      score: result instanceof Error ? result : result?.verdict.score,
      isChosen: key === chosen,
    });
    const entries = [
      ...(own && (own.moves || chosen === OWN) ? [entry(OWN, "you", own)] : []),
      ...(opened ? [entry(OPENED, `${opened.strategy} (opened)`, opened)] : []),
      ...contest.strategies.map((name) => entry(name, name, contest.results.get(name))),
    ];
    this.#ranking.show(contest, entries, OWN);
  }

  /** @param {"pushState" | "replaceState"} how */
  async #writeAddress(how) {
    const change = this.#changes;
    const { link } = await this.address();
    if (change === this.#changes && link !== location.href) {
      history[how](null, "", link);
    }
  }
}
