// Writes the site. Usage, from the top folder: assemble.js BUILD VERSION FOLDER [FLAG]...
// The flags are -c, -g and --db, as for `desc run`.

import { execFileSync } from "node:child_process";
import { createHash } from "node:crypto";
import fs from "node:fs";
import path from "node:path";

const [build, version, folder, ...flags] = process.argv.slice(2);
const parts = path.join(build, "site-parts");
const [PLAYGROUND, SITE] = ["arena/views/playground", "arena/views/playground/site"];
const HEADERS = "core/include/desc";
const WORKERS = ["compiler", "compiled", "python"];

/** CodeMirror writes styles of its own. Nothing may come from another site. */
const POLICY =
  "default-src 'none'; script-src 'self' 'wasm-unsafe-eval'; style-src 'self' 'unsafe-inline'; " +
  "connect-src 'self'; worker-src 'self' blob:; img-src data:; base-uri 'none'; form-action 'none'";

/**
 * A program that fails has said why.
 * @param {string} program
 * @param {string[]} words
 */
function outputOf(program, words) {
  try {
    const options = { encoding: /** @type {const} */ ("utf8"), maxBuffer: Infinity };
    return execFileSync(program, words, { ...options, stdio: ["ignore", "pipe", "inherit"] });
  } catch {
    return process.exit(2);
  }
}

/** @param {string} file */
function textOf(file) {
  return fs.readFileSync(file, "utf8");
}

// ---- The course ----

const told = JSON.parse(outputOf(path.join(parts, "course"), flags));
const bundledSources = fs.readdirSync("strategies").filter((name) => name.endsWith(".c"));

/** A seed from which the configuration draws other grids than the site's would give those away. */
if (told.drawsGrids && flags.includes("-g")) {
  told.settings.tournament.seed = told.defaults.tournament.seed;
}

/** @param {string} section */
function changedIn(section) {
  const usual = told.defaults[section];
  return Object.entries(told.settings[section]).filter(([key, value]) => value !== usual[key]);
}

/** The sources and headers that the course hands out, and the other files that they name. */
function providedFiles() {
  /** @type {string[]} */
  const endings = told.languages.flatMap((/** @type {any} */ each) => [
    ...each.endings,
    ...each.headerEndings,
  ]);
  /** @type {string[]} */
  const paths = told.providedPaths;
  const sources = paths.filter((file) => endings.includes(path.extname(file).toLowerCase()));
  const code = sources.map(textOf).join("\n");
  const files = paths.filter(
    (file) => sources.includes(file) || code.includes(path.basename(file)),
  );
  const secret = files.find((file) => /^; secret\s*$/m.test(textOf(file)));
  if (secret) {
    console.error(`desc: ${secret} is a secret grid, and a provided source names it`);
    process.exit(2);
  }
  return files.map((file) => ({
    name: path.relative(told.providedFolder, file),
    base64: fs.readFileSync(file, "base64"),
  }));
}

/** The bundled strategies make the same moves everywhere, so no student need wait for them. */
function rivals() {
  const { seed } = told.settings.tournament;
  const { standings, matches, grids } = JSON.parse(
    outputOf(path.join(build, "bin/desc"), [
      ...["run", ...bundledSources.map((name) => path.basename(name, ".c")), ...flags],
      ...["--seed", String(seed), "--set", "limits.sandbox=auto", "--by-grid", "--format", "json"],
      ...["--db", path.join(parts, "results.db")],
    ]),
  );
  /** @type {(rows: any[], ...keys: string[]) => object[]} */
  const only = (rows, ...keys) =>
    rows.map((row) => Object.fromEntries(keys.map((key) => [key, row[key]])));
  return {
    standings: only(standings, "strategy", "total", "share"),
    matches: only(matches, "strategy", "grid", "score"),
    grids: only(grids, "grid", "bound"),
  };
}

/** As assets/course.js describes it. */
function courseOf() {
  const { seed, repeats, rank_by: rankBy } = told.settings.tournament;
  const terms = {
    rules: Object.fromEntries(changedIn("rules")),
    settings: [
      ...changedIn("limits").map((pair) => ["limits", ...pair]),
      ["tournament", "seed", seed],
    ],
    repeats,
  };
  return {
    ...terms,
    rankBy,
    fingerprint: hashOf(JSON.stringify([terms, told.grids])),
    entry: told.entry,
    forbidsPlanner: told.forbidsPlanner,
    languages: told.languages,
    provided: providedFiles(),
    bundled: bundledSources.map((name) => ({ name, text: textOf(`strategies/${name}`) })),
    reference: Object.fromEntries([
      ["desc.pyi", textOf("strategies/python/desc/__init__.pyi")],
      ...fs.readdirSync(HEADERS).map((name) => [`desc/${name}`, textOf(`${HEADERS}/${name}`)]),
    ]),
    rivals: rivals(),
    toolchains: {
      clang: JSON.parse(textOf(path.join(parts, "clang.json"))),
      python: JSON.parse(textOf(path.join(parts, "python.json"))),
    },
  };
}

// ---- The files ----

/** @param {string} text */
function hashOf(text) {
  return createHash("sha256").update(text).digest("hex").slice(0, 16);
}

/**
 * What the packages import only under Node.js is left out.
 * @param {string} entry
 */
function bundle(entry, format = "esm") {
  return outputOf(process.env.ESBUILD ?? "esbuild", [
    ...[entry, "--bundle", "--minify", `--format=${format}`, "--log-level=error"],
    ...["--external:node:*", "--external:ws"],
  ]);
}

/**
 * Its name has its hash, so that a page never meets a script of an earlier site.
 * @param {string} entry
 */
function writeBundle(entry) {
  const text = bundle(`${SITE}/assets/${entry}`);
  const name = entry.replace(".", `.${hashOf(text)}.`);
  fs.writeFileSync(path.join(folder, name), text);
  return name;
}

/**
 * As in assemble.sh, for embedded.js.
 * @param {string} attribute
 * @param {string} value
 * @param {string | Uint8Array} content
 */
function embed(attribute, value, content) {
  const quoted = value.replace(/[&"<]/g, (character) => `&#${character.charCodeAt(0)};`);
  const base64 = Buffer.from(content).toString("base64");
  return `<script type="text/plain" ${attribute}="${quoted}">${base64}</script>`;
}

/** @param {object} course */
function writePage(course) {
  const workers = WORKERS.map((name) => [name, writeBundle(`${name}_worker.js`)]);
  /** @type {Record<string, string[]>} */
  const filling = {
    policy: [`<meta http-equiv="Content-Security-Policy" content="${POLICY}">`],
    style: [`<link rel="stylesheet" href="${writeBundle("site.css")}">`],
    version: [`Made with desc ${version} and <a href="licences.txt">other software</a>.`],
    player: [textOf("arena/views/web/assets/player.html"), textOf(`${SITE}/assets/code.html`)],
    "data and script": [
      embed("id", "engine", fs.readFileSync(path.join(parts, "engine.wasm"))),
      embed("id", "worker", bundle(`${PLAYGROUND}/assets/worker.js`, "iife")),
      embed("id", "course", JSON.stringify({ ...course, workers: Object.fromEntries(workers) })),
      ...told.grids.map((/** @type {any} */ { name, text, isBundled }) => {
        const file = `grids/${name}.grid`;
        return embed("data-grid", name, isBundled && fs.existsSync(file) ? textOf(file) : text);
      }),
      `<script type="module" src="${writeBundle("site.js")}"></script>`,
    ],
  };
  const page = textOf(`${PLAYGROUND}/assets/playground.html`).replace(
    /^<!-- (.*) -->$/gm,
    (comment, name) => filling[name]?.join("\n") ?? comment,
  );
  fs.writeFileSync(path.join(folder, "index.html"), page);
}

function writeLicences() {
  const { packages } = JSON.parse(textOf(`${SITE}/package-lock.json`));
  const notices = Object.entries(packages)
    .filter(([place, about]) => place && !about.dev)
    .map(([place, about]) => {
      const file = `${SITE}/${place}/LICENSE`;
      const title = `${place.replace(/.*node_modules\//, "")} ${about.version} (${about.license})`;
      return `${title}\n\n${fs.existsSync(file) ? textOf(file) : ""}`;
    });
  const preface =
    "This site is made with these npm packages. pyodide holds CPython (PSF-2.0), and " +
    "@yowasp/clang holds LLVM (Apache-2.0 WITH LLVM-exception) and wasi-libc.\n";
  fs.writeFileSync(path.join(folder, "licences.txt"), [preface, ...notices].join("\n"));
}

// An earlier site stays until the course has been accepted.
const course = courseOf();
fs.rmSync(folder, { recursive: true, force: true });
for (const [name, files] of Object.entries(course.toolchains)) {
  fs.mkdirSync(path.join(folder, name), { recursive: true });
  for (const { address } of files) {
    fs.copyFileSync(path.join(parts, address), path.join(folder, address));
  }
}
writePage(course);
writeLicences();
console.error(
  `Wrote ${folder}, for any static host. To try it: python3 -m http.server -d ${folder}`,
);
