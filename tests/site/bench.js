// How long the Code tab takes, in Chromium with the toolchains cached. Run it on an idle machine.

import { it } from "node:test";
import { desc, suite, writeFile } from "../browser/support.js";
import { built } from "../playground/support.js";
import { CodeTab, repositoryText, serve } from "./support.js";

const ROUNDS = 5;

async function median(measure) {
  const times = [];
  for (let round = 0; round < ROUNDS; round++) {
    times.push(await measure(round));
  }
  return times.sort((one, other) => one - other)[ROUNDS >> 1];
}

/** Milliseconds from the click until the run is over, and the player has its first move. */
function timeOf({ page }, button) {
  return page.evaluate(async (selector) => {
    const start = performance.now();
    const code = document.querySelector("#code");
    await new Promise((resolve) => {
      new MutationObserver(() => code.ariaBusy === "false" && resolve()).observe(code, {
        attributes: true,
      });
      document.querySelector(selector).click();
    });
    return performance.now() - start;
  }, button);
}

function row(what, figure, target) {
  console.log(`${what.padEnd(58)}${figure.padEnd(30)}${target}`);
}

async function measureRun(tab, name, target) {
  await tab.page.selectOption("#project-menu", `Templates/${name}`);
  await tab.run();
  const edited = await median(async () => {
    await tab.page.locator(".cm-content").press("Enter");
    return timeOf(tab, "#run");
  });
  const reloaded = await median(async () => {
    await tab.reload();
    return timeOf(tab, "#run");
  });
  row(
    `Run, ${name}: after an edit; at once after a reload`,
    `${Math.round(edited)} ms; ${Math.round(reloaded)} ms`,
    target,
  );
}

async function measureRunAll(tab) {
  await tab.runAll();
  const inBrowser = await median(() => timeOf(tab, "#run-all"));
  const words = ["run", writeFile("mine.py", repositoryText("strategies/examples/template.py"))];
  desc(...words); // which stores the bounds
  const native = await median(() => {
    const start = performance.now();
    desc(...words, "--fresh");
    return performance.now() - start;
  });
  const times = `${Math.round(inBrowser)} ms; ${Math.round(native)} ms`;
  row(
    "Run all, mine.py; desc run --fresh",
    `${times} (${(inBrowser / native).toFixed(1)}x)`,
    "at most 5x",
  );
}

suite(
  "the Code tab's speed",
  () => {},
  () => {
    it("is measured", async () => {
      const tab = await CodeTab.open(await serve(built("site")));
      await measureRun(tab, "mine.py", "at most 1000 ms");
      await measureRunAll(tab);
      await measureRun(tab, "mine.c", "at most 3000 ms");
    });
  },
);
