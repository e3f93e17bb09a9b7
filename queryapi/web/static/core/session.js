import { assetPath } from "./api.js";
import { Cache } from "./cache.js";
import { base64, makeDrop } from "./drops.js";
import { Feed } from "./feed.js";
import { add, leaves, replace } from "./terms.js";
import { sentence } from "./words.js";

/** @import { Api, Call } from "./api.js" */
/** @import { Loaded } from "./cache.js" */
/** @import { Shelf } from "./drops.js" */
/** @import { Pager } from "./feed.js" */
/** @import { Leaf, Term } from "./terms.js" */
/** @import { Analysis, Fields, Source, Summary } from "./types.js" */

/**
 * All that a link, a reload or the back button restores.
 * @typedef {object} State
 * @property {Term} [query]
 * @property {string[]} [right] Results that were marked so.
 * @property {string[]} [wrong]
 * @property {number} [minScore]
 * @property {string} [labels] As typed: "name=value, name=value".
 * @property {string} [prefix] Of the ids that the library shows.
 * @property {Source} [photo] The one that is open.
 * @property {boolean} [painting] The canvas is open.
 * @property {string} [view] The page's tab, unless it is the search.
 * @property {string} [concept] The one being taught.
 */

/** @typedef {{name: string, analysis: Analysis, url?: string, base64: string}} OpenDrop */

/** @typedef {{text: string, run: () => void}} Offer */

const FEEDS_KEPT = 12;

/** What the parts share: the state, the server, and what has been loaded from it. */
export class Session {
  /** @type {State} */
  state = {};
  /** @type {{text: string, failed: boolean, offer?: Offer} | undefined} */
  notice;
  /** @type {(state: State, replace: boolean) => void} Called after each move of the user's. */
  onmove = () => {};
  /** The last move continued a gesture, so another may follow at once. */
  adjusting = false;
  /** Counts the searches that were begun anew, and not by a change to the one before. */
  searches = 0;
  /** @type {Set<string | undefined>} The assets that have been open. */
  opened = new Set();
  /** @type {Map<string, number>} Of each asset, as last seen. */
  #generations = new Map();
  /** @type {Map<string, Feed<unknown>>} */
  #feeds = new Map();
  /** @type {Set<Feed<unknown>>} */
  #feedsShown = new Set();
  /** @type {string | undefined} */
  #gesture;
  #frame = 0;
  #noticeTimer = 0;

  /**
   * @param {Api} api
   * @param {Shelf} shelf
   * @param {() => void} paint Renders the whole view.
   */
  constructor(api, shelf, paint) {
    this.api = api;
    this.shelf = shelf;
    this.paint = paint;
    const onload = () => this.redraw();
    /** @type {Cache<unknown>} */
    this.answers = new Cache({ keep: 1000, onload, load: (path, signal) => api.json(path, { signal }) });
    // An img cannot send a token, so pictures are fetched.
    this.pictures = new Cache({
      keep: 1000,
      onload,
      load: async (path, signal) => URL.createObjectURL(await (await api.send(path, { signal })).blob()),
      release: (url) => URL.revokeObjectURL(url),
    });
    this.drops = new Cache({
      keep: 8,
      onload,
      load: (key, signal) => this.#openDrop(key, signal),
      release: ({ url }) => url && URL.revokeObjectURL(url),
    });
  }

  /** Draws now. */
  draw() {
    cancelAnimationFrame(this.#frame);
    this.#frame = 0;
    this.#feedsShown.clear();
    this.opened.add(this.state.photo?.asset);
    this.paint();
    for (const cache of [this.answers, this.pictures, this.drops]) cache.sweep();
    for (const [key, feed] of this.#feeds) {
      if (this.#feedsShown.has(feed)) continue;
      feed.stop();
      if (!feed.items) this.#feeds.delete(key);
    }
  }

  /** Draws before the next frame. */
  redraw() {
    this.#frame ||= requestAnimationFrame(() => this.draw());
  }

  /**
   * @param {State} changes
   * @param {string} [gesture] Names a run of small moves, such as a slider's, which the back button undoes as one.
   */
  go(changes, gesture) {
    this.adjusting = gesture !== undefined && gesture === this.#gesture;
    this.#gesture = gesture;
    this.state = { ...this.state, ...changes };
    if (!this.state.query) {
      this.state = { ...this.state, right: undefined, wrong: undefined };
      this.searches++;
    }
    this.onmove(this.state, this.adjusting);
    this.draw();
  }

  /** @param {State} state One that was saved. */
  restore(state) {
    this.state = state;
    this.searches++;
    this.adjusting = false;
    this.#gesture = undefined;
    this.draw();
  }

  /**
   * Begins another search.
   * @param {Term | undefined} query
   * @param {State} [changes]
   */
  start(query, changes) {
    this.searches++;
    this.go({ query, right: undefined, wrong: undefined, view: undefined, ...changes });
  }

  /**
   * @param {Leaf} leaf
   * @param {string} [join]
   */
  addTerm(leaf, join) {
    this.go({ query: add(this.state.query, leaf, join) });
  }

  /**
   * @param {Term} old
   * @param {Term | undefined} term
   * @param {string} [gesture]
   */
  replaceTerm(old, term, gesture) {
    this.go({ query: replace(this.state.query, old, term) }, gesture);
  }

  /**
   * @param {Leaf} leaf
   * @param {Fields} fields
   * @param {string} [gesture]
   */
  editTerm(leaf, fields, gesture) {
    this.replaceTerm(leaf, { ...leaf, fields: { ...leaf.fields, ...fields } }, gesture);
  }

  /** @param {Source | undefined} photo */
  open(photo) {
    this.go({ photo, painting: undefined });
  }

  get leaves() {
    return leaves(this.state.query);
  }

  /**
   * @param {string} text
   * @param {boolean} [failed] Then it stays until it is dismissed.
   * @param {Offer} [offer] What the user may want next.
   */
  say(text, failed = false, offer = undefined) {
    clearTimeout(this.#noticeTimer);
    this.notice = text ? { text, failed, offer } : undefined;
    if (text && !failed) this.#noticeTimer = setTimeout(() => this.say(""), offer ? 12_000 : 4000);
    this.redraw();
  }

  /**
   * @param {string} what Such as "Cannot read a.jpg."
   * @param {unknown} error
   */
  fail(what, error) {
    this.say(`${what} ${sentence(error)}`, true);
  }

  /** The key may change the library. */
  get canWrite() {
    /** @type {Loaded<{access: string}>} */
    const { value } = this.peek("access");
    return value !== undefined && value.access !== "read";
  }

  /**
   * Changes something on the server, and says so if that fails.
   * @param {string} failing Such as "Cannot remove a.jpg."
   * @param {string} path
   * @param {Call} call
   * @returns {Promise<boolean>} It worked.
   */
  async write(failing, path, call) {
    try {
      await this.api.send(path, call);
      this.refresh();
      return true;
    } catch (error) {
      this.fail(failing, error);
      return false;
    }
  }

  /**
   * @template T
   * @param {string} path
   */
  peek(path) {
    return /** @type {Loaded<T>} */ (this.answers.peek(path));
  }

  /**
   * @param {Source} photo
   * @returns {Loaded<Analysis>}
   */
  analysis({ asset = "", image }) {
    if (image) {
      const { value, error } = this.drops.peek(image);
      return { value: value?.analysis, error };
    }
    /** @type {Loaded<Summary & Analysis>} */
    const loaded = this.peek(assetPath(asset));
    if (loaded.value) this.saw(loaded.value);
    const { state = "indexed", reason } = loaded.value ?? {};
    return state === "indexed" ? loaded : { error: new Error(reason || "it has not been indexed yet") };
  }

  /**
   * Has the pictures loaded again if an asset has been overwritten.
   * @param {Summary} asset
   */
  saw({ id, generation = 0 }) {
    const known = this.#generations.get(id) ?? generation;
    if (generation > known) this.pictures.refresh();
    this.#generations.set(id, Math.max(generation, known));
  }

  /**
   * The URL of a photo's picture, once it has loaded.
   * @param {Source} photo
   * @param {"thumbnail" | "preview"} size
   */
  picture({ asset = "", image }, size) {
    return image ? this.drops.peek(image).value?.url : this.pictures.peek(`${assetPath(asset)}/${size}`).value;
  }

  /** @param {Source} photo */
  name({ asset = "", image }) {
    return image ? (this.drops.peek(image).value?.name ?? "Your photo") : asset;
  }

  /**
   * The list that key names. Recent ones are kept, so that going back is instant.
   * @template T
   * @param {string} key
   * @param {Pager<T>} pager
   */
  feed(key, pager) {
    const feed = this.#feeds.get(key) ?? new Feed(pager, () => this.redraw());
    this.#feeds.delete(key);
    this.#feeds.set(key, feed);
    for (const old of [...this.#feeds.keys()].slice(0, -FEEDS_KEPT)) this.#feeds.delete(old);
    this.#feedsShown.add(feed);
    feed.need();
    return /** @type {Feed<T>} */ (feed);
  }

  /** Loads the lists and answers again, as the library has changed. */
  refresh() {
    for (const feed of this.#feeds.values()) feed.refresh();
    this.answers.refresh();
    this.retry();
  }

  /** Like refresh, but leaves the lists on screen as they are. */
  refreshUnseen() {
    for (const feed of this.#feeds.values()) if (!this.#feedsShown.has(feed)) feed.refresh();
  }

  /** Tries again all that failed. */
  retry() {
    for (const feed of this.#feeds.values()) if (feed.error) feed.refresh();
    for (const cache of [this.answers, this.pictures, this.drops]) cache.retry();
    this.redraw();
  }

  /** Forgets all that the server sent. */
  forget() {
    for (const feed of this.#feeds.values()) feed.stop();
    this.#feeds.clear();
    this.#generations.clear();
    for (const cache of [this.answers, this.pictures, this.drops]) cache.clear();
  }

  /**
   * Opens a file, and searches for the whole of it.
   * @param {File} file
   */
  async searchWith(file) {
    this.say(`Finding the regions of ${file.name}…`);
    try {
      if (file.size === 0) throw new Error("the file is empty");
      const drop = await makeDrop(file);
      await this.shelf.set(drop.key, drop);
      await this.drops.get(drop.key);
      const photo = { image: drop.key };
      this.say("");
      this.start({ kind: "like", fields: photo }, { photo, painting: undefined });
    } catch (error) {
      this.fail(`Cannot search with ${file.name}.`, error);
    }
  }

  /**
   * @param {string} key
   * @param {AbortSignal} signal
   * @returns {Promise<OpenDrop>}
   */
  async #openDrop(key, signal) {
    const drop = await this.shelf.get(key);
    if (!drop) throw new Error("the photo was dropped on the page in another browser, or long ago. Drop it here again");
    /** @type {Analysis} */
    const analysis = await this.api.json("analyze", { bytes: drop.bytes, signal });
    const bitmap = await createImageBitmap(drop.bytes).catch(() => undefined);
    bitmap?.close();
    return {
      name: drop.name,
      analysis,
      base64: await base64(drop.bytes),
      url: bitmap && URL.createObjectURL(drop.bytes),
    };
  }
}
