// The table of scores on one grid, under its bound.

/** @import { Content } from "../../web/assets/dom.js" */
/** @import { Contest } from "./contest.js" */
/** @import { Engine } from "./engine.js" */
import { byId, fill, make, setText } from "../../web/assets/dom.js";
import { percent, whole } from "../../web/assets/format.js";

/**
 * @typedef {object} Entrant
 * @property {string} name
 * @property {number | Error | undefined} score undefined while it plays
 * @property {string} key by which it is chosen
 * @property {boolean} isChosen
 */

/** @param {Entrant["score"]} score */
function scoreText(score) {
  if (score instanceof Error) {
    return make("span", { class: "tag bad", title: score.message }, "failed");
  }
  return score === undefined
    ? make("span", { class: "spinner", role: "img", "aria-label": "thinking" })
    : whole(score);
}

/**
 * @param {string} rank
 * @param {Content} name
 * @param {Content} score
 * @param {?number} share
 */
function rankingRow(rank, name, score, share) {
  const row = make(
    "tr",
    {},
    make("td", { class: "quiet" }, rank),
    make("th", { scope: "row" }, name),
    make("td", {}, score),
    make("td", { class: "quiet" }, share === null ? "" : percent(share)),
  );
  row.style.setProperty("--share", String(share ?? 0));
  return row;
}

/**
 * @param {Contest} contest
 * @param {Entrant[]} entrants
 * @param {string} own
 */
function placingInWords({ bound, isOver }, entrants, own) {
  const score = Number(entrants.find(({ key }) => key === own)?.score);
  const [next, ...further] = entrants
    .filter((entrant) => Number(entrant.score) > score)
    .sort((one, other) => Number(one.score) - Number(other.score));
  if (next) {
    const place = isOver ? `Place ${further.length + 2} of ${entrants.length}, ` : "";
    return `${place}${whole(Number(next.score) - score)} behind ${next.name}`;
  }
  if (score === bound) {
    return "Perfect: no game scores more";
  }
  return isOver ? "First place: no strategy beats you" : "";
}

export class Ranking {
  #engine;
  /** @type {Map<string, number>} One that is playing keeps the place of its last score. */
  #lastScores = new Map();

  /**
   * @param {Engine} engine
   * @param {(key: string) => void} onChoose
   */
  constructor(engine, onChoose) {
    this.#engine = engine;
    byId("scores").addEventListener("click", ({ target }) => {
      const button = target instanceof Element && target.closest("tr")?.querySelector("button");
      if (button) {
        onChoose(button.value);
      }
    });
  }

  /**
   * @param {Contest} contest
   * @param {Entrant[]} entrants of equals, the earlier is listed first
   * @param {string} own the key of the user's own game
   */
  show(contest, entrants, own) {
    const { bound, isOver } = contest;
    const scores = entrants.flatMap(({ score }) => (typeof score === "number" ? [score] : []));
    const rows = this.#inOrder(entrants).map(({ name, score, key, isChosen }) => {
      const isKnown = typeof score === "number";
      const row = rankingRow(
        isOver && isKnown ? String(1 + scores.filter((other) => other > score).length) : "",
        make("button", { type: "button", value: key }, name),
        scoreText(score),
        isKnown ? this.#shareOf(contest, score) : null,
      );
      row.setAttribute("aria-current", String(isChosen));
      return row;
    });
    const boundRow = rankingRow("", "bound", bound === null ? "none" : scoreText(bound), null);
    boundRow.classList.add("bound");

    const focused = byId("scores").querySelector(":focus")?.getAttribute("value");
    fill(byId("scores"), [boundRow, ...rows]);
    [...byId("scores").querySelectorAll("button")].find(({ value }) => value === focused)?.focus();
    setText(byId("placing"), placingInWords(contest, entrants, own));
    byId("ranking").setAttribute("aria-busy", String(!isOver));
    setText(
      byId("bound-note"),
      bound === null
        ? "This grid is too large for a bound to be found."
        : "No game can beat the bound, though it may be out of reach. " +
            "A share runs from 0% for not moving to 100% for the bound.",
    );
  }

  /** @param {Entrant[]} entrants */
  #inOrder(entrants) {
    /** @param {Entrant} entrant */
    const standing = ({ key, score }) => {
      if (typeof score === "number") {
        this.#lastScores.set(key, score);
      }
      const far = Number.MAX_SAFE_INTEGER;
      return score instanceof Error ? -far : (this.#lastScores.get(key) ?? far);
    };
    return [...entrants].sort((one, other) => standing(other) - standing(one));
  }

  /**
   * @param {Contest} contest
   * @param {number} score
   */
  #shareOf({ level, bound }, score) {
    return typeof bound === "number" ? this.#engine.share(level, score, bound) : null;
  }
}
