// What assemble.sh puts in the page.

import { byId } from "../../web/assets/dom.js";

/** @param {string} text */
export function fromBase64(text) {
  return Uint8Array.from(atob(text), (character) => character.charCodeAt(0));
}

/** @param {Element} element */
function contentOf(element) {
  return fromBase64(element.textContent ?? "");
}

export const engineModule = WebAssembly.compile(contentOf(byId("engine")));

export const workerAddress = URL.createObjectURL(
  new Blob([contentOf(byId("worker"))], { type: "text/javascript" }),
);

const courseElement = document.getElementById("course");

/** Only a site has one. Its Code tab reads more of it than the engine does. */
export const course = courseElement
  ? JSON.parse(new TextDecoder().decode(contentOf(courseElement)))
  : undefined;

export const bundledGrids = [...document.querySelectorAll("[data-grid]")]
  .map((element) => ({
    name: String(element.getAttribute("data-grid")),
    text: new TextDecoder().decode(contentOf(element)),
  }))
  .sort((one, other) => (one.name < other.name ? -1 : 1));
