// Driving the playground's page.

import fs from "node:fs";
import { numberIn, scratchPath, showing, withPage } from "../browser/support.js";
import { built } from "./support.js";

export const TINY = "..*.\n#.#*\n*...\n";

export function prepare() {
  fs.copyFileSync(built("playground.html"), scratchPath("playground.html"));
}

export function withPlayground(hash, use, device) {
  return withPage(`playground.html#${hash}`, use, device);
}

export async function open(page, name, text) {
  await page.locator("#scores tr").first().waitFor({ state: "attached" });
  await page.setInputFiles("#file", { name, mimeType: "text/plain", buffer: Buffer.from(text) });
}

/** Presses a button, and returns the path of the file that it saves. */
export async function saved(page, selector) {
  const [download] = await Promise.all([page.waitForEvent("download"), page.click(selector)]);
  const path = scratchPath(download.suggestedFilename());
  await download.saveAs(path);
  return path;
}

/** By name, once every strategy has played. */
export async function scores(page) {
  await page.locator('#ranking[aria-busy="false"]').waitFor({ timeout: 300_000 });
  const rows = await page.$$eval("#scores tr", (all) =>
    all.map(({ cells }) => [cells[1].textContent, cells[2].textContent]),
  );
  return Object.fromEntries(rows.map(([name, score]) => [name, numberIn(score)]));
}

/** The place on the screen of a cell of the board that is on show, which has so many columns. */
export async function placeOf(page, cols, row, col) {
  const { x, y, width } = await page.locator(".board:visible").boundingBox();
  return [x + ((col + 0.5) * width) / cols, y + ((row + 0.5) * width) / cols];
}

export async function playing(page, name, text) {
  await open(page, `${name}.grid`, text);
  await showing(page, "human", name);
}
