// The playground's page, against the real `desc`.

import assert from "node:assert/strict";
import fs from "node:fs";
import { it } from "node:test";
import {
  PHONE,
  SIDEWAYS,
  assertInSight,
  desc,
  menu,
  numberAt,
  numberIn,
  scratchPath,
  showing,
  suite,
  withFirefoxPage,
  writeFile,
} from "../browser/support.js";
import { TINY, open, placeOf, playing, prepare, saved, scores, withPlayground } from "./page.js";
import { built, json } from "./support.js";

function nativeScores(grid) {
  const { standings, grids } = json("run", "-g", grid, "--by-grid");
  const totals = standings.map(({ strategy, total }) => [strategy, total]);
  return { bound: grids[0].bound, ...Object.fromEntries(totals) };
}

suite("the playground", prepare, () => {
  it("is one file of less than 1 MB", () => {
    assert(fs.statSync(built("playground.html")).size < 1_000_000);
  });

  it("starts what is chosen at once, and changes the delay as it plays", () =>
    withPlayground("", async (page) => {
      await menu(page, "Grid").selectOption("maze");
      await menu(page, "Strategy").selectOption("bfs");
      await page.locator('#watch[aria-busy="false"]').waitFor();
      await page.clock.runFor(500);
      const early = await numberAt(page, "#watch .step");
      assert(early >= 8 && early <= 11, String(early));
      await page.selectOption("#watch .delay", "500");
      await page.clock.runFor(1100);
      const later = await numberAt(page, "#watch .step");
      assert(later > early && later <= early + 3, String(later));
    }));

  it("goes on answering while the planner thinks", () =>
    withPlayground("mode=draw", async (page) => {
      await page.fill("[name=rows]", "400");
      await page.fill("[name=cols]", "400");
      await page.getByRole("button", { name: "Generate" }).click();
      await page.click("#watch-tab");
      // Both in one task, so that the planner cannot have finished between them.
      const isThinking = await page.$eval("#strategy-menu", (select) => {
        select.value = "planner";
        select.dispatchEvent(new Event("change"));
        document.querySelector("#show-help").click();
        return document.querySelector("#watch").ariaBusy;
      });
      assert.equal(isThinking, "true");
      await page.getByRole("dialog", { name: "Rules" }).waitFor();
      await page.locator('#watch[aria-busy="false"]').waitFor({ timeout: 300_000 });
      assert((await numberAt(page, "#watch .last-step")) > 1000);
    }));

  it("ranks the strategies on a grid that is generated and drawn on, and saves it", () =>
    withPlayground("mode=draw", async (page) => {
      await page.selectOption("#family", { label: "scatter" });
      await page.fill("[name=seed]", "7");
      await page.getByRole("button", { name: "Generate" }).click();
      const generated = desc("gen", "scatter", "--size", "15x15", "--seed", "7");
      assert.equal(fs.readFileSync(await saved(page, "#save-grid"), "utf8"), generated);
      await page.getByRole("radio", { name: "Erase" }).check();
      await page.mouse.click(...(await placeOf(page, 15, 4, 2)));
      await page.getByRole("radio", { name: "Spam" }).check();
      await page.mouse.move(...(await placeOf(page, 15, 4, 2)));
      await page.mouse.down();
      await page.mouse.move(...(await placeOf(page, 15, 4, 9)));
      await page.mouse.up();
      const path = await saved(page, "#save-grid");
      assert.equal(fs.readFileSync(path, "utf8").split("\n")[4].slice(2, 10), "********");
      assert.deepEqual(await scores(page), nativeScores(path));
    }));

  it("is played by keys, with undo and a hint, into a replay that desc verifies", () =>
    withPlayground("mode=play", async (page) => {
      await playing(page, "tiny", TINY);
      const board = page.locator("#play .viewport");
      await board.press("ArrowUp");
      assert.match(await page.innerText("#hand-message"), /^Head A cannot go up/);
      for (const key of ["ArrowDown", "u", "ArrowRight", "Tab", "p"]) {
        await board.press(key);
      }
      await page.locator("#hand-message", { hasText: "Hint: head" }).waitFor();
      for (let i = 0; i < 12; i++) {
        await board.press("Enter");
      }
      const [{ valid, score, leftover }] = json("verify", await saved(page, "#save-played"));
      assert.deepEqual([valid, leftover], [true, 0]);
      assert.equal((await scores(page)).you, score);
    }));

  for (const [way, device] of Object.entries({ upright: PHONE, sideways: SIDEWAYS })) {
    it(`is played by touch, with the board and all four arrows in sight, ${way}`, () =>
      withPlayground(
        "mode=play",
        async (page) => {
          await playing(page, "tiny", TINY);
          await page.tap("#play-tab");
          const arrows = ["Up", "Right", "Down", "Left"].map((to) => `#pad [aria-label=${to}]`);
          await assertInSight(page, "#play .viewport", "#play .score", "#hint", ...arrows);
          await page.tap(arrows[1]);
          await page.tap(arrows[1]);
          await page.touchscreen.tap(...(await placeOf(page, 4, 2, 3)));
          assert.equal(await numberAt(page, "#play .score"), 2 * 20 - 10 - 3 * 2);
          await page.tap("#undo");
          assert.equal(await numberAt(page, "#play .step"), 2);
        },
        device,
      ));
  }

  it("steps each search as desc search does, to a target that is placed", () =>
    withPlayground("mode=search", async (page) => {
      const text = desc("gen", "rubble", "--size", "12x12", "--seed", "3");
      await open(page, "stones.grid", text);
      await showing(page, "a search", "stones");
      const rows = text.split("\n").filter((line) => /^[.#*]/.test(line));
      const col = rows[8].search(/[.*]/);
      await page.mouse.click(...(await placeOf(page, 12, 8, col)));
      const grid = scratchPath(writeFile("stones.grid", text));
      const { queries } = json("search", grid, "--algo", "all", "--to", `8,${col}`);
      for (const [i, { visited }] of queries.entries()) {
        await page.locator("#algorithms input").nth(i).check();
        await page.click('#search [data-key="Home"]');
        await page.click('#search [data-key="ArrowRight"]');
        assert.equal(await numberAt(page, "#search-step"), 1);
        await page.click('#search [data-key="End"]');
        assert.equal(await numberAt(page, "#visited"), visited);
      }
    }));

  it("opens a replay of desc play with its rules, and refuses one that is forged", () =>
    withPlayground("", async (page) => {
      desc("play", "sighting", "shortcuts", "--set", "rules.switch=-3", "-o", "match.json");
      const text = fs.readFileSync(scratchPath("match.json"), "utf8");
      const replay = JSON.parse(text);
      await open(page, "match.json", text);
      await showing(page, "sighting", "shortcuts-2");
      assert.equal((await scores(page))["sighting (opened)"], replay.score);
      assert.equal(json("verify", await saved(page, "#save-watched"))[0].score, replay.score);
      await open(page, "forged.json", JSON.stringify({ ...replay, score: replay.score + 1 }));
      await page.locator("#notice", { hasText: "forged.json: " }).waitFor();
      await open(page, "Sheet.CSV", ",,*\r\n#,,\r\n");
      await page.getByText("Sheet.CSV: only the desc program reads a spreadsheet").waitFor();
      await open(page, "<b>bad.grid", "..\n.x\n");
      await page.locator("#notice", { hasText: "<b>bad.grid:2:2: 'x' is not a cell" }).waitFor();
    }));

  it("draws a search on a grid whose cells are too small for shapes", () =>
    withPlayground(
      "mode=search",
      async (page) => {
        await open(page, "wide.grid", `${".".repeat(119)}*\n`.repeat(120));
        await showing(page, "a search", "wide");
        const picture = () => page.$eval("#search .board", (canvas) => canvas.toDataURL());
        const first = await picture();
        await page.click('#search [data-key="End"]');
        assert.notEqual(await picture(), first);
      },
      PHONE,
    ));

  it("says what the game is, and gives the rules that are in force", () =>
    withPlayground(
      "",
      async (page) => {
        await assertInSight(page, ".intro");
        const rules = { spam: 7, leftover: -2, step: -3, switch: -5 };
        const replay = { format: "desc-replay", version: 1, grid: ["..*"], moves: "E", rules };
        await open(page, "odd.json", JSON.stringify(replay));
        await showing(page, "odd", "odd");
        await page.click("#show-help");
        assert.deepEqual(await page.locator("#help dt").allInnerTexts(), ["+7", "−2", "−3", "−5"]);
        assert.match(await page.innerText("#help"), /worth 3 moves/);
      },
      PHONE,
    ));

  it("changes heads with Tab before anything has the focus", () =>
    withPlayground("mode=play", async (page) => {
      await showing(page, "human", "tight-corner");
      await page.keyboard.press("Tab");
      assert.equal(await page.innerText("#active-head"), "B");
    }));

  it("shows an error on a phone's screen", () =>
    withPlayground(
      "mode=draw",
      async (page) => {
        await page.fill("[name=seed]", "soon");
        await page.$eval("#generator", (form) => form.scrollIntoView());
        await page.getByRole("button", { name: "Generate" }).tap();
        await page.locator("#notice", { hasText: "not a seed" }).waitFor();
        await assertInSight(page, "#notice");
      },
      PHONE,
    ));

  it("shares a grid as a link, and says so if the link was cut", async () => {
    let hash;
    await withPlayground("mode=play", async (page) => {
      await playing(page, "tiny", TINY);
      await page.click("#share");
      await page.locator("#notice", { hasText: "A link to this grid" }).waitFor();
      hash = new URL(page.url()).hash.slice(1);
    });
    await withPlayground(hash, async (page) => {
      await showing(page, "human", "tiny");
      assert.equal(fs.readFileSync(await saved(page, "#save-grid"), "utf8"), TINY);
    });
    await withPlayground(hash.slice(0, -5), (page) =>
      page.locator("#notice", { hasText: "Was all of the link copied?" }).waitFor(),
    );
  });

  it("ranks the strategies in Firefox too", () =>
    withFirefoxPage("playground.html#grid=shortcuts", async (page) => {
      await page.waitForSelector('#ranking[aria-busy="false"]', { timeout: 300_000 });
      const best = await page.$eval("#scores tr:nth-child(2)", ({ cells }) => cells[2].textContent);
      assert.equal(numberIn(best), nativeScores("shortcuts").planner);
    }));
});
