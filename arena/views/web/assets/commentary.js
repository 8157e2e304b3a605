// A strategy's notes and marks, as they stand at any frame. arena/views/web/pack.h has the format.

/** The kinds of mark, in the order of their numbers. */
export const MARK_NAMES = /** @type {const} */ (["target", "path", "seen", "avoid"]);
const CUE_CLEAR = 4;
const CUE_NOTE = 5;
const CUE_DROPPED = 6;

/** @typedef {{frame: number, kind: number, cell: number, note: string}} Cue */

/**
 * @param {Uint8Array} bytes
 * @param {string[]} notes
 * @param {number} cols
 */
function readCues(bytes, notes, cols) {
  let offset = 0;
  const readNumber = () => {
    let number = 0;
    for (let scale = 1, more = true; more; scale *= 0x80) {
      more = bytes[offset] >= 0x80;
      number += (bytes[offset++] & 0x7f) * scale;
    }
    return number;
  };
  /** @type {Cue[]} */
  const cues = [];
  for (let frame = 0, cell = 0, noted = 0; offset < bytes.length;) {
    const kind = readNumber();
    frame += readNumber();
    if (kind < CUE_CLEAR) {
      cell = readNumber() * cols + readNumber();
    } else if (kind === CUE_NOTE) {
      readNumber(); // its length, which is 0
    }
    cues.push({ frame, kind, cell, note: kind === CUE_NOTE ? notes[noted++] : "" });
  }
  return cues;
}

export class Commentary {
  note = "";
  /** The move from which notes and marks were dropped, once that has happened. */
  droppedFrom = 0;
  /** @type {Map<number, number>} the kind of mark on each cell that has one */
  marks = new Map();
  #cues;
  #taken = 0;

  /**
   * @param {Uint8Array} cues
   * @param {string[]} notes
   * @param {number} cols
   */
  constructor(cues, notes, cols) {
    this.#cues = readCues(cues, notes, cols);
    const kinds = new Set(this.#cues.map(({ kind }) => kind));
    this.hasNotes = kinds.has(CUE_NOTE) || kinds.has(CUE_DROPPED);
    this.markNames = MARK_NAMES.filter((_, kind) => kinds.has(kind));
  }

  /**
   * Cues cannot be taken back, but there are few enough to take them again from the start.
   * @param {number} frame
   */
  seek(frame) {
    if (this.#cues[this.#taken - 1]?.frame > frame) {
      this.#taken = 0;
      this.note = "";
      this.droppedFrom = 0;
      this.marks.clear();
    }
    while (this.#cues[this.#taken]?.frame <= frame) {
      const { frame: moves, kind, cell, note } = this.#cues[this.#taken++];
      if (kind === CUE_NOTE) {
        this.note = note;
      } else if (kind === CUE_DROPPED) {
        this.droppedFrom = moves + 1;
      } else if (kind === CUE_CLEAR) {
        this.marks.clear();
      } else {
        this.marks.set(cell, kind);
      }
    }
  }
}
