// The address and the history. Each choice is an entry, so that Back undoes it.

import { pushEntry, replaceEntry } from "./history.js";

/**
 * @typedef {object} Section one that an address can name
 * @property {(hash: string) => boolean} owns
 * @property {(hash: string) => Promise<void> | void} show
 * @property {(hash: string) => void} reveal scrolls to it, and gives it the focus
 * @property {() => string} address of what it shows now, or "" if there is nothing to go back to
 */

/** A scrubber that is dragged changes the address only once it rests. */
const ADDRESS_DELAY_MS = 300;

/** @type {Section[]} */
const sections = [];
let addressTimer = 0;
let isRestoring = false;

/** @param {string} hash */
function ownerOf(hash) {
  return sections.find((section) => section.owns(hash));
}

/** @param {string} hash */
async function showAndReveal(hash) {
  const section = ownerOf(hash);
  await section?.show(hash);
  section?.reveal(hash);
}

/** An entry keeps what each section shows, for a reload and for Back. */
function addresses() {
  return sections.map((section) => section.address());
}

function saveSections() {
  clearTimeout(addressTimer);
  replaceEntry(addresses());
}

/** @param {string} hash */
function pushAddress(hash) {
  saveSections();
  pushEntry(addresses(), hash);
}

/**
 * The browser itself scrolls back to where the reader was.
 * @param {string[]} saved
 * @param {boolean} isFirst whether the page has just been loaded
 */
function restoreSections(saved, isFirst = false) {
  sections.forEach((section, i) => {
    const hash = section.owns(location.hash) ? location.hash : saved[i];
    if (hash && (isFirst || hash !== section.address())) {
      section.show(hash);
    }
  });
}

/** @param {MouseEvent} event */
function followLink(event) {
  const link = event.target instanceof Element ? event.target.closest("a") : null;
  if (!link || event.defaultPrevented || event.ctrlKey || event.metaKey || event.shiftKey) {
    return;
  }
  if (ownerOf(link.hash)) {
    event.preventDefault();
    pushAddress(link.hash);
    showAndReveal(link.hash);
  } else {
    saveSections();
  }
}

/**
 * Shows what was chosen from a menu or by a key, without scrolling.
 * @param {string} hash
 */
export function goTo(hash) {
  pushAddress(hash);
  ownerOf(hash)?.show(hash);
}

/**
 * Changes the present entry, and adds none.
 * @param {string} hash
 */
export function amendAddress(hash) {
  clearTimeout(addressTimer);
  addressTimer = setTimeout(() => replaceEntry(addresses(), hash), ADDRESS_DELAY_MS);
}

/**
 * The menus that only change how a table is shown. They make no entry of their own.
 * @returns {Section}
 */
function viewMenus() {
  const menus = [...document.querySelectorAll("select")].filter((menu) => "view" in menu.dataset);
  menus.forEach((menu) => menu.addEventListener("change", () => isRestoring || saveSections()));
  return {
    owns: () => false,
    reveal() {},
    address: () => JSON.stringify(menus.map(({ value }) => value)),
    show(saved) {
      const values = JSON.parse(saved);
      isRestoring = true;
      menus.forEach((menu, i) => {
        if (menu.value !== values[i] && [...menu.options].some((it) => it.value === values[i])) {
          menu.value = values[i];
          menu.dispatchEvent(new Event("change"));
        }
      });
      isRestoring = false;
    },
  };
}

/** @param {Section[]} all */
export function connectAddress(all) {
  sections.push(...all, viewMenus());
  addEventListener("click", followLink);
  // This also comes, with no state, for an address that is typed.
  addEventListener("popstate", ({ state }) => {
    clearTimeout(addressTimer);
    if (state) {
      restoreSections(state);
    } else {
      replaceEntry(addresses());
      showAndReveal(location.hash);
    }
  });
  if (history.state?.length === sections.length) {
    restoreSections(history.state, true);
  } else {
    showAndReveal(location.hash);
  }
}
