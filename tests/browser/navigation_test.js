// The results page through a reload and Back, in a large field, and on a narrow screen.

import assert from "node:assert/strict";
import { it } from "node:test";
import {
  PHONE,
  PUPPET,
  desc,
  menu,
  numberAt,
  publish,
  suite,
  withPage,
  writeFile,
} from "./support.js";

function prepare() {
  desc("gen", "mixed", "--size", "15x15", "--count", "12", "-o", "grids");
  const field = Array.from({ length: 16 }, (_, i) => `raster:gap=${i + 2}`);
  const config = writeFile("class.ini", "[grading]\nscale = idle 0, random 40, bfs 60\n");
  publish("report.html", "bfs", "coil", "random", ...field, "-g", "grids", "-c", config);
}

function views(page) {
  return Promise.all([
    ...["Show", "Figure", "Group by", "Rival"].map((name) => menu(page, name).inputValue()),
    ...["#heat-map", "#groups-table", "#pair-verdict"].map((table) => page.textContent(table)),
  ]);
}

suite("finding one's way on the page", prepare, () => {
  it("keeps its menus and their tables together through a reload, and leaving and Back", () =>
    withPage("report.html", async (page) => {
      await menu(page, "Rival").selectOption({ label: "random" });
      await menu(page, "Grid").selectOption({ index: 2 });
      await menu(page, "Show").selectOption({ label: "Share, %" });
      await menu(page, "Figure").selectOption({ label: "Total" });
      await menu(page, "Group by").selectOption({ index: 1 });
      const chosen = await views(page);
      await page.reload();
      assert.deepEqual(await views(page), chosen);
      await page.goto("about:blank");
      await page.goBack();
      assert.deepEqual(await views(page), chosen);
    }));

  it("tests everyone against the anchors of the scale", () =>
    withPage("report.html#compare=raster:gap=9&vs=bfs", async (page) => {
      for (const anchor of ["bfs", "random"]) {
        await menu(page, "Rival").selectOption({ label: anchor });
        for (let gap = 2; gap < 18; gap += 3) {
          await menu(page, "Compare").selectOption({ label: `raster:gap=${gap}` });
          assert.match(await page.innerText("#pair-figures"), /typical grids/);
        }
      }
    }));

  it("gives any other pair its tally, and a command that tests it", () => {
    const { standings } = JSON.parse(desc("report", "1", "--format", "json"));
    const rasters = standings
      .map(({ strategy }) => strategy)
      .filter((name) => /^raster/.test(name));
    const [entrant, rival] = [rasters[2], rasters[9]];
    return withPage(`report.html#compare=${entrant}&vs=${rival}`, async (page) => {
      const [, command, ...words] = (await page.innerText("#pair-verdict code")).split(" ");
      const json = (...flags) => JSON.parse(desc(command, "--format", "json", ...flags));
      const stored = json("--group-by", "family", ...words);
      const played = json("--group-by", "family", rival, entrant, "-g", "grids", "--db", "pair.db");
      for (const key of ["a", "b", "wins", "ties", "losses", "typical", "verdict", "groups"]) {
        assert.deepEqual(stored[key], played[key], key);
      }
      const tally = `${played.wins} won, ${played.ties} tied, ${played.losses} lost`;
      assert((await page.innerText("#pair-figures")).includes(tally));
      assert.doesNotMatch(desc(command, ...words), /coil|bfs/);
      assert.throws(() => desc(command, "--seed", "2", ...words), /leave out --seed/);
      assert.throws(() => desc(command, "--run", "1", "bfs", "planner"), /'planner' is not ranked/);
    });
  });

  it("opens a repeat with a fault from a row that is tagged so", () => {
    const flags = ["-g", "grids", "--repeats", "4", "--set", "rules.on_fault=keep"];
    const { standings } = publish("fault.html", "bfs", `${PUPPET}:ending=4`, ...flags);
    return withPage(`fault.html#compare=${standings[1].strategy}`, async (page) => {
      const rows = await page.locator("#worst-table tr", { hasText: "fault" }).all();
      assert(rows.length > 1);
      for (const row of rows) {
        await row.locator("a").click();
        assert.match(await menu(page, "Repeat").locator("option:checked").textContent(), /fault/);
      }
    });
  });

  it("leaves the scrolling keys to the page after Back", () =>
    withPage("report.html", async (page) => {
      await page.locator("#heat-map tbody a").first().click();
      await page.keyboard.press("q");
      await page.goBack();
      await page.waitForFunction(
        () => document.querySelector(".stage").getBoundingClientRect().top > innerHeight / 2,
        null,
        { polling: 50 },
      );
      const step = await numberAt(page, ".step");
      await page.keyboard.press("End");
      assert.equal(await numberAt(page, ".step"), step);
      assert.equal(await page.evaluate(() => document.activeElement.tagName), "BODY");
    }));

  for (const how of ["down", "press"]) {
    it(`stays within WebKit's limit on history while ] goes ${how} 150 times`, () =>
      withPage("report.html#strategy=bfs", async (page) => {
        const entries = await page.evaluate(() => {
          window.writes = 0;
          for (const method of ["pushState", "replaceState"]) {
            const write = history[method].bind(history);
            history[method] = (...values) => write(...values, window.writes++);
          }
          return history.length;
        });
        await page.locator(".viewport").waitFor();
        const first = Number(await menu(page, "Grid").inputValue());
        for (let i = 0; i < 150; i++) {
          await page.keyboard[how]("]");
        }
        await page.keyboard.up("]");
        await page.clock.runFor(1000);
        assert((await page.evaluate(() => window.writes)) < 100);
        const grid = await menu(page, "Grid").locator("option:checked").textContent();
        assert.equal(await menu(page, "Grid").inputValue(), String((first + 150) % 12));
        assert(page.url().includes(`grid=${grid}`));
        assert(how === "press" || (await page.evaluate(() => history.length)) === entries + 1);
      }));
  }

  it("shows no part of a number on a phone, and leads to every column", () =>
    withPage(
      "report.html",
      async (page) => {
        const more = page.locator("#standings").getByRole("button", { name: "More ›" });
        const seen = new Set();
        for (let isLast = false; !isLast;) {
          const cells = await page.$eval("#standings-frame", (frame) => {
            frame.dispatchEvent(new Event("scroll"));
            const left = frame.querySelector(".pinned").getBoundingClientRect().right - 2;
            const right = frame.getBoundingClientRect().right;
            return [...frame.querySelector("tbody tr").cells].map((cell) => {
              const box = cell.getBoundingClientRect();
              const isCut = [left, right].some((x) => box.left < x - 4 && box.right > x + 4);
              const isBlank = getComputedStyle(cell).color === "rgba(0, 0, 0, 0)";
              return {
                isCut,
                isBlank,
                isShown: !isBlank && box.right <= right && box.right > left,
              };
            });
          });
          assert(cells.every(({ isCut, isBlank }) => !isCut || isBlank));
          cells.forEach(({ isShown }, i) => isShown && seen.add(i));
          isLast = await more.isHidden();
          await (isLast || more.dispatchEvent("click"));
        }
        assert(seen.size >= (await page.locator("#standings th").count()) - 1, [...seen].join());
      },
      PHONE,
    ));
});
