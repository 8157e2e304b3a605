// Writing the browser's history. WebKit throws after 100 writes in 10 s, and the others ignore what
// comes too fast, so writes beyond a safe rate wait, and only the last of them is made.

/** @typedef {{state: unknown, hash: string}} Entry */

/** At most 40 writes at once and one more every 200 ms, which makes 90 in 10 s. */
const [BURST, INTERVAL_MS] = [40, 200];

/** @type {{replaceState?: Entry, pushState?: Entry}} */
let waiting = {};
let timer = 0;
let allowance = BURST;
let countedAt = performance.now();
let isKeyHeld = false;

/** @param {"replaceState" | "pushState"} how */
function write(how) {
  const entry = waiting[how];
  const now = performance.now();
  allowance = Math.min(BURST, allowance + (now - countedAt) / INTERVAL_MS);
  countedAt = now;
  if (entry && allowance >= 1) {
    allowance--;
    try {
      history[how](entry.state, "", entry.hash || undefined);
      delete waiting[how];
    } catch {
      // The browser's limit is tighter than ours.
    }
  }
  return !waiting[how];
}

function flush() {
  clearTimeout(timer);
  if (isKeyHeld || !write("replaceState") || !write("pushState")) {
    timer = setTimeout(flush, INTERVAL_MS);
  }
}

/** The address from # on, with what is still to be written. */
function currentHash() {
  return (waiting.pushState ?? waiting.replaceState)?.hash ?? location.hash;
}

/** @param {unknown} state */
export function replaceEntry(state, hash = currentHash()) {
  waiting[waiting.pushState ? "pushState" : "replaceState"] = { state, hash };
  flush();
}

/**
 * A key that is held makes one entry, however often it repeats.
 * @param {unknown} state
 * @param {string} hash
 */
export function pushEntry(state, hash) {
  if (isKeyHeld || hash === currentHash()) {
    replaceEntry(state, hash);
  } else {
    waiting.pushState = { state, hash };
    flush();
  }
}

addEventListener("keydown", ({ repeat }) => (isKeyHeld = repeat), { capture: true });
for (const type of ["keyup", "blur", "pointerdown"]) {
  addEventListener(
    type,
    () => {
      isKeyHeld = false;
      flush();
    },
    { capture: true },
  );
}
addEventListener("popstate", () => (waiting = {}));
