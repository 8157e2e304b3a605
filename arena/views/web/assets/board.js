// The grid, in a viewport that scrolls with the moving head. Only the part in sight is drawn, so
// the largest grid needs no larger a canvas than the screen.

/** @import { Timeline } from "./timeline.js" */
import { MARK_NAMES } from "./commentary.js";
import { make } from "./dom.js";
import { drawLegend } from "./legend.js";
import { CELL_SIZE, Painter } from "./painter.js";
import { BODY, HEAD_A, HEAD_B, HEADINGS, SPAM, WALL, directionOf, headOf } from "./timeline.js";

/** Smaller cells are drawn as plain squares. */
const MIN_SHAPED_CELL_SIZE = 4;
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
 * @property {(cell: number) => string | undefined} [tint] where cells are too small to paint on:
 *   the colour of a free one, which is "body" or a mark's name
 * @property {() => number[]} [landmarks] the cells that are painted even then, enlarged
 * @property {boolean} [hidesHeads]
 */

export class Board {
  /** @type {?Overlay} */
  overlay = null;
  showsMarks = true;
  isZoomed = false;
  /** It is shown while the user has scrolled away, and the head is not followed. */
  #followButton = make(
    "button",
    { type: "button", class: "follow", hidden: "" },
    "Follow the head",
  );
  /** Where the board itself last left the viewport. */
  #scrolledTo = [0, 0];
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
    container.append(viewport, this.#followButton, this.#legend);
    viewport.addEventListener("scroll", () => {
      this.#noticeScrolling();
      this.#paint();
    });
    this.#followButton.addEventListener("click", () => {
      this.follow();
      this.draw();
      viewport.focus({ preventScroll: true });
    });
    addEventListener("resize", () => this.refresh());
    matchMedia("(prefers-color-scheme: dark)").addEventListener("change", () => this.refresh());
  }

  /** @param {Timeline} line */
  load(line) {
    this.#line = line;
    this.#canvas.setAttribute("aria-label", `${line.replay.strategy} on ${line.replay.gridName}`);
    this.follow();
    this.refresh();
  }

  /** Shows the timeline's present frame. */
  draw() {
    this.#noticeScrolling();
    if (this.#line && this.#followButton.hidden) {
      this.#scrollToHead(this.#line);
    }
    this.#paint();
  }

  /** From the next drawing on, the moving head is kept in sight again. */
  follow() {
    this.#followButton.hidden = true;
    this.#rememberScroll();
  }

  /** Between the usual cells and those that make the grid fill the room, larger or smaller. */
  toggleZoom() {
    this.isZoomed = !this.isZoomed;
    this.follow();
    this.refresh();
  }

  /** @param {number} direction */
  scroll(direction) {
    const [down, across] = HEADINGS[direction];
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

  #noticeScrolling() {
    const { scrollLeft, scrollTop } = this.#viewport;
    const [left, top] = this.#scrolledTo;
    if (Math.hypot(scrollLeft - left, scrollTop - top) > 1 && this.#cellToFollow() !== null) {
      this.#followButton.hidden = false;
    }
  }

  #rememberScroll() {
    this.#scrolledTo = [this.#viewport.scrollLeft, this.#viewport.scrollTop];
  }

  /**
   * The largest at which the whole grid is in sight.
   * @param {Timeline} line
   */
  #fittingCellSize({ rows, cols }) {
    const width = Number(this.#viewport.parentElement?.clientWidth);
    const height = parseFloat(getComputedStyle(this.#viewport).maxHeight);
    const size = Math.min(width / cols, height / rows, MAX_CELL_SIZE);
    // Shapes need whole pixels of the screen, or there would be seams between them.
    return size < MIN_SHAPED_CELL_SIZE
      ? size
      : Math.floor(size * devicePixelRatio) / devicePixelRatio;
  }

  /** Takes the room that there now is. */
  refresh() {
    const line = this.#line;
    if (!line) {
      return;
    }
    const stage = this.#viewport.closest(".stage");
    if (stage) {
      const above = this.#viewport.getBoundingClientRect().top - stage.getBoundingClientRect().top;
      this.#viewport.style.setProperty("--above", `${above}px`);
    }
    this.#cellSize = (this.isZoomed && this.#fittingCellSize(line)) || CELL_SIZE;
    this.#viewport.classList.toggle("fitted", this.isZoomed);
    this.#expanse.style.width = `${Math.max(1, line.cols * this.#cellSize)}px`;
    this.#expanse.style.height = `${Math.max(1, line.rows * this.#cellSize)}px`;
    // The last picture's size must not hold the viewport open.
    this.#painter.begin(0, 0, this.#cellSize);
    drawLegend(this.#legend, line);
    this.#rememberScroll();
    this.draw();
  }

  /** The moving head's, unless the overlay chooses. */
  #cellToFollow() {
    const line = this.#line;
    if (!line || this.overlay) {
      return this.overlay?.focus() ?? null;
    }
    return line.cellOf(
      line.refused === undefined ? (line.move?.head ?? HEAD_A) : headOf(line.refused),
    );
  }

  /** @param {Timeline} line */
  #scrollToHead(line) {
    const { scrollLeft, scrollTop, clientWidth, clientHeight } = this.#viewport;
    const cell = this.#cellToFollow();
    if (cell === null) {
      return;
    }
    const [y, x] = line.rowAndColumn(cell).map((index) => (index + 0.5) * this.#cellSize);
    const across = shiftToFollow(x - scrollLeft, clientWidth);
    const down = shiftToFollow(y - scrollTop, clientHeight);
    if (across || down) {
      this.#viewport.scrollBy(across, down);
      this.#rememberScroll();
    }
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
    if (size < MIN_SHAPED_CELL_SIZE) {
      paintOverview(this.#painter, line, size, this.showsMarks, this.overlay);
      return;
    }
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
 * The whole grid, in cells too small for shapes. The heads keep a size at which they can be found.
 * @param {Painter} painter
 * @param {Timeline} line
 * @param {number} cellSize
 * @param {boolean} showsMarks
 * @param {?Overlay} overlay
 */
function paintOverview(painter, line, cellSize, showsMarks, overlay) {
  const colours = ["ground", "spam", "wall", "body"];
  const kinds = line.cells.slice();
  for (const [cell, mark] of showsMarks ? line.commentary.marks : []) {
    kinds[cell] ||= colours.length + mark;
  }
  const palette = [...colours, ...MARK_NAMES];
  for (let cell = 0; overlay?.tint && cell < kinds.length; cell++) {
    kinds[cell] ||= palette.indexOf(overlay.tint(cell) ?? "ground");
  }
  painter.bitmap(kinds, line.cols, palette);
  /** @type {(place: number[], side?: number) => Painter} */
  const painterAt = ([row, col], side = 2 * MIN_SHAPED_CELL_SIZE) =>
    painter.centredAt((col + 0.5) * cellSize, (row + 0.5) * cellSize, side);
  for (const head of overlay?.hidesHeads ? [] : [HEAD_B, HEAD_A]) {
    painterAt(line.rowAndColumn(line.cellOf(head))).head(head, gazeOf(line, head));
  }
  for (const cell of overlay?.landmarks?.() ?? []) {
    overlay?.paint?.(painterAt(line.rowAndColumn(cell), CELL_SIZE), cell);
  }
  if (line.refused !== undefined) {
    painterAt(refusedPlace(line, line.refused)).refusal();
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
