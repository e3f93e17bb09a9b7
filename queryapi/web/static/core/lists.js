// The two lists that the API pages through: assets, and the results of a search.

import { fromJSON, leaves, toJSON } from "./terms.js";

/** @import { Feed } from "./feed.js" */
/** @import { Session, State } from "./session.js" */
/** @import { Term } from "./terms.js" */
/** @import { Labels, Result, Summary } from "./types.js" */

/**
 * A photo in a list. A result comes with the query that its matches refer to, and what marks made of it.
 * @typedef {Summary & {found?: Found}} Item
 */
/** @typedef {Result & {query: Term, adjusted?: Term}} Found */

const ASSETS_A_PAGE = 500;
const RESULTS_A_PAGE = 40;
/** Milliseconds that a moving slider must rest before it is searched for. */
const SLIDER_PAUSE = 60;

/**
 * @param {Session} session
 * @param {Record<string, string>} filter
 * @returns {Feed<Item>}
 */
export function assets(session, filter) {
  const path = `assets?${new URLSearchParams({ limit: String(ASSETS_A_PAGE), ...filter })}`;
  return session.feed(path, async (cursor, signal) => {
    /** @type {{assets: Summary[], next?: string}} */
    const page = await session.api.json(cursor ? `${path}&cursor=${encodeURIComponent(cursor)}` : path, { signal });
    for (const asset of page.assets) session.saw(asset);
    return { items: page.assets, next: page.next };
  });
}

/**
 * @param {Session} session
 * @param {Term} query
 * @returns {Feed<Item>}
 */
export function results(session, query) {
  const { state } = session;
  const key = JSON.stringify([toJSON(query), state.right, state.wrong, state.minScore, state.labels]);
  return session.feed(key, async (cursor, signal) => {
    if (session.adjusting && !cursor) await new Promise((resume) => setTimeout(resume, SLIDER_PAUSE));
    signal.throwIfAborted();
    const json = { ...(await request(session, query, state)), cursor };
    /** @type {{results: Result[], next?: string, query?: object}} */
    const page = await session.api.json("search", { json, signal });
    const adjusted = page.query && fromJSON(page.query);
    const items = page.results.map((result) => {
      const { asset: id, width, height, flagged } = result;
      return { id, width, height, flagged, found: { ...result, query, adjusted } };
    });
    return { items, next: page.next };
  });
}

/**
 * The body of a search.
 * @param {Session} session
 * @param {Term} query
 * @param {State} state
 */
export async function request(session, query, { right, wrong, minScore, labels }) {
  /** @type {Map<string, string>} */
  const images = new Map();
  for (const { leaf } of leaves(query)) {
    const { image } = leaf.fields;
    if (image) images.set(image, (await session.drops.get(image)).base64);
  }
  return {
    limit: RESULTS_A_PAGE,
    outlines: true,
    query: toJSON(query, (fields) => (fields.image ? { ...fields, image: images.get(fields.image) } : fields)),
    min_score: minScore || undefined,
    filter: labels?.trim() ? { labels: parseLabels(labels) } : undefined,
    feedback: right?.length || wrong?.length ? { right, wrong } : undefined,
  };
}

/**
 * @param {string} text
 * @returns {Labels}
 */
function parseLabels(text) {
  /** @type {Map<string, string[]>} */
  const labels = new Map();
  for (const pair of text.split(",").filter((part) => part.trim())) {
    const [, name, value] = pair.match(/^\s*([^=]*?)\s*=\s*(.*?)\s*$/) ?? [];
    if (!name || !value) throw new Error(`write the label "${pair.trim()}" as name=value`);
    labels.set(name, [...(labels.get(name) ?? []), value]);
  }
  return Object.fromEntries(labels);
}
