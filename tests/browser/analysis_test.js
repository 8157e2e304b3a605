// An analysed match on a page.

import assert from "node:assert/strict";
import { it } from "node:test";
import { desc, numberAt, press, publishReplay, showing, suite, withPage } from "./support.js";

/** It steps back once, crunches one spam of two, and stops. */
function prepare() {
  publishReplay("row", { grid: ["...*.*"], moves: "EwEE" });
  desc("analyse", "row.json", "-o", "analysed.html");
}

async function figures(page) {
  const numbers = [".step", ".score", ".value"].map((part) => numberAt(page, part));
  return Promise.all(numbers);
}

suite("an analysed match", prepare, () => {
  it("has the value beside the score, and a key for the next mistake", () =>
    withPage("analysed.html", async (page) => {
      await showing(page, "hand", "row");
      await press(page, "Home", "x");
      assert.deepEqual(await figures(page), [1, -22, 32]);
      assert.match(await page.textContent(".mistake"), /^Move 2 costs 4: B went west;/);
      await press(page, "x");
      assert.deepEqual(await figures(page), [4, 2, 28]);
      await press(page, "X");
      assert.equal(await numberAt(page, ".step"), 1);
      assert(await page.isVisible(".proved"));
      assert.equal((await page.getAttribute(".values", "d")).split("L").length, 6);
    }));

  it("plays the better game, and comes back", () =>
    withPage("analysed.html", async (page) => {
      await showing(page, "hand", "row");
      await press(page, "Home", "x", "b");
      await showing(page, "better", "row");
      await page.clock.runFor(1000);
      assert.equal(await numberAt(page, ".score"), 32);
      assert.equal(await page.textContent(".outcome"), "cleared");
      await page.getByRole("button", { name: "Come back" }).click();
      await showing(page, "hand", "row");
      assert.deepEqual(await figures(page), [1, -22, 32]);
    }));

  it("leaves a match without one as it was", () =>
    withPage("row.html", async (page) => {
      await showing(page, "hand", "row");
      await press(page, "x");
      assert.equal(await page.textContent(".message"), "This match has not been analysed.");
      assert(!(await page.isVisible(".value-figure")) && !(await page.isVisible(".review")));
    }));
});
