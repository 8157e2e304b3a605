// What a match prints, by step. Of a flood the start and the end are kept, as in the arena.

/** @import { Printed } from "../../../web/assets/replay.js" */

const [HEAD_SIZE, TAIL_SIZE] = [48 << 10, 16 << 10];

/**
 * @param {Printed[]} parts
 * @param {Printed} added
 */
function append(parts, { step, text }) {
  const last = parts.at(-1);
  if (last?.step === step) {
    last.text += text;
  } else if (text) {
    parts.push({ step, text });
  }
}

export class Output {
  /** @type {Printed[]} */
  #head = [];
  /** @type {Printed[]} */
  #tail = [];
  #size = 0;
  #dropped = 0;

  get isFlooded() {
    return this.#size > HEAD_SIZE;
  }

  /** @param {Printed} printed */
  add({ step, text }) {
    const room = Math.max(0, HEAD_SIZE - this.#size);
    append(this.#head, { step, text: text.slice(0, room) });
    append(this.#tail, { step, text: text.slice(room) });
    this.#size += text.length;
    if (this.#excess > TAIL_SIZE) {
      this.#trim();
    }
  }

  parts() {
    this.#trim();
    const parts = this.#head.map((part) => ({ ...part }));
    if (this.#dropped > 0) {
      const text = `\n[${this.#dropped} characters were left out]\n`;
      append(parts, { step: this.#tail[0].step, text });
    }
    this.#tail.forEach((part) => append(parts, part));
    return parts;
  }

  get #excess() {
    return this.#size - this.#dropped - HEAD_SIZE - TAIL_SIZE;
  }

  #trim() {
    for (let i = 0; this.#excess > 0; i++) {
      const cut = Math.min(this.#excess, this.#tail[i].text.length);
      this.#tail[i].text = this.#tail[i].text.slice(cut);
      this.#dropped += cut;
    }
    this.#tail = this.#tail.filter(({ text }) => text);
  }
}
