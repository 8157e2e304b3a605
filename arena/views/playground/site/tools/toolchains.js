// Packs what a browser fetches to run a language, for .make/site.mk:
//
//     toolchains.js stdlib PARTS            compiles Python's library, as PARTS/stdlib.zip
//     toolchains.js python PARTS FILE...    with the host's Python files
//     toolchains.js clang PARTS FILE...     with our headers and libraries
//
// The last two fill PARTS/NAME, and print its list for assets/toolchain.js.

import { createHash } from "node:crypto";
import fs from "node:fs";
import path from "node:path";
import { fileURLToPath } from "node:url";
import { gzipSync } from "node:zlib";
import { unzipSync, zipSync } from "fflate";
import { loadPyodide } from "pyodide";

const [goal, parts, ...inputs] = process.argv.slice(2);
const stdlib = path.resolve(parts, "stdlib.zip");

/** What the host imports, and what it needs to print a traceback. */
const IMPORTED_AHEAD = `ast bisect collections contextlib copy dataclasses enum faulthandler
    functools heapq itertools linecache math random site time traceback typing`;

/** @param {string} file */
function fromNpm(file) {
  return fs.readFileSync(fileURLToPath(new URL(`../node_modules/${file}`, import.meta.url)));
}

/**
 * Every match imports afresh, and must not compile the library each time.
 * @param {Record<string, Uint8Array>} sources by their paths
 * @param {(file: string) => string} nameInTracebacks
 */
async function zipOfBytecode(sources, nameInTracebacks, options = {}) {
  const python = await loadPyodide(options);
  const compile = python.runPython(`
from importlib._bootstrap_external import _code_to_hash_pyc
lambda text, name: _code_to_hash_pyc(
    compile(text.to_bytes(), name, "exec", dont_inherit=True), bytes(8), checked=False)`);
  const members = Object.entries(sources).map(([file, text]) =>
    file.endsWith(".py")
      ? [`${file}c`, compile(new Uint8Array(text), nameInTracebacks(file)).toJs()]
      : [file, text],
  );
  return zipSync(Object.fromEntries(members), { level: 0, mtime: "2000-01-01" });
}

/** The memory of an interpreter that has started, which is quicker to load than to make. */
async function snapshot() {
  const env = { PYTHONHASHSEED: "0", PYTHONUNBUFFERED: "1", PYTHONDONTWRITEBYTECODE: "1" };
  const python = await loadPyodide({ stdLibURL: stdlib, env, _makeSnapshot: true });
  python.runPython(`import sys, ${IMPORTED_AHEAD.split(/\s+/).join(", ")}`);
  python.runPython(`sys.path.append("/lib/host.zip")`);
  return python.makeMemorySnapshot();
}

/**
 * Not every host compresses, and some treat the ending .gz in a way of their own. A file's name has
 * its hash, so no cache can serve an old one.
 * @param {Record<string, Uint8Array>} files
 */
function pack(files) {
  const folder = path.join(parts, goal);
  fs.mkdirSync(folder, { recursive: true });
  const list = Object.entries(files).map(([name, bytes]) => {
    const hash = createHash("sha256").update(bytes).digest("hex").slice(0, 16);
    const packed = path.join(folder, `${name}.${hash}.bin`);
    if (!fs.existsSync(packed)) {
      fs.writeFileSync(`${packed}.new`, gzipSync(bytes));
      fs.renameSync(`${packed}.new`, packed);
    }
    return { name, address: path.relative(parts, packed), size: fs.statSync(packed).size };
  });
  console.log(JSON.stringify(list));
}

/**
 * @param {string[]} files
 * @param {(file: string) => string} nameOf
 * @param {(file: string) => Uint8Array} read
 */
function byName(files, nameOf = path.basename, read = fs.readFileSync) {
  return Object.fromEntries(files.map((file) => [nameOf(file), read(file)]));
}

if (goal === "stdlib") {
  const sources = unzipSync(fromNpm("pyodide/python_stdlib.zip"));
  fs.writeFileSync(stdlib, await zipOfBytecode(sources, (file) => `/lib/python/${file}`));
} else if (goal === "python") {
  const sources = byName(inputs, (file) => file.replace(/^.*?\/((desc\/)?[^/]*)$/, "$1"));
  pack({
    "pyodide.asm.wasm": fromNpm("pyodide/pyodide.asm.wasm"),
    "python_stdlib.zip": fs.readFileSync(stdlib),
    snapshot: await snapshot(),
    "host.zip": await zipOfBytecode(sources, () => "<desc>", { stdLibURL: stdlib }),
    "guest.so": fs.readFileSync(path.join(parts, "guest.so")),
  });
} else {
  const llvm = ["", "2", "3", "4"].map((number) => `llvm.core${number}.wasm`);
  pack({
    ...byName([...llvm, "llvm-resources.tar"], String, (file) =>
      fromNpm(`@yowasp/clang/gen/${file}`),
    ),
    ...byName(inputs),
  });
}
