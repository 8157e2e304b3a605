// A student's way, on a phone, from their row to their loss.

import assert from "node:assert/strict";
import { it } from "node:test";
import {
  PHONE,
  PUPPET,
  SIDEWAYS,
  assertInSight,
  desc,
  menu,
  numberAt,
  publish,
  showing,
  suite,
  withPage,
  writeFile,
} from "./support.js";

const NAMES = ["a", "b", "c_with_a_very_long_name_indeed"].map((end) => `montgomery_smith_${end}`);
const UNLUCKY = NAMES[0];
let results;

function prepare() {
  desc("gen", "mixed", "--count", "12", "-o", "grids");
  writeFile("grids/vast.grid", desc("gen", "sparse", "--size", "200x200"));
  const sections = [`plugin = ${PUPPET}\nending = 4`, "plugin = bfs", "plugin = coil"];
  const config = NAMES.map((name, i) => `[strategy ${name}]\n${sections[i]}\n`).join("");
  const flags = ["-c", writeFile("class.ini", config), "-g", "grids", "--repeats", "3"];
  results = publish("report.html", ...NAMES, ...flags);
  desc("study", "--trials", "300", "-o", "study.html");
}

function scrollRight(page, selector) {
  return page.$eval(selector, (frame) => {
    frame.scrollIntoView();
    frame.scrollLeft = frame.scrollWidth;
    return frame.scrollLeft;
  });
}

/** The width and height of all the board, and of the part that is shown. */
function boardSizes(page) {
  return page.$eval(".viewport", (viewport) => ({
    whole: [viewport.scrollWidth, viewport.scrollHeight],
    shown: [viewport.clientWidth, viewport.clientHeight],
  }));
}

suite("on a phone", prepare, () => {
  it("shows names whole, and keeps them in view while a table scrolls", () =>
    withPage(
      "report.html",
      async (page) => {
        for (const frame of ["#standings-frame", "#heat-frame", "#groups-frame"]) {
          assert((await scrollRight(page, frame)) > 0, frame);
          for (const name of NAMES) {
            const label = page.locator(frame).getByText(name, { exact: true });
            const isWhole = await label.evaluate((text) => {
              const cell = text.closest("th, td");
              const [own, outer] = [text, cell].map((each) => each.getBoundingClientRect());
              return (
                own.left >= 0 && own.right <= outer.right && cell.scrollWidth <= outer.width + 1
              );
            });
            assert(isWhole, `${name} in ${frame}`);
          }
        }
      },
      PHONE,
    ));

  it("opens the repeat with the fault from every cell that is marked", () =>
    withPage(
      "report.html",
      async (page) => {
        const faults = results.matches.filter(({ outcome }) => outcome === "illegal");
        const grids = new Set(faults.map(({ grid }) => grid));
        assert([...grids].some((grid) => !faults.some((m) => m.grid === grid && m.repeat === 0)));
        assert.equal(await page.locator("#heat-map a.faulty").count(), grids.size);
        assert.match(await page.innerText("#by-grid"), /A cell is the mean of its repeats/);
        for (const grid of grids) {
          await page.locator(`#heat-map a[title^="${UNLUCKY} on ${grid}:"]`).tap();
          await showing(page, UNLUCKY, grid);
          const repeat = Number(await menu(page, "Repeat").inputValue());
          const fault = faults.find((each) => each.grid === grid && each.repeat === repeat);
          assert(fault, `${grid}, repeat ${repeat}`);
          const label = await menu(page, "Repeat").locator("option:checked").textContent();
          assert.match(label, /^\d: score [−\d,]+, fault \(illegal\)$/);
          await menu(page, "Strategy").selectOption({ label: NAMES[1] });
          await showing(page, NAMES[1], grid);
          assert.equal(Number(await menu(page, "Repeat").inputValue()), repeat);
        }
      },
      PHONE,
    ));

  for (const [way, device] of Object.entries({ upright: PHONE, sideways: SIDEWAYS })) {
    it(`has the score, the cause and the board on the screen after a fault's link, ${way}`, () =>
      withPage(
        "report.html",
        async (page) => {
          await page.locator("#faults a").first().tap();
          await page.locator(".detail", { hasText: "move 61" }).waitFor();
          await page.tap(".link");
          await page.locator(".message", { hasText: "A link to this step" }).waitFor();
          await assertInSight(page, ".score", ".detail", ".message", ".viewport");
        },
        device,
      ));

    for (const size of ["40x40", "200x200"]) {
      it(`zooms to fit a grid of ${size}, ${way}`, () => {
        const grid = size === "40x40" ? results.matches[0].grid : "vast";
        return withPage(
          `report.html#strategy=${NAMES[1]}&grid=${grid}&step=5`,
          async (page) => {
            await showing(page, NAMES[1], grid);
            await page.tap(".zoom");
            const { whole, shown } = await boardSizes(page);
            assert.deepEqual(whole, shown);
            assert(shown[0] > 240);
            await assertInSight(page, ".viewport");
          },
          device,
        );
      });
    }
  }

  it("shows the way back to the head after a swipe", () =>
    withPage(
      `report.html#strategy=${NAMES[1]}&grid=vast&step=1`,
      async (page) => {
        await showing(page, NAMES[1], "vast");
        const follow = page.getByRole("button", { name: "Follow the head" });
        assert(await follow.isHidden());
        await page.$eval(".viewport", (viewport) => viewport.scrollTo(900, 900));
        await follow.tap();
        assert((await page.$eval(".viewport", (viewport) => viewport.scrollLeft)) < 100);
        assert(await follow.isHidden());
      },
      PHONE,
    ));

  it("scrolls back to the first column when the grids are sorted", () =>
    withPage(
      "report.html",
      async (page) => {
        await scrollRight(page, "#heat-frame");
        await page.locator("#heat-map").getByRole("button", { name: UNLUCKY }).tap();
        assert.equal(await page.$eval("#heat-frame", (frame) => frame.scrollLeft), 0);
      },
      PHONE,
    ));

  it("goes from a name to its worst grid, beside the rival, and back", () =>
    withPage(
      "report.html",
      async (page) => {
        await page.locator("#standings-table").getByRole("link", { name: NAMES[1] }).tap();
        await assertInSight(page, "#pair-verdict");
        const link = page.locator("#worst-table a").first();
        const grid = await link.textContent();
        await link.tap();
        await showing(page, NAMES[1], grid);
        await showing(page, NAMES[2], grid);
        await page.getByRole("button", { name: "Go to the end" }).tap();
        for (const [side, name] of NAMES.slice(1).entries()) {
          const { score } = results.matches.find((m) => m.strategy === name && m.grid === grid);
          assert.equal(await numberAt(page, `.score >> nth=${side}`), score);
          await assertInSight(page, `.viewport >> nth=${side}`);
        }
        await page.goBack();
        assert.match(page.url(), /#compare=/);
      },
      PHONE,
    ));

  it("gives the study's answers in plain words, with units and legible axes", () =>
    withPage(
      "study.html",
      async (page) => {
        const answers = await page.locator("h2 + .summary").allTextContents();
        assert.equal(answers.length, 7);
        assert(answers.every((answer) => !/power|\(/.test(answer)));
        assert.equal(await page.locator("th:not(:has(small))").count(), 0);
        const sizes = await page.$$eval("svg text", (texts) =>
          texts.map((text) => parseFloat(getComputedStyle(text).fontSize) * text.getScreenCTM().a),
        );
        assert(Math.min(...sizes) >= 12, String(Math.min(...sizes)));
        assert.equal(await page.evaluate(() => document.documentElement.scrollWidth), 390);
      },
      PHONE,
    ));
});
