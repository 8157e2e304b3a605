// Running the real `desc` in a scratch folder, and opening what it wrote in headless Chromium.

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import fs from "node:fs";
import os from "node:os";
import path from "node:path";
import { describe, before, after } from "node:test";
import { fileURLToPath, pathToFileURL } from "node:url";
import { chromium } from "playwright-core";
import puppeteer from "puppeteer-core";

const DESC = process.env.DESC ?? fileURLToPath(new URL("../../build/bin/desc", import.meta.url));
let scratch;
let browser;

export const PHONE = { viewport: { width: 390, height: 700 }, hasTouch: true, isMobile: true };
export const SIDEWAYS = { ...PHONE, viewport: { width: 844, height: 390 } };

/** A strategy that makes moves, notes and marks as its parameters say. */
export const PUPPET = fileURLToPath(new URL("puppet.c", import.meta.url));

/** The first of these on the PATH. The first name is also that of Debian's package. */
function findProgram(...names) {
  const found = names
    .flatMap((name) => process.env.PATH.split(":").map((folder) => path.join(folder, name)))
    .find((file) => fs.existsSync(file));
  assert(found, `there is no ${names[0]} on the PATH; on Debian, apt-get install ${names[0]}`);
  return found;
}

/** A group of tests with a browser and a scratch folder. `prepare` runs before them. */
export function suite(name, prepare, defineTests) {
  describe(name, () => {
    before(async () => {
      scratch = fs.mkdtempSync(path.join(os.tmpdir(), "desc-browser-"));
      const args = ["--disable-gpu", "--disable-quic"];
      const executablePath = findProgram("chromium", "chromium-browser", "google-chrome");
      browser = await chromium.launch({ executablePath, args });
      prepare();
    });
    after(async () => {
      await browser?.close();
      fs.rmSync(scratch, { recursive: true });
    });
    defineTests();
  });
}

/** For a test that needs a server, or the real clock. It is closed with the suite. */
export function newContext(options = {}) {
  return browser.newContext({ viewport: { width: 1280, height: 900 }, ...options });
}

export function scratchPath(name) {
  return path.join(scratch, name);
}

export function writeFile(name, text) {
  fs.mkdirSync(path.dirname(scratchPath(name)), { recursive: true });
  fs.writeFileSync(scratchPath(name), text);
  return name;
}

/** Its standard output. It must succeed. */
export function desc(...words) {
  const options = { cwd: scratch, encoding: "utf8", stdio: "pipe", maxBuffer: Infinity };
  return execFileSync(DESC, words, options);
}

/** Plays a tournament, writes its page, and returns the referee's JSON. */
export function publish(file, ...words) {
  const results = JSON.parse(desc("run", ...words, "--format", "json"));
  desc("report", "-o", file);
  return results;
}

/** Writes NAME.json, a replay by "hand" on a grid called NAME, and its page NAME.html. */
export function publishReplay(name, fields) {
  const replay = {
    format: "desc-replay",
    version: 1,
    strategy: "hand",
    grid_name: name,
    ...fields,
  };
  desc("replay", writeFile(`${name}.json`, JSON.stringify(replay)), "-o", `${name}.html`);
}

/**
 * Opens a file of the scratch folder, which may have a #link, and hands it to `use`. The page's
 * clock moves only by `page.clock.runFor`. Any error, breach of its policy or request fails.
 */
export async function withPage(address, use, options = {}) {
  const viewport = { width: 1280, height: 900 };
  const context = await browser.newContext({ viewport, offline: true, ...options });
  try {
    const page = await context.newPage();
    const url = `${pathToFileURL(scratch)}/${address}`;
    const troubles = [];
    page.on("pageerror", (error) => troubles.push(error));
    page.on("console", (message) => message.type() === "error" && troubles.push(message.text()));
    const isOwn = (wanted) => url.startsWith(wanted) || wanted.startsWith("blob:");
    page.on("request", (sent) => isOwn(sent.url()) || troubles.push(sent.url()));
    await page.clock.install({ time: 0 });
    await page.clock.pauseAt(3_600_000);
    await page.goto(url);
    await use(page);
    assert.deepEqual(troubles, []);
  } finally {
    await context.close();
  }
}

/** The same in Firefox at a phone's size, with Puppeteer's page and the real clock. */
export async function withFirefoxPage(address, use) {
  const executablePath = findProgram("firefox-esr", "firefox");
  const firefox = await puppeteer.launch({ browser: "firefox", executablePath, timeout: 120_000 });
  try {
    const page = await firefox.newPage();
    const troubles = [];
    page.on("pageerror", (error) => troubles.push(error));
    await page.setViewport(PHONE.viewport);
    await page.goto(`${pathToFileURL(scratch)}/${address}`);
    await use(page);
    assert.deepEqual(troubles, []);
  } finally {
    await firefox.close();
  }
}

/** Waits until that match has been unpacked and is in the player. */
export function showing(page, strategy, grid) {
  return page.getByRole("img", { name: `${strategy} on ${grid}`, exact: true }).waitFor();
}

/** Fails unless each of these lies wholly on the screen. */
export async function assertInSight(page, ...selectors) {
  const { width, height } = page.viewportSize();
  for (const selector of selectors) {
    const box = await page.locator(selector).first().boundingBox();
    const fits =
      box?.x >= -1 &&
      box.y >= -1 &&
      box.x + box.width <= width + 1 &&
      box.y + box.height <= height + 1;
    assert(fits, `${selector} is at ${JSON.stringify(box)}`);
  }
}

export function menu(page, name) {
  return page.getByRole("combobox", { name, exact: true });
}

export async function choose(page, strategy, grid) {
  await menu(page, "Grid").selectOption({ label: grid });
  await menu(page, "Strategy").selectOption({ label: strategy });
  await showing(page, strategy, grid);
}

/** Presses keys with the focus on the board. */
export async function press(page, ...keys) {
  for (const key of keys) {
    await page.press(".viewport", key);
  }
}

export function numberIn(text) {
  return Number(text.replaceAll(",", "").replace("−", "-"));
}

export async function numberAt(page, selector) {
  return numberIn(await page.textContent(selector));
}

/** The board in sight, read from the canvas's pixels, in the letters of `desc replay --frame`. */
export function boardInSight(page) {
  return page.$eval(".board", (canvas) => {
    const side = 15 * devicePixelRatio;
    const { data } = canvas.getContext("2d").getImageData(0, 0, canvas.width, canvas.height);
    const symbols = { 100: "head", 101: "o", "010": "*", "001": "#" };
    const colourAt = (x, y) => {
      const at = 4 * (Math.floor(y) * canvas.width + Math.floor(x));
      return [...data.slice(at, at + 3)].map((level) => Number(level > 127)).join("");
    };
    const symbolAt = (x, y) => {
      const symbol = symbols[colourAt(x, y)] ?? ".";
      const reach = side / 5;
      const eyes = [colourAt(x - reach, y - reach), colourAt(x + reach, y + reach)];
      return symbol !== "head" ? symbol : eyes.includes("111") ? "A" : "B";
    };
    const middles = (length) =>
      Array.from({ length: Math.floor(length / side) }, (_, i) => (i + 0.5) * side);
    return middles(canvas.height)
      .map((y) =>
        middles(canvas.width)
          .map((x) => symbolAt(x, y))
          .join(""),
      )
      .join("\n");
  });
}

/** What the page shows of the present frame. */
export async function frameOnPage(page) {
  return {
    board: await boardInSight(page),
    step: await numberAt(page, ".step"),
    score: await numberAt(page, ".score"),
    note: await page.textContent(".note"),
  };
}

/** The same, as `desc replay` prints it. */
export function frameOfReferee(frame, ...words) {
  const [board, facts] = desc("replay", ...words, "--frame", String(frame)).split("\n\n");
  return {
    board,
    step: Number(facts.match(/^step +(\d+)/m)[1]),
    score: Number(facts.match(/^score +(-?\d+)/m)[1]),
    note: facts.match(/^note +(.*)/m)?.[1] ?? "",
  };
}
