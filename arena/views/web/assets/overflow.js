// Tables that are wider than their frames. A number with digits out of sight would read as another
// number, so a column that is only partly in sight is blanked, and buttons lead to the rest.

import { make } from "./dom.js";

/**
 * @param {HTMLElement} frame
 * @param {HTMLTableElement} table
 */
function blankCutColumns(frame, table) {
  const headings = [...(table.rows[0]?.cells ?? [])];
  const isPinned = (/** @type {Element} */ cell) => getComputedStyle(cell).left === "0px";
  const inner = frame.getBoundingClientRect().left + frame.clientLeft;
  const pinned = headings.findLast(isPinned);
  const [left, right] = [pinned?.getBoundingClientRect().right ?? inner, inner + frame.clientWidth];
  const cut = headings.filter((heading) => {
    const box = heading.getBoundingClientRect();
    const crosses = (/** @type {number} */ edge) => box.left < edge - 2 && box.right > edge + 2;
    return box.width <= right - left && !isPinned(heading) && (crosses(left) || crosses(right));
  });
  table.querySelectorAll(".cut").forEach((cell) => cell.classList.remove("cut"));
  for (const { cellIndex } of cut) {
    [...table.rows].forEach(({ cells }) => cells[cellIndex]?.classList.add("cut"));
  }
  frame.style.scrollPaddingLeft = `${pinned?.offsetWidth ?? 0}px`;
  return { room: right - left, widest: Math.max(0, ...cut.map((each) => each.offsetWidth)) };
}

/**
 * @param {HTMLElement} frame
 * @param {HTMLTableElement} table
 */
function connectFrame(frame, table) {
  const [back, forward] = ["‹ More", "More ›"].map((label, way) => {
    const button = make("button", { type: "button", tabindex: "-1" }, label);
    button.addEventListener("click", () => {
      const { room, widest } = blankCutColumns(frame, table);
      frame.scrollBy((way ? 1 : -1) * Math.max(room - widest, room / 4), 0);
    });
    return button;
  });
  const buttons = make("div", { class: "more-columns" }, back, forward);
  const update = () => {
    back.hidden = frame.scrollLeft < 2;
    forward.hidden = frame.scrollLeft > frame.scrollWidth - frame.clientWidth - 2;
    buttons.hidden = back.hidden && forward.hidden;
    frame.classList.toggle("continues", !forward.hidden);
    blankCutColumns(frame, table);
  };
  frame.before(buttons);
  frame.addEventListener("scroll", update);
  addEventListener("resize", update);
  new MutationObserver(update).observe(table, { childList: true });
  update();
}

/** Call it once the tables are on show. */
export function signalOverflow() {
  for (const table of document.querySelectorAll(".frame > table")) {
    if (table instanceof HTMLTableElement && table.parentElement) {
      connectFrame(table.parentElement, table);
    }
  }
}
