/** @import { Drop } from "../core/drops.js" */

const KEPT = 12;
const STORE = "drops";

/**
 * @template T
 * @param {IDBRequest<T>} request
 * @returns {Promise<T>}
 */
function done(request) {
  return new Promise((resolve, reject) => {
    request.onsuccess = () => resolve(request.result);
    request.onerror = () => reject(request.error);
  });
}

/** Keeps the latest dropped photos in this browser, so that a reload or the back button finds them. */
export class LastingShelf {
  /** @type {Map<string, Drop>} They are searched with even if the browser's storage is off or full. */
  #recent = new Map();
  /** @type {Promise<IDBDatabase> | undefined} */
  #database;

  /** @param {string} key */
  async get(key) {
    return (
      this.#recent.get(key) ??
      this.#store().then(
        (store) => done(store.get(key)),
        () => undefined,
      )
    );
  }

  /**
   * @param {string} key
   * @param {Drop} drop
   */
  async set(key, drop) {
    this.#recent.set(key, drop);
    for (const old of [...this.#recent.keys()].slice(0, -KEPT)) this.#recent.delete(old);
    await this.#keep(key, drop).catch(() => {});
  }

  async clear() {
    this.#recent.clear();
    await this.#store().then(
      (store) => done(store.clear()),
      () => {},
    );
  }

  /**
   * @param {string} key
   * @param {Drop} drop
   */
  async #keep(key, drop) {
    const store = await this.#store();
    store.put(drop, key);
    for (const old of (await done(store.getAllKeys())).slice(0, -KEPT)) store.delete(old);
  }

  async #store() {
    if (!this.#database) {
      const request = indexedDB.open("blobworld");
      request.onupgradeneeded = () => request.result.createObjectStore(STORE);
      this.#database = done(request);
    }
    return (await this.#database).transaction(STORE, "readwrite").objectStore(STORE);
  }
}
