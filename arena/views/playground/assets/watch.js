// Watching a strategy, or a replay that was opened, in the report's player.

/** @import { Game } from "./game.js" */
import { byId, byIdAs, fill, setText } from "../../web/assets/dom.js";
import { Player } from "../../web/assets/player.js";
import { saveReplay } from "./files.js";
import { replayOf } from "./game.js";

/** What stands for the opened replay where a strategy's name would. No strategy has it. */
export const OPENED = "(opened)";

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
    const takeOver = () =>
      this.#game && onTakeOver(this.#game.moves.slice(0, this.#player.playback.frame));
    this.#strategies = strategies;
    this.#player = new Player(this.element, {
      bindings: [{ keys: [["t"]], help: "take over, and play on by hand", act: takeOver }],
    });
    this.board = this.#player.board;
    this.board.isZoomed = true;
    byId("take-over").addEventListener("click", takeOver);
    byId("save-watched").addEventListener("click", () => this.#game && saveReplay(this.#game));
  }

  /**
   * Stands at the start until `play` is called.
   * @param {Game} unplayed with no moves
   * @param {string} chosen a strategy's name, or OPENED
   * @param {Game} [opened]
   */
  prepare(unplayed, chosen, opened) {
    const items = this.#strategies.map(({ name }) => new Option(name));
    const label = `${opened?.strategy.slice(0, 40)} (opened)`;
    fill(this.menu, opened ? [new Option(label, OPENED), ...items] : items);
    this.menu.value = chosen;
    const summary = this.#strategies.find(({ name }) => name === chosen)?.summary;
    setText(byId("strategy-summary"), summary ?? "a replay from a file, scored afresh");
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
