// What the playground's tests share: the files that were built, and the real `desc`.

import { execFileSync } from "node:child_process";
import fs from "node:fs";
import os from "node:os";
import path from "node:path";
import { fileURLToPath } from "node:url";

export function repository(file) {
  return fileURLToPath(new URL(`../../${file}`, import.meta.url));
}

const DESC = process.env.DESC ?? repository("build/bin/desc");
const scratch = fs.mkdtempSync(path.join(os.tmpdir(), "desc-playground-"));
process.on("exit", () => fs.rmSync(scratch, { recursive: true }));

export function built(file) {
  return path.join(DESC, "../..", file);
}

export function bundledGrid(name) {
  return fs.readFileSync(repository(`grids/${name}.grid`), "utf8");
}

export const native = {
  /** Its standard output. It must succeed. */
  run(...words) {
    const options = { cwd: scratch, encoding: "utf8", stdio: "pipe", maxBuffer: Infinity };
    return execFileSync(DESC, words, options);
  },

  /** Puts a file where `desc` runs, and returns its path. */
  write(name, content) {
    fs.writeFileSync(path.join(scratch, name), content);
    return path.join(scratch, name);
  },

  /** The replay file that `desc play` writes for the text of a grid. */
  replayText(strategy, text, flags = []) {
    native.run("play", strategy, native.write("native.grid", text), "-o", "native.json", ...flags);
    return fs.readFileSync(path.join(scratch, "native.json"), "utf8");
  },

  replay(...match) {
    return JSON.parse(native.replayText(...match));
  },
};

export function json(...words) {
  return JSON.parse(native.run(...words, "--format", "json"));
}
