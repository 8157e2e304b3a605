// Analysing a game in the playground.

import assert from "node:assert/strict";
import fs from "node:fs";
import { it } from "node:test";
import { numberAt, showing, suite, withPage } from "../browser/support.js";
import { open, prepare, saved } from "./page.js";
import { json } from "./support.js";

async function press(page, mode, ...keys) {
  for (const key of keys) {
    await page.press(`#${mode} .viewport`, key);
  }
}

suite("an analysis in the playground", prepare, () => {
  it("finds the mistakes of a game played by hand, and is saved with it", () =>
    withPage("playground.html#mode=play", async (page) => {
      await open(page, "row.grid", "...*.*\n");
      await showing(page, "human", "row");
      await press(page, "play", "ArrowRight", "ArrowRight");
      await page.click("#analyse-played");
      await page.getByText("6, where 32 was to be had").waitFor({ timeout: 300_000 });
      await press(page, "watch", "x");
      assert.match(await page.textContent("#watch .mistake"), /^Move 3 costs 26: stopped/);
      await press(page, "watch", "b", "End");
      assert.equal(await numberAt(page, "#watch .score"), 32);

      const path = await saved(page, "#save-watched");
      const text = fs.readFileSync(path, "utf8");
      assert.deepEqual(JSON.parse(text).analysis.mistakes, json("analyse", path).mistakes);

      await open(page, "false.json", text.replace('"EEEE"', '"EEE"'));
      await page.getByText("a replay from a file").waitFor();
      await open(page, "saved.json", text);
      await page.getByText("6, where 32 was to be had").waitFor();
    }));
});
