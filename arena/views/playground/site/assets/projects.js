// The user's work: each strategy's files, kept in the browser's storage as they are typed.

/** @import { Engine } from "../../assets/engine.js" */
/** @import { SuiteRun } from "./suite.js" */
import { fromBase64 } from "../../assets/embedded.js";
import { keep, keepIfPossible, keysFrom, onChangeElsewhere, recall } from "../../assets/storage.js";
import { course, isCode, isPython, languageOf, stemOf } from "./course.js";
import { keepForTab, recallForTab } from "./tab_storage.js";

/** @typedef {Record<string, string | Uint8Array>} Files by path; code is always text */

/**
 * @typedef {object} Project
 * @property {string} id
 * @property {string} name for the menu
 * @property {Files} files
 * @property {string} shown the file in the editor
 * @property {string} main the strategy's file that was last on show
 * @property {SuiteRun[]} runs the latest, and the one before
 * @property {string} [group] of an original, which becomes the user's own once it is changed
 */

const [PROJECT, CHOSEN] = ["code/", "code-chosen"];

/**
 * Only a guess, by which the file to play is chosen. The compiler or Python has the last word.
 * @param {string} name
 * @param {Files[string]} content
 */
export function isStrategy(name, content) {
  const sign = isPython(name)
    ? /^(def\s+move\b|move\s*[=:]|from\s.*\bimport\b.*\bmove\b)/m
    : /\bdesc_plugin\s*[={]/;
  return languageOf(name) !== undefined && typeof content === "string" && sign.test(content);
}

/**
 * @param {Files} files
 * @returns {string | undefined}
 */
export function mainOf(files) {
  const sources = Object.keys(files).filter(languageOf);
  const strategies = sources.filter((name) => isStrategy(name, files[name]));
  const isEntry = (/** @type {string} */ name) =>
    stemOf(name).toLowerCase() === course.entry?.toLowerCase();
  return strategies.find(isEntry) ?? strategies[0] ?? sources[0];
}

/**
 * @param {string} name
 * @param {Files} files
 * @returns {Project}
 */
export function projectOf(name, files, main = mainOf(files) ?? Object.keys(files)[0]) {
  return { id: "", name, files, shown: main, main, runs: [] };
}

/**
 * Data becomes text, which can be edited, only if that changes none of its bytes.
 * @param {Engine} engine
 * @param {string} name
 * @param {Uint8Array} bytes
 */
export function contentOf(engine, name, bytes) {
  if (isCode(name)) {
    return engine.decode(name, bytes);
  }
  const text = new TextDecoder("utf-8", { ignoreBOM: true }).decode(bytes);
  return /[\0\r\uFFFD]/.test(text) ? bytes : text;
}

/**
 * The course's starters, each with the provided files that it may use; the templates; the
 * bundled strategies; and what describes the library.
 * @param {Files} provided
 * @returns {Project[]}
 */
function originalsOf(provided) {
  const starters = Object.keys(provided).filter((name) => isStrategy(name, provided[name]));
  /** @type {(group: string, name: string, files: Files) => Project} */
  const original = (group, name, files) => ({
    ...projectOf(name, files, name),
    id: `${group}/${name}`,
    group,
  });
  const helpersOf = (/** @type {string} */ starter) =>
    Object.entries(provided).filter(
      ([name]) =>
        !starters.includes(name) && (!isCode(name) || isPython(name) === isPython(starter)),
    );
  const pythonFirst = (/** @type {Project} */ one, /** @type {Project} */ other) =>
    Number(isPython(other.main)) - Number(isPython(one.main));
  return [
    ...starters
      .map((name) =>
        original("Starters", name, {
          [name]: provided[name],
          ...Object.fromEntries(helpersOf(name)),
        }),
      )
      .sort(pythonFirst),
    ...course.languages
      .map(({ endings: [ending], template }) => {
        const name = (course.entry ?? "mine") + ending;
        return original("Templates", name, {
          [name]: template.replaceAll(`template${ending}`, name),
        });
      })
      .sort(pythonFirst),
    ...course.bundled.map(({ name, text }) =>
      original("Bundled strategies", name, { [name]: text }),
    ),
    { ...original("To read", "desc.pyi", course.reference), name: "The desc library" },
  ];
}

/**
 * @param {Record<string, any>} files
 * @param {(content: any) => unknown} convert for each that is not text
 * @returns {any}
 */
function convertData(files, convert) {
  const entries = Object.entries(files);
  return Object.fromEntries(
    entries.map(([name, each]) => [name, typeof each === "string" ? each : convert(each)]),
  );
}

/** @param {Uint8Array} bytes */
function asJson(bytes) {
  return { base64: btoa(Array.from(bytes, (byte) => String.fromCharCode(byte)).join("")) };
}

export class Projects {
  /** @type {Map<string, Project>} by id */
  own = new Map();

  /**
   * @param {Engine} engine
   * @param {() => void} onChange by another tab
   */
  constructor(engine, onChange) {
    /** @type {Files} what the course hands out, which reaches every strategy */
    this.provided = Object.fromEntries(
      course.provided.map(({ name, base64 }) => [
        name,
        contentOf(engine, name, fromBase64(base64)),
      ]),
    );
    this.originals = originalsOf(this.provided);
    this.#read();
    onChangeElsewhere((key = PROJECT) => {
      if (key.startsWith(PROJECT)) {
        this.#read();
        onChange();
      }
    });
  }

  /** @param {string} id */
  find(id) {
    const original = this.originals.find((each) => each.id === id);
    return this.own.get(id) ?? (original && { ...original, files: { ...original.files } });
  }

  /** The one that this tab had on show, or else any tab, or else a first visit's. */
  chosen() {
    const id = recallForTab(CHOSEN) ?? recall(CHOSEN);
    const found = this.find(id) ?? [...this.own.values()].at(-1);
    return found ?? /** @type {Project} */ (this.find(this.originals[0].id));
  }

  /** @param {Project} project */
  choose({ id }) {
    keepForTab(CHOSEN, id);
    keepIfPossible(CHOSEN, id);
  }

  /**
   * An original or a new one is given an id and a name of its own, so nothing is overwritten.
   * @param {Project} project
   */
  save(project) {
    if (!project.id || project.group) {
      project.id = `${Date.now()}-${Math.random().toString(36).slice(2)}`;
      delete project.group;
      this.rename(project, project.name);
      this.choose(project);
    }
    this.own.set(project.id, project);
    keep(PROJECT + project.id, { ...project, files: convertData(project.files, asJson) });
  }

  /**
   * @param {Project} project
   * @param {string} wanted
   */
  rename(project, wanted) {
    const taken = [...this.own.values()].filter((each) => each !== project).map(({ name }) => name);
    project.name = wanted;
    for (let number = 2; taken.includes(project.name); number++) {
      project.name = `${wanted} (${number})`;
    }
  }

  /** @param {Project} project */
  remove({ id }) {
    this.own.delete(id);
    keep(PROJECT + id, undefined);
  }

  /** One that another tab has deleted stays here, and is saved again if it is changed. */
  #read() {
    for (const stored of keysFrom(PROJECT).map(recall).filter(Boolean)) {
      const files = convertData(stored.files, ({ base64 }) => fromBase64(base64));
      this.own.set(stored.id, Object.assign(this.own.get(stored.id) ?? {}, stored, { files }));
    }
  }
}
