// A smoke test in the system's Firefox, which Playwright cannot drive.

import assert from "node:assert/strict";
import { it } from "node:test";
import { numberIn, publish, suite, withFirefoxPage } from "./support.js";

let results;

function prepare() {
  results = publish("report.html", "bfs", "coil", "-g", "tight-corner", "-g", "maze");
}

suite("Firefox", prepare, () => {
  it("shows the standings, and plays a match to the referee's score", () =>
    withFirefoxPage("report.html#strategy=coil&grid=tight-corner", async (page) => {
      const textOf = (selector) => page.$eval(selector, (element) => element.textContent);
      await page.waitForSelector('[aria-label="coil on tight-corner"]');
      assert.equal(numberIn(await textOf("#standings td.ranked")), results.standings[0].total);
      await page.click('[data-key="End"]');
      const match = results.matches.find((m) => m.strategy === "coil" && m.grid === "tight-corner");
      assert.equal(numberIn(await textOf(".score")), match.score);
      const colours = await page.$eval(".board", (canvas) => {
        const { data } = canvas.getContext("2d").getImageData(0, 0, canvas.width, canvas.height);
        return new Set(new Uint32Array(data.buffer)).size;
      });
      assert(colours > 5);
    }));
});
