// What tools/assemble.js tells the page of its course.

/** @import { Course } from "../../assets/engine.js" */
import { course as embedded } from "../../assets/embedded.js";

/**
 * @typedef {object} Language a row of arena/compile/language.c
 * @property {string} name
 * @property {string[]} endings
 * @property {string[]} headerEndings
 * @property {string} template
 * @property {?string} compilerName null for Python
 * @property {?string} flags
 * @property {string[]} flagsIfKnown
 */

/**
 * @typedef {object} Rivals the bundled strategies' run on the suite
 * @property {{strategy: string, total: number, share: ?number}[]} standings
 * @property {{strategy: string, grid: string, score: number}[]} matches
 * @property {{grid: string, bound: ?number}[]} grids
 */

/** @typedef {{name: string, address: string, size: number}} ToolchainFile packed, as is its size */

/**
 * @typedef {object} SiteParts
 * @property {number} repeats
 * @property {"total" | "share"} rankBy
 * @property {string} fingerprint of all that decides a score
 * @property {?string} entry
 * @property {boolean} forbidsPlanner
 * @property {Language[]} languages
 * @property {{name: string, base64: string}[]} provided
 * @property {{name: string, text: string}[]} bundled
 * @property {Record<string, string>} reference the Python module's stubs, and the headers
 * @property {Rivals} rivals
 * @property {Record<"clang" | "python", ToolchainFile[]>} toolchains
 * @property {Record<"compiler" | "compiled" | "python", string>} workers their addresses
 */

/** @type {Course & SiteParts} */
export const course = embedded;

/** Sites in other folders of a host share its storage. */
export const siteAddress = new URL(".", location.href).href;

/** @param {string} file */
export function endingOf(file) {
  return /(?<=[^/])\.[^./]*$/.exec(file)?.[0].toLowerCase() ?? "";
}

/** @param {string} file */
export function stemOf(file) {
  return file.slice(file.lastIndexOf("/") + 1, file.length - endingOf(file).length);
}

/**
 * Of a source, but not of a header.
 * @param {string} file
 */
export function languageOf(file) {
  return course.languages.find(({ endings }) => endings.includes(endingOf(file)));
}

/** @param {string} file */
export function isCode(file) {
  const isHeader = course.languages.some((each) => each.headerEndings.includes(endingOf(file)));
  return isHeader || languageOf(file) !== undefined;
}

/** @param {string} file */
export function isPython(file) {
  return languageOf(file)?.compilerName === null;
}
