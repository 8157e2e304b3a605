// The Code tab: running the strategy that is in the workspace, and showing how it played.

/** @import { Engine, Level } from "../../assets/engine.js" */
/** @import { Game } from "../../assets/game.js" */
/** @import { Playground } from "../../assets/playground.js" */
/** @import { Files } from "./projects.js" */
/** @import { Played, Plugin } from "./runner.js" */
/** @import { SuiteMatch } from "./suite.js" */
import { byId, byIdAs, setText } from "../../../web/assets/dom.js";
import { Player } from "../../../web/assets/player.js";
import { analysed, analysisInWords, readAnalysis } from "../../assets/analysis.js";
import { gameOf, replayOf } from "../../assets/game.js";
import { course, isPython } from "./course.js";
import { hashOf } from "./hash.js";
import { Rejection, Runner } from "./runner.js";
import { drawSuite } from "./suite.js";
import { keepForTab, recallForTab } from "./tab_storage.js";
import { Workspace } from "./workspace.js";

/**
 * @typedef {object} Match the latest that was run, as a reload finds it
 * @property {string} strategy
 * @property {string} level see `keyOf`
 * @property {Played} played
 * @property {unknown} [analysis]
 */

const LAST_MATCH = "match";

/** @param {Level} level */
function keyOf({ drawn, rules }) {
  return JSON.stringify([drawn, rules]);
}

/** @param {Files} files */
function hashOfCode(files) {
  return hashOf(
    Object.values(files)
      .filter((each) => typeof each === "string")
      .join("\0"),
  );
}

export class Code {
  element = byId("code");
  #engine;
  #playground;
  #onChange;
  #runner;
  /** @type {Workspace} */
  #workspace;
  #player = new Player(byId("code-player"));
  board = this.#player.board;
  /** @type {?AbortController} while it runs */
  #stopper = null;
  /** @type {?Match} */
  #match = recallForTab(LAST_MATCH);
  /** @type {WeakMap<Match, Game>} */
  #games = new WeakMap();

  /**
   * @param {Engine} engine
   * @param {Playground} playground
   * @param {() => void} onChange of what `gameOn` gives
   */
  constructor(engine, playground, onChange) {
    this.#engine = engine;
    this.#playground = playground;
    this.#onChange = onChange;
    this.#runner = new Runner(engine);
    this.#workspace = new Workspace(engine, {
      keys: {
        "Mod-Enter": () => this.#run(),
        "Mod-Shift-Enter": () => this.#runAll(),
        "Mod-s": () => this.#workspace.save(),
      },
      onSwitch: () => {
        this.#stopper?.abort();
        this.#say("");
        this.#keep(null);
        this.#showSuite();
        this.#warmUp();
      },
      onEdit: () => this.#showIfStale(),
      onOpen: () => this.#goTo(),
    });
    this.board.isZoomed = true;
    byId("run").addEventListener("click", () => this.#run());
    byId("run-all").addEventListener("click", () => this.#runAll());
    byId("stop").addEventListener("click", () => this.#stopper?.abort());
    byId("analyse-coded").addEventListener("click", () => this.#analyse());
  }

  enter() {
    if (!this.#stopper) {
      setText(byId("code-status"), ""); // it may be about another grid
    }
    this.#showMatch({ isPaused: true });
    this.#showSuite();
    this.#warmUp();
  }

  /** A run goes on meanwhile. */
  leave() {
    this.#player.unload();
  }

  /** @param {KeyboardEvent} event */
  press({ key, target }) {
    const isAtPlayer = target instanceof Node && this.#player.element.contains(target);
    return isAtPlayer && this.#player.press(key);
  }

  /** @param {Level} level */
  gameOn(level) {
    const match = this.#match;
    if (match?.level !== keyOf(level)) {
      return undefined;
    }
    if (this.#games.get(match)?.level !== level) {
      const { strategy, played } = match;
      const verdict = this.#engine.judge(level, played.moves, played.outcome);
      const scored = { moves: played.moves, score: verdict.score };
      const analysis = readAnalysis(this.#engine, level, scored, match.analysis);
      this.#games.set(match, { ...played, level, strategy, verdict, analysis });
    }
    return this.#games.get(match);
  }

  // ---- Running ----

  async #run(repeat = 0) {
    const { level } = this.#playground;
    await this.#withPlugin(async (plugin, strategy, signal) => {
      this.#say(`${strategy} is playing…`);
      const played = await this.#runner.play(plugin, level, { repeat, signal });
      signal.throwIfAborted();
      this.#keep({ strategy, level: keyOf(level), played }, { isPaused: false });
      const trouble = played.detail || played.warning;
      if (trouble) {
        const last = played.output.find(({ step }) => step === played.moves.length)?.text;
        this.#workspace.report(`${trouble}\n${plugin.log}`, [trouble, last, plugin.log].join("\n"));
      } else if (!this.element.hidden && matchMedia("(width < 62rem)").matches) {
        byId("code-player").scrollIntoView({ block: "nearest" });
      }
    });
  }

  async #runAll() {
    const { project } = this.#workspace;
    const code = hashOfCode(project.files);
    const levels = this.#playground.grids.bundled;
    const total = levels.length * course.repeats;
    await this.#withPlugin(async (plugin, strategy, signal) => {
      /** @type {SuiteMatch[]} */
      const matches = [];
      for (const level of levels) {
        const grid = level.name;
        const bound = course.rivals.grids.find((each) => each.grid === grid)?.bound ?? null;
        for (let repeat = 0; repeat < course.repeats; repeat++) {
          this.#say(`Match ${matches.length + 1} of ${total}, on ${grid}`, matches.length / total);
          const how = { repeat, signal, isWatched: false };
          const { moves, outcome, detail } = await this.#runner.play(plugin, level, how);
          const { score, isFault } = this.#engine.judge(level, moves, outcome);
          const share = bound === null ? null : this.#engine.share(level, score, bound);
          const fault = isFault ? outcome : undefined;
          matches.push({ grid, repeat, moves: hashOf(moves), score, share, fault, detail });
        }
      }
      signal.throwIfAborted();
      const run = { strategy, course: course.fingerprint, code, matches };
      project.runs = [run, ...project.runs.slice(0, 1)];
      this.#workspace.save();
      this.#showSuite();
      byId("suite-place").scrollIntoView({ block: "center" });
    });
  }

  async #analyse() {
    const [match, game] = [this.#match, this.gameOn(this.#playground.level)];
    if (!match || !game) {
      return;
    }
    await this.#work("Analysing…", async (signal) => {
      // The first searches are long, and a bar that stood at 0 would seem stuck.
      const onProgress = (/** @type {number} */ part) => this.#say("Analysing…", part || undefined);
      /** @type {Promise<never>} */
      const stopped = new Promise((_, reject) => signal.addEventListener("abort", reject));
      const found = analysed(this.#engine, game, { signal, onProgress });
      const { analysis } = await Promise.race([found, stopped]);
      this.#keep({ ...match, analysis }, { isPaused: true });
      return `It scored ${analysisInWords(analysis)}.`;
    });
  }

  /**
   * Builds the strategy and hands it on.
   * @param {(plugin: Plugin, strategy: string, signal: AbortSignal) => Promise<void>} use
   */
  async #withPlugin(use) {
    const { files, main } = this.#workspace.submission();
    const building = isPython(main) ? "Starting Python…" : "Compiling…";
    this.#workspace.report("");
    await this.#work(building, async (signal) => {
      /** @type {(done: number, total: number) => void} */
      const onProgress = (done, total) => {
        const size = `${Math.ceil(total / 1e6)} MB`;
        const words = `Fetching ${isPython(main) ? "Python" : "clang"} (${size}), this once…`;
        if (!signal.aborted) {
          this.#say(done < total ? words : building, done < total ? done / total : undefined);
        }
      };
      try {
        const level = this.#playground.level;
        const plugin = await this.#runner.build(files, main, level, { signal, onProgress });
        signal.throwIfAborted();
        this.#workspace.report(plugin.log, plugin.log);
        await use(plugin, main, signal);
        return "";
      } catch (error) {
        if (signal.aborted || !(error instanceof Rejection)) {
          throw error;
        }
        this.#keep(null);
        this.#workspace.report(error.message, error.message);
        return `${main} cannot play.`;
      }
    });
  }

  /**
   * Does a job that Stop ends, in the place of any that is under way.
   * @param {string} words for the status at first
   * @param {(signal: AbortSignal) => Promise<string>} job gives those for afterwards
   */
  async #work(words, job) {
    this.#stopper?.abort();
    const stopper = (this.#stopper = new AbortController());
    const { signal } = stopper;
    let ending = "";
    this.#say(words);
    try {
      ending = await job(signal);
    } catch (error) {
      if (!signal.aborted) {
        throw error;
      }
      ending = "Stopped.";
    } finally {
      if (this.#stopper === stopper) {
        this.#stopper = null;
        this.#say(ending);
      }
    }
  }

  #warmUp() {
    this.#runner.warmUp(this.#workspace.project.main, this.#playground.level);
  }

  // ---- Showing ----

  /** @param {Level} [level] */
  #goTo(level) {
    this.#playground.go({ mode: /** @type {any} */ ("code"), level });
  }

  /** @param {?Match} match */
  #keep(match, { isPaused } = { isPaused: true }) {
    this.#match = match;
    // Marks may be too many for the storage.
    [match, match && { ...match, played: { ...match.played, remarks: [] } }, null].some((each) =>
      keepForTab(LAST_MATCH, each),
    );
    this.#showMatch({ isPaused });
    this.#onChange();
  }

  /** @param {{isPaused: boolean}} how */
  #showMatch({ isPaused }) {
    if (this.element.hidden) {
      return;
    }
    const { level } = this.#playground;
    const game = this.gameOn(level);
    const replay = replayOf(game ?? gameOf(this.#engine, level, this.#workspace.project.main));
    const warning = game && this.#match?.played.warning;
    byId("code-player").classList.toggle("is-unplayed", !game);
    this.#player.load({ ...replay, warning }, isPaused ? { step: 0 } : {});
    this.#offerAnalysis();
    this.#player.say(game ? "" : `Press Run to see it play on ${level.name}.`);
  }

  #offerAnalysis() {
    byIdAs("analyse-coded", HTMLButtonElement).disabled =
      this.#stopper !== null || !this.gameOn(this.#playground.level);
  }

  #showSuite() {
    drawSuite(this.#workspace.project.runs, ({ grid, repeat }) => {
      this.#goTo(this.#playground.grids.bundled.find(({ name }) => name === grid));
      byId("code-player").scrollIntoView({ block: "center" });
      this.#run(repeat);
    });
    this.#showIfStale();
  }

  #showIfStale() {
    const { runs, files } = this.#workspace.project;
    byId("suite-stale").hidden = !runs[0] || runs[0].code === hashOfCode(files);
  }

  /**
   * @param {string} words
   * @param {number} [part] that is done, if it is known
   */
  #say(words, part) {
    const isRunning = this.#stopper !== null;
    const bar = byIdAs("code-progress", HTMLProgressElement);
    setText(byId("code-status"), words);
    this.element.setAttribute("aria-busy", String(isRunning));
    byIdAs("stop", HTMLButtonElement).disabled = !isRunning;
    this.#offerAnalysis();
    bar.hidden = !isRunning;
    if (part === undefined) {
      bar.removeAttribute("value");
    } else {
      bar.value = part;
    }
  }
}
