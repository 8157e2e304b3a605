// Starts the engine, and connects the controls that all modes share.

/** @import { ModeName } from "./playground.js" */
import { isBrowserKey } from "../../web/assets/controls.js";
import { byId, byIdAs } from "../../web/assets/dom.js";
import { replaceEntry } from "../../web/assets/history.js";
import { connectAnalysis } from "./analysis.js";
import { course, engineModule } from "./embedded.js";
import { Engine, InputError } from "./engine.js";
import { openFile, saveGrid } from "./files.js";
import { connectNotice, tell } from "./notice.js";
import { Playground } from "./playground.js";

/** @param {Playground} playground */
async function share(playground) {
  const { hash, link, isTooLarge } = await playground.address();
  if (isTooLarge) {
    throw new InputError("This grid is too large for a link. Save it, and send the file.");
  }
  const reach =
    location.protocol === "file:"
      ? " It starts with this file's place on your disk; the part from # on works on any copy."
      : "";
  replaceEntry(history.state, hash);
  try {
    await navigator.clipboard.writeText(link);
    tell(`A link to this grid is copied.${reach}`);
  } catch {
    tell(`A link to this grid is in the address bar.${reach}`);
  }
}

/**
 * @param {Engine} engine
 * @param {Playground} playground
 */
function connectFiles(engine, playground) {
  /** @param {File} [file] */
  const open = async (file) => {
    tell("");
    if (file) {
      playground.open(await openFile(engine, file));
    }
  };
  const chooser = byIdAs("file", HTMLInputElement);
  chooser.addEventListener("change", () => {
    open(chooser.files?.[0]);
    chooser.value = "";
  });
  addEventListener("dragover", (event) => event.preventDefault());
  addEventListener("drop", (event) => {
    event.preventDefault();
    open(event.dataTransfer?.files[0]);
  });
  byId("open").addEventListener("click", () => chooser.click());
  byId("save-grid").addEventListener("click", () => saveGrid(playground.level));
  byId("remove-grid").addEventListener("click", () => playground.removeGrid());
  byId("remove-replay").addEventListener("click", () => playground.removeReplay());
  byId("share").addEventListener("click", () => share(playground));
}

/** @param {Playground} playground */
function connectMenus(playground) {
  const { grids, modes } = playground;
  grids.element.addEventListener("change", () =>
    playground.go({ level: grids.find(grids.element.value) }),
  );
  modes.watch.menu.addEventListener("change", () =>
    playground.go({ strategy: modes.watch.menu.value }),
  );
  for (const mode of /** @type {ModeName[]} */ (Object.keys(modes))) {
    byId(`${mode}-tab`).addEventListener("click", () => {
      playground.go({ mode });
      if (mode === "play") {
        playground.focusBoard();
      }
      if (matchMedia("(height < 32rem)").matches) {
        playground.mode.element.scrollIntoView();
      }
    });
  }
  for (const button of document.querySelectorAll(".magnify")) {
    button.addEventListener("click", () => playground.mode.board.toggleZoom());
  }
  byId("show-help").addEventListener("click", () => byIdAs("help", HTMLDialogElement).showModal());
}

/** @param {Playground} playground */
function connectKeys(playground) {
  addEventListener("keydown", (event) => {
    const isInField = event.target instanceof HTMLInputElement;
    if (!isInField && !isBrowserKey(event) && playground.mode.press(event)) {
      event.preventDefault();
    }
  });
  // After a button or menu is used by a pointer, the keys are the board's again.
  let usesPointer = false;
  addEventListener("pointerdown", () => (usesPointer = true));
  addEventListener("keydown", () => (usesPointer = false));
  for (const [type, controls] of [
    ["click", "main button"],
    ["change", "main select, [type=radio]"],
  ]) {
    addEventListener(type, ({ target }) => {
      if (usesPointer && target instanceof Element && target.closest(controls)) {
        playground.focusBoard();
      }
    });
  }
}

async function start() {
  connectNotice();
  const engine = await Engine.start(await engineModule, course);
  const playground = new Playground(engine);
  connectFiles(engine, playground);
  connectMenus(playground);
  connectKeys(playground);
  connectAnalysis(engine, playground);
  addEventListener("popstate", () => playground.followAddress());
  await playground.followAddress();
}

start();
