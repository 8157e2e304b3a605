// The clock that moves a match on from frame to frame, with the terminal player's delays.

export const DELAYS_MS = [0, 1, 2, 5, 10, 20, 50, 100, 200, 500, 1000, 2000];
const DEFAULT_DELAY_MS = 50;

/** The time between frames when the delay is 0. Those that cannot be drawn in time are skipped. */
const FASTEST_INTERVAL_MS = 0.01;

/** Time lost in a hidden tab or to a slow machine is not made up beyond this. */
const LONGEST_CATCH_UP_MS = 250;

export class Playback {
  frame = 0;
  last = 0;
  #paused = true;
  #delay = DEFAULT_DELAY_MS;
  /** When the present frame fell due. */
  #since = 0;
  #request = 0;
  #onChange;

  /** @param {() => void} onChange called after the frame, the delay or the pausing changes */
  constructor(onChange) {
    this.#onChange = onChange;
  }

  get isMoving() {
    return !this.#paused && this.frame < this.last;
  }

  get delay() {
    return this.#delay;
  }

  set delay(milliseconds) {
    this.#delay = milliseconds;
    this.#restartClock();
  }

  /**
   * Stands paused at a frame, or the nearer end.
   * @param {number} frame
   */
  jump(frame) {
    this.frame = Math.max(0, Math.min(frame, this.last));
    this.#paused = true;
    this.#restartClock();
  }

  pause() {
    this.jump(this.frame);
  }

  /** From the start again if it has ended. */
  play() {
    this.frame = this.frame < this.last ? this.frame : 0;
    this.#paused = false;
    this.#restartClock();
  }

  #restartClock() {
    this.#since = performance.now();
    this.#awaitTick();
    this.#onChange();
  }

  #awaitTick() {
    cancelAnimationFrame(this.#request);
    if (this.isMoving) {
      this.#request = requestAnimationFrame(() => this.#tick());
    }
  }

  #tick() {
    const now = performance.now();
    const interval = this.#delay || FASTEST_INTERVAL_MS;
    this.#since = Math.max(this.#since, now - interval - LONGEST_CATCH_UP_MS);
    const due = Math.floor((now - this.#since) / interval);
    this.#since += due * interval;
    this.frame = Math.min(this.frame + due, this.last);
    this.#awaitTick();
    if (due > 0) {
      this.#onChange();
    }
  }
}
