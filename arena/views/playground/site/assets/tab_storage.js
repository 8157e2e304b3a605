// What one browser tab keeps through a reload, and can do without if the browser refuses it.

import { siteAddress } from "./course.js";

/**
 * Returns whether it was taken.
 * @param {string} key
 * @param {unknown} value
 */
export function keepForTab(key, value) {
  try {
    sessionStorage.setItem(`${siteAddress} ${key}`, JSON.stringify(value));
    return true;
  } catch {
    return false;
  }
}

/**
 * @param {string} key
 * @returns {any} null if there is none
 */
export function recallForTab(key) {
  try {
    return JSON.parse(String(sessionStorage.getItem(`${siteAddress} ${key}`)));
  } catch {
    return null;
  }
}
