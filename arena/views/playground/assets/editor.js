// Drawing walls and spam, and generating a grid to begin from.

/** @import { Engine, Level } from "./engine.js" */
import { Board } from "../../web/assets/board.js";
import { byId, byIdAs, fill, partOf, setText } from "../../web/assets/dom.js";
import { BODY, FREE, HEADINGS, Timeline } from "../../web/assets/timeline.js";
import { ARROW_KEYS } from "./by_hand.js";
import { gameOf, replayOf } from "./game.js";
import { onDrag } from "./gestures.js";

const EMPTY = "empty";
const RANDOM_SEEDS = 100_000;

/**
 * The cells on a straight line, so that a quick stroke leaves no gaps.
 * @param {Timeline} line
 * @param {number} from
 * @param {number} to
 */
function cellsBetween(line, from, to) {
  const [[row, col], [toRow, toCol]] = [from, to].map((cell) => line.rowAndColumn(cell));
  const length = Math.max(Math.abs(toRow - row), Math.abs(toCol - col), 1);
  /** @type {(first: number, last: number, i: number) => number} */
  const along = (first, last, i) => Math.round(first + ((last - first) * i) / length);
  return Array.from(
    { length: length + 1 },
    (_, i) => along(row, toRow, i) * line.cols + along(col, toCol, i),
  );
}

export class Editor {
  element = byId("draw");
  board = new Board(partOf(this.element, "field-of-play"));
  #engine;
  #onMade;
  #level;
  /** Its cells are drawn on. */
  #line;
  /** @type {Level[]} those that led to this one */
  #earlier = [];
  /** @type {WeakSet<Level>} those that were drawn here, and so may be drawn over */
  #drawings = new WeakSet();
  /** @type {?number} the cell that the keys are at, once they have been used */
  #cursor = null;

  /**
   * @param {Engine} engine
   * @param {Level} level
   * @param {(made: Level, replaced?: Level) => Level} onMade returns it as it is now named
   */
  constructor(engine, level, onMade) {
    this.#engine = engine;
    this.#onMade = onMade;
    this.#level = level;
    this.#line = this.#lineOf(level);
    this.board.isZoomed = true;
    this.board.overlay = {
      paint: (painter, cell) => cell === this.#cursor && painter.ring("ink"),
      focus: () => this.#cursor,
    };
    const families = engine.families().map(({ name }, i) => new Option(name, String(i)));
    fill(byId("family"), [...families, new Option(EMPTY)]);
    byIdAs("family", HTMLSelectElement).value = families[families.length - 1].value;
    byId("generator").addEventListener("submit", (event) => {
      event.preventDefault();
      this.#generate();
    });
    byId("undo-drawing").addEventListener("click", () => this.#undo());
    onDrag(this.element, this.board, (cell) => this.#beginStroke(cell));
  }

  /** @param {Level} level */
  enter(level) {
    this.#earlier = level === this.#level ? this.#earlier : [];
    this.#cursor = null;
    this.#show(level);
  }

  leave() {}

  /** @param {KeyboardEvent} event */
  press({ key, target }) {
    const { rows, cols } = this.#level;
    const isOnBoard = target === partOf(this.element, "viewport");
    if (isOnBoard && ARROW_KEYS.includes(key)) {
      const [row, col] = this.#line.rowAndColumn(this.#cursor ?? 0);
      const [down, across] = HEADINGS[ARROW_KEYS.indexOf(key)];
      this.#cursor = ((row + down + rows) % rows) * cols + ((col + across + cols) % cols);
      this.board.follow();
      this.board.draw();
    } else if (isOnBoard && this.#cursor !== null && (key === " " || key === "Enter")) {
      this.#beginStroke(this.#cursor, this.#cursor)?.end();
    } else if (key === "u" || key === "Backspace") {
      this.#undo();
    } else {
      return false;
    }
    return true;
  }

  /** @param {Level} level */
  #lineOf(level) {
    return new Timeline(replayOf(gameOf(this.#engine, level, "the start")));
  }

  /** @param {Level} level */
  #show(level) {
    this.#level = level;
    this.#line = this.#lineOf(level);
    this.board.load(this.#line);
    byId("undo-drawing").toggleAttribute("disabled", this.#earlier.length === 0);
  }

  /**
   * A stroke that begins on what the tool draws rubs out instead.
   * @param {number} first
   * @param {?number} cursor
   */
  #beginStroke(first, cursor = null) {
    const tool = byId("tools").querySelector(":checked")?.getAttribute("value");
    if (tool === "scroll") {
      return null;
    }
    const { cells } = this.#line;
    const kind = cells[first] === Number(tool) ? FREE : Number(tool);
    let last = first;
    /** @param {?number} to */
    const drawTo = (to) => {
      for (const cell of to === null ? [] : cellsBetween(this.#line, last, to)) {
        cells[cell] = cells[cell] === BODY ? BODY : kind;
        last = cell;
      }
      this.board.draw();
    };
    this.#cursor = cursor;
    this.#say(
      cells[first] === BODY ? "The DESC starts on those two cells, so they stay free." : "",
    );
    drawTo(first);
    return {
      move: (/** @type {PointerEvent} */ event) => drawTo(this.board.cellAt(event)),
      end: () => this.#endStroke(),
    };
  }

  #endStroke() {
    const level = this.#level;
    const cells = this.#line.cells.map((kind) => (kind === BODY ? FREE : kind));
    const text = this.#engine.formatGrid({ ...level, cells });
    if (text !== level.drawn) {
      const isDrawing = this.#drawings.has(level);
      const made = this.#engine.readLevel(isDrawing ? level.name : "my-grid", text, level.rules);
      this.#goOn(made, isDrawing ? level : undefined);
      this.#drawings.add(this.#level);
    }
  }

  #generate() {
    const [family, rows, cols, typedSeed] = ["family", "rows", "cols", "seed"].map((name) =>
      String(new FormData(byIdAs("generator", HTMLFormElement)).get(name)).trim(),
    );
    const seed = typedSeed || String(Math.floor(Math.random() * RANDOM_SEEDS));
    const size = { rows: Number(rows), cols: Number(cols) };
    const engine = this.#engine;
    this.#cursor = null;
    this.#say("");
    if (family === EMPTY) {
      const cells = new Uint8Array(size.rows * size.cols);
      this.#goOn(engine.readLevel("my-grid", engine.formatGrid({ ...size, cells })));
      this.#drawings.add(this.#level);
    } else {
      const text = engine.generate(Number(family), `${size.rows}x${size.cols}`, seed);
      this.#goOn(engine.readLevel(`${engine.families()[Number(family)].name}-${seed}`, text));
    }
    this.element.scrollIntoView({ block: "nearest" });
  }

  /**
   * @param {Level} made
   * @param {Level} [replaced]
   */
  #goOn(made, replaced) {
    this.#earlier.push(this.#level);
    this.#show(this.#onMade(made, replaced));
  }

  #undo() {
    const earlier = this.#earlier.pop();
    if (earlier) {
      const isDrawing = this.#drawings.has(earlier);
      this.#cursor = null;
      this.#show(this.#onMade(earlier, this.#drawings.has(this.#level) ? this.#level : undefined));
      if (isDrawing) {
        this.#drawings.add(this.#level);
      }
    }
  }

  /** @param {string} message */
  #say(message) {
    setText(byId("draw-message"), message);
  }
}
