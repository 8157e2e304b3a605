// Names and notes stay text, whatever they contain.

import assert from "node:assert/strict";
import { it } from "node:test";
import {
  menu,
  press,
  publish,
  publishReplay,
  showing,
  suite,
  withPage,
  writeFile,
} from "./support.js";

const MARKUP = `<!--<script></script><u id="made">&amp;'\\`;
const FILE_NAME = `<!--<script><u id="made">&amp;'#%41 é`;

const MATCH = { grid: ["..**"], moves: "E", outcome: "crash" };

suite(
  "other people's text",
  () => {},
  () => {
    it("stays text in a match's names, note and fault", async () => {
      const notes = [{ step: 0, text: `${MARKUP}\u2028🐍` }];
      publishReplay("markup", {
        ...MATCH,
        strategy: MARKUP,
        grid_name: MARKUP,
        notes,
        detail: MARKUP,
      });
      await withPage("markup.html#step=1", async (page) => {
        await showing(page, MARKUP, MARKUP);
        assert.equal(await page.innerText("h1"), `${MARKUP} on ${MARKUP}`);
        assert.equal(await page.innerText(".note"), `${MARKUP}\\u2028🐍`);
        assert.equal(await page.innerText(".detail"), MARKUP);
        assert.equal(await page.locator("#made").count(), 0);
      });
    });

    it("stands beside the move from which notes were dropped", async () => {
      const notes = [{ step: 1, text: MARKUP }];
      publishReplay("dropped", { ...MATCH, notes, dropped_from_move: 2 });
      await withPage("dropped.html#step=1", async (page) => {
        const text = `${MARKUP} (Notes and marks were dropped from move 2 on.)`;
        await page.locator(".note", { hasText: text }).waitFor();
      });
    });

    it("stays text in a report's tables, menus and links", async () => {
      const plugin = writeFile(
        `${FILE_NAME}.c`,
        `#include <desc/strategy.h>
      static desc_move move(void *state, const desc_view *view) {
          view->note(view, "</script>\\xff\\xc3");
          return 99;
      }
      const desc_strategy desc_plugin = {DESC_ABI_VERSION, sizeof(desc_strategy), move};`,
      );
      const rejected = writeFile("rejected.c", '#error "</script><u id=made>"');
      const grid = writeFile(`${FILE_NAME}.grid`, "..*\n");
      publish("report.html", "bfs", plugin, rejected, "-g", grid);
      await withPage("report.html", async (page) => {
        await page.locator("#heat-map .faulty").click();
        await showing(page, FILE_NAME, FILE_NAME);
        assert.equal(await page.innerText(".note"), "</script>\\xff\\xc3");
        assert.deepEqual(await menu(page, "Grid").locator("option").allTextContents(), [FILE_NAME]);
        assert.match(await page.innerText("#faults pre"), /<\/script><u id=made>/);
        assert.equal(await page.locator("#made").count(), 0);
      });
    });

    it("does not widen the page, however long it is", async () => {
      const long = "W".repeat(20000);
      const notes = [{ step: 0, text: long.slice(0, 200) }];
      publishReplay("long", { ...MATCH, strategy: long, grid_name: long, notes, detail: long });
      const measure = async (page) => {
        await page.locator(".note", { hasText: "WWW" }).waitFor();
        await press(page, "End");
        assert.equal(await page.evaluate(() => document.documentElement.scrollWidth), 360);
      };
      await withPage("long.html", measure, { viewport: { width: 360, height: 740 } });
    });
  },
);
