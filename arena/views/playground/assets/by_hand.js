// Playing by keys or by touch.

/** @import { Painter } from "../../web/assets/painter.js" */
/** @import { Timeline } from "../../web/assets/timeline.js" */
/** @import { Engine, Level } from "./engine.js" */
import { byId, partOf, setText } from "../../web/assets/dom.js";
import { whole } from "../../web/assets/format.js";
import { MatchView } from "../../web/assets/match_view.js";
import { HEADINGS, HEAD_A, HEAD_B, SPAM, directionOf, headOf } from "../../web/assets/timeline.js";
import { MOVE_LETTERS } from "./engine.js";
import { saveReplay } from "./files.js";
import { replayOf } from "./game.js";
import { directionTowards, onDrag, onPressAndHold, swipeOrTap } from "./gestures.js";
import { inWorker } from "./jobs.js";
import { OwnGames } from "./work.js";

export const ARROW_KEYS = ["ArrowUp", "ArrowRight", "ArrowDown", "ArrowLeft"];
const WAYS = ["up", "right", "down", "left"];

/** @type {Record<string, string>} */
const ENDINGS = {
  cleared: "All the spam is crunched!",
  stuck: "Neither head can move. Undo, or keep this score.",
  "step-limit": "That was the last step allowed. Undo, or keep this score.",
};

/**
 * The cells that the plan's first head passes, as far as its first spam.
 * @param {Timeline} line
 * @param {string} plan
 */
function firstTrip(line, plan) {
  const head = headOf(MOVE_LETTERS.indexOf(plan[0]));
  const cells = new Set();
  let cell = line.cellOf(head);
  for (const letter of plan) {
    const move = MOVE_LETTERS.indexOf(letter);
    if (headOf(move) !== head || line.cells[cell] === SPAM) {
      break;
    }
    const [down, across] = HEADINGS[directionOf(move)];
    cells.add((cell += down * line.cols + across));
  }
  return cells;
}

export class ByHand {
  element = byId("play");
  #view = new MatchView(() => {});
  board = this.#view.board;
  games;
  #engine;
  #onChange;
  #game;
  #head = HEAD_A;
  /** @type {?string} the planner's moves from here, for as long as they are followed */
  #plan = null;
  /** @type {Set<number>} the cells of the hint on show */
  #hinted = new Set();
  /** @type {?AbortController} while the planner thinks */
  #thinking = null;

  /**
   * @param {Engine} engine
   * @param {Level} level
   * @param {() => void} onChange
   */
  constructor(engine, level, onChange) {
    this.#engine = engine;
    this.#onChange = onChange;
    this.games = new OwnGames(engine);
    this.#game = this.games.get(level);
    partOf(this.element, "stage").prepend(this.#view.element);
    this.#view.element.append(byId("hand-controls"));
    this.board.isZoomed = true;
    this.board.overlay = {
      paint: (painter, cell) => this.#paint(painter, cell),
      focus: () => this.#line.cellOf(this.#head),
      landmarks: () => [...this.#hinted, this.#line.cellOf(this.#head)],
    };
    this.#connectControls();
  }

  /** @param {Level} level */
  enter(level) {
    const { moves } = this.games.get(level);
    this.#plan = null;
    this.#head = moves ? headOf(MOVE_LETTERS.indexOf(moves.slice(-1))) : HEAD_A;
    this.#showGame(level);
    if (this.games.isJustBegun(level)) {
      this.#say("Your earlier game is kept, and Undo brings it back.");
    }
  }

  /** Shows the moves that another tab has made. */
  refresh() {
    if (this.games.get(this.#game.level).moves !== this.#game.moves) {
      this.enter(this.#game.level);
    }
  }

  leave() {
    this.#stopThinking();
  }

  /** @param {KeyboardEvent} event */
  press({ key, shiftKey, target, repeat }) {
    // From a control Tab moves the focus, and Shift+Tab always does. Escape leads to the controls.
    const isOnBoard = [partOf(this.element, "viewport"), document.body].some((it) => it === target);
    const isOnControl = target instanceof Element && target.closest("button, a, summary");
    if (ARROW_KEYS.includes(key)) {
      this.#steer(ARROW_KEYS.indexOf(key));
    } else if (key === " " || (key === "Tab" && isOnBoard && !shiftKey)) {
      this.#useHead(1 - this.#head);
    } else if (key === "u" || key === "Backspace") {
      this.#undo(repeat);
    } else if (key === "Escape" && isOnBoard) {
      byId("other-head").focus();
    } else if (key === "p") {
      this.#showHint();
    } else if (key === "Enter" && !isOnControl) {
      this.#showOrFollowHint();
    } else {
      return false;
    }
    return true;
  }

  get #line() {
    return /** @type {Timeline} */ (this.#view.line);
  }

  get #ending() {
    return ENDINGS[this.#game.verdict.outcome] ?? "";
  }

  #connectControls() {
    byId("pad")
      .querySelectorAll("button")
      .forEach((button) => onPressAndHold(button, () => this.#steer(Number(button.value))));
    onPressAndHold(byId("undo"), (isRepeat) => this.#undo(isRepeat));
    byId("other-head").addEventListener("click", () => this.#useHead(1 - this.#head));
    byId("hint").addEventListener("click", () => this.#showOrFollowHint());
    byId("restart").addEventListener("click", () => {
      this.games.begin(this.#game.level, "");
      this.enter(this.#game.level);
    });
    byId("earlier-game").addEventListener("click", () => {
      this.games.rotate(this.#game.level);
      this.enter(this.#game.level);
    });
    byId("save-played").addEventListener("click", () => saveReplay(this.#game));
    onDrag(this.element, this.board, (cell, event) =>
      swipeOrTap(
        event,
        (direction) => this.#steer(direction),
        () => this.#tap(cell),
      ),
    );
  }

  // ---- Moving ----

  /**
   * A head is chosen by a tap on it, and takes a step towards a tap elsewhere.
   * @param {number} cell
   */
  #tap(cell) {
    const line = this.#line;
    const tapped = [HEAD_A, HEAD_B].find((head) => line.cellOf(head) === cell);
    const [row, col] = line.rowAndColumn(cell);
    const [headRow, headCol] = line.rowAndColumn(line.cellOf(this.#head));
    if (tapped === undefined) {
      this.#steer(directionTowards(row - headRow, col - headCol));
    } else {
      this.#useHead(tapped);
    }
  }

  /** @param {number} direction */
  #steer(direction) {
    const { level, moves } = this.#game;
    const move = this.#head * WAYS.length + direction;
    const obstacle = this.#engine.obstacle(level, moves, move);
    if (this.#ending || obstacle) {
      this.#say(
        this.#ending || `Head ${"AB"[this.#head]} cannot go ${WAYS[direction]}, ${obstacle}.`,
      );
      return;
    }
    const letter = MOVE_LETTERS[move];
    const wasHinted = this.#hinted.size > 0;
    this.#plan = this.#plan?.startsWith(letter) ? this.#plan.slice(1) : null;
    this.#setMoves(moves + letter);
    if (wasHinted && this.#plan !== null && !this.#line.move?.crunched) {
      this.#showHint();
    }
  }

  /** @param {boolean} isRepeat a key that is held stops where this game began */
  #undo(isRepeat) {
    const { level, moves } = this.#game;
    if (this.games.isJustBegun(level)) {
      if (!isRepeat) {
        this.games.undoBeginning(level);
        this.enter(level);
      }
    } else if (moves) {
      this.#plan = null;
      this.#head = headOf(MOVE_LETTERS.indexOf(moves.slice(-1)));
      this.#setMoves(moves.slice(0, -1));
    } else {
      this.#say("There is no move to undo.");
    }
  }

  /** @param {number} head */
  #useHead(head) {
    this.#head = head;
    this.#draw();
  }

  /** @param {string} moves */
  #setMoves(moves) {
    this.games.setMoves(this.#game.level, moves);
    this.#showGame(this.#game.level);
  }

  /** @param {Level} level */
  #showGame(level) {
    this.#stopThinking();
    this.#hinted.clear();
    this.#game = this.games.get(level);
    byId("earlier-game").hidden = this.games.countEarlier(level) === 0;
    this.#view.load(replayOf(this.#game));
    this.#draw();
    this.#say(this.#ending);
    this.#onChange();
  }

  // ---- Hints ----

  async #showHint() {
    if (this.#ending || this.#thinking) {
      return;
    }
    const { level, moves } = this.#game;
    if (this.#plan === null) {
      this.#thinking = new AbortController();
      this.#say("The planner is thinking…");
      try {
        this.#plan = await inWorker(this.#thinking, "plan", level, moves);
      } catch (error) {
        this.#say(`There is no hint: ${/** @type {Error} */ (error).message}.`);
        return;
      } finally {
        this.#thinking = null;
      }
    }
    if (this.#plan === "") {
      this.#say("Hint: stop here. The planner finds no more to gain.");
      return;
    }
    const move = MOVE_LETTERS.indexOf(this.#plan[0]);
    const { score } = this.#engine.judge(level, moves + this.#plan);
    this.#hinted = firstTrip(this.#line, this.#plan);
    this.#useHead(headOf(move));
    this.#say(
      `Hint: head ${"AB"[headOf(move)]} ${WAYS[directionOf(move)]}, on the way to ${whole(score)}.`,
    );
  }

  #showOrFollowHint() {
    if (this.#hinted.size > 0 && this.#plan) {
      const move = MOVE_LETTERS.indexOf(this.#plan[0]);
      this.#head = headOf(move);
      this.#steer(directionOf(move));
    }
    this.#showHint();
  }

  #stopThinking() {
    this.#thinking?.abort();
    this.#thinking = null;
  }

  // ---- Showing ----

  #draw() {
    this.board.follow();
    this.#view.draw(this.#game.moves.length);
    setText(byId("active-head"), "AB"[this.#head]);
    setText(byId("hint"), this.#hinted.size > 0 ? "Follow" : "Hint");
  }

  /**
   * @param {Painter} painter
   * @param {number} cell
   */
  #paint(painter, cell) {
    if (cell === this.#line.cellOf(this.#head)) {
      painter.ring("ink");
    } else if (this.#hinted.has(cell)) {
      painter.dot("ground", 3.5);
      painter.mark("path");
    }
  }

  /** @param {string} message */
  #say(message) {
    setText(byId("hand-message"), message);
  }
}
