// Stepping a search between two cells, with its tree drawn.

/** @import { Painter } from "../../web/assets/painter.js" */
/** @import { Engine, Level, SearchResult } from "./engine.js" */
import { Board } from "../../web/assets/board.js";
import { byId, byIdAs, fill, make, partOf, setText } from "../../web/assets/dom.js";
import { counted, whole } from "../../web/assets/format.js";
import { legendEntry } from "../../web/assets/legend.js";
import { FREE, HEADINGS, Timeline, WALL } from "../../web/assets/timeline.js";
import { MOVE_LETTERS } from "./engine.js";
import { gameOf, replayOf } from "./game.js";
import { onDrag } from "./gestures.js";
import { SearchClock } from "./search_clock.js";

/** In the order of <desc/search.h>. */
const ALGORITHMS = [
  ["DFS", "Depth-first search takes the newest cell. It finds some path, often a long one."],
  ["BFS", "Breadth-first search takes the oldest cell, so its path is a shortest one."],
  ["A*", "A* takes the cell that looks nearest to the target, and still finds a shortest path."],
  ["Turns", "Turn-cost search finds the cheapest path when each turn costs extra steps."],
];
const BFS = 1;
const [START, TARGET] = [0, 1];
const USUAL_ENDS = [-1, -1];

/**
 * @param {Painter} painter
 * @param {number} links a bit for each direction
 * @param {boolean} isPath
 */
function paintBranches(painter, links, isPath) {
  const [colour, width] = isPath ? ["body", 4] : ["tree", 1.25];
  HEADINGS.forEach(
    (_, direction) => (links >> direction) & 1 && painter.link(direction, colour, width),
  );
  painter.dot(colour, isPath ? 2 : 1.5);
}

/**
 * @param {Painter} painter
 * @param {number} end
 */
function paintEnd(painter, end) {
  painter.dot(end === START ? "spam" : "head", 7);
  painter.dot("#fff", end === START ? 0 : 4.5);
  painter.dot("head", end === START ? 0 : 2.25);
}

/**
 * By cell of the path, a bit for each direction in which it goes on.
 * @param {SearchResult} result
 * @param {number} cols
 */
function pathLinks({ from, path }, cols) {
  /** @type {Map<number, number>} */
  const links = new Map();
  let cell = from;
  for (const letter of path) {
    const direction = MOVE_LETTERS.indexOf(letter);
    links.set(cell, (links.get(cell) ?? 0) | (1 << direction));
    cell += HEADINGS[direction][0] * cols + HEADINGS[direction][1];
    links.set(cell, 1 << ((direction + 2) % 4));
  }
  return links;
}

export class Search {
  element = byId("search");
  board = new Board(partOf(this.element, "field-of-play"));
  #clock = new SearchClock(this.element, () => this.#draw());
  #engine;
  #level;
  #algorithm = BFS;
  #ends = USUAL_ENDS;
  #turnCost = "1";
  /** @type {?SearchResult} the chosen algorithm's */
  #result = null;
  /** @type {Map<number, number>} */
  #path = new Map();
  /** The cell taken last. */
  #current = 0;

  /**
   * @param {Engine} engine
   * @param {Level} level
   */
  constructor(engine, level) {
    this.#engine = engine;
    this.#level = level;
    this.board.isZoomed = true;
    this.board.overlay = {
      paint: (painter, cell) => this.#paint(painter, cell),
      focus: () => (this.#clock.playback.isMoving ? this.#current : null),
    };
    this.#connectControls();
    matchMedia("(prefers-color-scheme: dark)").addEventListener("change", () => this.#drawLegend());
  }

  /** @param {Level} level */
  enter(level) {
    this.#ends = level === this.#level ? this.#ends : USUAL_ENDS;
    this.#level = level;
    this.#result = null;
    // A search sees only the walls.
    const line = new Timeline(replayOf(gameOf(this.#engine, level, "a search")));
    line.cells = level.cells.map((kind) => (kind === WALL ? WALL : FREE));
    this.board.load(line);
    this.#drawLegend();
    this.#restart();
  }

  leave() {
    this.#result = null;
    this.#clock.playback.pause();
  }

  /** @param {KeyboardEvent} event */
  press({ key }) {
    return this.#clock.press(key);
  }

  #connectControls() {
    const choices = ALGORITHMS.map(([name], i) => {
      const input = make("input", { type: "radio", name: "algorithm" });
      input.checked = i === this.#algorithm;
      input.addEventListener("change", () => {
        this.#algorithm = i;
        this.#restart();
      });
      return make("label", {}, input, name);
    });
    fill(byId("algorithms"), choices);
    const turnCost = byIdAs("turn-cost", HTMLInputElement);
    turnCost.addEventListener("change", () => {
      if (turnCost.reportValidity()) {
        this.#turnCost = turnCost.value;
        this.#restart();
      }
    });
    onDrag(this.element, this.board, (cell) => this.#beginDrag(cell));
    partOf(this.element, "board").addEventListener("click", (event) => {
      const cell = this.board.cellAt(event);
      const end = byIdAs("place-start", HTMLInputElement).checked ? START : TARGET;
      if (cell !== null && this.#level.cells[cell] === WALL) {
        setText(byId("search-status"), "That is a wall. Choose a free cell.");
      } else if (cell !== null && !this.#ends.includes(cell)) {
        this.#moveEnd(end, cell);
        this.#restart();
      }
    });
  }

  /**
   * While an end is dragged, the finished search follows it.
   * @param {number} cell
   */
  #beginDrag(cell) {
    const end = this.#ends.indexOf(cell);
    if (end < 0) {
      return null;
    }
    byIdAs(end === START ? "place-start" : "place-target", HTMLInputElement).checked = true;
    return {
      move: (/** @type {PointerEvent} */ event) => {
        const to = this.board.cellAt(event);
        if (to !== null && !this.#ends.includes(to) && this.#level.cells[to] !== WALL) {
          this.#moveEnd(end, to);
          this.#run();
          this.#clock.playback.jump(Infinity);
        }
      },
      end() {},
    };
  }

  /**
   * @param {number} end
   * @param {number} cell
   */
  #moveEnd(end, cell) {
    this.#ends = this.#ends.map((each, i) => (i === end ? cell : each));
  }

  /** Runs all four for the table, and leaves the engine with the chosen one. */
  #run() {
    /** @param {number} algorithm */
    const run = (algorithm) =>
      this.#engine.search(this.#level, algorithm, this.#ends, this.#turnCost);
    const rows = ALGORITHMS.map(([name], i) => {
      const { visited, found, path, turns } = run(i);
      const figures = [visited, found ? path.length : null, found ? turns : null];
      return make(
        "tr",
        { "aria-current": String(i === this.#algorithm) },
        make("th", { scope: "row" }, name),
        ...figures.map((figure) => make("td", {}, whole(figure))),
      );
    });
    fill(byId("search-figures"), rows);
    setText(byId("search-summary"), ALGORITHMS[this.#algorithm][1]);
    const result = (this.#result = run(this.#algorithm));
    this.#ends = [result.from, result.to];
    this.#path = pathLinks(result, this.#level.cols);
    this.#clock.playback.last = result.steps;
  }

  #restart() {
    this.#run();
    this.board.follow();
    this.#clock.playback.jump(0);
    this.#clock.playback.play();
  }

  // ---- Showing ----

  get #isOver() {
    return this.#clock.playback.frame === this.#clock.playback.last;
  }

  #draw() {
    if (!this.#result) {
      return;
    }
    const { found, path, turns } = this.#result;
    const { frame, last } = this.#clock.playback;
    const { current, visited } = this.#engine.seekSearch(frame);
    const ending = found
      ? `Found a path of ${counted(path.length, "step")}, with ${counted(turns, "turn")}.`
      : "There is no path to the target.";
    this.#current = current;
    setText(byId("visited"), whole(visited));
    setText(byId("search-step"), whole(frame));
    setText(byId("search-steps"), whole(last));
    setText(byId("search-status"), this.#isOver ? ending : "");
    this.board.draw();
  }

  /**
   * @param {Painter} painter
   * @param {number} cell
   */
  #paint(painter, cell) {
    if (!this.#result) {
      return;
    }
    const { cols } = this.#level;
    const links = this.#engine.treeAt(Math.floor(cell / cols), cell % cols);
    if (links >= 0) {
      painter.ground(cell === this.#current && !this.#isOver ? "target" : "seen");
      paintBranches(painter, links, false);
    }
    if (this.#isOver && this.#path.has(cell)) {
      paintBranches(painter, Number(this.#path.get(cell)), true);
    }
    if (this.#ends.includes(cell)) {
      paintEnd(painter, this.#ends.indexOf(cell));
    }
  }

  #drawLegend() {
    const ACROSS = 0b1010;
    fill(byId("search-legend"), [
      legendEntry("start", (painter) => paintEnd(painter, START)),
      legendEntry("target", (painter) => paintEnd(painter, TARGET)),
      legendEntry("visited", (painter) => painter.ground("seen")),
      legendEntry("tree", (painter) => paintBranches(painter, ACROSS, false)),
      legendEntry("taken last", (painter) => painter.ground("target")),
      legendEntry("path", (painter) => paintBranches(painter, ACROSS, true)),
    ]);
  }
}
