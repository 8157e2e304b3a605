// A table with a link or button in every cell is one stop for Tab, and the arrows move within it.

/**
 * @param {HTMLTableElement} table
 * @param {?EventTarget} control
 */
export function makeTabStop(table, control) {
  if (control instanceof HTMLElement) {
    table.querySelector('[tabindex="0"]')?.setAttribute("tabindex", "-1");
    control.tabIndex = 0;
  }
}

/**
 * @param {HTMLTableElement} table
 * @param {KeyboardEvent} event
 */
function moveFocus(table, event) {
  const cell = document.activeElement?.parentElement;
  const row = cell?.parentElement;
  if (!(cell instanceof HTMLTableCellElement && row instanceof HTMLTableRowElement)) {
    return;
  }
  /** @type {Record<string, Element | null | undefined>} */
  const neighbours = {
    ArrowLeft: cell.previousElementSibling ?? cell,
    ArrowRight: cell.nextElementSibling ?? cell,
    ArrowUp: table.rows[row.rowIndex - 1]?.cells[cell.cellIndex],
    ArrowDown: table.rows[row.rowIndex + 1]?.cells[cell.cellIndex],
    Home: row.firstElementChild,
    End: row.lastElementChild,
  };
  const control = neighbours[event.key]?.firstElementChild;
  if (control instanceof HTMLElement && !event.altKey && !event.metaKey) {
    control.focus();
    event.preventDefault();
  }
}

/** @param {HTMLTableElement} table whose controls have a tabindex of -1 */
export function connectTableKeys(table) {
  table.addEventListener("keydown", (event) => moveFocus(table, event));
  table.addEventListener("focusin", ({ target }) => makeTabStop(table, target));
}
