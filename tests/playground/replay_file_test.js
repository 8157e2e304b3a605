// The page opens just the replays that `desc verify` accepts.

import assert from "node:assert/strict";
import fs from "node:fs";
import { it } from "node:test";
import { numberAt, suite } from "../browser/support.js";
import { open, prepare, withPlayground } from "./page.js";
import { json, native, repository } from "./support.js";

function files(kind) {
  const folder = repository(`tests/data/replays/${kind}`);
  return fs.readdirSync(folder).map((name) => [name, `${folder}/${name}`]);
}

suite("replay files", prepare, () => {
  it("opens each that is accepted, with the same score", () =>
    withPlayground("", async (page) => {
      for (const [name, path] of files("accepted")) {
        const [{ score }] = json("verify", path);
        await open(page, name, fs.readFileSync(path));
        await page
          .locator("#remove-replay:visible, #notice:not(:empty):not(:has(button))")
          .waitFor();
        assert.equal(await page.innerText("#notice"), "", name);
        assert.equal(
          await numberAt(page, '#scores [aria-current="true"] > :nth-child(3)'),
          score,
          name,
        );
        await page.dispatchEvent("#remove-replay", "click");
      }
    }));

  it("names each that is refused", () =>
    withPlayground("", async (page) => {
      for (const [name, path] of files("refused")) {
        assert.throws(() => native.run("verify", path), name);
        await open(page, name, fs.readFileSync(path));
        await page.locator("#notice", { hasText: `${name}: ` }).waitFor();
      }
    }));
});
