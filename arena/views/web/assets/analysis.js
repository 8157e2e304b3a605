// The values and mistakes of an analysed replay, and the two keys that go with them.

/** @import { Binding } from "./controls.js" */
/** @import { Analysis, Mistake, Replay } from "./replay.js" */
import { whole } from "./format.js";

/**
 * The value of the position at a frame, and whether it is exact.
 * @param {Analysis} analysis
 * @param {number} frame
 */
export function valueAt({ score, proved, mistakes }, frame) {
  const next = mistakes.find(({ move }) => move > frame);
  const last = mistakes.findLast(({ move }) => move <= frame);
  const isProved = last ? last.last_move <= frame && (last.proved || next?.proved) : proved;
  return { value: next?.better_score ?? score, isProved: Boolean(isProved) };
}

/**
 * The mistake that is about to be made at a frame, or else has just been.
 * @param {Analysis} analysis
 * @param {number} frame
 */
export function mistakeAt({ mistakes }, frame) {
  return mistakes.findLast(({ move, last_move }) => move - 1 <= frame && frame <= last_move);
}

/** @param {Mistake} mistake */
export function mistakeInWords({ move, last_move, cost, reason }) {
  const moves =
    last_move > move
      ? `Moves ${whole(move)}–${whole(last_move)} cost`
      : `Move ${whole(move)} costs`;
  return `${moves} ${whole(cost)}: ${reason}.`;
}

/**
 * @param {Replay} replay
 * @param {Analysis} analysis
 * @param {Mistake} mistake
 * @returns {Replay}
 */
function betterReplay({ gridName, rules, rows, cols, cells, firstScore }, analysis, mistake) {
  const level = { gridName, rules, rows, cols, cells, firstScore };
  return { ...level, ...analysis.playBetter(mistake), strategy: "better" };
}

/**
 * Calls `act` if the player's own replay has mistakes, and otherwise says why not.
 * @param {(player: Parameters<Binding["act"]>[0], analysis: Analysis, way: number) => void} act
 * @returns {Binding["act"]}
 */
function withMistakes(act) {
  return (player, way) => {
    const analysis = player.replay?.analysis;
    if (analysis?.mistakes.length) {
      act(player, analysis, way);
    } else {
      player.say(analysis ? "No mistake was found." : "This match has not been analysed.");
    }
  };
}

/** It stands before the mistake, and goes round at the ends. */
const jumpToMistake = withMistakes((player, { mistakes }, way) => {
  player.comeBack();
  const { frame } = player.playback;
  const earlier = mistakes.findLast(({ move }) => move - 1 < frame);
  const later = mistakes.find(({ move }) => move - 1 > frame);
  const mistake = way === 0 ? (earlier ?? mistakes[mistakes.length - 1]) : (later ?? mistakes[0]);
  player.jump(mistake.move - 1);
  player.say(`Mistake ${whole(mistakes.indexOf(mistake) + 1)} of ${whole(mistakes.length)}.`);
});

const toggleBetter = withMistakes((player, analysis) => {
  if (player.comeBack() || !player.replay) {
    return;
  }
  const { frame } = player.playback;
  const mistake =
    mistakeAt(analysis, frame) ??
    analysis.mistakes.find(({ move }) => move > frame) ??
    analysis.mistakes[analysis.mistakes.length - 1];
  player.digress(betterReplay(player.replay, analysis, mistake), mistake.move - 1);
  player.say(`From move ${whole(mistake.move)}, this game scores ${whole(mistake.better_score)}.`);
});

/** @type {Binding[]} */
export const ANALYSIS_BINDINGS = [
  { keys: [["X"], ["x"]], help: "the previous, the next mistake", act: jumpToMistake },
  { keys: [["b"]], help: "play the better game, or come back", act: toggleBetter },
];
