// The player's menus, clock, keys, links and picture.

import assert from "node:assert/strict";
import { it } from "node:test";
import {
  boardInSight,
  choose,
  desc,
  menu,
  numberAt,
  press,
  publish,
  publishReplay,
  showing,
  suite,
  withPage,
  writeFile,
} from "./support.js";

/** On a corridor of this many cells, bfs crunches at steps 9, 19, 29 and so on. */
const CORRIDOR = 201;
const START = "report.html#strategy=bfs&grid=corridor&step=0";

function prepare() {
  writeFile("corridor.grid", `.${".........*".repeat((CORRIDOR - 1) / 10)}\n`);
  writeFile("small.grid", "....*\n.#...\n");
  publish("report.html", "bfs", "random", "-g", "corridor.grid", "-g", "small.grid");
}

function stepOf(page) {
  return numberAt(page, ".step");
}

function pixelAt(page, x, y) {
  const read = (canvas, at) => [...canvas.getContext("2d").getImageData(...at, 1, 1).data].join();
  return page.$eval(".board", read, [x, y]);
}

suite("the player", prepare, () => {
  it("starts a match as soon as it is chosen", () =>
    withPage("report.html#strategy=random&grid=small&step=3", async (page) => {
      await choose(page, "bfs", "corridor");
      assert.equal(await stepOf(page), 0);
      await page.clock.runFor(10 * 50 + 25);
      assert.equal(await stepOf(page), 10);
    }));

  it("changes the delay in mid-play without starting again", () =>
    withPage("report.html#strategy=bfs&grid=corridor", async (page) => {
      await showing(page, "bfs", "corridor");
      await page.clock.runFor(20 * 50 + 25);
      await menu(page, "Delay").selectOption("500 ms");
      assert.equal(await stepOf(page), 20);
      await page.clock.runFor(3 * 500 + 25);
      assert.equal(await stepOf(page), 23);
      await menu(page, "Delay").selectOption("0 ms");
      await page.clock.runFor(50);
      assert.equal(await stepOf(page), CORRIDOR - 2);
      assert.equal(await page.innerText(".outcome"), "cleared");
    }));

  it("seeks with the terminal player's keys", () =>
    withPage(START, async (page) => {
      await showing(page, "bfs", "corridor");
      const presses =
        "ArrowRight 1 . 2 ArrowLeft 1 , 0 , 0 n 9 n 19 p 9 p 9 PageDown 29 > 49 PageUp 29 < 9";
      for (const [, key, step] of `${presses} End 199 n 199 g 0 G 199 Home 0`.matchAll(
        /(\S+) (\d+)/g,
      )) {
        await press(page, key);
        await page.clock.runFor(200);
        assert.equal(await stepOf(page), Number(step), key);
      }
    }));

  it("pauses, changes speed, goes round the matches and helps by key", () =>
    withPage(START, async (page) => {
      await showing(page, "bfs", "corridor");
      await press(page, "-", "ArrowDown", "+", "Space");
      assert.equal(await menu(page, "Delay").inputValue(), "100");
      await page.clock.runFor(4 * 100 + 25);
      await press(page, "Space");
      await page.clock.runFor(1000);
      assert.equal(await stepOf(page), 4);
      await press(page, "]");
      await showing(page, "bfs", "small");
      await press(page, "{");
      await showing(page, "random", "small");
      await press(page, "?");
      assert.match(await page.getByRole("dialog").innerText(), /the next crunch/);
    }));

  it("links to a match and step", async () => {
    let link;
    await withPage(START, async (page) => {
      await choose(page, "random", "small");
      await press(page, ".", ".", ".");
      link = await page.getByRole("link", { name: "Link" }).getAttribute("href");
      await page.clock.runFor(1000);
      assert.equal(new URL(page.url()).hash, link);
    });
    await withPage(`report.html${link}`, async (page) => {
      await showing(page, "random", "small");
      await page.clock.runFor(1000);
      assert.equal(await stepOf(page), 3);
    });
  });

  it("explains a link to a match that it does not have", () =>
    withPage("report.html#strategy=nobody&grid=small&step=%ff", async (page) => {
      assert.match(await page.innerText("#absent"), /strategy that is not on this page/);
      await choose(page, "bfs", "small");
    }));

  it("charts the score, and seeks where the chart is clicked", () =>
    withPage(START, async (page) => {
      await showing(page, "bfs", "corridor");
      assert.equal(await page.textContent(".chart .low"), `lowest −${20 * 10 + 8 * 2}`);
      assert.equal(await page.textContent(".chart .high"), `highest ${20 * 20 - 199 * 2}`);
      const { width } = await page.locator(".chart").boundingBox();
      await page.click(".chart", { position: { x: width / 4, y: 40 } });
      assert.equal(await stepOf(page), 50);
    }));

  it("draws cells of 15 pixels in their shapes, and marks that can be hidden", () =>
    withPage("report.html#strategy=bfs&grid=small&step=0", async (page) => {
      await showing(page, "bfs", "small");
      const { width, height } = await page.locator(".board").boundingBox();
      assert.deepEqual([width, height], [5 * 15, 2 * 15]);
      const marked = await pixelAt(page, 2 * 15 + 7, 7);
      await press(page, "m");
      const ground = await pixelAt(page, 2 * 15 + 7, 7);
      assert.notEqual(marked, ground);
      const [wall, spam] = [await pixelAt(page, 22, 22), await pixelAt(page, 67, 7)];
      assert.equal(await pixelAt(page, 15, 15), wall, "a wall is square");
      assert.equal(await pixelAt(page, 64, 3), spam, "spam has a flat top");
      assert.notEqual(await pixelAt(page, 61, 3), spam, "and round corners");
      assert.equal(await pixelAt(page, 0, 0), ground, "a head is round");
    }));

  it("opens one match at --frame with --delay, and leaves the scrolling keys alone", async () => {
    desc("play", "coil", "tight-corner", "--frame", "7", "--delay", "123", "-o", "one.html");
    await withPage("one.html", async (page) => {
      await showing(page, "coil", "tight-corner");
      await page.clock.runFor(1000);
      await page.keyboard.press("End");
      assert.equal(await numberAt(page, ".step"), 7);
      assert.equal(await menu(page, "Delay").inputValue(), "123");
      await press(page, "Home");
      assert.equal(await numberAt(page, ".step"), 0);
    });
  });

  it("shows what was printed at its step, as text", async () => {
    const output = [
      { step: 1, text: "<b>one</b>\n" },
      { step: 3, text: "three" },
    ];
    publishReplay("printer", { grid: [".....*"], moves: "EEEE", output });
    await withPage("printer.html#step=0", async (page) => {
      await showing(page, "hand", "printer");
      const shown = [];
      for (const key of ["o", "ArrowRight", "o", "O"]) {
        await press(page, key);
        shown.push(await page.textContent(".printed"));
      }
      assert.deepEqual(shown, ["<b>one</b>", "", "three", "<b>one</b>"]);
    });
  });

  it("follows the head over the largest grid with a small canvas", async () => {
    const grid = [`${".".repeat(2047)}*`, ...Array(2047).fill(".".repeat(2048))];
    const moves = "E".repeat(2000) + "S".repeat(2040);
    publishReplay("vast", { grid, moves });
    await withPage("vast.html#step=4040", async (page) => {
      await showing(page, "hand", "vast");
      assert(await page.$eval(".board", ({ width, height }) => width < 1280 && height < 900));
      await page.$eval(".viewport", (viewport) => {
        viewport.style.maxHeight = "600px";
        viewport.scrollTo(1980 * 15, 2005 * 15);
        viewport.dispatchEvent(new Event("scroll"));
      });
      assert.equal((await boardInSight(page)).split("\n")[35].indexOf("A"), 21);
      await page.getByRole("button", { name: "Follow the head" }).click();
      await press(page, "Home");
      assert.match(await boardInSight(page), /^BA\./);
      await press(page, "End");
      const { scrollLeft, scrollTop } = await page.$eval(".viewport", (viewport) => ({
        scrollLeft: viewport.scrollLeft,
        scrollTop: viewport.scrollTop,
      }));
      assert(scrollLeft > 1950 * 15 && scrollTop > 2000 * 15);
    });
  });
});
