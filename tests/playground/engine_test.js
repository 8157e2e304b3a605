// The WebAssembly engine against the real `desc`, with no browser.

import assert from "node:assert/strict";
import fs from "node:fs";
import { describe, it } from "node:test";
import { bundledGrid, built, json, native, repository } from "./support.js";

// Node.js takes a .js file outside any package for a script, not a module.
const source = fs.readFileSync(repository("arena/views/playground/assets/engine.js"), "base64");
const { Engine, InputError } = await import(`data:text/javascript;base64,${source}`);
const module = new WebAssembly.Module(fs.readFileSync(built("playground/engine.wasm")));
const engine = await Engine.start(module);

const STRATEGIES = json("list").strategies.map(({ strategy }) => strategy);
const GRIDS = fs.readdirSync(repository("grids")).map((file) => file.replace(".grid", ""));

async function expectSameGame(strategy, text, rules = {}) {
  const flags = Object.entries(rules).flatMap(([key, value]) => ["--set", `rules.${key}=${value}`]);
  const expected = native.replay(strategy, text, flags);
  const fresh = await Engine.start(module);
  const level = fresh.readLevel("grid", text, rules);
  const { moves } = fresh.play(level, strategy);
  const { score, outcome } = fresh.judge(level, moves);
  assert.equal(moves, expected.moves, `${strategy} on\n${text}`);
  assert.deepEqual([score, outcome], [expected.score, expected.outcome]);
}

describe("the moves equal the native ones", () => {
  it("for the same strategies", () => {
    assert(STRATEGIES.includes("planner") && GRIDS.includes("maze"));
    assert.deepEqual(
      engine.strategies().map(({ name }) => name),
      STRATEGIES,
    );
  });

  for (const strategy of STRATEGIES) {
    it(`${strategy} on every bundled grid`, async () => {
      for (const grid of GRIDS) {
        await expectSameGame(strategy, bundledGrid(grid));
      }
    });

    it(`${strategy} under other rules`, async () => {
      for (const rules of [
        { follow_tail: true, switch: -3 },
        { spam: 1000000, leftover: -1000000, step: -90000 },
        { max_steps: 25 },
      ]) {
        await expectSameGame(
          strategy,
          bundledGrid("thicket").slice(0, 700).replace(/.*$/, ""),
          rules,
        );
      }
    });

    it(`${strategy} on the smallest grids and a large one`, async () => {
      for (const text of ["..\n", "..*\n", native.run("gen", "rubble", "--size", "130x150")]) {
        await expectSameGame(strategy, text);
      }
    });
  }

  it("random, whose seed is from a hash, on grids that end round a hash's block", async () => {
    for (const length of [54, 55, 56, 63, 64, 65, 119, 120, 128]) {
      await expectSameGame("random", `${"*".padStart(length - 1, ".")}\n`);
    }
  });
});

describe("the rest of the engine", () => {
  it("generates the grids of desc gen", () => {
    assert(engine.families().length >= 8);
    engine.families().forEach(({ name }, family) => {
      for (const [size, seed] of [
        ["9x14", "1"],
        ["61x40", "18446744073709551615"],
      ]) {
        const expected = native.run("gen", name, "--size", size, "--seed", seed);
        assert.equal(engine.generate(family, size, seed), expected);
      }
    });
  });

  it("finds the bound of a tournament, and the shares", () => {
    for (const grid of GRIDS) {
      const [{ total, share }] = json("run", "bfs", "-g", grid).standings;
      const level = engine.readLevel(grid, bundledGrid(grid));
      assert(Math.abs(engine.share(level, total, engine.bound(level)) - share) < 1e-12, grid);
    }
  });

  it("has no bound for a grid beyond its limit", () => {
    assert.equal(engine.bound(engine.readLevel("large", engine.generate(0, "257x256", "1"))), null);
  });

  it("searches as desc search does", () => {
    for (const grid of ["maze", "rubble", "rooms", "walled-off"]) {
      const level = engine.readLevel(grid, bundledGrid(grid));
      const { queries } = json("search", grid, "--algo", "all", "--turn-cost", "2.5");
      assert.equal(queries.length, 4);
      queries.forEach(({ found, path, visited }, algorithm) => {
        const result = engine.search(level, algorithm, [-1, -1], "2.5");
        assert.deepEqual([result.found, result.path, result.visited], [found, path ?? "", visited]);
      });
    }
  });

  it("decodes a file however it was saved", () => {
    const utf16 = Buffer.from("\uFEFF“é”\r\n", "utf16le");
    const windows1252 = Buffer.from([0x93, 0xe9, 0x94, 0x0d]);
    for (const bytes of [Buffer.from("“é”\n"), utf16, Buffer.from(utf16).swap16(), windows1252]) {
      assert.equal(engine.decode("a.grid", bytes), "“é”\n");
    }
    assert.throws(() => engine.readLevel("a.grid", "..…\n"), /'…' \(U\+2026\) is not a cell/);
  });

  it("refuses bad input in the command's words, and goes on working", () => {
    const level = engine.readLevel("good", "...*\n");
    for (const [attempt, message] of [
      [() => engine.readLevel("a.grid", "...\n.x.\n"), /^a\.grid:2:2: 'x' is not a cell/],
      [() => engine.readLevel("a", "...\n", { stp: 1 }), /did you mean 'step'/],
      [() => engine.readLevel("a", "...\n", { step: 2 }), /takes a minus sign/],
      [() => engine.generate(0, "9x9", "soon"), /'soon' is not a seed/],
      [() => engine.judge(level, "EN"), /illegal move 2: head A north off the grid/],
      [() => engine.judge(level, "E\0N"), /U\+0000/],
      [() => engine.judge(level, "E", "cleared"), /but the moves end in stopped/],
    ]) {
      assert.throws(attempt, (error) => error instanceof InputError && message.test(error.message));
      assert.equal(engine.judge(level, "EE").score, 20 - 2 * 2);
    }
  });
});

describe("an analysis", () => {
  it("equals the native one, and tells how far it is", () => {
    const level = engine.readLevel("dead-end", bundledGrid("dead-end"));
    const parts = [];
    engine.onProgress = (part) => parts.push(part);
    const { moves, outcome, score, best, proved, mistakes } = json("analyse", "bfs", "dead-end");
    assert(mistakes.length > 0);
    assert.deepEqual(engine.analyse(level, moves, outcome), { score, best, proved, mistakes });
    assert(parts.at(-1) > 0 && parts.every((part, i) => part <= (parts[i + 1] ?? 1)), `${parts}`);
  });
});
