// What is built in the browser makes the moves that it makes in the arena, on every bundled grid.

import assert from "node:assert/strict";
import fs from "node:fs";
import { it } from "node:test";
import { hashOf } from "../../arena/views/playground/site/assets/hash.js";
import { desc, scratchPath, suite, writeFile } from "../browser/support.js";
import { built, repository } from "../playground/support.js";
import { CodeTab, assemble, repositoryText, serve } from "./support.js";

function blocksOf(page, language) {
  const fenced = new RegExp(`^\`\`\`${language}\n(.*?)^\`\`\``, "gms");
  return [...repositoryText(`docs/${page}`).matchAll(fenced)].map(([, code]) => code);
}

/** Each as its tutorial leaves it. */
function tutorials() {
  const [whole, advance, start] = blocksOf("tutorial.md", "c");
  const [first, choose] = blocksOf("tutorial-python.md", "python");
  const inC = whole
    .replace(/^static bool advance.*?^}\n/ms, () => advance)
    .replace(/^static void \*start.*?^}\n/ms, () => start);
  return [
    { "tutorial.c": `#include <stdio.h>\n${inC}` },
    {
      "tutorial.py": first.replace(/^def choose.*?\n\n\n/ms, () => `${choose}\n\n`),
      "weights.json": '{"steps": -1, "exits": 0.5, "gain": 0.25, "trapped": -1}',
    },
  ];
}

const RANDOM_IN_C = `#include <stdlib.h>
#include <desc/strategy.h>
static desc_move move(void *state, const desc_view *view) {
    if (view->steps == 20) srand((unsigned)view->seed);
    desc_move chosen;
    while (!desc_is_legal(view, chosen = rand() % 8)) {}
    return view->steps < 60 ? chosen : DESC_STOP;
}
const desc_strategy desc_plugin = {DESC_ABI_VERSION, sizeof(desc_strategy), move};`;

const RANDOM_IN_PYTHON = `import math, random, desc
math.calls = getattr(math, "calls", 0) + 1
def move(view):
    return random.choice(view.legal_moves) if view.steps < 60 * math.calls else desc.STOP`;

const bundled = fs.readdirSync(repository("strategies")).filter((name) => name.endsWith(".c"));
const examples = ["template.py", "template.c", "template.cpp", "bfs.py", "nearest.cpp"];

let tab;

/** With so much time, no strategy's moves depend on the machine's load. */
function prepare() {
  const config = scratchPath(writeFile("roomy.ini", "[limits]\ncpu = 600s\n"));
  const { status, stderr } = assemble("site", `CONFIG=${config}`);
  assert.equal(status, 0, stderr);
}

async function assertSameMoves(files, ...entrant) {
  tab ??= await CodeTab.open(await serve(scratchPath("site")));
  const played = await tab.runAll(files);
  const words = entrant.length > 0 ? entrant : [await tab.download()];
  const { matches } = JSON.parse(
    desc("run", ...words, "-c", "roomy.ini", "--moves", "--format", "json"),
  );
  const row = ({ grid, score }, moves) => [grid, { score, moves }];
  assert.equal(played.length, fs.readdirSync(repository("grids")).length);
  assert(played.every(({ fault }) => !fault));
  assert.deepEqual(
    Object.fromEntries(played.map((match) => row(match, match.moves))),
    Object.fromEntries(matches.map((match) => row(match, hashOf(match.moves)))),
  );
  assert.deepEqual(tab.troubles, []);
}

suite("a strategy that is built in the browser makes the native moves", prepare, () => {
  const own = [
    ...examples.map((name) => ({ [name]: repositoryText(`strategies/examples/${name}`) })),
    ...tutorials(),
    { "rand.c": RANDOM_IN_C },
    { "seeded_and_fresh.py": RANDOM_IN_PYTHON },
  ];
  for (const files of own) {
    it(`${Object.keys(files)[0]}, as it is downloaded`, () => assertSameMoves(files));
  }
  for (const name of bundled) {
    const entrant = [name.replace(".c", ""), "--db", built("site-parts/results.db")];
    it(name, () => assertSameMoves({ [name]: repositoryText(`strategies/${name}`) }, ...entrant));
  }
});
