// The page knows no rules, so what it shows must agree with the referee under any of them.

import assert from "node:assert/strict";
import { it } from "node:test";
import {
  PUPPET,
  choose,
  desc,
  frameOfReferee,
  frameOnPage,
  menu,
  numberAt,
  numberIn,
  press,
  publish,
  publishReplay,
  showing,
  suite,
  withPage,
  writeFile,
} from "./support.js";

const ENTRANTS = ["sighting", PUPPET, `${PUPPET}:moves=9:ending=1`, `${PUPPET}:moves=9:ending=2`];
const RULE_SETS = {
  "the default rules": [],
  "a cost for switching, and following the tail": ["switch=-7", "follow_tail=yes"],
  "kept faults, a step limit and large points": ["on_fault=keep", "max_steps=40", "spam=1000000"],
};

function prepare() {
  desc("gen", "rubble", "--size", "14x19", "-o", "grids");
  writeFile("grids/rich.grid", "..***\n*****\n**#**\n*****\n");
}

async function sumOfParts(page) {
  const parts = await page.locator(".parts td:last-child").allTextContents();
  return parts.reduce((sum, text) => sum + numberIn(text), 0);
}

suite("agreement with the referee", prepare, () => {
  for (const [name, rules] of Object.entries(RULE_SETS)) {
    it(`ends every match with the referee's frame and score under ${name}`, async () => {
      const settings = rules.flatMap((rule) => ["--set", `rules.${rule}`]);
      const { matches } = publish("report.html", ...ENTRANTS, "-g", "grids", ...settings);
      assert.equal(matches.length, 8);
      await withPage("report.html", async (page) => {
        for (const { strategy, grid, score, steps, outcome, detail } of matches) {
          await choose(page, strategy, grid);
          await page.clock.runFor(200);
          await press(page, "End");
          const shown = await frameOnPage(page);
          const expected = { ...frameOfReferee(steps, strategy, grid), score, step: steps };
          // The cross of a refused move covers one cell.
          const covered = [...shown.board].filter((cell, i) => cell !== expected.board[i]).length;
          assert(covered <= Number(outcome === "illegal"), `${shown.board}\n\n${expected.board}`);
          assert.deepEqual({ ...shown, board: expected.board }, expected);
          assert.equal(await sumOfParts(page), score);
          assert.equal(await page.innerText(".outcome"), outcome);
          assert.equal(await page.textContent(".detail"), detail);
        }
      });
    });
  }

  it("shows the referee's frame and note wherever the scrubber goes, in dark too", async () => {
    desc("replay", "sighting", "rooms", "-o", "rooms.html");
    const scrub = async (page) => {
      await showing(page, "sighting", "rooms");
      for (const frame of [300, 1, 150, 149, 0, 77]) {
        await page.getByRole("slider", { name: "Step" }).fill(String(frame));
        assert.deepEqual(await frameOnPage(page), frameOfReferee(frame, "sighting", "rooms"));
      }
    };
    await withPage("rooms.html", scrub, { colorScheme: "dark", deviceScaleFactor: 2 });
  });

  it("lets a head follow the tail round a ring, forwards and backwards", async () => {
    const rules = { follow_tail: true, switch: -5 };
    publishReplay("ring", { grid: ["..*", "**."], moves: "SWNESWsen", rules });
    await withPage("ring.html#step=0", async (page) => {
      await showing(page, "hand", "ring");
      for (const frame of [1, 2, 3, 4, 5, 6, 7, 8, 9, 8, 7, 6, 5, 4, 3, 2, 1, 0]) {
        await press(page, frame > (await numberAt(page, ".step")) ? "ArrowRight" : "ArrowLeft");
        assert.deepEqual(await frameOnPage(page), frameOfReferee(frame, "ring.json"));
      }
    });
  });

  it("takes a forfeit only at the last frame", async () => {
    publishReplay("crash", { grid: ["..***"], moves: "EE", outcome: "crash" });
    await withPage("crash.html#step=1", async (page) => {
      await showing(page, "hand", "crash");
      assert.equal(await numberAt(page, ".score"), 20 - 2 * 10 - 2);
      await press(page, "ArrowRight");
      assert.equal(await numberAt(page, ".score"), -3 * 10);
    });
  });

  it("shows a match that has no moves", async () => {
    publishReplay("still", { grid: [".."], moves: "" });
    await withPage("still.html", async (page) => {
      await showing(page, "hand", "still");
      await press(page, "Space", "ArrowRight", "n", "]");
      assert.deepEqual(await frameOnPage(page), { board: "BA", step: 0, score: 0, note: "" });
    });
  });

  it("has every repeat", async () => {
    const { matches } = publish("repeats.html", PUPPET, "-g", "grids/rich.grid", "--repeats", "3");
    await withPage("repeats.html", async (page) => {
      for (const { repeat, score, steps } of matches.reverse()) {
        await menu(page, "Repeat").selectOption(String(repeat));
        await page.locator(`.link[href$="repeat=${repeat}&step=0"]`).waitFor();
        await press(page, "End");
        const expected = frameOfReferee(steps, "puppet", "rich", "--repeat", String(repeat));
        assert.deepEqual(await frameOnPage(page), { ...expected, score });
      }
    });
  });
});
