// What the page remembers in the browser. With storage turned off, it remembers nothing.

/** @typedef {"localStorage" | "sessionStorage"} Lifetime */

/** @param {string} name */
export function recall(name) {
  try {
    return sessionStorage.getItem(`blobworld-${name}`) ?? localStorage.getItem(`blobworld-${name}`) ?? "";
  } catch {
    return "";
  }
}

/**
 * @param {string} name
 * @param {string} value "" forgets it.
 * @param {Lifetime} [lifetime]
 */
export function remember(name, value, lifetime = "localStorage") {
  try {
    for (const storage of [localStorage, sessionStorage]) storage.removeItem(`blobworld-${name}`);
    if (value) window[lifetime].setItem(`blobworld-${name}`, value);
  } catch {
    // It holds until the page is closed.
  }
}
