// Opening and saving grids and replays.

/** @import { Engine, Level } from "./engine.js" */
/** @import { Game } from "./game.js" */
import { make } from "../../web/assets/dom.js";
import { InputError } from "./engine.js";
import { readReplay, writeReplay } from "./replay_file.js";

/** The most that `desc` reads of a replay. */
const MAX_FILE_MIB = 120;

/** A browser may read a download's address a while after the click. */
const DOWNLOAD_MS = 60_000;

/**
 * Tells a replay from a grid by its content.
 * @param {Engine} engine
 * @param {File} file
 * @returns {Promise<{level: Level, game?: Game}>}
 */
export async function openFile(engine, file) {
  if (file.size > MAX_FILE_MIB * 2 ** 20) {
    throw new InputError(`${file.name}: too large; the limit is ${MAX_FILE_MIB} MiB`);
  }
  if (/\.[ct]sv$/i.test(file.name)) {
    throw new InputError(
      `${file.name}: only the desc program reads a spreadsheet. Draw the grid here, under Draw, ` +
        "or open a text file with a row of '.', '#' and '*' on each line.",
    );
  }
  const text = engine.decode(file.name, new Uint8Array(await file.arrayBuffer()));
  const stem = file.name.replace(/(?<!^)\.[^.]*$/, "");
  if (!/^\s*[{[]/.test(text)) {
    return { level: engine.readLevel(stem, text, undefined, file.name) };
  }
  try {
    const game = readReplay(engine, stem, text);
    return { level: game.level, game };
  } catch (error) {
    throw error instanceof InputError ? new InputError(`${file.name}: ${error.message}`) : error;
  }
}

/**
 * @param {string} name
 * @param {string} ending
 * @param {BlobPart} content
 */
export function save(name, ending, content) {
  // To a file of a text type, a phone would add an ending of its own.
  const href = URL.createObjectURL(new Blob([content], { type: "application/octet-stream" }));
  const download = name.replace(/[^\p{L}\p{N}_.-]+/gu, "-").slice(0, 100) + ending;
  make("a", { href, download }).click();
  setTimeout(() => URL.revokeObjectURL(href), DOWNLOAD_MS);
}

/** @param {Level} level */
export function saveGrid({ name, text }) {
  save(name, ".grid", text);
}

/** @param {Game} game */
export function saveReplay(game) {
  save(`${game.strategy}-${game.level.name}`, ".json", writeReplay(game));
}
