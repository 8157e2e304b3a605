// Two strategies against each other, the breakdown by group, and what a page says of its doubts.

import assert from "node:assert/strict";
import { it } from "node:test";
import { PUPPET, desc, menu, numberIn, publish, showing, suite, withPage } from "./support.js";

function json(...words) {
  return JSON.parse(desc(...words, "--format", "json"));
}

function prepare() {
  desc("gen", "mixed", "--size", "15x15", "--count", "16", "-o", "grids");
  publish("report.html", "bfs", "coil", "random", "-g", "grids", "--tag", "all");
}

suite("comparing on the page", prepare, () => {
  it("gives the verdict and the tally of desc compare", () =>
    withPage("report.html#compare=random&vs=coil", async (page) => {
      const found = json("compare", "coil", "random", "-g", "grids");
      const { wins, ties, losses } = found;
      assert.equal(
        await page.innerText("#pair-verdict"),
        "random trails coil, by total. To prove that no rare failure cancels it takes " +
          `about ${found.grids_needed} grids. By share, the average is settled already.`,
      );
      assert.match(await page.innerText("#pair-figures"), /typical grids[^]*on average/);
      assert(
        (await page.innerText("#pair-figures")).includes(
          `${wins} won, ${ties} tied, ${losses} lost`,
        ),
      );
    }));

  it("calls a strategy better only when that is proved on average", async () => {
    publish("proved.html", "random", "coil", "-g", "grids", "--set", "tournament.rank_by=share");
    await withPage("proved.html#compare=coil&vs=random", async (page) =>
      assert.equal(
        await page.innerText("#pair-verdict"),
        "coil is better than random, by share: on average, rare failures included.",
      ),
    );
  });

  it("gives the totals of --group-by", () =>
    withPage("report.html", async (page) => {
      const { groups } = json("report", "all", "--group-by", "family");
      await menu(page, "Figure").selectOption({ label: "Total" });
      const row = page.locator("#groups-table tr", { hasText: "bfs" });
      assert.deepEqual(
        (await row.locator("td").allTextContents()).slice(-groups.length).map(numberIn),
        groups.map(({ standings }) => standings.find(({ strategy }) => strategy === "bfs").total),
      );
    }));

  it("undoes a choice from a menu with Back", () =>
    withPage("report.html", async (page) => {
      const [first, grid] = await Promise.all(
        ["Strategy", "Grid"].map((name) =>
          menu(page, name).locator("option:checked").textContent(),
        ),
      );
      await menu(page, "Strategy").selectOption({ label: "random" });
      await showing(page, "random", grid);
      await page.goBack();
      await showing(page, first, grid);
    }));

  it("has the measure that ranks in bold", async () => {
    publish("shares.html", "bfs", "coil", "-g", "grids", "--set", "tournament.rank_by=share");
    for (const [file, pattern] of [
      ["shares.html", /%$/],
      ["report.html", /\d$/],
    ]) {
      await withPage(file, async (page) =>
        assert.match(await page.innerText("#standings td.ranked"), pattern),
      );
    }
  });

  it("calls no untested lead noise, and offers no match that was not played", async () => {
    const flags = ["-g", "grids", "--shard", "1/5", "--db", "part.db"];
    const { matches } = json("run", "bfs", "coil", ...flags);
    desc("report", "--db", "part.db", "-o", "part.html");
    const { grid } = json("report", "all").matches.find(
      (each) => !matches.some((played) => played.strategy === "bfs" && played.grid === each.grid),
    );
    await withPage(`part.html#strategy=bfs&grid=${grid}`, async (page) => {
      assert.doesNotMatch(await page.innerText("#verdict"), /noise/);
      await page.locator("#absent", { hasText: "was not played in this run." }).waitFor();
    });
  });

  it("offers a command that works for a replay that was left out", async () => {
    const flags = ["-g", "walled-off", "--set", "rules.max_steps=5000001", "--db", "long.db"];
    desc("run", `${PUPPET}:moves=5000001`, ...flags);
    desc("report", "--db", "long.db", "-o", "long.html");
    await withPage("long.html", async (page) => {
      const [, ...words] = (await page.innerText("#absent code")).split(" ");
      assert.equal(
        JSON.parse(desc(words[0], "--format", "json", ...words.slice(1))).steps,
        5000001,
      );
    });
  });

  it("shows a crash in finish", async () => {
    publish("finish.html", `${PUPPET}:ending=3`, "-g", "spiral");
    await withPage("finish.html", async (page) => {
      await page.locator("#faults a").first().click();
      await page.locator(".warning", { hasText: "in finish: aborted" }).waitFor();
    });
  });
});
