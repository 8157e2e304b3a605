// Drawing walls and spam, and generating a grid to begin from.

/** @import { Engine, Level } from "./engine.js" */
/** @import { GridMenu, Origin } from "./grid_menu.js" */
import { Board } from "../../web/assets/board.js";
import { byId, byIdAs, fill, partOf } from "../../web/assets/dom.js";
import { BODY, FREE, HEADINGS, Timeline } from "../../web/assets/timeline.js";
import { ARROW_KEYS } from "./by_hand.js";
import { gameOf, replayOf } from "./game.js";
import { onDrag } from "./gestures.js";
import { tell } from "./notice.js";
import { discard } from "./storage.js";
import { workKeysOf } from "./work.js";

const EMPTY = "empty";
const RANDOM_SEEDS = 100_000;
const DRAWING = "my-grid";
const MAX_STROKES = 1000;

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
  #grids;
  #onMade;
  #level;
  /** Its cells are drawn on. */
  #line;
  /** @type {?number} the cell that the keys are at, once they have been used */
  #cursor = null;

  /**
   * @param {Engine} engine
   * @param {GridMenu} grids which keeps what is made
   * @param {Level} level
   * @param {(level: Level) => void} onMade
   */
  constructor(engine, grids, level, onMade) {
    this.#engine = engine;
    this.#grids = grids;
    this.#onMade = onMade;
    this.#level = level;
    this.#line = this.#lineOf(level);
    this.board.isZoomed = true;
    this.board.overlay = {
      paint: (painter, cell) => cell === this.#cursor && painter.ring("ink"),
      focus: () => this.#cursor,
      landmarks: () => (this.#cursor === null ? [] : [this.#cursor]),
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
    const { strokes = [], source = "" } = this.#grids.originOf(level);
    byId("undo-drawing").toggleAttribute("disabled", !strokes.length && !this.#grids.find(source));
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
    if (cells[first] === BODY) {
      tell("The DESC starts on those two cells, so they stay free.");
    }
    drawTo(first);
    return {
      move: (/** @type {PointerEvent} */ event) => drawTo(this.board.cellAt(event)),
      end: () => this.#endStroke(),
    };
  }

  #endStroke() {
    const level = this.#level;
    const cells = this.#line.cells.map((kind) => (kind === BODY ? FREE : kind));
    /** @type {number[][]} */
    const stroke = [];
    level.cells.forEach((before, cell) => before !== cells[cell] && stroke.push([cell, before]));
    if (stroke.length === 0) {
      return;
    }
    const { strokes = [], source } = this.#grids.originOf(level);
    if (!this.#mayDrawOver) {
      this.#redraw(cells, { strokes: [stroke], source: level.name });
    } else if (strokes.length < MAX_STROKES) {
      this.#redraw(cells, { strokes: [...strokes, stroke], source });
    } else {
      this.#redraw(cells, { strokes: [...strokes.slice(1), stroke] });
    }
  }

  /** Only a drawing is changed in place, and only while no game or replay belongs to it. */
  get #mayDrawOver() {
    return Boolean(this.#grids.originOf(this.#level).strokes) && !workKeysOf(this.#level).length;
  }

  /**
   * @param {Uint8Array} cells
   * @param {Origin} origin
   */
  #redraw(cells, origin) {
    const level = this.#level;
    const text = this.#engine.formatGrid({ ...level, cells });
    const made = this.#engine.readLevel(
      this.#mayDrawOver ? level.name : DRAWING,
      text,
      level.rules,
    );
    this.#goOn(this.#mayDrawOver ? this.#grids.put(made, origin) : this.#grids.add(made, origin));
    if (workKeysOf(level).length > 0) {
      tell(`This is now ${this.#level.name}. Your games stay with ${level.name}, in the menu.`);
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
    const source = this.#level.name;
    if (family === EMPTY) {
      const cells = new Uint8Array(size.rows * size.cols);
      const made = engine.readLevel(DRAWING, engine.formatGrid({ ...size, cells }));
      this.#goOn(this.#grids.add(made, { strokes: [], source }));
    } else {
      const text = engine.generate(Number(family), `${size.rows}x${size.cols}`, seed);
      const made = engine.readLevel(`${engine.families()[Number(family)].name}-${seed}`, text);
      this.#goOn(this.#grids.add(made, { source }));
    }
    this.element.scrollIntoView({ block: "nearest" });
  }

  /** @param {Level} level */
  #goOn(level) {
    this.#show(level);
    this.#onMade(level);
  }

  /** Takes back the last stroke, or else goes back to the grid that this one was made from. */
  #undo() {
    const level = this.#level;
    const { strokes = [], source } = this.#grids.originOf(level);
    const earlier = this.#grids.find(source ?? "");
    const cells = level.cells.slice();
    strokes.at(-1)?.forEach(([cell, before]) => (cells[cell] = before));
    const drawn = this.#engine.formatGrid({ ...level, cells });
    this.#cursor = null;
    if (earlier && (!strokes.length || (strokes.length === 1 && earlier.drawn === drawn))) {
      if (this.#mayDrawOver) {
        discard([this.#grids.keyOf(level)]);
        this.#grids.reread();
      }
      this.#goOn(earlier);
    } else if (strokes.length > 0) {
      this.#redraw(cells, { strokes: strokes.slice(0, -1), source });
    }
  }
}
