// Numbers as the page writes them. The locale is fixed, like the page's language.

const NO_NUMBER = "–";
const wholeFormat = new Intl.NumberFormat("en-US", { maximumFractionDigits: 0 });
const tenthsFormat = new Intl.NumberFormat("en-US", {
  minimumFractionDigits: 1,
  maximumFractionDigits: 1,
  roundingMode: "halfEven" /* as C does */,
});
const compactFormat = new Intl.NumberFormat("en-US", {
  notation: "compact",
  maximumSignificantDigits: 3,
});

/**
 * Gives a number a true minus sign, and none if it was rounded to zero.
 * @param {string} text
 */
function withMinus(text) {
  return text.replace("-", /[1-9]/.test(text) ? "−" : "");
}

/** @param {number | bigint | null} value */
export function whole(value) {
  return value === null ? NO_NUMBER : withMinus(wholeFormat.format(value));
}

/** @param {?number} value */
export function tenths(value) {
  return value === null ? NO_NUMBER : withMinus(tenthsFormat.format(value));
}

/**
 * A score, or the mean of several.
 * @param {?number} value
 */
export function scoreText(value) {
  return Number.isInteger(value) ? whole(value) : tenths(value);
}

/**
 * In six characters at most.
 * @param {number} value
 */
export function brief(value) {
  return withMinus(Math.abs(value) < 1e5 ? value.toFixed(0) : compactFormat.format(value));
}

/** @param {?number} fraction */
export function percent(fraction) {
  return fraction === null ? NO_NUMBER : `${tenths(100 * fraction)}%`;
}

/**
 * @param {number} value
 * @param {(value: number) => string} write
 */
export function signed(value, write = whole) {
  return (value > 0 ? "+" : "") + write(value);
}

/**
 * "1 match", "2 matches".
 * @param {number} count
 * @param {string} one
 * @param {string} many
 */
export function counted(count, one, many = `${one}s`) {
  return `${whole(count)} ${count === 1 ? one : many}`;
}
