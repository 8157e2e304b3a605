// Analysing a game in the playground.

import assert from "node:assert/strict";
import fs from "node:fs";
import { it } from "node:test";
import { numberAt, scratchPath, showing, suite, withPage } from "../browser/support.js";
import { built, json } from "./support.js";

function prepare() {
  fs.copyFileSync(built("playground.html"), scratchPath("playground.html"));
}

async function open(page, name, text) {
  await page.locator("#scores tr").first().waitFor({ state: "attached" });
  await page.setInputFiles("#file", { name, mimeType: "text/plain", buffer: Buffer.from(text) });
}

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

      const saving = page.waitForEvent("download");
      await page.click("#save-watched");
      const path = scratchPath("saved.json");
      await (await saving).saveAs(path);
      const text = fs.readFileSync(path, "utf8");
      assert.deepEqual(JSON.parse(text).analysis.mistakes, json("analyse", path).mistakes);

      await open(page, "false.json", text.replace('"EEEE"', '"EEE"'));
      await page.getByText("a replay from a file").waitFor();
      await open(page, "saved.json", text);
      await page.getByText("6, where 32 was to be had").waitFor();
    }));
});
