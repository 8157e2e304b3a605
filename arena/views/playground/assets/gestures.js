// Fingers and mice.

/** @import { Board } from "../../web/assets/board.js" */

/** How far a finger goes for each step of a swipe, in pixels. */
const SWIPE_PX = 28;
const [REPEAT_AFTER_MS, REPEAT_EVERY_MS] = [350, 120];

/**
 * The direction that is nearest to a displacement.
 * @param {number} down
 * @param {number} across
 */
export function directionTowards(down, across) {
  if (Math.abs(down) > Math.abs(across)) {
    return down < 0 ? 0 : 2;
  }
  return across > 0 ? 1 : 3;
}

/**
 * @typedef {object} Drag
 * @property {(event: PointerEvent) => void} move
 * @property {(event: PointerEvent) => void} end also when it is cancelled
 */

/**
 * Follows one pointer at a time, from where it goes down on a board's cell.
 * @param {HTMLElement} element that holds the board
 * @param {Board} board
 * @param {(cell: number, event: PointerEvent) => ?Drag} begin null leaves it to the browser
 */
export function onDrag(element, board, begin) {
  /** @type {?Drag} */
  let drag = null;
  element.addEventListener("pointerdown", (event) => {
    const { target, isPrimary, button, pointerId } = event;
    const cell = board.cellAt(event);
    if (target instanceof HTMLCanvasElement && isPrimary && button === 0 && cell !== null) {
      drag = begin(cell, event);
      if (drag) {
        target.setPointerCapture(pointerId);
      }
    }
  });
  element.addEventListener("pointermove", (event) => event.isPrimary && drag?.move(event));
  for (const ending of /** @type {const} */ (["pointerup", "pointercancel"])) {
    element.addEventListener(ending, (event) => {
      if (event.isPrimary) {
        drag?.end(event);
        drag = null;
      }
    });
  }
  // A finger that drags must not scroll too.
  element.addEventListener("touchmove", (event) => drag && event.preventDefault(), {
    passive: false,
  });
}

/**
 * @param {PointerEvent} start
 * @param {(direction: number) => void} onStep
 * @param {() => void} onTap
 * @returns {Drag}
 */
export function swipeOrTap(start, onStep, onTap) {
  let anchor = start;
  return {
    move(event) {
      const [down, across] = [event.clientY - anchor.clientY, event.clientX - anchor.clientX];
      if (Math.hypot(down, across) >= SWIPE_PX) {
        anchor = event;
        onStep(directionTowards(down, across));
      }
    },
    end: ({ type }) => anchor === start && type === "pointerup" && onTap(),
  };
}

/**
 * Acts when a button is pressed, and again and again while it is held, as a key does.
 * @param {HTMLElement} button
 * @param {(isRepeat: boolean) => void} act
 */
export function onPressAndHold(button, act) {
  let timer = 0;
  /** @param {number} delay */
  const repeat = (delay) => {
    clearTimeout(timer);
    timer = setTimeout(repeat, delay, REPEAT_EVERY_MS);
    act(delay === REPEAT_EVERY_MS);
  };
  button.addEventListener("pointerdown", (event) => event.button === 0 && repeat(REPEAT_AFTER_MS));
  for (const ending of ["pointerup", "pointerleave", "pointercancel"]) {
    button.addEventListener(ending, () => clearTimeout(timer));
  }
  button.addEventListener("contextmenu", (event) => event.preventDefault());
  // A click with no pointer comes from a keyboard or a screen reader.
  button.addEventListener("click", ({ detail }) => detail === 0 && act(false));
}
