// Stepping a search between two cells, with its tree drawn.

/** @import { Painter } from "../../web/assets/painter.js" */
/** @import { Engine, Level, SearchResult } from "./engine.js" */
import { Board } from "../../web/assets/board.js";
import { byId, byIdAs, fill, make, partOf, setText } from "../../web/assets/dom.js";
import { counted, whole } from "../../web/assets/format.js";
import { legendItem } from "../../web/assets/legend.js";
import { FREE, HEADINGS, Timeline, WALL } from "../../web/assets/timeline.js";
import { ARROW_KEYS } from "./by_hand.js";
import { MOVE_LETTERS } from "./engine.js";
import { gameOf, replayOf } from "./game.js";
import { onDrag } from "./gestures.js";
import { tell } from "./notice.js";
import { SearchClock } from "./search_clock.js";
import { keep, recall } from "./storage.js";

/** In the order of <desc/search.h>. */
const ALGORITHMS = [
  ["DFS", "Depth-first search takes the newest cell. It finds some path, often a long one."],
  ["BFS", "Breadth-first search takes the oldest cell, so its path is a shortest one."],
  ["A*", "A* takes the cell that looks nearest to the target, and still finds a shortest path."],
  ["Turns", "Turn-cost search finds the cheapest path when each turn costs extra steps."],
];
/** As `desc search --algo` and a link name them. */
const ALGORITHM_WORDS = ["dfs", "bfs", "astar", "turns"];
const BFS = 1;
const END_WORDS = ["from", "to"];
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
 * The cell that "row,column" names, or else why an end cannot be there.
 * @param {Level} level
 * @param {string} text
 */
function cellNamed({ rows, cols, cells }, text) {
  const [row, col] = /^\s*\(?(\d+)\s*[,; ]\s*(\d+)\)?\s*$/.exec(text)?.slice(1).map(Number) ?? [];
  if (!(row < rows && col < cols)) {
    return `Give a row and a column, from 0,0 to ${rows - 1},${cols - 1}.`;
  }
  const cell = row * cols + col;
  return cells[cell] === WALL ? `${row},${col} is a wall. Choose a free cell.` : cell;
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
  #onChange;
  #fields = END_WORDS.map((word) => byIdAs(`search-${word}`, HTMLInputElement));
  #turnCostField = byIdAs("turn-cost", HTMLInputElement);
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
   * @param {() => void} onChange of the query
   */
  constructor(engine, level, onChange) {
    this.#onChange = onChange;
    this.#engine = engine;
    this.#level = level;
    this.board.isZoomed = true;
    this.board.overlay = {
      paint: (painter, cell) => this.#paint(painter, cell),
      focus: () => (this.#clock.playback.isMoving ? this.#current : null),
      tint: (cell) => this.#tint(cell),
      landmarks: () => this.#ends,
      hidesHeads: true,
    };
    this.#connectControls();
    matchMedia("(prefers-color-scheme: dark)").addEventListener("change", () => this.#drawLegend());
  }

  /** What is searched, as a link has it. */
  get query() {
    const [from, to] = this.#ends.map((cell) => this.#nameOf(cell));
    return { from, to, algo: ALGORITHM_WORDS[this.#algorithm], "turn-cost": this.#turnCost };
  }

  /**
   * Where its ends are kept. They outlast drawing on it.
   * @param {Level} level
   */
  keyOf({ name }) {
    return `search/${name}`;
  }

  /**
   * A drawing that is begun on another grid has that one's ends.
   * @param {Level} from
   * @param {Level} to
   */
  carryEnds(from, to) {
    const ends = recall(this.keyOf(from));
    if (ends && from.name !== to.name && from.rows === to.rows && from.cols === to.cols) {
      keep(this.keyOf(to), ends);
    }
  }

  /**
   * @param {Level} level
   * @param {URLSearchParams} [asked] by a link, which comes before what was kept
   */
  enter(level, asked) {
    const isKnown = level === this.#level && this.#ends !== USUAL_ENDS;
    /** @type {Record<string, string>} */
    const query = isKnown ? this.query : { ...recall(this.keyOf(level)) };
    asked?.forEach((value, key) => (query[key] = value));
    this.#level = level;
    this.#result = null;
    this.#take(query);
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
  press({ key, shiftKey }) {
    if (shiftKey && ARROW_KEYS.includes(key)) {
      this.#nudge(ARROW_KEYS.indexOf(key));
    } else if (key === "s" || key === "t") {
      this.#chosenEnd = key === "s" ? START : TARGET;
    } else {
      return this.#clock.press(key);
    }
    return true;
  }

  /** The one that a click or a key places. */
  get #chosenEnd() {
    return byIdAs("place-start", HTMLInputElement).checked ? START : TARGET;
  }

  set #chosenEnd(end) {
    byIdAs(end === START ? "place-start" : "place-target", HTMLInputElement).checked = true;
  }

  /** @param {number} cell */
  #nameOf(cell) {
    return `${Math.floor(cell / this.#level.cols)},${cell % this.#level.cols}`;
  }

  /**
   * An end that does not fit this grid gives way to the usual one.
   * @param {Record<string, string>} query
   */
  #take(query) {
    this.#ends = END_WORDS.map((word) => {
      const cell = word in query ? cellNamed(this.#level, query[word]) : -1;
      if (typeof cell === "string") {
        tell(`The search cannot go ${word} there. ${cell}`);
      }
      return typeof cell === "string" ? -1 : cell;
    });
    if (ALGORITHM_WORDS.includes(query.algo)) {
      this.#algorithm = ALGORITHM_WORDS.indexOf(query.algo);
    }
    byId("algorithms").querySelectorAll("input")[this.#algorithm].checked = true;
    const field = this.#turnCostField;
    field.value = query["turn-cost"] ?? this.#turnCost;
    field.value = this.#turnCost = field.validity.valid ? field.value : this.#turnCost;
  }

  #keep() {
    keep(this.keyOf(this.#level), this.query);
    this.#onChange();
  }

  #connectControls() {
    const choices = ALGORITHMS.map(([name], i) => {
      const input = make("input", { type: "radio", name: "algorithm", autocomplete: "off" });
      input.addEventListener("change", () => {
        this.#algorithm = i;
        this.#restart();
        this.#onChange();
      });
      return make("label", {}, input, name);
    });
    fill(byId("algorithms"), choices);
    const turnCost = this.#turnCostField;
    turnCost.addEventListener("change", () => {
      if (turnCost.reportValidity()) {
        this.#turnCost = turnCost.value;
        this.#restart();
        this.#onChange();
      }
    });
    this.#fields.forEach((field, end) =>
      field.addEventListener("change", () => this.#place(end, field.value)),
    );
    onDrag(this.element, this.board, (cell) => this.#beginDrag(cell));
    partOf(this.element, "board").addEventListener("click", (event) => {
      const cell = this.board.cellAt(event);
      if (cell !== null && !this.#ends.includes(cell)) {
        this.#place(this.#chosenEnd, this.#nameOf(cell));
      }
    });
  }

  /**
   * @param {number} end
   * @param {string} where
   */
  #place(end, where) {
    const cell = cellNamed(this.#level, where);
    if (typeof cell === "string") {
      this.#fields[end].value = this.#nameOf(this.#ends[end]);
      tell(cell);
    } else {
      this.#moveEnd(end, cell);
      this.#restart();
      this.#keep();
    }
  }

  /**
   * Moves the chosen end to the next free cell that way, over any walls.
   * @param {number} direction
   */
  #nudge(direction) {
    const { rows, cols, cells } = this.#level;
    const [down, across] = HEADINGS[direction];
    const from = this.#ends[this.#chosenEnd];
    let [row, col] = [Math.floor(from / cols) + down, (from % cols) + across];
    for (; row >= 0 && row < rows && col >= 0 && col < cols; row += down, col += across) {
      if (cells[row * cols + col] !== WALL && !this.#ends.includes(row * cols + col)) {
        this.#dragEnd(this.#chosenEnd, row * cols + col);
        this.#keep();
        return;
      }
    }
  }

  /**
   * @param {number} end
   * @param {number} cell
   */
  #dragEnd(end, cell) {
    this.#moveEnd(end, cell);
    this.#run();
    this.#clock.playback.jump(Infinity);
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
    this.#chosenEnd = end;
    return {
      move: (/** @type {PointerEvent} */ event) => {
        const to = this.board.cellAt(event);
        if (to !== null && !this.#ends.includes(to) && this.#level.cells[to] !== WALL) {
          this.#dragEnd(end, to);
        }
      },
      end: () => this.#keep(),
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
    this.#fields.forEach((field, end) => (field.value = this.#nameOf(this.#ends[end])));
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

  /** @param {number} cell */
  #tint(cell) {
    const { cols } = this.#level;
    if (!this.#result || this.#engine.treeAt(Math.floor(cell / cols), cell % cols) < 0) {
      return undefined;
    }
    return this.#isOver && this.#path.has(cell) ? "body" : "seen";
  }

  #drawLegend() {
    const ACROSS = 0b1010;
    fill(byId("search-legend"), [
      legendItem("start", (painter) => paintEnd(painter, START)),
      legendItem("target", (painter) => paintEnd(painter, TARGET)),
      legendItem("visited", (painter) => painter.ground("seen")),
      legendItem("tree", (painter) => paintBranches(painter, ACROSS, false)),
      legendItem("taken last", (painter) => painter.ground("target")),
      legendItem("path", (painter) => paintBranches(painter, ACROSS, true)),
    ]);
  }
}
