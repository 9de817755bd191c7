// What the browser remembers for the page. One that forbids storage simply forgets.

/** @typedef {"browser" | "tab"} Scope */

const storage = (/** @type {Scope} */ scope) => (scope === "tab" ? sessionStorage : localStorage);

/** @param {Scope} scope @param {string} key @returns {string | null} */
export function recall(scope, key) {
  try {
    return storage(scope).getItem(key);
  } catch {
    return null;
  }
}

/** @param {Scope} scope @param {string} key @param {string | number | boolean} value @returns {string} */
export function remember(scope, key, value) {
  try {
    storage(scope).setItem(key, `${value}`);
  } catch {
    // The choice still holds until the page is left.
  }
  return `${value}`;
}
