// No work is lost: through a reload, Back, a closed tab, a second tab and storage that fails.

import assert from "node:assert/strict";
import fs from "node:fs";
import { it } from "node:test";
import { desc, menu, numberAt, scratchPath, showing, suite } from "../browser/support.js";
import { open, placeOf, playing, prepare, saved, withPlayground } from "./page.js";

const FIELD = ".....*\n......\n......\n*....*\n";

async function move(page, ...ways) {
  for (const way of ways) {
    await page.press("#play .viewport", `Arrow${way}`);
  }
}

async function savedText(page, button) {
  return fs.readFileSync(await saved(page, button), "utf8");
}

async function movesOf(page) {
  return JSON.parse(await savedText(page, "#save-played")).moves;
}

async function clickCell(page, row, col) {
  await page.mouse.click(...(await placeOf(page, 6, row, col)));
}

/** Waits until the address holds the grid too. */
async function at(page, mode, grid) {
  await page.locator(`#${mode}`).waitFor();
  await page.locator(`#grid-menu option:checked[value="${grid}"]`).waitFor({ state: "attached" });
  await page.waitForURL(new RegExp(`#mode=${mode}&grid=${grid}&(.*&)?data=`));
}

async function goTo(page, mode, grid) {
  await page.click(`#${mode}-tab`);
  await at(page, mode, grid);
}

function ownGrids(page) {
  return page.$$eval("#own-grids option", (all) => all.map(({ value }) => value).sort());
}

function withField(mode, use) {
  return withPlayground(`mode=${mode}`, async (page) => {
    await open(page, "field.grid", FIELD);
    await at(page, mode, "field");
    await use(page);
  });
}

suite("the playground's work", prepare, () => {
  it("keeps a game through a reload, Back, leaving, and a visit with no link", () =>
    withField("play", async (page) => {
      await move(page, "Right", "Down");
      await page.reload();
      assert.equal(await movesOf(page), "ES");
      await goTo(page, "watch", "field");
      await page.goBack();
      await move(page, "Down");
      const [address] = page.url().split("#");
      await page.goto("about:blank");
      await page.goBack();
      assert.equal(await movesOf(page), "ESS");
      await page.goto("about:blank");
      await page.goto(address);
      assert.equal(await movesOf(page), "ESS");
    }));

  it("undoes Restart and Take over, also after a reload, and keeps every game", () =>
    withField("play", async (page) => {
      await move(page, "Down", "Down");
      await page.click("#restart");
      await page.reload();
      await page.click("#undo");
      assert.equal(await movesOf(page), "SS");
      const takeOver = async () => {
        await goTo(page, "watch", "field");
        await page.locator('#watch[aria-busy="false"]').waitFor();
        await page.click('#watch [data-key="End"]');
        await page.click("#take-over");
        await at(page, "play", "field");
      };
      await takeOver();
      await page.reload();
      const taken = await movesOf(page);
      assert(taken.length > 5);
      await page.click("#undo");
      assert.equal(await movesOf(page), "SS");
      await takeOver();
      await page.click("#restart");
      await move(page, "Right");
      for (const expected of [taken, "SS", "E"]) {
        await page.click("#earlier-game");
        assert.equal(await movesOf(page), expected);
      }
    }));

  it("keeps drawings and their undo, and never draws over a game", () =>
    withField("draw", async (page) => {
      await clickCell(page, 1, 3);
      await clickCell(page, 2, 3);
      await page.reload();
      await goTo(page, "play", "my-grid");
      await move(page, "Down");
      await goTo(page, "draw", "my-grid");
      await clickCell(page, 1, 1);
      await at(page, "draw", "my-grid-2");
      await page.reload();
      await at(page, "draw", "my-grid-2");
      assert.deepEqual(await ownGrids(page), ["field", "my-grid", "my-grid-2"]);
      await page.click("#undo-drawing");
      await goTo(page, "play", "my-grid");
      assert.equal(await movesOf(page), "S");
      assert.equal(await savedText(page, "#save-grid"), ".....*\n...#..\n...#..\n*....*\n");
      assert.deepEqual(await ownGrids(page), ["field", "my-grid"]);
    }));

  it("shows a drawing as it is now after Back, and undoes it to the start", () =>
    withField("draw", async (page) => {
      await clickCell(page, 1, 3);
      await goTo(page, "search", "my-grid");
      await goTo(page, "draw", "my-grid");
      await clickCell(page, 2, 3);
      await page.goBack();
      await at(page, "search", "my-grid");
      assert.equal((await savedText(page, "#save-grid")).match(/#/g).length, 2);
      await page.reload();
      await goTo(page, "draw", "my-grid");
      await page.click("#undo-drawing");
      await page.click("#undo-drawing");
      await at(page, "draw", "field");
      assert.deepEqual(await ownGrids(page), ["field"]);
    }));

  it("keeps each replay that is opened, and undoes a removal", () =>
    withPlayground("", async (page) => {
      const texts = {};
      for (const strategy of ["bfs", "random"]) {
        desc("play", strategy, "shortcuts", "--set", "rules.step=-1", "-o", "match.json");
        texts[strategy] = fs.readFileSync(scratchPath("match.json"), "utf8");
        await open(page, "match.json", texts[strategy]);
        await showing(page, strategy, "shortcuts-2");
      }
      await page.waitForURL(/opened\+2/);
      await page.reload();
      assert.equal(await savedText(page, "#save-watched"), texts.random);
      await page.goBack();
      await showing(page, "bfs", "shortcuts-2");
      for (const button of ["#remove-replay", "#remove-grid"]) {
        await page.click(button);
        assert.doesNotMatch(await menu(page, "Strategy").textContent(), /bfs \(opened/);
        await page.click("#notice button");
        assert.equal(await savedText(page, "#save-watched"), texts.bfs);
      }
    }));

  it("keeps a search's ends, by click, keys or number, and puts them in the link", () =>
    withField("search", async (page) => {
      const ends = () =>
        Promise.all(["from", "to"].map((end) => page.inputValue(`#search-${end}`)));
      await page.click("#share");
      await page.locator("#notice", { hasText: "A link" }).waitFor();
      await clickCell(page, 2, 4);
      for (const key of ["s", "Shift+ArrowDown"]) {
        await page.press("#search .viewport", key);
      }
      assert.deepEqual(await ends(), ["1,0", "2,4"]);
      await page.fill("#search-to", "9,9");
      await page.press("#search-to", "Enter");
      await page.locator("#notice", { hasText: "from 0,0 to 3,5" }).waitFor();
      await page.fill("#search-to", "3, 2");
      await page.press("#search-to", "Enter");
      await page.getByRole("radio", { name: "A*" }).check();
      await page.waitForURL(/from=1,0&to=3,2&algo=astar/);
      const link = new URL(page.url()).hash.slice(1);
      await goTo(page, "draw", "field");
      await clickCell(page, 2, 2);
      await page.reload();
      await goTo(page, "search", "my-grid");
      assert.deepEqual(await ends(), ["1,0", "3,2"]);
      await withPlayground(link, async (other) => {
        await showing(other, "a search", "field");
        assert.equal(await other.inputValue("#search-to"), "3,2");
        assert(await other.getByRole("radio", { name: "A*" }).isChecked());
      });
    }));

  it("keeps the work of two tabs", () =>
    withField("play", async (page) => {
      const other = await page.context().newPage();
      await other.goto(page.url());
      await at(other, "play", "field");
      await move(page, "Down");
      await other.locator("#play .step", { hasText: "1" }).waitFor();
      await move(other, "Right");
      await page.locator("#play .step", { hasText: "2" }).waitFor();
      for (const [i, tab] of [page, other].entries()) {
        await goTo(tab, "draw", "field");
        await clickCell(tab, 2, 2 + i);
        await other.locator("#own-grids option").nth(1).waitFor({ state: "attached" });
      }
      await other.close();
      await page.reload();
      await at(page, "draw", "my-grid");
      assert.deepEqual(await ownGrids(page), ["field", "my-grid", "my-grid-2"]);
    }));

  it("says when storage is full, asks before leaving, and stores the work once there is room", () =>
    withField("play", async (page) => {
      await page.evaluate(() => {
        for (let size = 2 ** 22, i = 0; size >= 1; i++) {
          try {
            localStorage.setItem(`f${i}`, "x".repeat(size));
          } catch {
            size /= 2;
          }
        }
      });
      await move(page, "Down", "Down");
      assert.match(await page.innerText("#unsaved"), /storage is full/);
      const leave = () => dispatchEvent(new Event("beforeunload", { cancelable: true }));
      assert.equal(await page.evaluate(leave), false);
      await page.evaluate(() => localStorage.removeItem("f0"));
      await move(page, "Right");
      assert(await page.isHidden("#unsaved"));
      await page.reload();
      assert.equal(await movesOf(page), "SSE");
    }));

  it("works on where storage is forbidden, and says so", () =>
    withPlayground("mode=play", async (page) => {
      await page.addInitScript(() =>
        Object.defineProperty(window, "localStorage", {
          get() {
            throw new DOMException("denied", "SecurityError");
          },
        }),
      );
      await page.reload();
      await page.locator("#play .board").waitFor();
      assert(await page.isHidden("#unsaved"));
      await playing(page, "field", FIELD);
      await move(page, "Down");
      await page.click("#restart");
      await page.click("#undo");
      assert.equal(await numberAt(page, "#play .step"), 1);
      assert.match(await page.innerText("#unsaved"), /forbids storage/);
    }));

  it("starts although what was stored is damaged", () =>
    withField("play", async (page) => {
      await move(page, "Down");
      for (const damage of ["{", "7", '[{"moves":"NNN"}]', '{"text":"?"}']) {
        await page.evaluate((text) => {
          Object.keys(localStorage).forEach((key) => localStorage.setItem(key, text));
        }, damage);
        await page.reload();
        await showing(page, "human", "field");
        assert.equal(await page.innerText("#notice"), "");
      }
    }));
});
