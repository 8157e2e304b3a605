// The address and the history. Each choice is an entry, so that Back undoes it.

/**
 * @typedef {object} Section one that an address can name
 * @property {(hash: string) => boolean} owns
 * @property {(hash: string) => Promise<void> | void} show
 * @property {() => void} reveal scrolls to it, and gives it the focus
 * @property {() => string} address of what it shows now, or "" if there is nothing to go back to
 */

/** Browsers refuse to change the address many times a second. */
const ADDRESS_DELAY_MS = 300;

/** @type {Section[]} */
const sections = [];
let addressTimer = 0;

/** @param {string} hash */
function ownerOf(hash) {
  return sections.find((section) => section.owns(hash));
}

/** @param {string} hash */
async function showAndReveal(hash) {
  const section = ownerOf(hash);
  await section?.show(hash);
  section?.reveal();
}

/** An entry that is left keeps what each section showed. */
function saveSections() {
  clearTimeout(addressTimer);
  history.replaceState(
    sections.map((section) => section.address()),
    "",
  );
}

/** @param {string} hash */
function pushAddress(hash) {
  saveSections();
  if (hash !== location.hash) {
    history.pushState([], "", hash);
  }
}

/**
 * The browser itself scrolls back to where the reader was.
 * @param {string[]} saved
 */
function restoreSections(saved) {
  sections.forEach((section, i) => {
    const hash = section.owns(location.hash) ? location.hash : saved[i];
    if (hash && hash !== section.address()) {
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
  addressTimer = setTimeout(
    () => history.replaceState(history.state ?? [], "", hash),
    ADDRESS_DELAY_MS,
  );
}

/** @param {Section[]} all */
export function connectAddress(all) {
  sections.push(...all);
  addEventListener("click", followLink);
  // This also comes, with no state, for an address that is typed.
  addEventListener("popstate", ({ state }) => {
    clearTimeout(addressTimer);
    if (state) {
      restoreSections(state);
    } else {
      history.replaceState([], "");
      showAndReveal(location.hash);
    }
  });
  showAndReveal(location.hash);
}
