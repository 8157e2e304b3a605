// A match that can be wound to any frame; frame N is the position after N moves. Nothing is judged
// here. Each step's byte says what the referee found: the move, whether it crunched and whether it
// changed heads, and from those two the replay's `gains` give what it scored.

/** @import { Replay } from "./replay.js" */
import { Commentary } from "./commentary.js";

/** What a cell holds. Cells are numbered row by row. */
export const [FREE, SPAM, WALL, BODY] = [0, 1, 2, 3];
export const [HEAD_A, HEAD_B] = [0, 1];

/** The change of row and of column for north, east, south and west. */
export const HEADINGS = [
  [-1, 0],
  [0, 1],
  [1, 0],
  [0, -1],
];

const STEP_CRUNCH = 8;
const STEP_SWITCH = 16;

/** @param {number} move or a step's byte */
export function headOf(move) {
  return (move >> 2) & 1;
}

/** @param {number} move or a step's byte */
export function directionOf(move) {
  return move & 3;
}

export class Timeline {
  frame = 0;
  switches = 0;
  #steps;
  /** The score before any forfeit. */
  #points;
  /** The body's cells from head A to head B, at places #ends[0] to #ends[1] of a ring. */
  #ring;
  #ends = [0, 1];
  /** By cell: its place in the ring, while it is part of the body. */
  #places;
  /** By step: the cell that the other end left, less the one where it then lay. */
  #trail;

  /** @param {Replay} replay */
  constructor(replay) {
    const { rows, cols, cells, steps, cues = new Uint8Array(), notes = [], output = [] } = replay;
    this.replay = replay;
    this.rows = rows;
    this.cols = cols;
    this.cells = cells.slice();
    this.last = steps.length;
    this.spam = cells.reduce((count, kind) => count + Number(kind === SPAM), 0);
    this.commentary = new Commentary(cues, notes, cols);
    this.output = new Map(output.map(({ step, text }) => [step, text]));
    this.#steps = steps;
    this.#points = replay.firstScore;
    this.#ring = new Int32Array(2 ** Math.ceil(Math.log2(this.spam + 3)));
    this.#places = new Int32Array(cells.length);
    this.#trail = new Int16Array(steps.length);
    this.#occupy(0, 1);
    this.#occupy(1, 0);
    this.seek(0);
  }

  // ---- The present frame ----

  get isAtEnd() {
    return this.frame === this.last;
  }

  get crunched() {
    return this.#ends[HEAD_B] - this.#ends[HEAD_A] - 1;
  }

  get score() {
    return this.isAtEnd ? this.replay.score : this.#points;
  }

  /** What a fault has cost: zero or less. */
  get forfeit() {
    return this.score - this.#points;
  }

  /** The move that led here, or null at the start. */
  get move() {
    const step = this.#steps[this.frame - 1];
    return this.frame > 0
      ? { head: headOf(step), direction: directionOf(step), crunched: Boolean(step & STEP_CRUNCH) }
      : null;
  }

  /** The move that the referee refused here, if any. */
  get refused() {
    return this.isAtEnd ? this.replay.refused : undefined;
  }

  /**
   * The cell of a head, or of the part of the body that lies `behind` it.
   * @param {number} head
   */
  cellOf(head, behind = 0) {
    return this.#ring[this.#wrap(this.#ends[head] + (head === HEAD_A ? behind : -behind))];
  }

  /** @param {number} cell */
  rowAndColumn(cell) {
    return [Math.floor(cell / this.cols), cell % this.cols];
  }

  /**
   * Whether the body runs straight from one cell to the other.
   * @param {number} one
   * @param {number} other
   */
  joins(one, other) {
    return (
      this.cells[one] === BODY &&
      this.cells[other] === BODY &&
      Math.abs(this.#places[one] - this.#places[other]) === 1
    );
  }

  // ---- The whole match ----

  /**
   * The nearest frame after this one (`direction` 1) or before it (-1) whose move crunched.
   * @param {number} direction
   */
  findCrunch(direction) {
    for (let frame = this.frame + direction; frame > 0 && frame <= this.last; frame += direction) {
      if (this.#steps[frame - 1] & STEP_CRUNCH) {
        return frame;
      }
    }
    return null;
  }

  /**
   * Calls `visit` with the score at every frame, and again at the last with the final score.
   * @param {(frame: number, score: number) => void} visit
   */
  eachScore(visit) {
    let score = this.replay.firstScore;
    visit(0, score);
    for (let frame = 1; frame <= this.last; frame++) {
      score += this.#gainOf(this.#steps[frame - 1]);
      visit(frame, score);
    }
    visit(this.last, this.replay.score);
  }

  // ---- Seeking ----

  /** @param {number} frame from 0 to `last`; the time taken is in proportion to the distance */
  seek(frame) {
    while (this.frame < frame) {
      this.#stepForward(this.#steps[this.frame]);
    }
    while (this.frame > frame) {
      this.#stepBack(this.#steps[this.frame - 1]);
    }
    this.commentary.seek(frame);
  }

  /** @param {number} step */
  #stepForward(step) {
    const head = headOf(step);
    const [down, across] = HEADINGS[directionOf(step)];
    const to = this.cellOf(head) + down * this.cols + across;
    if (!(step & STEP_CRUNCH)) {
      // The other end leaves first, because this head may be following it.
      this.#trail[this.frame] = this.cellOf(1 - head) - this.cellOf(1 - head, 1);
      this.#retract(1 - head, FREE);
    }
    this.#extend(head, to);
    this.#count(step, 1);
  }

  /** @param {number} step */
  #stepBack(step) {
    const head = headOf(step);
    this.#count(step, -1);
    this.#retract(head, step & STEP_CRUNCH ? SPAM : FREE);
    if (!(step & STEP_CRUNCH)) {
      this.#extend(1 - head, this.cellOf(1 - head) + this.#trail[this.frame]);
    }
  }

  /**
   * @param {number} step
   * @param {number} sign
   */
  #count(step, sign) {
    this.frame += sign;
    this.switches += step & STEP_SWITCH ? sign : 0;
    this.#points += sign * this.#gainOf(step);
  }

  /** @param {number} step */
  #gainOf(step) {
    return this.replay.gains[step >> 3];
  }

  /**
   * @param {number} head
   * @param {number} cell
   */
  #extend(head, cell) {
    this.#ends[head] += head === HEAD_A ? -1 : 1;
    this.#occupy(this.#ends[head], cell);
  }

  /**
   * @param {number} head
   * @param {number} leaves what its cell then holds
   */
  #retract(head, leaves) {
    this.cells[this.cellOf(head)] = leaves;
    this.#ends[head] += head === HEAD_A ? 1 : -1;
  }

  /**
   * @param {number} place
   * @param {number} cell
   */
  #occupy(place, cell) {
    this.#ring[this.#wrap(place)] = cell;
    this.#places[cell] = place;
    this.cells[cell] = BODY;
  }

  /** @param {number} place which may be negative; the ring's length is a power of two */
  #wrap(place) {
    return place & (this.#ring.length - 1);
  }
}
