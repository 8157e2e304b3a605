// The player's keys, which are those of the terminal player, and the buttons that stand for them.

/** @import { Player } from "./player.js" */
import { data } from "./data.js";
import { byId, byIdAs, fill, make } from "./dom.js";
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
function signOf(way) {
  return way === 0 ? -1 : 1;
}

/** @type {Binding["act"]} */
function changeDelay({ playback }, way) {
  playback.delay = DELAYS_MS[DELAYS_MS.indexOf(playback.delay) + signOf(way)] ?? playback.delay;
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

/**
 * @param {"entrant" | "grid"} which
 * @returns {Binding["act"]}
 */
function goRound(which) {
  return (player, way) => {
    const place = player.menus.neighbour(which, signOf(way));
    if (place) {
      player.choose(place);
    } else {
      player.say(`There is no other ${which === "grid" ? "grid" : "strategy"}.`);
    }
  };
}

/** @type {Binding[]} */
const BINDINGS = [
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
  {
    keys: [["m"]],
    help: "hide or show the strategy's marks",
    act: ({ board }) => (board.showsMarks = !board.showsMarks),
  },
  { keys: [["z"]], help: "zoom to fit, or back", act: ({ board }) => board.toggleZoom() },
  {
    keys: [["h"], ["j"], ["k"], ["l"]],
    help: "scroll left, down, up, right",
    act: ({ board }, way) => board.scroll([3, 2, 0, 1][way]),
  },
  { keys: [["["], ["]"]], help: "the previous, the next grid", act: goRound("grid") },
  { keys: [["{"], ["}"]], help: "the previous, the next strategy", act: goRound("entrant") },
  {
    keys: [["q", "Escape"]],
    help: "stop playing",
    act: (player) => player.jump(player.playback.frame),
  },
  { keys: [["?"]], help: "this help", act: () => byIdAs("help", HTMLDialogElement).showModal() },
];

/**
 * False if the key is not the player's.
 * @param {Player} player
 * @param {string} key
 */
function press(player, key) {
  const binding = BINDINGS.find(({ keys }) => keys.flat().includes(key));
  if (binding) {
    player.say("");
    binding.act(
      player,
      binding.keys.findIndex((keys) => keys.includes(key)),
    );
    player.draw();
  }
  return binding !== undefined;
}

/**
 * A key is left to the browser where it means something there: as a shortcut, in a menu, on a
 * button, or for scrolling a report while the focus is outside the player.
 * @param {KeyboardEvent} event
 */
function isForPlayer(event) {
  const { key, target } = event;
  const isShortcut =
    (event.ctrlKey || event.altKey || event.metaKey) && !event.getModifierState("AltGraph");
  if (
    isShortcut ||
    event.defaultPrevented ||
    !(target instanceof Element) ||
    target.closest("select, dialog")
  ) {
    return false;
  }
  if (key === " " && target.closest("button, summary")) {
    return false;
  }
  if (byId("player").contains(target) || !data.tournament) {
    return true;
  }
  const { top, bottom } = byId("player").getBoundingClientRect();
  const isInSight = top < innerHeight / 2 && bottom > innerHeight / 2;
  return key === "?" || (isInSight && !/^(Arrow(Up|Down)|Page|Home|End)/.test(key));
}

function fillHelp() {
  /** @param {string[]} keys */
  const caps = (keys) => keys.map((key) => make("kbd", {}, KEY_LABELS[key] ?? key));
  const entries = BINDINGS.flatMap(({ keys, help }) => {
    const others = caps(keys.flatMap((each) => each.slice(1, 2)));
    const also = others.length > 0 ? [make("span", { class: "quiet" }, "; also ", ...others)] : [];
    return [make("dt", {}, ...caps(keys.map(([first]) => first))), make("dd", {}, help, ...also)];
  });
  fill(byId("help-list"), entries);
}

/** @param {Player} player */
async function copyLink(player) {
  try {
    await navigator.clipboard.writeText(byIdAs("link", HTMLAnchorElement).href);
    player.say("A link to this step is copied.");
  } catch {
    player.say("A link to this step is in the address bar.");
  }
}

/** @param {Player} player */
export function connectControls(player) {
  const delayMenu = byIdAs("delay-menu", HTMLSelectElement);
  const scrubber = byIdAs("scrubber", HTMLInputElement);
  fill(
    delayMenu,
    DELAYS_MS.map((delay) => new Option(`${delay} ms`, String(delay))),
  );
  delayMenu.addEventListener("change", () => (player.playback.delay = Number(delayMenu.value)));
  scrubber.addEventListener("input", () => player.jump(scrubber.valueAsNumber));
  byId("link").addEventListener("click", (event) => {
    event.preventDefault();
    player.jump(player.playback.frame);
    copyLink(player);
  });
  for (const button of byId("player").querySelectorAll("button")) {
    button.addEventListener("click", () => press(player, String(button.dataset.key)));
  }
  addEventListener(
    "keydown",
    (event) => isForPlayer(event) && press(player, event.key) && event.preventDefault(),
  );
  fillHelp();
}
