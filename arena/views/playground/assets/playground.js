// What is on show: one level, in one of the modes, beside its ranking and in the address bar.

/** @import { Engine, Level } from "./engine.js" */
/** @import { Game } from "./game.js" */
/** @import { Entrant } from "./ranking.js" */
import { byId, setText } from "../../web/assets/dom.js";
import { pushEntry, replaceEntry } from "../../web/assets/history.js";
import { packLevel, unpackLevel } from "./address.js";
import { ByHand } from "./by_hand.js";
import { Contest } from "./contest.js";
import { Editor } from "./editor.js";
import { course } from "./embedded.js";
import { InputError } from "./engine.js";
import { gameOf } from "./game.js";
import { GridMenu } from "./grid_menu.js";
import { tell } from "./notice.js";
import { Ranking } from "./ranking.js";
import { showRules } from "./rules.js";
import { Search } from "./search.js";
import { discard, isAllKept, keepIfPossible, onChangeElsewhere, recall } from "./storage.js";
import { Watch, openedName } from "./watch.js";
import { OpenedReplays, workKeysOf } from "./work.js";

/** @typedef {"watch" | "play" | "draw" | "search"} ModeName */

/**
 * @typedef {object} AddedMode it has a button NAME-tab, and a row in the ranking if it has a game
 * @property {HTMLElement} element
 * @property {(level: Level) => void} enter
 * @property {() => void} leave
 * @property {(event: KeyboardEvent) => boolean} press
 * @property {(level: Level) => Game | undefined} gameOn
 */

/**
 * What a page adds to the four modes, by name, before the engine has started.
 * @type {Map<string, (engine: Engine, playground: Playground, onChange: () => void) => AddedMode>}
 */
export const addedModes = new Map();

/** What a first visit shows. */
const [FIRST_GRID, FIRST_STRATEGY] = ["tight-corner", "coil"];

/** What stands for the user's own game where a strategy's name would. */
const OWN = "(own)";

/** @param {Level} level */
function rulesInWords({ rules }) {
  const each = Object.entries(rules).map(([key, value]) => `${key} = ${value}`);
  const whose =
    JSON.stringify(rules) === JSON.stringify(course?.rules)
      ? "This course has"
      : "This grid came with";
  return each.length > 0 ? `${whose} its own rules: ${each.join(", ")}.` : "";
}

export class Playground {
  /** @type {ModeName} */
  modeName = "watch";
  #engine;
  #ranking;
  /** @type {?Contest} */
  #contest = null;
  /** A strategy's name, or an opened replay's label. */
  #watched = FIRST_STRATEGY;
  #replays;
  /** @type {WeakMap<Level, ?string>} each as it is in a link */
  #packed = new WeakMap();
  /** Counts the changes of view, so that what was slow to come cannot undo a later one. */
  #changes = 0;
  /** @type {Map<string, AddedMode>} */
  #added = new Map();

  /** @param {Engine} engine */
  constructor(engine) {
    this.#engine = engine;
    this.grids = new GridMenu(engine);
    this.#replays = new OpenedReplays(engine);
    this.level = this.#firstLevel;
    this.#ranking = new Ranking(engine, (key) => {
      const mode = key === OWN ? "play" : this.#added.has(key) && /** @type {ModeName} */ (key);
      this.go(mode ? { mode } : { mode: "watch", strategy: key });
      byId("modes").scrollIntoView({ block: "nearest" });
    });
    this.modes = {
      watch: new Watch(engine.strategies(), (moves) => {
        this.modes.play.games.begin(this.level, moves);
        this.go({ mode: "play" });
        this.focusBoard();
      }),
      play: new ByHand(engine, this.level, () => this.#rank()),
      draw: new Editor(engine, this.grids, this.level, (level) => {
        this.#changes++;
        this.modes.search.carryEnds(this.level, level);
        this.#setLevel(level);
        this.#writeAddress(replaceEntry);
      }),
      search: new Search(engine, this.level, () => this.#writeAddress(replaceEntry)),
    };
    for (const [name, create] of addedModes) {
      this.#added.set(
        name,
        create(engine, this, () => this.#rank()),
      );
    }
    Object.assign(this.modes, Object.fromEntries(this.#added));
    onChangeElsewhere((key) => /^(grid|on)\//.test(key ?? "on/") && this.#reread(key));
  }

  get #firstLevel() {
    return this.grids.bundled.find(({ name }) => name === FIRST_GRID) ?? this.grids.bundled[0];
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
    this.#writeAddress(pushEntry);
  }

  /** @param {{level: Level, game?: Game}} content of a file */
  open({ level, game }) {
    const kept = this.grids.add(level);
    const strategy = game && this.#replays.add(kept, game);
    this.go(strategy ? { level: kept, mode: "watch", strategy } : { level: kept });
  }

  /** The own grid on show, with its games and replays. */
  removeGrid() {
    const { level, grids, modes } = this;
    const keys = [grids.keyOf(level), modes.search.keyOf(level), ...workKeysOf(level)];
    this.#remove(keys, `${level.name} is removed, with its games and replays.`);
  }

  /** The opened replay on show. */
  removeReplay() {
    this.#remove([this.#replays.keyOf(this.level, this.#watched)], "The replay is removed.");
  }

  /**
   * Shows what the address bar names, or else what was last on show in this browser. Where that
   * fails, it shows the rest before it throws.
   */
  async followAddress() {
    const isLink = location.hash.length > 1;
    const asked = new URLSearchParams(isLink ? location.hash.slice(1) : recall("view"));
    const [name, data] = [asked.get("grid") ?? this.#firstLevel.name, asked.get("data")];
    const mode = asked.get("mode") ?? "";
    const change = ++this.#changes;
    // An entry that this page wrote means the drawing as it is now, and a link means its own data.
    let level = !data || history.state?.isKept ? this.grids.find(name) : undefined;
    try {
      level ??= data ? this.grids.add(await unpackLevel(this.#engine, name, data)) : undefined;
      if (!level && isLink) {
        throw new InputError("The grid that this link names is not on this page.");
      }
    } finally {
      if (change === this.#changes) {
        this.#show({
          level,
          mode: Object.hasOwn(this.modes, mode) ? /** @type {ModeName} */ (mode) : "watch",
          strategy: asked.get("strategy") ?? undefined,
          isPaused: matchMedia("(prefers-reduced-motion: reduce)").matches,
          asked,
        });
        // What an added mode reads from a link is left there.
        if (level && !this.#added.has(this.modeName)) {
          this.#writeAddress(replaceEntry);
        }
      }
    }
  }

  /** The address of this view, and whether the grid is too large to be in it. */
  async address() {
    const { level } = this;
    if (!this.#packed.has(level)) {
      this.#packed.set(level, this.grids.isBundled(level) ? "" : await packLevel(level));
    }
    const hash = this.#hash;
    const isTooLarge = this.#packed.get(level) === null;
    return { hash, link: new URL(hash, location.href).href, isTooLarge };
  }

  focusBoard() {
    const viewport = this.mode.element.querySelector(".viewport");
    if (viewport instanceof HTMLElement) {
      viewport.focus({ preventScroll: true });
    }
  }

  get #hash() {
    const data = this.#packed.get(this.level);
    return `#${String(this.#view).replaceAll("%2C", ",")}${data ? `&data=${data}` : ""}`;
  }

  get #view() {
    const { level, modeName } = this;
    return new URLSearchParams({
      mode: modeName,
      grid: level.name,
      ...(modeName === "watch" && { strategy: this.#watched }),
      ...(modeName === "search" && this.modes.search.query),
    });
  }

  /**
   * @param {string[]} keys
   * @param {string} message
   */
  #remove(keys, message) {
    const [{ name }, strategy] = [this.level, this.#watched];
    const restore = discard(keys);
    this.#reread();
    tell(message, () => {
      restore();
      this.#reread();
      this.go({ level: this.grids.find(name), strategy });
    });
  }

  /**
   * Brings what is on show in line with the storage.
   * @param {string} [key] the only one that has changed
   */
  #reread(key) {
    this.grids.reread();
    if (!key?.endsWith("/games")) {
      this.#replays.reread();
    }
    const level = this.grids.find(this.level.name) ?? this.#firstLevel;
    if (level !== this.level || !this.#canBeWatched(this.#watched)) {
      this.#show({ level });
      this.#writeAddress(replaceEntry);
    } else if (this.mode === this.modes.play) {
      this.modes.play.refresh();
    }
    this.modes.watch.list(this.#watched, this.#replays.on(level));
    this.#rank();
  }

  /** @param {string} strategy */
  #canBeWatched(strategy) {
    return (
      this.#contest?.strategies.includes(strategy) || this.#replays.on(this.level).has(strategy)
    );
  }

  /**
   * @param {{mode?: ModeName, level?: Level, strategy?: string, isPaused?: boolean,
   *   asked?: URLSearchParams}} view
   */
  #show({ mode = this.modeName, level = this.level, strategy = this.#watched, ...how }) {
    this.#changes++;
    this.mode.leave();
    this.modeName = mode;
    for (const [name, { element }] of Object.entries(this.modes)) {
      element.hidden = name !== mode;
      byId(`${name}-tab`).setAttribute("aria-current", String(name === mode));
    }
    document.body.dataset.mode = mode;
    this.#setLevel(level);
    this.#watched = this.#canBeWatched(strategy) ? strategy : FIRST_STRATEGY;
    if (mode === "watch") {
      this.#watch(how.isPaused ?? false);
    } else if (mode === "search") {
      this.modes.search.enter(level, how.asked);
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
    byId("remove-grid").hidden = this.grids.isBundled(level);
    showRules(level, rulesInWords(level));
    if (this.#contest?.level !== level) {
      this.#contest?.stop();
      this.#contest = new Contest(this.#engine, level, () => this.#rank());
      this.#rank();
    }
  }

  /** @param {boolean} isPaused */
  async #watch(isPaused) {
    const change = this.#changes;
    const [watched, opened] = [this.#watched, this.#replays.on(this.level)];
    this.modes.watch.prepare(gameOf(this.#engine, this.level, watched), watched, opened);
    const result = opened.get(watched) ?? (await this.#contest?.resultOf(watched));
    if (result && change === this.#changes) {
      this.modes.watch.play(result, isPaused);
    }
  }

  #rank() {
    const contest = this.#contest;
    if (!contest) {
      return;
    }
    const chosen =
      { watch: this.#watched, play: OWN, draw: "", search: "" }[this.modeName] ?? this.modeName;
    const own = this.modes.play.games.get(this.level);
    /** @type {(key: string, name: string, result?: Game | Error) => Entrant} */
    const entrant = (key, name, result) => ({
      key,
      name,
      score: result instanceof Error ? result : result?.verdict.score,
      isChosen: key === chosen,
    });
    const entrants = [
      ...(own.moves || chosen === OWN ? [entrant(OWN, "you", own)] : []),
      ...[...this.#added].flatMap(([key, mode]) => {
        const game = mode.gameOn(this.level);
        return game ? [entrant(key, game.strategy, game)] : [];
      }),
      ...[...this.#replays.on(this.level)].map(([label, game]) =>
        entrant(label, openedName(label, game), game),
      ),
      ...contest.strategies.map((name) => entrant(name, name, contest.results.get(name))),
    ];
    this.#ranking.show(contest, entrants, OWN);
  }

  /**
   * The entry is written at once, for a reload that follows at once. A grid's data comes later.
   * @param {(state: unknown, hash: string) => void} write
   */
  async #writeAddress(write) {
    const [change, state, hash] = [this.#changes, { isKept: isAllKept() }, this.#hash];
    keepIfPossible("view", String(this.#view));
    write(state, hash);
    const whole = await this.address();
    if (change === this.#changes && whole.hash !== hash) {
      replaceEntry(state, whole.hash);
    }
  }
}
