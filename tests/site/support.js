// Building a site, serving it as a plain host would, and working in its Code tab.

import assert from "node:assert/strict";
import { spawnSync } from "node:child_process";
import fs from "node:fs";
import http from "node:http";
import path from "node:path";
import { newContext, scratchPath } from "../browser/support.js";
import { built, repository } from "../playground/support.js";

const FOLDER = "/teaching/snake/";
const TYPES = { ".html": "text/html", ".js": "text/javascript", ".css": "text/css" };

/** Runs `make site` on the parts as they are built. Returns the process. */
export function assemble(name, ...variables) {
  const places = [`BUILD=${built("")}`, `SITE_FOLDER=${scratchPath(name)}`];
  const words = ["site", "SITE_PREREQUISITES=", ...places, ...variables];
  return spawnSync("make", words, { cwd: repository(""), encoding: "utf8" });
}

export function repositoryText(file) {
  return fs.readFileSync(repository(file), "utf8");
}

/** A folder's site, from a sub-path and with no special header. `gate` may hold up a request. */
export async function serve(folder) {
  const host = { requests: [], gate: async () => {} };
  const server = http.createServer(async ({ url }, response) => {
    host.requests.push(url);
    const file = path.join(folder, url.slice(FOLDER.length) || "index.html");
    if ((await host.gate(url)) === false || !url.startsWith(FOLDER) || !fs.existsSync(file)) {
      response.writeHead(404).end();
    } else {
      response.setHeader("content-type", TYPES[path.extname(file)] ?? "application/octet-stream");
      fs.createReadStream(file).pipe(response);
    }
  });
  await new Promise((resolve) => server.listen(0, "127.0.0.1", resolve));
  server.unref();
  host.address = `http://127.0.0.1:${server.address().port}${FOLDER}`;
  return host;
}

export class CodeTab {
  /** Errors, breaches of the page's policy, and requests to anywhere else. */
  troubles = [];

  static async open(host, context) {
    const tab = new CodeTab();
    context ??= await newContext();
    const page = (tab.page = await context.newPage());
    page.setDefaultTimeout(1000 * (process.env.DESC_TEST_TIMEOUT ?? 600));
    page.on("pageerror", (error) => tab.troubles.push(error));
    page.on("console", (said) => said.type() === "error" && tab.troubles.push(said.text()));
    const isOwn = (url) => url.startsWith(host.address) || url.startsWith("blob:");
    page.on("request", (sent) => isOwn(sent.url()) || tab.troubles.push(sent.url()));
    await page.goto(`${host.address}#mode=code`);
    await tab.shown();
    return tab;
  }

  shown() {
    return this.page.locator(".cm-content").waitFor();
  }

  async reload() {
    await this.page.reload();
    await this.shown();
  }

  text(selector) {
    return this.page.locator(selector).first().innerText();
  }

  /** Opens files, given by name, as one strategy. */
  async load(files) {
    const before = await this.page.inputValue("#project-menu");
    const mimeType = "application/octet-stream";
    await this.page.setInputFiles(
      "#code-files",
      Object.entries(files).map(([name, text]) => ({ name, mimeType, buffer: Buffer.from(text) })),
    );
    await this.page.waitForFunction(
      (id) => document.querySelector("#project-menu").value !== id,
      before,
    );
  }

  idle() {
    return this.page.locator("#code[aria-busy=false]").waitFor({ state: "attached" });
  }

  async press(button) {
    await this.page.dispatchEvent("body", "pointerdown"); // which dismisses a notice
    await this.page.locator(button).dispatchEvent("click");
    await this.idle();
    assert.equal(await this.page.textContent("#notice"), "");
  }

  /** The match as it is kept for a reload, or undefined if the strategy cannot play. */
  async run(files) {
    await (files && this.load(files));
    await this.press("#run");
    return this.#stored("sessionStorage", " match").then((match) => match?.played);
  }

  async runAll(files) {
    await (files && this.load(files));
    await this.press("#run-all");
    assert.equal(await this.text("#code-status"), "", await this.page.textContent("#log"));
    const id = await this.page.inputValue("#project-menu");
    return (await this.#stored("localStorage", `code/${id}`)).runs[0].matches;
  }

  /** Returns the path of the file. */
  async download() {
    const coming = this.page.waitForEvent("download");
    await this.page.click("#download-code");
    const download = await coming;
    const file = scratchPath(`downloads/${download.suggestedFilename()}`);
    await download.saveAs(file);
    return file;
  }

  #stored(storage, ending) {
    return this.page.evaluate(
      ([where, end]) =>
        JSON.parse(Object.entries(window[where]).find(([key]) => key.endsWith(end))[1]),
      [storage, ending],
    );
  }
}
