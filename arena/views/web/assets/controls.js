// The player's keys, which are those of the terminal player, and the buttons that stand for them.

/** @import { Player } from "./player.js" */
import { ANALYSIS_BINDINGS } from "./analysis.js";
import { fill, make, partOf, partOfAs } from "./dom.js";
import { DELAYS_MS } from "./playback.js";

/**
 * @typedef {object} Binding
 * @property {string[][]} keys for each way that it can act, the keys that act so
 * @property {string} help
 * @property {(player: Player, way: number) => void} act `way` is a position in `keys`
 */

/** @type {Record<string, string>} */
const KEY_LABELS = {
  " ": "Space",
  ArrowLeft: "←",
  ArrowRight: "→",
  ArrowUp: "↑",
  ArrowDown: "↓",
  PageUp: "PgUp",
  PageDown: "PgDn",
  Escape: "Esc",
};

/** @param {number} way of a binding that goes back or forward */
export function signOf(way) {
  return way === 0 ? -1 : 1;
}

/** @type {Binding["act"]} */
function changeDelay({ playback }, way) {
  const shorter = DELAYS_MS.findLast((delay) => delay < playback.delay);
  const longer = DELAYS_MS.find((delay) => delay > playback.delay);
  playback.delay = [shorter, longer][way] ?? playback.delay;
}

/** @type {Binding["act"]} */
function jumpToTypedStep(player) {
  const typed = prompt(`Go to step, from 0 to ${player.playback.last}:`)?.trim();
  if (typed && /^\d+$/.test(typed)) {
    player.jump(Number(typed));
  } else if (typed) {
    player.say("A step is a whole number.");
  }
}

/** @type {Binding["act"]} */
function jumpToDifference(player) {
  if (player.firstDifference) {
    player.jump(player.firstDifference);
  } else if (player.boards.length < 2) {
    player.say("There is no match beside this one.");
  }
}

/** @type {Binding["act"]} */
function jumpToCrunch(player, way) {
  const frame = player.line?.findCrunch(signOf(way));
  if (frame) {
    player.jump(frame);
  } else {
    player.say(`There is no ${way === 0 ? "earlier" : "later"} crunch.`);
  }
}

/** @type {Binding["act"]} */
function jumpToOutput(player, way) {
  const steps = [...(player.line?.output.keys() ?? [])];
  const { frame } = player.playback;
  const found = [steps.findLast((step) => step < frame), steps.find((step) => step > frame)][way];
  if (found === undefined) {
    player.say(`There is no ${way === 0 ? "earlier" : "later"} output.`);
  } else {
    player.jump(found);
  }
}

/** @type {Binding[]} */
export const PLAYER_BINDINGS = [
  { keys: [[" "]], help: "pause, play, or play again", act: (player) => player.togglePause() },
  {
    keys: [
      ["ArrowLeft", ","],
      ["ArrowRight", "."],
    ],
    help: "one step back, forward",
    act: (player, way) => player.jump(player.playback.frame + signOf(way)),
  },
  {
    keys: [
      ["PageUp", "<"],
      ["PageDown", ">"],
    ],
    help: "a tenth back, forward",
    act: (player, way) =>
      player.jump(player.playback.frame + signOf(way) * Math.ceil(player.playback.last / 10)),
  },
  {
    keys: [
      ["Home", "g"],
      ["End", "G"],
    ],
    help: "the start, the end",
    act: (player, way) => player.jump(signOf(way) * Infinity),
  },
  {
    keys: [
      ["+", "ArrowUp", "="],
      ["-", "ArrowDown"],
    ],
    help: "faster, slower",
    act: changeDelay,
  },
  { keys: [["p"], ["n"]], help: "the previous, the next crunch", act: jumpToCrunch },
  { keys: [["O"], ["o"]], help: "the previous, the next output", act: jumpToOutput },
  ...ANALYSIS_BINDINGS,
  { keys: [[":"]], help: "go to a step by its number", act: jumpToTypedStep },
  { keys: [["d"]], help: "the first move at which two matches differ", act: jumpToDifference },
  {
    keys: [["m"]],
    help: "hide or show the strategy's marks",
    act: ({ boards }) => boards.forEach((board) => (board.showsMarks = !board.showsMarks)),
  },
  {
    keys: [["z"]],
    help: "zoom to fit, or back",
    act: ({ boards }) => boards.forEach((board) => board.toggleZoom()),
  },
  {
    keys: [["h"], ["j"], ["k"], ["l"]],
    help: "scroll left, down, up, right",
    act: ({ boards }, way) => boards.forEach((board) => board.scroll([3, 2, 0, 1][way])),
  },
  {
    keys: [["q", "Escape"]],
    help: "stop playing",
    act: (player) => player.jump(player.playback.frame),
  },
  {
    keys: [["?"]],
    help: "this help",
    act: ({ element }) => partOfAs(element, "help", HTMLDialogElement).showModal(),
  },
];

/**
 * Whether a key means something to the browser: as a shortcut, in a menu, or on a button.
 * @param {KeyboardEvent} event
 */
export function isBrowserKey(event) {
  const { key, target } = event;
  const isShortcut =
    (event.ctrlKey || event.altKey || event.metaKey) && !event.getModifierState("AltGraph");
  const owners = key === " " ? "select, dialog, button, summary" : "select, dialog";
  return (
    isShortcut || event.defaultPrevented || (target instanceof Element && !!target.closest(owners))
  );
}

/** @param {Player} player */
function fillHelp({ element, bindings }) {
  /** @param {string[]} keys */
  const caps = (keys) => keys.map((key) => make("kbd", {}, KEY_LABELS[key] ?? key));
  const items = bindings.flatMap(({ keys, help }) => {
    const others = caps(keys.flatMap((each) => each.slice(1, 2)));
    const also = others.length > 0 ? [make("span", { class: "quiet" }, "; also ", ...others)] : [];
    return [make("dt", {}, ...caps(keys.map(([first]) => first))), make("dd", {}, help, ...also)];
  });
  fill(partOf(element, "help-list"), items);
}

/** @param {Player} player */
async function copyLink(player) {
  try {
    await navigator.clipboard.writeText(partOfAs(player.element, "link", HTMLAnchorElement).href);
    player.say("A link to this step is copied.");
  } catch {
    player.say("A link to this step is in the address bar.");
  }
}

/**
 * The menu gains a delay that is not one of the usual ones.
 * @param {Player} player
 */
export function showDelay({ element, playback }) {
  const menu = partOfAs(element, "delay", HTMLSelectElement);
  menu.value = String(playback.delay);
  if (menu.selectedIndex < 0) {
    const delays = [...new Set([...DELAYS_MS, playback.delay])].sort((a, b) => a - b);
    fill(
      menu,
      delays.map((delay) => new Option(`${delay} ms`, String(delay))),
    );
    menu.value = String(playback.delay);
  }
}

/** @param {Player} player */
export function connectControls(player) {
  const { element } = player;
  const delayMenu = partOfAs(element, "delay", HTMLSelectElement);
  const scrubber = partOfAs(element, "scrubber", HTMLInputElement);
  showDelay(player);
  delayMenu.addEventListener("change", () => (player.playback.delay = Number(delayMenu.value)));
  scrubber.addEventListener("input", () => player.jump(scrubber.valueAsNumber));
  partOf(element, "link").addEventListener("click", (event) => {
    event.preventDefault();
    player.jump(player.playback.frame);
    copyLink(player);
  });
  for (const button of element.querySelectorAll("button[data-key]")) {
    button.addEventListener("click", () => player.press(String(button.getAttribute("data-key"))));
  }
  element.addEventListener("keydown", (event) => {
    if (!isBrowserKey(event) && player.press(event.key)) {
      event.preventDefault();
    }
  });
  fillHelp(player);
}
