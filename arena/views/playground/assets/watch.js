// Watching a strategy, or a replay that was opened, in the report's player.

/** @import { Game } from "./game.js" */
import { byId, byIdAs, fill, setText } from "../../web/assets/dom.js";
import { Player } from "../../web/assets/player.js";
import { analysisInWords } from "./analysis.js";
import { saveReplay } from "./files.js";
import { replayOf } from "./game.js";

/**
 * @param {string} label
 * @param {Game} game
 */
export function openedName(label, { strategy }) {
  return `${strategy.slice(0, 40)} ${label}`;
}

/** @param {Game} [opened] */
function summaryOf(opened) {
  return opened?.analysis
    ? analysisInWords(opened.analysis)
    : "a replay from a file, scored afresh";
}

export class Watch {
  element = byId("watch");
  menu = byIdAs("strategy-menu", HTMLSelectElement);
  /** @type {?Game} null while the strategy thinks */
  #game = null;
  #strategies;
  #player;

  /**
   * @param {{name: string, summary: string}[]} strategies
   * @param {(moves: string) => void} onTakeOver
   */
  constructor(strategies, onTakeOver) {
    const takeOver = () => this.#game && onTakeOver(this.#game.moves.slice(0, this.#player.step));
    this.#strategies = strategies;
    this.#player = new Player(this.element, {
      bindings: [{ keys: [["t"]], help: "take over, and play on by hand", act: takeOver }],
    });
    this.board = this.#player.board;
    this.board.isZoomed = true;
    byId("take-over").addEventListener("click", takeOver);
    byId("save-watched").addEventListener("click", () => this.#game && saveReplay(this.#game));
  }

  get game() {
    return this.#game;
  }

  /**
   * @param {string} chosen a strategy's name, or a replay's label
   * @param {Map<string, Game>} opened by label
   */
  list(chosen, opened) {
    fill(this.menu, [
      ...[...opened].map(([label, game]) => new Option(openedName(label, game), label)),
      ...this.#strategies.map(({ name }) => new Option(name)),
    ]);
    this.menu.value = chosen;
  }

  /**
   * Stands at the start until `play` is called.
   * @param {Game} unplayed with no moves
   * @param {string} chosen
   * @param {Map<string, Game>} opened
   */
  prepare(unplayed, chosen, opened) {
    this.list(chosen, opened);
    const summary = this.#strategies.find(({ name }) => name === chosen)?.summary;
    setText(byId("strategy-summary"), summary ?? summaryOf(opened.get(chosen)));
    byId("remove-replay").hidden = !opened.has(chosen);
    this.#setGame(null);
    this.#player.load(replayOf(unplayed), { step: 0 });
    this.#player.say(`${unplayed.strategy} is thinking…`);
  }

  /**
   * @param {Game | Error} result
   * @param {boolean} isPaused
   */
  play(result, isPaused) {
    if (result instanceof Error) {
      this.#player.say(`${this.menu.value} could not play here: ${result.message}.`);
    } else {
      this.#setGame(result);
      this.#player.load(replayOf(result), isPaused ? { step: 0 } : {});
    }
  }

  leave() {
    this.#player.unload();
  }

  /** @param {KeyboardEvent} event */
  press({ key, target }) {
    const scrollsPage = /^(Arrow(Up|Down)|Page|Home|End)/.test(key) && target === document.body;
    return !scrollsPage && this.#player.press(key);
  }

  /** @param {?Game} game */
  #setGame(game) {
    this.#game = game;
    this.element.setAttribute("aria-busy", String(!game));
    byId("take-over").toggleAttribute("disabled", !game);
    byId("save-watched").toggleAttribute("disabled", !game);
  }
}
