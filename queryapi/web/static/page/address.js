// The state as the fragment of the page's address, which no server or proxy logs.

import { fromJSON, toJSON } from "../core/terms.js";

/** @import { Session, State } from "../core/session.js" */

/** Milliseconds between rewrites of one history entry. Browsers refuse a flood of them. */
const REWRITE_PAUSE = 200;

/** @param {State} state */
function encode({ view, concept, query, right = [], wrong = [], minScore, labels, prefix, photo, painting }) {
  const pairs = [
    ["view", view],
    ["concept", concept],
    ["q", query && JSON.stringify(toJSON(query))],
    ...right.map((id) => ["right", id]),
    ...wrong.map((id) => ["wrong", id]),
    ["min", minScore && String(minScore)],
    ["labels", labels],
    ["prefix", prefix],
    ["photo", photo?.asset],
    ["drop", photo?.image],
    ["paint", painting && "1"],
  ];
  const params = new URLSearchParams(/** @type {string[][]} */ (pairs.filter(([, value]) => value)));
  return String(params).replace(/%(2C|2F|3A)/g, decodeURIComponent);
}

/**
 * @param {string} fragment
 * @returns {State}
 */
function decode(fragment) {
  const params = new URLSearchParams(fragment);
  const text = (/** @type {string} */ name) => params.get(name) || undefined;
  const [query, asset, image] = [text("q"), text("photo"), text("drop")];
  return {
    view: text("view"),
    concept: text("concept"),
    query: query ? fromJSON(JSON.parse(query)) : undefined,
    right: params.getAll("right"),
    wrong: params.getAll("wrong"),
    minScore: Number(text("min")) || undefined,
    labels: text("labels"),
    prefix: text("prefix"),
    photo: asset ? { asset } : image ? { image } : undefined,
    painting: params.has("paint"),
  };
}

/** Keeps the address and a session in step, both ways. */
export class Address {
  /** @type {string | undefined} The rewrite that is waiting. */
  #pending;
  #timer = 0;

  /** @param {Session} session */
  constructor(session) {
    this.session = session;
    session.onmove = (state, adjusting) => this.#write(state, adjusting);
    addEventListener("popstate", () => this.read());
  }

  /** The link to what is shown now. */
  get link() {
    return this.#url(this.session.state);
  }

  read() {
    this.#pending = undefined;
    try {
      this.session.restore(decode(location.hash.slice(1)));
    } catch (error) {
      this.session.restore({});
      this.session.fail(
        "The search in this link cannot be read.",
        error instanceof SyntaxError ? "it may have been cut short" : error,
      );
    }
  }

  /** @param {State} state */
  #url(state) {
    const url = new URL(location.href);
    url.hash = encode(state);
    return url.href;
  }

  /**
   * @param {State} state
   * @param {boolean} adjusting
   */
  #write(state, adjusting) {
    const url = this.#url(state);
    if (adjusting) {
      this.#pending = url;
      this.#timer ||= setTimeout(() => this.#flush(), REWRITE_PAUSE);
      return;
    }
    this.#flush();
    if (url !== location.href) history.pushState(null, "", url);
  }

  #flush() {
    clearTimeout(this.#timer);
    if (this.#pending) history.replaceState(null, "", this.#pending);
    this.#timer = 0;
    this.#pending = undefined;
  }
}
