// The player's clock and buttons, for the steps of a search.

import { fill, fromTemplate, partOf, partOfAs, setText } from "../../web/assets/dom.js";
import { DELAYS_MS, Playback } from "../../web/assets/playback.js";

export class SearchClock {
  playback = new Playback(() => this.#draw());
  #root;
  #onChange;

  /**
   * @param {HTMLElement} root which holds a transport with a scrubber
   * @param {() => void} onChange
   */
  constructor(root, onChange) {
    this.#root = root;
    this.#onChange = onChange;
    const buttons = partOf(fromTemplate("player-template"), "play").parentElement;
    for (const button of buttons?.querySelectorAll("button") ?? []) {
      button.addEventListener("click", () => this.press(String(button.dataset.key)));
    }
    partOf(root, "transport").prepend(buttons ?? "");
    const delay = partOfAs(root, "delay", HTMLSelectElement);
    const scrubber = partOfAs(root, "scrubber", HTMLInputElement);
    fill(
      delay,
      DELAYS_MS.map((each) => new Option(`${each} ms`, String(each))),
    );
    delay.addEventListener("change", () => (this.playback.delay = Number(delay.value)));
    scrubber.addEventListener("input", () => this.playback.jump(scrubber.valueAsNumber));
  }

  /**
   * Acts as the player's key does, and returns whether it is one.
   * @param {string} key
   */
  press(key) {
    const { playback } = this;
    /** @type {Record<string, number>} */
    const jumps = { ArrowLeft: -1, ArrowRight: 1, Home: -Infinity, End: Infinity };
    if (key in jumps) {
      playback.jump(playback.frame + jumps[key]);
    } else if (key === " " && playback.isMoving) {
      playback.pause();
    } else if (key === " ") {
      playback.play();
    }
    return key in jumps || key === " ";
  }

  #draw() {
    const { frame, last, isMoving, delay } = this.playback;
    const scrubber = partOfAs(this.#root, "scrubber", HTMLInputElement);
    scrubber.max = String(last);
    scrubber.value = String(frame);
    partOfAs(this.#root, "delay", HTMLSelectElement).value = String(delay);
    setText(partOf(this.#root, "play"), isMoving ? "Pause" : frame === last ? "Again" : "Play");
    this.#onChange();
  }
}
