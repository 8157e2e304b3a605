// The JSON of a replay file, which docs/player.md describes. The engine reads the grid and the
// rules in it, and judges the moves.

/** @import { Engine, Level, Remark } from "./engine.js" */
/** @import { Game } from "./game.js" */
import { MARK_NAMES } from "../../web/assets/commentary.js";
import { InputError } from "./engine.js";
import { REMARK_CLEAR, REMARK_DROPPED, REMARK_NOTE } from "./game.js";

const FORMAT = "desc-replay";
const VERSION = 1;
const KIND_NAMES = [...MARK_NAMES, "clear"];

// ---- Reading ----

/**
 * @param {unknown} holds
 * @param {string} otherwise
 */
function need(holds, otherwise) {
  if (!holds) {
    throw new InputError(otherwise);
  }
}

/** @param {unknown} value */
function isText(value) {
  return typeof value === "string";
}

/** @param {unknown} value */
function label(value) {
  return (isText(value) && value) || undefined;
}

/**
 * @param {unknown} value
 * @returns {any[]}
 */
function listOrNone(value) {
  return Array.isArray(value) ? value : [];
}

/** @param {string} text */
function parseJson(text) {
  try {
    return JSON.parse(text);
  } catch (error) {
    throw new InputError(`not valid JSON: ${/** @type {Error} */ (error).message}`);
  }
}

/** @param {any} file */
function checkShape(file) {
  const { format, version, grid, moves, rules, score } = file ?? {};
  need(format === FORMAT, `not a replay; one has "format": "${FORMAT}"`);
  need(!(version > VERSION), `this replay is of version ${version}, newer than this page reads`);
  need(version === VERSION, `a replay needs "version": ${VERSION}`);
  need(isText(moves), 'a replay needs "moves": a string such as "EEs"');
  need(
    Array.isArray(grid) && grid.every(isText),
    'a replay needs "grid": a list of rows, such as ["...*"]',
  );
  need(typeof (rules ?? {}) === "object" && !Array.isArray(rules), '"rules" must be an object');
  need(typeof (score ?? 0) === "number", '"score" must be a number, without quotes');
}

/**
 * They are only for the viewer, so those that do not fit are passed over.
 * @param {any} file
 * @param {Level} level
 * @returns {Remark[]}
 */
function readRemarks(file, { rows, cols }) {
  const blank = { row: 0, col: 0, text: "" };
  const notes = listOrNone(file.notes)
    .filter((note) => isText(note?.text))
    .map(({ step, text }) => ({ ...blank, step: step ?? 0, kind: REMARK_NOTE, text }));
  const marks = listOrNone(file.marks).flatMap((group) => {
    const mark = { ...blank, step: group?.step ?? 0, kind: KIND_NAMES.indexOf(group?.kind) };
    const cells = mark.kind === REMARK_CLEAR ? [[0, 0]] : listOrNone(group?.cells);
    return cells.map(listOrNone).map(([row, col]) => ({ ...mark, row, col }));
  });
  const dropped = { ...blank, step: file.dropped_from_move - 1, kind: REMARK_DROPPED };
  /** @type {(number: number, end: number) => boolean} */
  const isBelow = (number, end) => Number.isInteger(number) && number >= 0 && number < end;
  return [...notes, ...marks, dropped]
    .filter(({ step, kind }) => kind >= 0 && isBelow(step, file.moves.length + 1))
    .filter(({ row, col }) => isBelow(row, rows) && isBelow(col, cols))
    .sort((one, other) => one.step - other.step);
}

/**
 * Throws an InputError unless the moves are legal and every claim is true.
 * @param {Engine} engine
 * @param {string} name for the strategy and the grid, if the file has none
 * @param {string} text
 * @returns {Game}
 */
export function readReplay(engine, name, text) {
  const file = parseJson(text);
  checkShape(file);
  const drawn = file.grid.map((/** @type {string} */ row) => `${row}\n`).join("");
  const level = engine.readLevel(label(file.grid_name) ?? name, drawn, file.rules ?? {}, '"grid"');
  const claimed = file.outcome ?? null;
  const verdict = engine.judge(level, file.moves, claimed === null ? null : (label(claimed) ?? ""));
  need(
    (file.score ?? verdict.score) === verdict.score,
    `the score is given as ${file.score}, but the moves score ${verdict.score}`,
  );
  return {
    level,
    strategy: label(file.strategy) ?? name,
    moves: file.moves,
    verdict,
    remarks: readRemarks(file, level),
    detail: label(file.detail),
    refused: label(file.refused_move)?.[0],
    text,
  };
}

// ---- Writing ----

/**
 * Marks of one kind that were made together are one entry.
 * @param {Remark[]} remarks
 */
function groupMarks(remarks) {
  /** @type {{step: number, kind: string, cells?: number[][]}[]} */
  const groups = [];
  for (const { step, kind, row, col } of remarks.filter((each) => each.kind <= REMARK_CLEAR)) {
    if (groups.at(-1)?.step !== step || groups.at(-1)?.kind !== KIND_NAMES[kind]) {
      groups.push({ step, kind: KIND_NAMES[kind] });
    }
    if (kind !== REMARK_CLEAR) {
      (groups[groups.length - 1].cells ??= []).push([row, col]);
    }
  }
  return groups;
}

/**
 * A line to each item, as `desc` writes it.
 * @param {unknown} value
 */
function byLines(value) {
  return Array.isArray(value)
    ? `[\n${value.map((item) => `    ${JSON.stringify(item)}`).join(",\n")}\n  ]`
    : JSON.stringify(value);
}

/** @param {Game} game one that came from a file is given back as it was */
export function writeReplay({ level, strategy, moves, verdict, remarks, text: original }) {
  const dropped = remarks.find(({ kind }) => kind === REMARK_DROPPED);
  const file = {
    format: FORMAT,
    version: VERSION,
    strategy,
    grid_name: level.name,
    grid: level.drawn.trimEnd().split("\n"),
    rules: level.rules,
    moves,
    outcome: verdict.outcome,
    score: verdict.score,
    notes: remarks
      .filter(({ kind }) => kind === REMARK_NOTE)
      .map(({ step, text }) => ({ step, text })),
    marks: groupMarks(remarks),
    ...(dropped && { dropped_from_move: dropped.step + 1 }),
  };
  const lines = Object.entries(file)
    .filter(([, value]) => !Array.isArray(value) || value.length > 0)
    .map(([key, value]) => `  "${key}": ${byLines(value)}`);
  return original ?? `{\n${lines.join(",\n")}\n}\n`;
}
