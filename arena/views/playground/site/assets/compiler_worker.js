// A worker that compiles C and C++ with clang, and links them with the guest and libdesc.

/** @import { Tree } from "@yowasp/clang" */
/** @import { Files } from "./projects.js" */
import { codeOffset, thinOutCalls } from "./binary.js";
import { fetchOnly, serve } from "./remote.js";

/**
 * @typedef {object} Unit a source file
 * @property {string} name
 * @property {string[]} flags of its language
 * @property {boolean} isCxx
 */

/**
 * @typedef {object} Request
 * @property {Files} files
 * @property {Unit[]} units the strategy's own first; the others are linked if it needs them
 * @property {number} memoryBytes
 * @property {boolean} forbidsPlanner
 */

/** Where our files lie among the strategy's. */
const OURS = ".desc";
const [PAGE_BYTES, STACK_BYTES, SHEET_BYTES] = [1 << 16, 8 << 20, 4 << 20];
const EMULATED = ["process-clocks", "signal", "getpid", "mman"];

/** The first line is the arena's. ../guest/compiled.c takes the calls of the instrumentation. */
const COMPILE_FLAGS = `-O2 -Wall -fvisibility=hidden -ffp-contract=off -fsigned-char
    -mno-bulk-memory -mno-bulk-memory-opt
    -gline-tables-only -fsanitize-coverage=bb,trace-pc,no-prune -Xclang
    -fsanitize=null -Xclang -fsanitize-recover=null
    -I${OURS}/include`
  .split(/\s+/)
  .concat(EMULATED.map((name) => `-D_WASI_EMULATED_${name.toUpperCase().replace("-", "_")}`));

/** The stack comes first, so that overflowing it traps. */
const LINK_FLAGS = [
  "-mexec-model=reactor",
  `-Wl,-z,stack-size=${STACK_BYTES},--stack-first,--export-dynamic,--export=__stack_pointer`,
  "-Wl,--wrap=memset,--wrap=memcpy",
  `-Wl,--allow-undefined-file=${OURS}/imports.txt`,
  `-Wl,--whole-archive,${OURS}/libguest.a,--no-whole-archive,${OURS}/libdesc.a`,
  ...EMULATED.map((name) => `-lwasi-emulated-${name}`),
];

/** For <bits/stdc++.h>, which the arena's g++ has and libc++ lacks. */
const COMMON_CXX_HEADERS = `algorithm array bit bitset cassert cfloat chrono climits cmath cstdint
    cstdio cstdlib cstring ctime deque functional iomanip iostream limits list map memory numeric
    optional queue random ranges set span sstream stack string tuple unordered_map unordered_set
    utility variant vector`.split(/\s+/);

/** @type {typeof import("@yowasp/clang").commands} */
let commands;
/** @type {Files} */
const ours = {
  [`${OURS}/imports.txt`]: "worker_elapsed_us\nworker_send\nworker_end\n",
  [`${OURS}/include/bits/stdc++.h`]: COMMON_CXX_HEADERS.map((name) => `#include <${name}>\n`).join(
    "",
  ),
};

/** @param {Files} files */
function treeOf(files) {
  /** @type {Tree} */
  const tree = Object.create(null);
  for (const [path, content] of Object.entries(files)) {
    const names = path.split("/");
    const last = String(names.pop());
    const inner = (/** @type {any} */ at, /** @type {string} */ name) =>
      (at[name] ??= Object.create(null));
    names.reduce(inner, tree)[last] = content;
  }
  return tree;
}

/**
 * @param {keyof typeof commands} command
 * @param {string[]} words
 * @param {Files} files
 * @returns {Promise<{product?: Uint8Array<ArrayBuffer>, log: string}>} no product if it failed
 */
async function run(command, words, files) {
  const decoder = new TextDecoder();
  let log = "";
  /** @param {?Uint8Array} bytes */
  const keep = (bytes) => (log += decoder.decode(bytes ?? undefined, { stream: true }));
  const options = { stdout: keep, stderr: keep, decodeASCII: false };
  try {
    /** @type {any} */
    const made = await commands[command](words, treeOf({ ...files, ...ours }), options);
    return { product: made[OURS].product, log };
  } catch (error) {
    return { log: log || `clang failed: ${error}` };
  }
}

/**
 * @param {Unit} unit
 * @param {Files} files
 */
function compile({ name, flags }, files) {
  const folders = new Set([
    ".",
    ...Object.keys(files).map((path) => `./${path}`.replace(/\/[^/]*$/, "")),
  ]);
  const searched = [...folders].flatMap((folder) => [`-iquote${folder}`, `-idirafter${folder}`]);
  const words = [...COMPILE_FLAGS, ...flags, ...searched, "-c", `./${name}`];
  return run("clang", [...words, "-o", `${OURS}/product`], files);
}

/**
 * @param {Uint8Array[]} objects
 * @param {Request} request
 */
function link(objects, { units, memoryBytes, forbidsPlanner }) {
  const files = Object.fromEntries(objects.map((object, i) => [`${i}.o`, object]));
  const [main, ...others] = Object.keys(files);
  const wanted = Math.min(memoryBytes + STACK_BYTES + SHEET_BYTES, 2 ** 31);
  const words = [
    ...[main, "-Wl,--start-lib", ...others, "-Wl,--end-lib", ...LINK_FLAGS],
    ...(forbidsPlanner ? [] : [`${OURS}/libplanner.a`]),
    `-Wl,--max-memory=${Math.ceil(wanted / PAGE_BYTES) * PAGE_BYTES}`,
  ];
  const driver = units.some(({ isCxx }) => isCxx) ? "clang++" : "clang";
  return run(driver, [...words, "-o", `${OURS}/product`], files);
}

serve({
  /** @param {Record<string, Blob>} files */
  async start(files) {
    fetchOnly(files);
    for (const name of Object.keys(files).filter((each) => /\.[ah]$/.test(each))) {
      const folder = name.endsWith(".h") ? `${OURS}/include/desc` : OURS;
      ours[`${folder}/${name}`] = new Uint8Array(await files[name].arrayBuffer());
    }
    ({ commands } = await import("@yowasp/clang"));
    await commands.clang(undefined, {}, { fetchProgress() {} });
  },

  /**
   * Another source's errors count only if the strategy cannot be linked without it.
   * @param {Request} request
   */
  async build(request) {
    const [main, ...others] = request.units;
    const results = [await compile(main, request.files)];
    if (!results[0].product) {
      return { log: results[0].log };
    }
    for (const unit of others) {
      results.push(await compile(unit, request.files));
    }
    const objects = results.flatMap(({ product }) => (product ? [product] : []));
    const linked = await link(objects, request);
    if (linked.product) {
      thinOutCalls(linked.product, "__sanitizer_cov_trace_pc");
    }
    const told = [...results.filter(({ product }) => product || !linked.product), linked];
    return { binary: linked.product, log: told.map(({ log }) => log).join("") };
  },

  /**
   * @param {Uint8Array} binary
   * @param {number[]} offsets
   * @returns {Promise<string[]>} "file:line", for each and for what was inlined there
   */
  async locate(binary, offsets) {
    const addresses = offsets.map((offset) => (offset - codeOffset(binary)).toString(16));
    const { log } = await run("addr2line", ["-i", "-e", "plugin", ...addresses], {
      plugin: binary,
    });
    return log.split("\n");
  },
});
