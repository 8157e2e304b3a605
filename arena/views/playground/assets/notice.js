// A message that floats over the page, so that it is in sight and moves nothing.

import { byId, fill, make } from "../../web/assets/dom.js";
import { InputError } from "./engine.js";

/**
 * @param {string} message which stays until the next click
 * @param {() => void} [undo] takes back what it tells of
 */
export function tell(message, undo) {
  const button = make("button", { type: "button" }, "Undo");
  button.addEventListener("click", () => {
    tell("");
    undo?.();
  });
  fill(byId("notice"), message ? [message, ...(undo ? [button] : [])] : []);
}

/** Whatever handler meets bad input throws, and the user is told here. */
export function connectNotice() {
  /** @type {(event: Event, error: Error) => void} */
  const report = (event, error) => {
    if (error instanceof InputError) {
      event.preventDefault();
      tell(error.message);
    } else if (error) {
      tell(`Something went wrong: ${error.message}`);
    }
  };
  /** @param {Event} event */
  const dismiss = ({ target }) =>
    (target instanceof Node && byId("notice").contains(target)) || tell("");
  addEventListener("error", (event) => report(event, event.error));
  addEventListener("unhandledrejection", (event) => report(event, event.reason));
  byId("notice").addEventListener("click", ({ target }) => target === byId("notice") && tell(""));
  addEventListener("pointerdown", dismiss, { capture: true });
  addEventListener("keydown", (event) => ["Tab", "Shift"].includes(event.key) || dismiss(event), {
    capture: true,
  });
}
