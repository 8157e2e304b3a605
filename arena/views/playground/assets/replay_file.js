// The JSON of a replay file, which docs/player.md describes. The engine reads the grid and the
// rules in it, and judges the moves.

/** @import { Engine, Level, Remark } from "./engine.js" */
/** @import { Game } from "./game.js" */
import { MARK_NAMES } from "../../web/assets/commentary.js";
import { readAnalysis } from "./analysis.js";
import { InputError } from "./engine.js";
import { REMARK_CLEAR, REMARK_DROPPED, REMARK_NOTE } from "./game.js";

const FORMAT = "desc-replay";
const VERSION = 1;
const KIND_NAMES = [...MARK_NAMES, "clear"];
const MAX_DEPTH = 2048;

/** A string, with its colon if it is a key; a bracket; or a number. */
const JSON_TOKEN = /("[^"\\]*(?:\\.[^"\\]*)*")(\s*:)?|[[\]{}]|-?\d[\d.eE+-]*/g;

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

/**
 * JSON.parse takes more than `desc` does. Where a key is given twice, the two would not even see
 * the same game.
 * @param {string} text which is valid JSON
 */
function checkStrictly(text) {
  /** @type {Set<string>[]} the keys of each object or list that is open */
  const open = [];
  for (const [token, string, colon] of text.matchAll(JSON_TOKEN)) {
    if (string) {
      const value = JSON.parse(string);
      need(!/[\0\p{Surrogate}]/u.test(value), "text holds U+0000, or half of a surrogate pair");
      need(!(colon && open.at(-1)?.has(value)), `the key ${string.slice(0, 80)} is given twice`);
      if (colon) {
        open.at(-1)?.add(value);
      }
    } else if (token === "{" || token === "[") {
      need(open.push(new Set()) <= MAX_DEPTH, "lists and objects are nested too deeply");
    } else if (token === "}" || token === "]") {
      open.pop();
    } else {
      const isInteger = /^-?\d{19,}$/.test(token);
      const fits = !isInteger || BigInt.asIntN(64, BigInt(token)) === BigInt(token);
      need(fits && isFinite(Number(token)), `the number ${token.slice(0, 80)} is too large`);
    }
  }
}

/** @param {string} text */
function parseJson(text) {
  try {
    const value = JSON.parse(text);
    checkStrictly(text);
    return value;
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
  // What a grid file may have for its encoding's sake is no cell here.
  const drawn = `${file.grid.join("\n")}\n`.replaceAll("\r", "␍").replaceAll("\uFEFF", "\uFFFD");
  const level = engine.readLevel(label(file.grid_name) ?? name, drawn, file.rules ?? {}, '"grid"');
  const claimed = file.outcome ?? null;
  const verdict = engine.judge(level, file.moves, claimed === null ? null : (label(claimed) ?? ""));
  need(
    (file.score ?? verdict.score) === verdict.score,
    `the score is given as ${file.score}, but the moves score ${verdict.score}`,
  );
  /** @type {(step: number) => boolean} */
  const isStep = (step) => Number.isInteger(step) && step >= 0 && step <= file.moves.length;
  return {
    level,
    strategy: label(file.strategy) ?? name,
    moves: file.moves,
    verdict,
    remarks: readRemarks(file, level),
    output: listOrNone(file.output).filter((part) => isText(part?.text) && isStep(part.step)),
    analysis: readAnalysis(
      engine,
      level,
      { moves: file.moves, score: verdict.score },
      file.analysis,
    ),
    detail: label(file.detail),
    refused: label(file.refused_move)?.[0],
    text,
  };
}

// ---- Writing ----

/**
 * Marks of one kind that were made together are one item.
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
export function writeReplay({
  level,
  strategy,
  moves,
  verdict,
  remarks,
  analysis,
  text: original,
  ...ending
}) {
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
    ...(ending.detail && { detail: ending.detail }),
    ...(ending.refused && { refused_move: ending.refused }),
    notes: remarks
      .filter(({ kind }) => kind === REMARK_NOTE)
      .map(({ step, text }) => ({ step, text })),
    marks: groupMarks(remarks),
    ...(dropped && { dropped_from_move: dropped.step + 1 }),
    output: ending.output ?? [],
    ...(analysis && { analysis }),
  };
  const lines = Object.entries(file)
    .filter(([, value]) => !Array.isArray(value) || value.length > 0)
    .map(([key, value]) => `  "${key}": ${byLines(value)}`);
  return original ?? `{\n${lines.join(",\n")}\n}\n`;
}
