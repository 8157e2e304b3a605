// The key to what is on the board.

/** @import { Timeline } from "./timeline.js" */
import { fill, make } from "./dom.js";
import { CELL_SIZE, Painter } from "./painter.js";
import { HEAD_A, HEAD_B } from "./timeline.js";

/**
 * @param {string} meaning
 * @param {(painter: Painter) => void} paint
 */
export function legendItem(meaning, paint) {
  const sample = make("canvas");
  const painter = new Painter(sample);
  painter.begin(CELL_SIZE, CELL_SIZE, CELL_SIZE);
  paint(painter.at(0, 0));
  return make("li", {}, sample, meaning);
}

/**
 * @param {HTMLElement} list
 * @param {Timeline} line
 */
export function drawLegend(list, line) {
  fill(list, [
    legendItem("head A", (painter) => painter.head(HEAD_A, 0)),
    legendItem("head B", (painter) => painter.head(HEAD_B, 0)),
    legendItem("body", (painter) => painter.body()),
    legendItem("spam", (painter) => painter.spam()),
    legendItem("wall", (painter) => painter.wall()),
    ...line.commentary.markNames.map((name) => legendItem(name, (painter) => painter.mark(name))),
    ...(line.replay.refused === undefined
      ? []
      : [legendItem("refused move", (painter) => painter.refusal())]),
  ]);
}
