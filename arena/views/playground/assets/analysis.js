// Analysing a game: the Analyse buttons, and the "analysis" of a replay file.

/** @import { Analysis, Mistake } from "../../web/assets/replay.js" */
/** @import { Engine, Level } from "./engine.js" */
/** @import { Game } from "./game.js" */
/** @import { Watchers } from "./jobs.js" */
/** @import { Playground } from "./playground.js" */
import { byId, setText } from "../../web/assets/dom.js";
import { whole } from "../../web/assets/format.js";
import { InputError } from "./engine.js";
import { inWorker } from "./jobs.js";

/**
 * @param {Engine} engine
 * @param {Level} level
 * @param {Omit<Analysis, "playBetter">} found each `better` is a game's letters
 * @returns {Analysis}
 */
function withBetterGames(engine, level, found) {
  return { ...found, playBetter: ({ better }) => engine.judge(level, better) };
}

/**
 * It is only for the viewer, so it is passed over unless every better game scores what it claims
 * and the costs add up.
 * @param {Engine} engine
 * @param {Level} level
 * @param {{moves: string, score: number}} played
 * @param {any} found
 */
export function readAnalysis(engine, level, { moves, score }, found) {
  let [value, past] = [found?.best, 0];
  /** @param {Mistake} mistake */
  const isSound = ({ move, last_move, cost, better, better_score, reason }) => {
    const fits =
      [move, last_move, cost].every(Number.isInteger) &&
      [past < move, move <= last_move, last_move <= moves.length + 1, cost > 0].every(Boolean) &&
      typeof reason === "string" &&
      better.startsWith(moves.slice(0, move - 1)) &&
      better_score === value &&
      engine.judge(level, better).score === value;
    [value, past] = [value - cost, last_move];
    return fits;
  };
  try {
    const holds = found.mistakes.every(isSound) && value === score && found.score === score;
    return holds ? withBetterGames(engine, level, found) : undefined;
  } catch {
    return undefined; // there is none, or it has another shape, or a move is illegal
  }
}

/** @param {Analysis} analysis */
export function analysisInWords({ score, best }) {
  return best > score
    ? `${whole(score)}, where ${whole(best)} was to be had`
    : `${whole(score)}, and no better game was found`;
}

/**
 * @param {Engine} engine
 * @param {Game} game
 * @param {Watchers} watchers as for `inWorker`
 * @returns {Promise<Game & {analysis: Analysis}>}
 */
export async function analysed(engine, game, watchers) {
  const { level, moves, verdict, text } = game;
  const found = await inWorker(watchers, "analyse", level, moves, verdict.outcome).catch(
    (error) => {
      throw new InputError(`There is no analysis: ${error.message}.`);
    },
  );
  return {
    ...game,
    analysis: withBetterGames(engine, level, found),
    text: text && `${JSON.stringify({ ...JSON.parse(text), analysis: found }, null, 2)}\n`,
  };
}

/**
 * The analysed game opens in the player, unless the user has gone on to another by then.
 * @param {Engine} engine
 * @param {Playground} playground
 */
export function connectAnalysis(engine, playground) {
  const { watch, play } = playground.modes;
  const gameOnShow = () =>
    playground.mode === watch
      ? watch.game
      : playground.mode === play && play.games.get(playground.level);
  for (const button of [byId("analyse-watched"), byId("analyse-played")]) {
    button.addEventListener("click", async () => {
      const game = gameOnShow();
      if (!game) {
        return;
      }
      button.toggleAttribute("disabled", true);
      setText(button, "Analysing…");
      try {
        const result = await analysed(engine, game, {
          signal: new AbortController().signal,
          onProgress: (part) => setText(button, `Analysing… ${Math.round(100 * part)}%`),
        });
        if (gameOnShow() === game) {
          playground.open({ level: game.level, game: result });
          playground.focusBoard();
        }
      } finally {
        button.toggleAttribute("disabled", false);
        setText(button, "Analyse");
      }
    });
  }
}
