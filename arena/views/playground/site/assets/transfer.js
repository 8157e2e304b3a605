// Opening the user's files or a zip, and downloading a strategy to hand in.

/** @import { Engine } from "../../assets/engine.js" */
/** @import { Files } from "./projects.js" */
import { strToU8, unzipSync, zipSync } from "fflate";
import { InputError } from "../../assets/engine.js";
import { save } from "../../assets/files.js";
import { course, endingOf, isCode, stemOf } from "./course.js";
import { contentOf, isStrategy, mainOf, projectOf } from "./projects.js";

const [MAX_MIB, MAX_FILES] = [16, 200];

/** Without a file beside it, `desc run` would take a zip's one folder for a class's. */
const ZIP_NOTE = "about-this-zip.txt";

/** What editors, archivers and tools leave behind. */
const CLUTTER = /(^|\/)(\.[^/]*|__MACOSX|__pycache__|node_modules|CMakeFiles|v?env)(\/|$)|[~/]$/;

/** @param {File} file */
export function isForCodeTab({ name }) {
  return isCode(name) || endingOf(name) === ".zip";
}

/**
 * Fails unless it can stand in a zip, on any system, beside the other files.
 * @param {string} name
 * @param {Files} files
 */
export function checkFileName(name, files) {
  const isPlain = (/** @type {string} */ part) =>
    /^[^\p{C}\\:*?"<>|.-][^\p{C}\\:*?"<>|]*$/u.test(part);
  if (!name.split("/").every(isPlain) || name in Object.prototype) {
    throw new InputError(`"${name}" is no name for a file; try one such as helpers.py or tour.h.`);
  }
  const [wanted, ...others] = [name, ...Object.keys(files)].map((each) => `${each.toLowerCase()}/`);
  if (others.some((other) => other.startsWith(wanted) || wanted.startsWith(other))) {
    throw new InputError(`There is a file or folder called "${name}" already.`);
  }
}

/**
 * @param {string} source
 * @param {number} size
 */
function checkSize(source, size, count = 1) {
  if (size > MAX_MIB * 2 ** 20 || count > MAX_FILES) {
    throw new InputError(`${source}: too large; the limit is ${MAX_MIB} MiB in ${MAX_FILES} files`);
  }
}

/**
 * Without the folders that hold all the rest.
 * @param {string} source
 * @param {Uint8Array} bytes
 * @returns {[string, Uint8Array][]}
 */
function unzip(source, bytes) {
  const pathOf = (/** @type {string} */ name) =>
    name.replaceAll("\\", "/").replace(/^(\.?\/)+/, "");
  let [size, count] = [0, 0];
  /** @param {{name: string, originalSize: number}} member */
  const filter = ({ name, originalSize }) =>
    name !== ZIP_NOTE &&
    !CLUTTER.test(pathOf(name)) &&
    (checkSize(source, (size += originalSize), ++count), true);
  let members;
  try {
    members = Object.entries(unzipSync(bytes, { filter }));
  } catch (error) {
    const why = `${source} cannot be unpacked: it is damaged, or has a password`;
    throw error instanceof InputError ? error : new InputError(why);
  }
  const paths = members.map(([name]) => pathOf(name));
  let top = paths[0]?.replace(/[^/]*$/, "");
  while (!paths.every((path) => path.startsWith(top))) {
    top = top.replace(/[^/]*\/$/, "");
  }
  return members.map(([, content], i) => [paths[i].slice(top.length), content]);
}

/**
 * @param {Engine} engine
 * @param {File[]} chosen
 */
export async function readFiles(engine, chosen) {
  /** @type {Files} */
  const files = {};
  for (const file of chosen) {
    checkSize(file.name, file.size, chosen.length);
    const bytes = new Uint8Array(await file.arrayBuffer());
    /** @type {[string, Uint8Array][]} */
    const members = endingOf(file.name) === ".zip" ? unzip(file.name, bytes) : [[file.name, bytes]];
    for (const [name, content] of members) {
      checkFileName(name, files);
      files[name] = contentOf(engine, name, content);
    }
  }
  return files;
}

/**
 * @param {Engine} engine
 * @param {File[]} chosen
 */
export async function openProject(engine, chosen) {
  const files = await readFiles(engine, chosen);
  const main = mainOf(files);
  if (!main) {
    const endings = course.languages.map(({ endings: [first] }) => first).join(", ");
    throw new InputError(`${chosen[0].name} holds no strategy: a file that ends in ${endings}.`);
  }
  return projectOf(chosen.length === 1 ? chosen[0].name : main, files);
}

/**
 * The other strategies among the files, but for those that a file which is handed in names.
 * @param {Files} files
 * @param {string} main
 */
function rivalsOf(files, main) {
  const rivals = new Set(
    Object.keys(files).filter((name) => name !== main && isStrategy(name, files[name])),
  );
  for (let before = Infinity; rivals.size < before;) {
    before = rivals.size;
    const kept = Object.keys(files).filter((name) => isCode(name) && !rivals.has(name));
    const uses = kept.flatMap(
      (name) => String(files[name]).match(/^.*\b(import|include)\b.*$/gm) ?? [],
    );
    const words = uses.join(" ").split(/[\s,.;"'<>/()]+/);
    rivals.forEach((name) => words.includes(stemOf(name)) && rivals.delete(name));
  }
  return [...rivals];
}

/**
 * Returns the names of the files that are left out, lest the arena play one of them instead.
 * @param {Files} files
 * @param {string} main
 */
export function download(files, main) {
  const [stem, leftOut] = [stemOf(main), rivalsOf(files, main)];
  const entries = Object.entries(files).filter(([name]) => !leftOut.includes(name));
  if (entries.length === 1) {
    save(stem, endingOf(main), /** @type {BlobPart} */ (files[main]));
    return leftOut;
  }
  const members = [
    ...entries.map(([name, content]) => [`${stem}/${name}`, content]),
    [ZIP_NOTE, `The strategy is ${stem}/${main}. To play it: desc run ${stem}.zip\n`],
  ].map(([name, content]) => [name, typeof content === "string" ? strToU8(content) : content]);
  save(stem, ".zip", /** @type {BlobPart} */ (zipSync(Object.fromEntries(members))));
  return leftOut;
}
