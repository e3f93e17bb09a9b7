/**
 * @template T
 * @typedef {{value?: T, error?: Error}} Loaded Has neither while it loads.
 */

/**
 * @template T
 * @typedef {Loaded<T> & {promise: Promise<T>, stop: AbortController, wanted: number, stale?: boolean}} Entry
 */

/**
 * Lets a view ask for what it shows. A draw peeks, and is repeated when the value
 * arrives. Loads that a draw no longer asks for, as after scrolling on, are dropped.
 * @template T
 */
export class Cache {
  /** @type {Map<string, Entry<T>>} Least recently wanted first. */
  #entries = new Map();
  #draw = 0;

  /**
   * @param {object} options
   * @param {(key: string, signal: AbortSignal) => Promise<T>} options.load
   * @param {() => void} options.onload
   * @param {number} options.keep How many values to hold.
   * @param {(value: T) => void} [options.release]
   */
  constructor(options) {
    this.options = options;
  }

  /**
   * @param {string} key
   * @returns {Loaded<T>}
   */
  peek(key) {
    return this.#want(key, this.#draw);
  }

  /**
   * The value, however many draws it takes.
   * @param {string} key
   */
  get(key) {
    return this.#want(key, Number.POSITIVE_INFINITY).promise;
  }

  /** Call after each draw. */
  sweep() {
    let excess = this.#entries.size - this.options.keep;
    for (const [key, entry] of this.#entries) {
      if (entry.wanted < this.#draw && (excess-- > 0 || entry.value === undefined)) this.#drop(key, entry);
    }
    this.#draw++;
  }

  /** Has every value loaded again when it is next wanted. The old one is shown meanwhile. */
  refresh() {
    for (const entry of this.#entries.values()) entry.stale = true;
  }

  /** Forgets the failures, so that they are tried again. */
  retry() {
    for (const [key, entry] of this.#entries) if (entry.error) this.#drop(key, entry);
  }

  clear() {
    for (const [key, entry] of this.#entries) this.#drop(key, entry);
  }

  /**
   * @param {string} key
   * @param {number} until The last draw that needs it.
   */
  #want(key, until) {
    let entry = this.#entries.get(key);
    if (!entry || (entry.stale && (entry.value !== undefined || entry.error))) {
      entry?.stop.abort();
      entry = this.#start(key, entry?.value);
    }
    const settled = entry.value !== undefined || entry.error;
    entry.wanted = settled ? this.#draw : Math.max(entry.wanted, until);
    this.#entries.delete(key);
    this.#entries.set(key, entry);
    return entry;
  }

  /**
   * @param {string} key
   * @param {T | undefined} old
   */
  #start(key, old) {
    const stop = new AbortController();
    /** @type {Entry<T>} */
    const entry = { promise: this.options.load(key, stop.signal), stop, wanted: 0, value: old };
    /** @param {Loaded<T>} outcome */
    const settle = (outcome) => {
      const unused = stop.signal.aborted ? outcome.value : old;
      if (unused !== undefined) this.options.release?.(unused);
      Object.assign(entry, { value: undefined, wanted: this.#draw }, outcome);
      if (!stop.signal.aborted) this.options.onload();
    };
    entry.promise.then(
      (value) => settle({ value }),
      (error) => settle({ error }),
    );
    return entry;
  }

  /**
   * @param {string} key
   * @param {Entry<T>} entry
   */
  #drop(key, entry) {
    entry.stop.abort();
    if (entry.value !== undefined) this.options.release?.(entry.value);
    this.#entries.delete(key);
  }
}
