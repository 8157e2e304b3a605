// The score over time, and the value if it is known, with a cursor at the present frame that can be
// dragged.

/** @import { Timeline } from "./timeline.js" */
import { partOfAs, setText } from "./dom.js";
import { counted, whole } from "./format.js";

/** The room above and below the line for its labels, in pixels. */
const CHART_MARGIN = 18;

/** A longer match is cut into this many spans, of which only the extremes are drawn. */
const CHART_SPANS = 500;

/** @typedef {{frame: number, score: number}} Sample */

/** @param {Timeline} line */
function sampleScores(line) {
  /** @type {{low: Sample, high: Sample}[]} */
  const spans = [];
  const framesInSpan = Math.ceil((line.last + 1) / CHART_SPANS);
  line.eachScore((frame, score) => {
    const span = (spans[Math.floor(frame / framesInSpan)] ??= {
      low: { frame, score },
      high: { frame, score },
    });
    if (score < span.low.score) {
      span.low = { frame, score };
    } else if (score > span.high.score) {
      span.high = { frame, score };
    }
  });
  const samples = spans.flatMap(({ low, high }) =>
    low.frame < high.frame ? [low, high] : [high, low],
  );
  return [...samples, { frame: line.last, score: line.replay.score }];
}

/**
 * The corners of the value's line. What the game's ending costs is a drop at the last frame.
 * @param {Timeline} line
 * @returns {Sample[]}
 */
function sampleValues({ replay: { analysis }, last }) {
  if (!analysis) {
    return [];
  }
  const falls = analysis.mistakes.flatMap(({ move, last_move, better_score, cost }) => [
    { frame: move - 1, score: better_score },
    { frame: Math.min(last_move, last), score: better_score - cost },
  ]);
  return [{ frame: 0, score: analysis.best }, ...falls, { frame: last, score: analysis.score }];
}

export class Chart {
  #svg;
  /** @type {?Timeline} */
  #line = null;
  /** @type {Sample[]} */
  #samples = [];
  /** @type {Sample[]} */
  #values = [];
  #width = 0;
  #height = 0;
  #low = 0;
  #high = 0;

  /**
   * @param {SVGSVGElement} svg
   * @param {(frame: number) => void} onSeek
   */
  constructor(svg, onSeek) {
    this.#svg = svg;
    const seek = (/** @type {PointerEvent} */ event) => {
      const { left, width } = this.#svg.getBoundingClientRect();
      onSeek(Math.round(((event.clientX - left) / width) * (this.#line?.last ?? 0)));
    };
    this.#svg.addEventListener("pointerdown", (event) =>
      this.#svg.setPointerCapture(event.pointerId),
    );
    // Not on pointerdown itself, since a finger may only be about to scroll the page.
    this.#svg.addEventListener(
      "pointermove",
      (event) => this.#svg.hasPointerCapture(event.pointerId) && seek(event),
    );
    this.#svg.addEventListener(
      "pointerup",
      (event) => this.#svg.hasPointerCapture(event.pointerId) && seek(event),
    );
    new ResizeObserver(() => this.#plot()).observe(svg);
  }

  /** @param {Timeline} line */
  load(line) {
    this.#line = line;
    this.#samples = sampleScores(line);
    this.#values = sampleValues(line);
    const scores = this.#samples.map(({ score }) => score);
    this.#low = Math.min(...scores);
    this.#high = Math.max(...scores, this.#values[0]?.score ?? -Infinity);
    setText(
      this.#part("high"),
      `${this.#values.length > 0 ? "value from" : "highest"} ${whole(this.#high)}`,
    );
    setText(this.#part("low"), `lowest ${whole(this.#low)}`);
    setText(this.#part("end"), `score over ${counted(line.last, "step")}`);
    this.#plot();
  }

  /** Moves the cursor to the timeline's present frame. */
  draw() {
    if (this.#line) {
      const x = this.#x(this.#line.frame);
      this.#part("cursor").setAttribute(
        "d",
        `M${x} ${CHART_MARGIN}V${this.#height - CHART_MARGIN}`,
      );
      this.#part("dot").setAttribute("transform", `translate(${x} ${this.#y(this.#line.score)})`);
    }
  }

  /** @param {string} name */
  #part(name) {
    return partOfAs(this.#svg, name, SVGElement);
  }

  #plot() {
    if (!this.#line) {
      return;
    }
    ({ width: this.#width, height: this.#height } = this.#svg.getBoundingClientRect());
    this.#trace("line", this.#samples);
    this.#trace("values", this.#values);
    const showsZero = this.#low <= 0 && this.#high >= 0;
    this.#part("zero").setAttribute("d", showsZero ? `M0 ${this.#y(0)}H${this.#width}` : "");
    this.draw();
  }

  /**
   * @param {string} name
   * @param {Sample[]} samples
   */
  #trace(name, samples) {
    const points = samples.map(
      ({ frame, score }) => `${this.#x(frame).toFixed(1)} ${this.#y(score).toFixed(1)}`,
    );
    this.#part(name).setAttribute("d", points.length > 0 ? `M${points.join("L")}` : "");
  }

  /** @param {number} frame */
  #x(frame) {
    return (this.#width * frame) / (this.#line?.last || 1);
  }

  /** @param {number} score */
  #y(score) {
    const fall = this.#high > this.#low ? (this.#high - score) / (this.#high - this.#low) : 0.5;
    return CHART_MARGIN + fall * (this.#height - 2 * CHART_MARGIN);
  }
}
