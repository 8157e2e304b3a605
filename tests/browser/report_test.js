// The standings, the heat map and the faults.

import assert from "node:assert/strict";
import fs from "node:fs";
import { it } from "node:test";
import {
  PUPPET,
  desc,
  menu,
  numberAt,
  numberIn,
  publish,
  scratchPath,
  showing,
  suite,
  withPage,
  writeFile,
} from "./support.js";

const CLUMSY = "puppet:moves=3:ending=1";
let results;

function prepare() {
  desc("gen", "mixed", "--size", "15x15", "--count", "8", "-o", "grids");
  const entrants = ["random", "coil", "bfs", `${PUPPET}:moves=3:ending=1`];
  results = publish("report.html", ...entrants, writeFile("broken.c", "oops"), "-g", "grids");
  desc("report", "--standings-only", "-o", "standings.html");
}

async function standingsColumn(page, title) {
  const titles = await page.locator("#standings th").allTextContents();
  assert(titles.includes(title), title);
  return page.locator(`#standings td:nth-child(${titles.indexOf(title) + 1})`).allTextContents();
}

async function numbersAt(page, selector) {
  return (await page.locator(selector).allTextContents()).map(numberIn);
}

function scoresWhere(key, value) {
  return results.matches.filter((match) => match[key] === value).map(({ score }) => score);
}

function cellOf(page, { strategy, grid }) {
  return page.locator(`#heat-map a[title^="${strategy} on ${grid}:"]`);
}

suite("a report", prepare, () => {
  for (const file of ["report.html", "standings.html"]) {
    it(`gives the referee's standings, shares and intervals in ${file}`, () =>
      withPage(file, async (page) => {
        const { standings } = results;
        assert.deepEqual(
          await standingsColumn(page, "Strategy"),
          standings.map(({ strategy }) => strategy),
        );
        assert.deepEqual(
          (await standingsColumn(page, "Total")).map(numberIn),
          standings.map(({ total }) => total),
        );
        const [share] = await standingsColumn(page, "Share");
        assert(Math.abs(parseFloat(share) - 100 * standings[0].share) < 0.051);
        assert.equal((await standingsColumn(page, "Lead"))[1], "clear");
        assert.match(
          (await standingsColumn(page, "Over the next"))[1],
          /^\+\S+ \(\+\S+ to \+\S+\)$/,
        );
        assert.match(await page.innerText("#faults"), /Rejected, and not ranked\s+broken/);
        assert.equal(await page.isVisible("#player"), file === "report.html");
      }));
  }

  it("sorts the heat map by a grid and by a strategy", () =>
    withPage("report.html", async (page) => {
      const { grid } = results.matches[0];
      const rising = scoresWhere("grid", grid).sort((a, b) => a - b);
      const heading = page.getByRole("button", { name: grid });
      await heading.click();
      assert.deepEqual(await numbersAt(page, "#heat-map td:nth-child(2)"), [...rising].reverse());
      await heading.click();
      assert.deepEqual(await numbersAt(page, "#heat-map td:nth-child(2)"), rising);
      await page.getByRole("button", { name: "bfs" }).click();
      const falling = scoresWhere("strategy", "bfs").sort((a, b) => b - a);
      assert.deepEqual(await numbersAt(page, '#heat-map a[title^="bfs on"]'), falling);
      await menu(page, "Show").selectOption("Points behind the best");
      const behind = results.matches[0].score - rising.at(-1);
      assert.equal(numberIn(await cellOf(page, results.matches[0]).innerText()), behind);
    }));

  it("plays the match of a cell that is clicked, each time", () =>
    withPage("report.html", async (page) => {
      const match = results.matches[11];
      for (let time = 0; time < 2; time++) {
        await cellOf(page, match).click();
        await showing(page, match.strategy, match.grid);
        await page.locator('.link[href$="step=0"]').waitFor();
        await page.clock.runFor(5 * 50 + 25);
        assert.equal(await numberAt(page, ".step"), 5);
      }
    }));

  it("can be used by keyboard alone", () =>
    withPage("report.html", async (page) => {
      await menu(page, "Show").focus();
      for (const key of ["Tab", "ArrowRight", "ArrowDown", "Enter"]) {
        await page.keyboard.press(key);
      }
      const { strategy } = results.standings[1];
      const { grid, score } = results.matches.filter((match) => match.strategy === strategy)[1];
      await showing(page, strategy, grid);
      await page.keyboard.press("End");
      assert.equal(await numberAt(page, ".score"), score);
    }));

  it("lists each fault with a link to its moment", () =>
    withPage("report.html", async (page) => {
      const faults = results.matches.filter(({ strategy }) => strategy === CLUMSY);
      const details = await page.locator("#faults li > bdi").allTextContents();
      assert.deepEqual(
        details,
        faults.map(({ detail }) => detail),
      );
      await page.locator("#faults").getByRole("link", { name: faults[2].grid }).click();
      await showing(page, CLUMSY, faults[2].grid);
      assert.equal(await page.innerText(".detail"), faults[2].detail);
    }));

  it("fits a phone, and follows the choice of light or dark", () =>
    withPage(
      "report.html",
      async (page) => {
        assert.equal(await page.evaluate(() => document.documentElement.scrollWidth), 360);
        const red = () =>
          page.$eval("body", (body) => Number(getComputedStyle(body).backgroundColor.match(/\d+/)));
        assert((await red()) > 200);
        await page.emulateMedia({ colorScheme: "dark" });
        assert((await red()) < 50);
      },
      { viewport: { width: 360, height: 740 }, isMobile: true },
    ));

  it("gives leads in shares when it ranks by them", async () => {
    publish("shares.html", "bfs", "random", "-g", "grids", "--set", "tournament.rank_by=share");
    await withPage("shares.html", async (page) => {
      assert.match((await standingsColumn(page, "Over the next"))[0], /^\+\S+% \(.*%\)$/);
      assert.equal(await menu(page, "Show").inputValue(), "Share, %");
    });
  });

  it("has no player when every entrant was rejected", async () => {
    publish("empty.html", "broken.c", "-g", "grids");
    await withPage("empty.html", async (page) => {
      assert.equal(await page.innerText("#verdict"), "No strategy was ranked.");
      assert.match(await page.innerText("#faults pre"), /broken\.c:1/);
      assert(await page.isHidden("#player"));
    });
  });

  it("shows many grids a page at a time", async () => {
    desc("gen", "scatter", "--size", "5x5", "--count", "1010", "-o", "many");
    const { matches } = publish("many.html", "bfs", "coil", "raster", "random", "-g", "many");
    await withPage("many.html", async (page) => {
      await menu(page, "Columns").selectOption("1,001 to 1,010");
      const scores = matches.slice(1000, 1010).map(({ score }) => score);
      assert.deepEqual(await numbersAt(page, '#heat-map a[title^="bfs on"]'), scores);
    });
  });

  it("writes a total beyond 2^53 exactly", async () => {
    const html = fs.readFileSync(scratchPath("report.html"), "utf8");
    writeFile("rich.html", html.replace(/"total":"-?\d+"/, '"total":"9007199254740993"'));
    await withPage("rich.html", async (page) => {
      assert.equal((await standingsColumn(page, "Total"))[0], "9,007,199,254,740,993");
    });
  });

  it("says what a shard lacks, and that few grids give no interval", async () => {
    const words = ["bfs", "coil", "-g", "comb", "-g", "spiral", "-g", "rings"];
    publish("few.html", ...words);
    await withPage("few.html", async (page) => {
      assert.match((await standingsColumn(page, "Over the next"))[0], /too few grids/);
    });
    publish("shard.html", ...words, "--shard", "1/2", "--db", ".desc/results.db");
    await withPage("shard.html", async (page) => {
      assert.match(await page.innerText("#incomplete"), /3 matches are missing/);
      assert.equal(await page.locator("#heat-map .unplayed").count(), 3);
      await page.locator("#heat-map .unplayed").first().click();
      await page.getByText("was not played").waitFor();
    });
  });

  it("says which notes and replays it had no room for", async () => {
    const grid = writeFile("loop.grid", "...#*\n...##\n");
    const entrants = [`${PUPPET}:moves=5000:babble=1`, "bfs"];
    publish(
      "chatty.html",
      ...entrants,
      "-g",
      grid,
      "--repeats",
      "12",
      "--set",
      "rules.max_steps=5000",
    );
    assert(fs.statSync(scratchPath("chatty.html")).size < 10e6);
    await withPage("chatty.html", async (page) => {
      assert.match(
        await page.innerText("#selection"),
        /10 MB.* leaves out the notes, marks and output of [1-5] replay/,
      );
    });
    publish(
      "long.html",
      "random:length=5000001",
      "bfs",
      "-g",
      grid,
      "--set",
      "rules.max_steps=9000000",
    );
    await withPage("long.html", async (page) => {
      assert.match(await page.innerText("#selection"), /a selection of the replays \(1 of 2/);
      await page.click("#heat-map .left-out");
      const command = await page.innerText("#absent code");
      assert.match(desc(...command.split(" ").slice(1)), /step +5000001 of/);
    });
  });
});
