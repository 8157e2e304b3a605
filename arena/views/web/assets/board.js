// The grid, in a viewport that scrolls with the moving head. Only the part in sight is drawn, so
// the largest grid needs no larger a canvas than the screen.

/** @import { Timeline } from "./timeline.js" */
import { MARK_NAMES } from "./commentary.js";
import { make } from "./dom.js";
import { drawLegend } from "./legend.js";
import { CELL_SIZE, Painter } from "./painter.js";
import { BODY, HEAD_A, HEAD_B, HEADINGS, SPAM, WALL, directionOf, headOf } from "./timeline.js";

const MIN_CELL_SIZE = 4;
const MAX_CELL_SIZE = 3 * CELL_SIZE;

/**
 * Centring at a jump, rather than creeping along, keeps the picture still most of the time.
 * @param {number} offset of the head within the viewport
 * @param {number} span of the viewport
 */
function shiftToFollow(offset, span) {
  return offset < span / 6 || offset > span - span / 6 ? Math.round(offset - span / 2) : 0;
}

/**
 * The row and column that a refused move aimed at, or the head's own if that is off the grid.
 * @param {Timeline} line
 * @param {number} move
 */
function refusedPlace(line, move) {
  const [row, col] = line.rowAndColumn(line.cellOf(headOf(move)));
  const [down, across] = HEADINGS[directionOf(move)];
  return [
    Math.max(0, Math.min(row + down, line.rows - 1)),
    Math.max(0, Math.min(col + across, line.cols - 1)),
  ];
}

/**
 * A head looks away from its neck, or where it was refused to go.
 * @param {Timeline} line
 * @param {number} head
 */
function gazeOf(line, head) {
  if (line.refused !== undefined && headOf(line.refused) === head) {
    return directionOf(line.refused);
  }
  const [row, col] = line.rowAndColumn(line.cellOf(head));
  const [neckRow, neckCol] = line.rowAndColumn(line.cellOf(head, 1));
  return HEADINGS.findIndex(([down, across]) => neckRow + down === row && neckCol + across === col);
}

/**
 * @typedef {object} Overlay what the playground adds to a board
 * @property {(painter: Painter, cell: number) => void} [paint] draws over each cell
 * @property {() => ?number} focus the cell to keep in sight, if any, in place of the moving head
 */

export class Board {
  /** @type {?Overlay} */
  overlay = null;
  showsMarks = true;
  isZoomed = false;
  /** Whether the user has scrolled away, so that the head is not followed for now. */
  #isRoaming = false;
  #canvas = make("canvas", { class: "board", role: "img" });
  #expanse = make("div", {}, this.#canvas);
  #viewport = make("div", { class: "viewport", tabindex: "0" }, this.#expanse);
  #legend = make("ul", { class: "legend small quiet" });
  #painter = new Painter(this.#canvas);
  #cellSize = CELL_SIZE;
  /** @type {?Timeline} */
  #line = null;

  /** @param {HTMLElement} container of the class field-of-play, which it fills */
  constructor(container) {
    const viewport = this.#viewport;
    container.append(viewport, this.#legend);
    viewport.addEventListener("scroll", () => this.#paint());
    for (const gesture of ["wheel", "touchmove"]) {
      viewport.addEventListener(
        gesture,
        (event) => (this.#isRoaming ||= this.#isScrolledBy(event)),
        { passive: true },
      );
    }
    viewport.addEventListener(
      "pointerdown",
      ({ target }) => (this.#isRoaming ||= target === viewport),
    );
    addEventListener("resize", () => this.#refresh());
    matchMedia("(prefers-color-scheme: dark)").addEventListener("change", () => this.#refresh());
  }

  /** @param {Timeline} line */
  load(line) {
    this.#line = line;
    this.#canvas.setAttribute("aria-label", `${line.replay.strategy} on ${line.replay.gridName}`);
    this.#isRoaming = false;
    this.#refresh();
  }

  /** Shows the timeline's present frame. */
  draw() {
    if (this.#line && !this.#isRoaming) {
      this.#scrollToHead(this.#line);
    }
    this.#paint();
  }

  /** From the next drawing on, the moving head is kept in sight again. */
  follow() {
    this.#isRoaming = false;
  }

  /** Between the usual cells and those that make the grid fill the room, larger or smaller. */
  toggleZoom() {
    this.isZoomed = !this.isZoomed;
    this.#isRoaming = false;
    this.#refresh();
  }

  /** @param {number} direction */
  scroll(direction) {
    const [down, across] = HEADINGS[direction];
    this.#isRoaming = true;
    this.#viewport.scrollBy(
      (across * this.#viewport.clientWidth) / 4,
      (down * this.#viewport.clientHeight) / 4,
    );
  }

  /**
   * The cell under a pointer, or null if there is none in sight.
   * @param {MouseEvent} event
   */
  cellAt({ clientX, clientY }) {
    const { left, top, width, height } = this.#canvas.getBoundingClientRect();
    const [x, y] = [clientX - left, clientY - top];
    if (!this.#line || x < 0 || y < 0 || x >= width || y >= height) {
      return null;
    }
    const row = Math.floor((y + this.#viewport.scrollTop) / this.#cellSize);
    const col = Math.floor((x + this.#viewport.scrollLeft) / this.#cellSize);
    return row < this.#line.rows && col < this.#line.cols ? row * this.#line.cols + col : null;
  }

  /** @param {Event} gesture */
  #isScrolledBy(gesture) {
    const { scrollWidth, clientWidth, scrollHeight, clientHeight } = this.#viewport;
    const isUpright = gesture instanceof WheelEvent && gesture.deltaX === 0 && !gesture.shiftKey;
    return scrollHeight > clientHeight || (scrollWidth > clientWidth && !isUpright);
  }

  #refresh() {
    const line = this.#line;
    if (!line) {
      return;
    }
    const width = Number(this.#viewport.parentElement?.clientWidth);
    const height = parseFloat(getComputedStyle(this.#viewport).maxHeight);
    const fitting = Math.floor(Math.min(width / line.cols, height / line.rows, MAX_CELL_SIZE));
    const zoomed = fitting === CELL_SIZE ? 2 * CELL_SIZE : Math.max(fitting, MIN_CELL_SIZE);
    this.#cellSize = this.isZoomed ? zoomed : CELL_SIZE;
    this.#expanse.style.width = `${line.cols * this.#cellSize}px`;
    this.#expanse.style.height = `${line.rows * this.#cellSize}px`;
    // The last picture's size must not hold the viewport open.
    this.#painter.begin(0, 0, this.#cellSize);
    drawLegend(this.#legend, line);
    this.draw();
  }

  /** @param {Timeline} line */
  #scrollToHead(line) {
    const { scrollLeft, scrollTop, clientWidth, clientHeight } = this.#viewport;
    const head = line.refused === undefined ? (line.move?.head ?? HEAD_A) : headOf(line.refused);
    const cell = this.overlay ? this.overlay.focus() : line.cellOf(head);
    if (cell === null) {
      return;
    }
    const [y, x] = line.rowAndColumn(cell).map((index) => (index + 0.5) * this.#cellSize);
    this.#viewport.scrollBy(
      shiftToFollow(x - scrollLeft, clientWidth),
      shiftToFollow(y - scrollTop, clientHeight),
    );
  }

  #paint() {
    const line = this.#line;
    if (!line) {
      return;
    }
    const size = this.#cellSize;
    const { scrollLeft, scrollTop, clientWidth, clientHeight } = this.#viewport;
    /** @type {(row: number, col: number) => Painter} */
    const painterAt = (row, col) =>
      this.#painter.at(col * size - scrollLeft, row * size - scrollTop);
    this.#painter.begin(clientWidth, clientHeight, size);
    const endRow = Math.min(line.rows, (scrollTop + clientHeight) / size);
    const endCol = Math.min(line.cols, (scrollLeft + clientWidth) / size);
    for (let row = Math.max(0, Math.floor(scrollTop / size)); row < endRow; row++) {
      for (let col = Math.max(0, Math.floor(scrollLeft / size)); col < endCol; col++) {
        this.#paintCell(painterAt(row, col), line, row, col);
      }
    }
    if (line.refused !== undefined) {
      const [row, col] = refusedPlace(line, line.refused);
      painterAt(row, col).refusal();
    }
  }

  /**
   * @param {Painter} painter
   * @param {Timeline} line
   * @param {number} row
   * @param {number} col
   */
  #paintCell(painter, line, row, col) {
    const cell = row * line.cols + col;
    const mark = line.commentary.marks.get(cell);
    if ((row + col) % 2 && this.#cellSize >= CELL_SIZE) {
      painter.ground("chequer");
    }
    if (mark !== undefined && this.showsMarks) {
      painter.mark(MARK_NAMES[mark]);
    }
    if (line.cells[cell] === WALL) {
      painter.wall();
    } else if (line.cells[cell] === SPAM) {
      painter.spam();
    } else if (line.cells[cell] === BODY) {
      paintBody(painter, line, row, col);
    }
    this.overlay?.paint?.(painter, cell);
  }
}

/**
 * @param {Painter} painter
 * @param {Timeline} line
 * @param {number} row
 * @param {number} col
 */
function paintBody(painter, line, row, col) {
  const cell = row * line.cols + col;
  HEADINGS.forEach(([down, across], direction) => {
    const isOnGrid = col + across >= 0 && col + across < line.cols;
    if (isOnGrid && line.joins(cell, cell + down * line.cols + across)) {
      painter.link(direction);
    }
  });
  const head = [HEAD_A, HEAD_B].find((each) => line.cellOf(each) === cell);
  if (head === undefined) {
    painter.body();
  } else {
    painter.head(head, gazeOf(line, head));
  }
}
