/**
 * @template T
 * @typedef {(cursor: string | undefined, signal: AbortSignal) => Promise<{items: T[], next?: string}>} Pager
 */

/**
 * A list that arrives page by page.
 * @template T
 */
export class Feed {
  /** @type {T[] | undefined} Absent until the first page is in. */
  items;
  /** @type {string | undefined} */
  next;
  /** @type {Error | undefined} */
  error;
  /** @type {AbortController | undefined} */
  #loading;
  #stale = false;

  /**
   * @param {Pager<T>} pager
   * @param {() => void} onload
   */
  constructor(pager, onload) {
    this.pager = pager;
    this.onload = onload;
  }

  get loading() {
    return this.#loading !== undefined;
  }

  /** Loads the first page, or what has gone stale. Views call it whenever they show the feed. */
  need() {
    if (this.loading || (!this.#stale && (this.items || this.error))) return;
    this.#stale = false;
    this.#load([], undefined, this.items?.length ?? 0);
  }

  more() {
    if (!this.loading && this.items && this.next && !this.error) this.#load(this.items, this.next, 0);
  }

  /** Has the pages so far loaded again when they are next needed. */
  refresh() {
    this.#stale = true;
  }

  stop() {
    if (this.items && this.loading) this.#stale = true;
    this.#loading?.abort();
    this.#loading = undefined;
  }

  /**
   * @param {T[]} items
   * @param {string | undefined} next
   * @param {number} atLeast
   */
  async #load(items, next, atLeast) {
    this.#loading = new AbortController();
    const { signal } = this.#loading;
    try {
      do {
        const page = await this.pager(next, signal);
        signal.throwIfAborted();
        items = items.concat(page.items);
        next = page.next;
      } while (next && items.length < Math.max(atLeast, 1));
      Object.assign(this, { items, next, error: undefined });
    } catch (error) {
      if (signal.aborted) return;
      this.error = /** @type {Error} */ (error);
    }
    this.#loading = undefined;
    this.onload();
  }
}
