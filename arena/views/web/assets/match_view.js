// One match at one frame: its board, its chart and the words beside them.

/** @import { Replay } from "./replay.js" */
import { Board } from "./board.js";
import { Chart } from "./chart.js";
import { fill, fromTemplate, make, nameLabel, partOf, partOfAs } from "./dom.js";
import { drawPanel } from "./panel.js";
import { Timeline } from "./timeline.js";

export class MatchView {
  element = fromTemplate("match-view-template");
  board = new Board(partOf(this.element, "field-of-play"));
  /** @type {?Timeline} */
  line = null;
  #chart;

  /** @param {(frame: number) => void} onSeek */
  constructor(onSeek) {
    this.#chart = new Chart(partOfAs(this.element, "chart", SVGSVGElement), onSeek);
  }

  /** @param {?Replay} replay */
  load(replay) {
    this.line = replay && new Timeline(replay);
    if (this.line) {
      const { strategy, gridName } = this.line.replay;
      const title = [make("strong", {}, nameLabel(strategy)), " on ", nameLabel(gridName)];
      fill(partOf(this.element, "match-title"), title);
      drawPanel(this.element, this.line);
      this.board.load(this.line);
      this.#chart.load(this.line);
    }
  }

  /** @param {number} frame beyond the match's end, it stays there */
  draw(frame) {
    if (this.line) {
      this.line.seek(Math.min(frame, this.line.last));
      drawPanel(this.element, this.line);
      this.board.draw();
      this.#chart.draw();
    }
  }
}
