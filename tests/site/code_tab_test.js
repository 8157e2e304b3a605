// The Code tab of a course's site, used as a student would.

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import fs from "node:fs";
import { afterEach, before, it } from "node:test";
import {
  PHONE,
  assertInSight,
  desc,
  newContext,
  scratchPath,
  suite,
  writeFile,
} from "../browser/support.js";
import { CodeTab, assemble, repositoryText, serve } from "./support.js";

const [CONFIG, GRIDS] = ["this year's course.ini", "public grids"];

const COURSE = `[rules]
step = -1
[limits]
cpu = 4s
memory = 64M
[tournament]
seed = 7
repeats = 2
rank_by = share
[submissions]
provided = handout
forbid = planner
`;

const STARTER = `import desc
from course import REACH


def move(view):
    search = view.search()
    spam = search.next_spam()
    print("at", view.steps)
    view.note(f"for {spam}")
    if spam is None or search.distance(spam) > REACH:
        return desc.STOP
    view.mark(spam, desc.MARK_TARGET)
    return search.moves(spam)[0]
`;

/** Its fourth move runs `code`, which is on line 4. */
function inPython(code) {
  const body = `    if view.steps == 3:\n        ${code}\n    return view.legal_moves[0]\n`;
  return { "s.py": `import desc\ndef move(view):\n${body}` };
}

/** The same, on line 7. */
function inC(code, name = "s.c", header = "assert.h") {
  return {
    [name]: `#include <${header}>
#include <stdio.h>
#include <stdlib.h>
#include <desc/strategy.h>
static int dive(volatile char *up) { volatile char big[9999]; *big = *up; return dive(big) + *big; }
static desc_move move(void *state, const desc_view *view) { static volatile int zero;
    if (view->steps == 3) { ${code} }
    return __builtin_ctz(view->legal_moves);
}
const desc_strategy desc_plugin = {DESC_ABI_VERSION, sizeof(desc_strategy), move};`,
  };
}

const FAULTS = [
  [inPython("1 / 0"), "crash", /^move 4: s.py:4: ZeroDivisionError/],
  [inPython("import numpy"), "crash", /s.py:4: .*no numpy in a browser/],
  [inPython("open('log', 'w')"), "crash", /s.py:4: PermissionError/],
  [inPython("return None"), "illegal", /a `return` is missing/],
  [inPython("while True: print('flood' * 99)"), "timeout", /^move 4: s.py:4: .*limit of 4/],
  [inPython("sum(range(10 ** 15))"), "timeout", /^move 4: .*limit of 4/],
  [inPython("[bytes([1]) * 999_999 for _ in iter(int, 1)]"), "memory", /limit of 64M.*s.py:4/],
  [inPython("__import__('os')._exit(3)"), "crash", /^move 4: called exit\(3\)/],
  [inC("return *(int *)state;"), "crash", /^move 4: s.c:7: .*null pointer$/],
  [inC("((int *)state)[5] = 0;"), "crash", /^move 4: segmentation.*null pointer$/],
  [inC("((volatile int *)view)[1 << 28] = 1;"), "crash", /s.c:7: .*bad pointer/],
  [inC("return 5 / zero;"), "crash", /s.c:7: .*division by zero/],
  [inC("return dive((char *)view);"), "crash", /s.c:5: stack overflow/],
  [inC("assert(zero);"), "crash", /s.c:7: Assertion `zero' failed/],
  [inC("while (1) {}"), "timeout", /^move 4: s.c:7: .*limit of 4/],
  [
    inC('for (;;) printf("%p", memset(malloc(20 << 20), 1, 20 << 20));', "s.c", "string.h"),
    "memory",
    /^move 4: s.c:7: .*limit of 64M/,
  ],
  [inC('throw std::runtime_error("lost");', "s.cpp", "stdexcept"), "crash", /s.cpp:7: .*: lost$/],
];

const REJECTIONS = [
  [inPython("if"), /^s.py:4: SyntaxError/, "if"],
  [inPython("desc.planner_moves(view, 1)"), /^s.py:4: .*forbidden/, "planner_moves"],
  [inC("return lost;"), /^s.c:7:\d+: error: .*lost/, "return lost"],
  [inC("int far(void); far();"), /^s.c:7: error: far is used, but/, "far()"],
  [inC("desc_planner_moves(view, 1);", "s.c", "desc/planner.h"), /^s.c:7: .*forbidden/, "planner"],
];

let [host, tab, page] = [];

function prepare() {
  writeFile("handout/start.py", STARTER);
  writeFile("handout/course.py", "REACH = 30\n");
  writeFile(CONFIG, COURSE);
  desc("gen", "scatter", "--size", "9x9", "--count", "3", "-o", GRIDS);
  const { status, stderr } = assemble(
    "site",
    `CONFIG=${scratchPath(CONFIG)}`,
    `GRIDS=${scratchPath(GRIDS)}`,
  );
  assert.equal(status, 0, stderr);
}

function nativeRun(file) {
  return JSON.parse(desc("run", file, "-c", CONFIG, "-g", GRIDS, "--format", "json"));
}

suite("the Code tab", prepare, () => {
  before(async () => {
    host = await serve(scratchPath("site"));
    tab = await CodeTab.open(host);
    page = tab.page;
  });
  afterEach(() => assert.deepEqual(tab.troubles.splice(0), []));

  it("is not built with a secret grid", () => {
    desc("gen", "scatter", "--count", "2", "--seed", "random", "-o", "secret");
    const { status, stderr } = assemble(
      "leak",
      `GRIDS="${scratchPath(GRIDS)}" ${scratchPath("secret")}`,
    );
    assert.equal(status, 2);
    assert.match(stderr, /secret\/.*is a secret grid/);
    assert(!fs.existsSync(scratchPath("leak")));
  });

  it("opens on the starter, and fetches a toolchain when it is needed, and only once", async () => {
    const fetched = () => host.requests.splice(0).filter((url) => url.endsWith(".bin"));
    assert.match(await tab.text(".cm-content"), /from course import REACH/);
    assert.deepEqual(fetched(), []);

    host.gate = (url) => (url.includes("snapshot") ? new Promise(() => {}) : true);
    await page.click("#run");
    await page.waitForFunction(() => document.querySelector("#code-progress").value > 0);
    assert.match(await tab.text("#code-status"), /^Fetching Python/);
    await tab.reload();

    host.gate = (url) => !url.includes("snapshot");
    await page.click("#run");
    await page.getByText("could not be fetched").waitFor();
    tab.troubles.length = 0;

    host.gate = () => true;
    assert((await tab.run()).moves);
    assert(fetched().every((url) => url.includes("/python/")));
    await tab.reload();
    assert((await tab.run()).moves);
    assert.deepEqual(fetched(), []);
  });

  it("stops an analysis", async () => {
    const meanwhile = await page.evaluate(() => {
      document.querySelector("#analyse-coded").click();
      const shown = ["#code-status", "#code-progress"].map((id) => document.querySelector(id));
      const state = [shown[0].textContent, shown[1].hidden];
      document.querySelector("#stop").click();
      return state;
    });
    assert.deepEqual(meanwhile, ["Analysing…", false]);
    await tab.idle();
    assert.equal(await tab.text("#code-status"), "Stopped.");
    assert(await page.isHidden("#code-player .review"));
  });

  it("shows notes and prints at their moves, and an analysis, after a reload too", async () => {
    await tab.press("#analyse-coded");
    assert.match(await tab.text("#code-status"), /^It scored \d+, /);
    await page.locator("#code-player .review").waitFor();
    await tab.reload();
    await page.locator("#code-player .review").waitFor();
    await page.click("#code-player [data-key=ArrowRight]");
    assert.equal(await tab.text("#code-player .printed"), "at 1");
    assert.match(await tab.text("#code-player .note"), /^for \(\d, \d\)$/);
    assert.match(await tab.text("#scores"), /start\.py/);
  });

  it("ranks it as desc run ranks its download, and compares it with the previous run", async () => {
    const columns = () => page.locator("#suite-grids tr >> nth=0").locator("th, td").count();
    await tab.runAll();
    assert.deepEqual([await columns(), await page.isVisible("#suite-changes")], [3, false]);
    const [first] = nativeRun(await tab.download()).standings;
    await page.getByRole("button", { name: "course.py" }).click();
    await page.keyboard.press("Control+End");
    await page.locator(".cm-content").fill("REACH = 0");
    await page.locator("#suite-stale").waitFor();
    await tab.runAll();
    const [second] = nativeRun(await tab.download()).standings;
    await tab.reload();
    assert.deepEqual([await columns(), await page.isVisible("#suite-changes")], [4, true]);
    assert(second.total < first.total);
    assert.match(
      await tab.text("#suite-change"),
      new RegExp(`−${(first.total - second.total).toLocaleString("en")} points`),
    );
    const total = second.total.toLocaleString("en").replace("-", "−");
    const figures = `${total}\t${(100 * second.share).toFixed(1)}%`;
    assert((await tab.text("#suite-standings [aria-current=true]")).endsWith(figures));

    const worst = await tab.text("#suite-grids button");
    await tab.press("#suite-grids button >> nth=0");
    assert.equal(await page.inputValue("#grid-menu"), worst);
    await page.getByRole("img", { name: `start.py on ${worst}`, exact: true }).waitFor();
  });

  it("keeps what is typed through a reload, Back and a second tab, and runs nothing", async () => {
    await page.selectOption("#project-menu", { label: "bfs.c" });
    await page.click(".cm-content");
    await page.keyboard.press("Control+Home");
    await page.keyboard.type("// the same ]m");
    await tab.reload();
    await page.click("#watch-tab");
    await page.waitForURL(/mode=watch/);
    await page.goto("about:blank");
    await page.goBack();
    await page.goBack();
    await tab.shown();
    assert.match(await tab.text(".cm-content"), /^\/\/ the same ]m/);
    assert.equal(await page.getAttribute("#code", "aria-busy"), null);

    const other = await CodeTab.open(host, page.context());
    await other.page.locator(".cm-line >> nth=0").click();
    await other.page.keyboard.type("elsewhere");
    await page.getByText("elsewhere").waitFor();
    await other.page.close();
    await page.selectOption("#project-menu", "Bundled strategies/bfs.c");
    assert.doesNotMatch(await tab.text(".cm-content"), /the same ]m/);
  });

  for (const [files, outcome, detail] of FAULTS) {
    it(`ends a match with its cause: ${detail.source}`, async () => {
      const played = await tab.run(files);
      assert.equal(played?.outcome, outcome, await page.textContent("#log"));
      assert.match(await tab.text("#code-player .detail"), detail);
      assert.equal(played.moves.length, 3);
      assert(JSON.stringify(played.output).length < 99_999);
    });
  }

  for (const [files, problem, line] of REJECTIONS) {
    it(`leads to the line: ${problem.source}`, async () => {
      assert.equal(await tab.run(files), undefined);
      assert.match(await tab.text("#problems button"), problem);
      assert((await tab.text(".cm-activeLine")).includes(line));
    });
  }

  it("can be stopped, left and reloaded in the middle of a run", async () => {
    await tab.load(inPython("while True: pass"));
    for (const interrupt of [() => page.click("#stop"), () => tab.reload()]) {
      await page.click("#run-all");
      await page.getByText("Match 1 of 6").waitFor();
      await page.click("#draw-tab");
      await page.waitForURL(/mode=draw/);
      await page.goBack();
      await interrupt();
      assert(await page.isDisabled("#stop"));
      assert(await page.isHidden("#suite"));
    }
    assert.match(await tab.text(".cm-content"), /while True/);
  });

  it("opens a zip as Windows saves its files, and gives one that desc run takes", async () => {
    const template = repositoryText("strategies/examples/template.c");
    const main = template
      .replace("view->params[REACH]", "reach()")
      .replace("#include", '#include "lib/r.h"\n#include');
    writeFile("hw/mine.c", `\uFEFF${main.replaceAll("\n", "\r\n")}`);
    writeFile("hw/lib/r.h", "int reach(void);\n");
    writeFile("hw/lib/r.c", Buffer.from("\uFEFFint reach(void) { return 2; }\n", "utf16le"));
    writeFile("hw/old.c", "this does not compile\n");
    writeFile("hw/other.c", template.replace("15", "16"));
    writeFile("__MACOSX/hw/._mine.c", "\0\0");
    execFileSync("zip", ["-qr", "hw.zip", "hw/mine.c", "hw", "__MACOSX"], { cwd: scratchPath("") });
    const played = await tab.runAll({ "hw.zip": fs.readFileSync(scratchPath("hw.zip")) });
    const scores = (matches) => matches.map(({ score }) => score);
    assert.deepEqual(scores(played), scores(nativeRun(await tab.download()).matches));

    assert.match(await tab.text("#notice"), /mine.c is in the download, but not other.c/);

    await page.click("#delete-file");
    await page.locator("#notice").getByRole("button", { name: "Undo" }).click();
    assert.match(await tab.text(".cm-content"), /lib\/r.h/);

    await page.setInputFiles("#file", { name: "bad.zip", mimeType: "", buffer: Buffer.from("PK") });
    await page.getByText("bad.zip cannot be unpacked").waitFor();
  });

  it("folds a template's shell commands away, and hands it in whole", async () => {
    for (const name of ["mine.py", "mine.c", "mine.cpp"]) {
      await page.selectOption("#project-menu", `Templates/${name}`);
      assert.doesNotMatch(await tab.text(".cm-content"), /desc (play|run)/);
      desc("new", name);
      assert.deepEqual(fs.readFileSync(await tab.download()), fs.readFileSync(scratchPath(name)));
    }
  });

  it("gives the board the height that a laptop's screen has left", async () => {
    await page.setViewportSize({ width: 1366, height: 768 });
    await page.selectOption("#project-menu", "Templates/mine.py");
    await tab.run();
    await page.evaluate(() => scrollTo(0, 0));
    await assertInSight(page, "#run", "#code-player .board", "#code-player .move", "#saved");
    assert((await page.locator("#code-player .board").boundingBox()).height > 320);
  });

  it("brings an error into sight on a phone, whether or not it names a line", async () => {
    await page.setViewportSize(PHONE.viewport);
    for (const [files, ...shown] of [
      [inPython("if"), "#problems button", ".cm-activeLine"],
      [{ "s.py": "def mvoe(view): pass" }, "#log"],
    ]) {
      await page.evaluate(() => scrollTo(0, 0));
      await tab.run(files);
      await assertInSight(page, ...shown);
    }
  });

  it("fits a phone, and says when the storage is full", async () => {
    const phone = await CodeTab.open(host, await newContext(PHONE));
    await assertInSight(phone.page, "#code-tab", "#run", "#analyse-coded", "#download-code");
    await phone.load({ "big.py": `# ${"x".repeat(99)}\n`.repeat(60_000) });
    assert.match(await phone.text("#saved"), /^Not saved/);
    assert.equal(await phone.page.evaluate(() => document.documentElement.scrollWidth), 390);
  });
});
