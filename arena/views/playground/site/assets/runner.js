// From a strategy's files to a refereed match. The workers play, and the page's engine judges.

/** @import { Printed } from "../../../web/assets/replay.js" */
/** @import { Engine, Level, Remark } from "../../assets/engine.js" */
/** @import { Order, Report } from "./guest.js" */
/** @import { Files } from "./projects.js" */
/** @import { OnProgress } from "./toolchain.js" */
import { course, isPython, languageOf, stemOf } from "./course.js";
import { Output } from "./output.js";
import { isStrategy } from "./projects.js";
import { Overdue, Remote } from "./remote.js";
import { isCached, loadToolchain } from "./toolchain.js";

/**
 * @typedef {object} Plugin a strategy that is ready to play
 * @property {"python" | "compiled"} worker
 * @property {Uint8Array | WebAssembly.Module} image
 * @property {Files} files
 * @property {string} log the compiler's warnings
 * @property {Uint8Array} [binary] of the module, which has the lines of its code
 */

/**
 * @typedef {object} Played
 * @property {string} moves
 * @property {string} outcome
 * @property {string} detail
 * @property {string} warning
 * @property {string} [refused]
 * @property {Remark[]} remarks
 * @property {Printed[]} output
 */

/** @typedef {{signal?: AbortSignal, onProgress?: OnProgress}} Watchers */

/** The strategy cannot play at all. The message is for people, and may have many lines. */
export class Rejection extends Error {}

/** A match ends itself at its limit. One that has not after this much more is ended from here. */
const GRACE_MS = 1500;

/** Advice that is only for gcc. */
const UNKNOWN_TO_CLANG = /^-f/;

/**
 * As <desc-private/interpreter.h> describes.
 * @param {Files} files
 * @param {string} main
 */
async function packPython(files, main) {
  const bytesOf = (/** @type {string} */ name) => new Blob([/** @type {BlobPart} */ (files[name])]);
  const modules = [main, ...Object.keys(files).filter((name) => name !== main && isPython(name))];
  const data = Object.keys(files).filter((name) => !isPython(name));
  const dataSize = data.reduce((sum, name) => sum + bytesOf(name).size, 0);
  const fields = [
    ...["desc python sources 1", ""],
    ...[`${course.forbidsPlanner ? "no-planner " : ""}data=${dataSize} `, ""],
    ...modules.flatMap((name) => [name, bytesOf(name), ""]),
    ...data.flatMap((name) => [`/${name}`, String(bytesOf(name).size), ""]),
  ];
  const image = new Blob([...fields.flatMap((field) => [field, "\0"]), ...data.map(bytesOf)]);
  return new Uint8Array(await image.arrayBuffer());
}

/** @param {string} name */
function unitOf(name) {
  const { compilerName, flags, flagsIfKnown = [] } = languageOf(name) ?? {};
  const known = flagsIfKnown.filter((flag) => !UNKNOWN_TO_CLANG.test(flag));
  return {
    name,
    flags: [`-x${compilerName}`, ...String(flags).split(" "), ...known],
    isCxx: compilerName === "c++",
  };
}

/**
 * The linker knows no lines, and names our files.
 * @param {string} log
 * @param {Files} files
 * @param {string} main
 */
function explainLinker(log, files, main) {
  const lines = log.replaceAll(/^(In file included from )?\.\//gm, "$1").split("\n");
  const explained = lines.map((line) => {
    const [, symbol] = /^wasm-ld: .*undefined symbol: ([^(]*)/.exec(line) ?? [];
    if (!symbol) {
      return line;
    }
    if (symbol === "desc_plugin") {
      return `${main}:1: error: there is no desc_plugin; define it as the template does`;
    }
    const places = [main, ...Object.keys(files)].flatMap((name) => {
      const texts = typeof files[name] === "string" ? files[name].split("\n") : [];
      const index = texts.findLastIndex((text) => text.split(/[^\w:]+/).includes(symbol));
      return index < 0 ? [] : [`${name}:${index + 1}`];
    });
    const why =
      course.forbidsPlanner && symbol.startsWith("desc_planner")
        ? "it calls the bundled planner, which is forbidden here"
        : `${symbol} is used, but is defined nowhere`;
    return `${places[0] ?? `${main}:1`}: error: ${why}`;
  });
  return explained
    .filter((line, i) => line === lines[i] || explained.indexOf(line) === i)
    .join("\n");
}

/**
 * Stops waiting, but lets the work go on.
 * @template T
 * @param {Promise<T>} work
 * @param {AbortSignal} [signal]
 * @returns {Promise<T>}
 */
function unlessAborted(work, signal) {
  return new Promise((resolve, reject) => {
    work.then(resolve, reject);
    signal?.throwIfAborted();
    signal?.addEventListener("abort", () => reject(signal.reason));
  });
}

export class Runner {
  #engine;
  /** @type {Map<string, {remote: Remote, started: Promise<unknown>}>} */
  #workers = new Map();
  /** @type {?{files: Files, main: string, plugin: Plugin}} */
  #lastCompiled = null;

  /** @param {Engine} engine */
  constructor(engine) {
    this.#engine = engine;
  }

  /**
   * Starts a toolchain that needs no fetching, ahead of a run. None of the user's code is used.
   * @param {string} file
   * @param {Level} level
   */
  async warmUp(file, level) {
    const [language, name] = [languageOf(file), isPython(file) ? "python" : "compiler"];
    const toolchain = isPython(file) ? "python" : "clang";
    if (language && (await isCached(toolchain)) && !this.#workers.get(name)?.remote.isAlive) {
      const main = `template${language.endings[0]}`;
      await this.build({ [main]: language.template }, main, level).catch(() => {});
    }
  }

  /**
   * @param {Files} files
   * @param {string} main
   * @param {Level} level any, for the limits
   * @param {Watchers} watchers
   * @returns {Promise<Plugin>}
   */
  async build(files, main, level, watchers = {}) {
    if (isPython(main)) {
      await this.#worker("python", watchers);
      return { worker: "python", image: await packPython(files, main), files, log: "" };
    }
    const last = this.#lastCompiled;
    const names = Object.keys({ ...files, ...last?.files });
    if (last?.main === main && names.every((name) => files[name] === last.files[name])) {
      return last.plugin;
    }
    const [compiler] = await Promise.all([
      this.#worker("compiler", watchers),
      this.#worker("compiled", watchers),
    ]);
    const others = Object.keys(files).filter(
      (name) => name !== main && languageOf(name)?.compilerName && !isStrategy(name, files[name]),
    );
    const request = {
      files,
      units: [main, ...others].map(unitOf),
      memoryBytes: this.#engine.ask(level, "write_order", 0).memoryBytes,
      forbidsPlanner: course.forbidsPlanner,
    };
    const built = await compiler.call("build", [request], { signal: watchers.signal });
    const [binary, log] = [built.binary, explainLinker(built.log, files, main)];
    if (!binary) {
      throw new Rejection(log);
    }
    /** @type {Plugin} */
    const plugin = {
      worker: "compiled",
      image: await WebAssembly.compile(binary),
      files,
      log,
      binary,
    };
    this.#lastCompiled = { files, main, plugin };
    return plugin;
  }

  /**
   * @param {Plugin} plugin
   * @param {Level} level
   * @param {{repeat?: number, signal?: AbortSignal, isWatched?: boolean}} how only a match that is
   *   watched gets its notes and marks, and the line of a crash
   * @returns {Promise<Played>}
   */
  async play(plugin, level, { repeat = 0, signal, isWatched = true }) {
    const order = this.#engine.ask(level, "write_order", repeat);
    // A worker that has to be ended takes its sheet with it. So that match is played again, slowly.
    const report =
      (await this.#attempt(plugin, order, signal)) ??
      (await this.#attempt(plugin, { ...order, isTraced: true }, signal));
    const { sheet, cause, exitCode = 0, output, stack = [] } = /** @type {Report} */ (report);
    const ruling = this.#engine.ask(level, "referee", sheet, cause, exitCode, Number(isWatched));
    if (ruling.rejection) {
      throw new Rejection([ruling.rejection, ...output.map(({ text }) => text)].join("\n"));
    }
    const place = isWatched ? await this.#placeOf(plugin, stack, signal) : "";
    /** @param {string} words which begin with the move, and may end in a command of the arena's */
    const reworded = (words) =>
      words
        .replace(/; `desc [^;]*$/, "")
        .replace(": ", !place || words.includes(`${stemOf(place)}.`) ? ": " : `: ${place}: `);
    const [detail, warning] = [ruling.detail, ruling.warning].map(reworded);
    return { remarks: [], ...ruling, detail, warning, output };
  }

  /**
   * @param {Plugin} plugin
   * @param {Order} order
   * @param {AbortSignal} [signal]
   * @returns {Promise<?Report>} null if it was overdue, and not traced
   */
  async #attempt({ worker, image }, order, signal) {
    const remote = await this.#worker(worker, { signal });
    const [sheet, output] = [new Uint8Array(order.isTraced ? order.size : 0), new Output()];
    try {
      const report = await remote.call("play", [image, order], {
        signal,
        limitMs: Math.min(order.cpuUs / 1000 + GRACE_MS, 2 ** 31 - 1),
        onNews: ({ printed, bytes, offset }) =>
          printed ? output.add(printed) : sheet.set(bytes, offset),
      });
      if (report.isSpent) {
        remote.end();
      }
      return report;
    } catch (error) {
      if (!(error instanceof Overdue)) {
        throw error;
      }
      return order.isTraced ? { sheet, cause: "timeout", output: output.parts() } : null;
    }
  }

  /**
   * The innermost of a compiled strategy's own lines on a stack, or "".
   * @param {Plugin} plugin
   * @param {number[]} stack
   * @param {AbortSignal} [signal]
   */
  async #placeOf({ binary, files }, stack, signal) {
    if (!binary || stack.length === 0) {
      return "";
    }
    const compiler = await this.#worker("compiler", { signal });
    /** @type {string[]} */
    const lines = await compiler.call("locate", [binary, stack], { signal });
    const places = lines.map((line) => /^[./]*(.*):([1-9]\d*)/.exec(line) ?? []);
    const [, file, number] = places.find(([, name]) => name && Object.hasOwn(files, name)) ?? [];
    return file ? `${file}:${number}` : "";
  }

  /**
   * @param {keyof typeof course.workers} name
   * @param {Watchers} watchers
   */
  async #worker(name, { signal, onProgress }) {
    let worker = this.#workers.get(name);
    if (!worker?.remote.isAlive) {
      const toolchain = name === "compiler" ? "clang" : name;
      const files =
        toolchain === "compiled"
          ? {}
          : await unlessAborted(loadToolchain(toolchain, onProgress), signal);
      worker = this.#workers.get(name);
      if (!worker?.remote.isAlive) {
        const remote = new Remote(course.workers[name]);
        worker = { remote, started: remote.call("start", [files]) };
        this.#workers.set(name, worker);
      }
    }
    await unlessAborted(worker.started, signal);
    return worker.remote;
  }
}
