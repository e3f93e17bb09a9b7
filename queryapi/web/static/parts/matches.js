// Why a result was found: its outlines, and its scores.

import { h } from "../core/dom.js";
import { add, JOINS, leaves } from "../core/terms.js";
import { capital, percent } from "../core/words.js";
import { meter } from "./controls.js";
import { FEATURES, termTitle } from "./kinds.js";
import { boxPath, mark, outlinePath, termStyle } from "./shapes.js";

/** @import { Found } from "../core/lists.js" */
/** @import { Session } from "../core/session.js" */
/** @import { Term } from "../core/terms.js" */
/** @import { Match } from "../core/types.js" */

/** A region with less of a say in its term is not outlined, as it would only clutter. */
const SLIGHT = 0.1;

/**
 * Pairs each match with the term that it answers.
 * @param {Found} found
 */
function answers({ query, matches }) {
  return leaves(query).flatMap(({ leaf, place }, index) => {
    const match = matches.find(({ term }) => term === place);
    return match ? [{ leaf, index, match }] : [];
  });
}

/**
 * The matches that earned a result its place, without the losing side of an or.
 * @param {Found} found
 */
function deciding(found) {
  const wanted = answers(found).filter(({ match }) => !match.negated);
  const bar = Math.min(found.score, Math.max(...wanted.map(({ match }) => match.score)));
  return wanted.filter(({ match }) => match.score >= bar * 0.99);
}

/**
 * The regions that matched, each in the colour of its term. What counts against the photo is dashed.
 * @param {Found} found
 */
export function matchMarks(found) {
  const against = answers(found).filter(({ match }) => match.negated && match.score > 0.5);
  // Where two regions share a border, the smaller is drawn on top.
  const largestFirst = [...deciding(found), ...against].sort((a, b) => extent(b.match) - extent(a.match));
  return largestFirst.map(({ index, match }) => {
    const regions = (match.regions ?? []).filter(({ share }, rank) => rank === 0 || share >= SLIGHT);
    const paths = new Set(regions.map(({ box, outline }) => (outline ? outlinePath(outline) : boxPath(box))));
    const props = {
      style: termStyle(index),
      "data-term": index + 1,
      "data-dashed": match.negated,
      "data-many": paths.size > 2,
      "data-fine": regions.some(({ outline = [] }) => outline.length > 12),
    };
    return [...paths].map((path) => mark(path, props));
  });
}

/** @param {Match} match */
function extent({ regions }) {
  const [left, top, right, bottom] = regions?.[0]?.box ?? [0, 0, 0, 0];
  return (right - left) * (bottom - top);
}

/**
 * A small bar for each term, to stand under a thumbnail.
 * @param {Found} found
 */
export function matchBars(found) {
  return answers(found).map(({ index, match }) =>
    h("span.term-bar", { style: termStyle(index) }, meter(match.negated ? 1 - match.score : match.score)),
  );
}

/**
 * The scores as one line of text.
 * @param {Session} session
 * @param {Found} found
 */
export function matchText(session, found) {
  const parts = answers(found).map(
    ({ leaf, match }) => `${termTitle(session, leaf)} ${percent(match.score)}${match.negated ? ", unwanted" : ""}`,
  );
  return `Score ${percent(found.score)}. ${parts.join(". ")}`;
}

/**
 * The score of each term, and of each feature within it.
 * @param {Session} session
 * @param {Found} found
 */
export function matchTable(session, found) {
  const order = Object.keys(FEATURES);
  const terms = answers(found).map(({ leaf, index, match }) =>
    h(
      "div.match",
      { style: termStyle(index) },
      h(
        "div.match-head",
        null,
        h("span.number", null, index + 1),
        h("span.grow", null, termTitle(session, leaf), match.negated && h("em", null, " counts against")),
        h("strong", null, percent(match.score)),
      ),
      h(
        "dl.features",
        null,
        Object.entries(match.features ?? {})
          .sort(([a], [b]) => order.indexOf(a) - order.indexOf(b))
          .map(([feature, score]) =>
            h(
              "div",
              null,
              h("dt", null, FEATURES[feature] ?? capital(feature)),
              h("dd", null, percent(score), meter(score)),
            ),
          ),
      ),
    ),
  );
  return [terms, arrangements(found)];
}

/**
 * How well the two regions of each relation are placed.
 * @param {Found} found
 */
function arrangements({ query, matches }) {
  const places = leaves(query).map(({ place }) => place);
  return matches.map(({ term, score }) => {
    const words = Object.entries(JOINS).find(([join]) => term.endsWith(`.${join}`))?.[1];
    const [first, second] = [0, 1].map((side) => {
      const index = places.findIndex((place) => place.startsWith(`${term}[${side}]`));
      return h("span.number", { style: termStyle(index) }, index + 1);
    });
    return words && h("div.match-head", null, first, words, second, h("span.grow"), h("strong", null, percent(score)));
  });
}

/**
 * The query that starts from a photo: the regions by which it was found, or else all of it.
 * @param {string} asset
 * @param {Found} [found]
 * @returns {Term}
 */
export function queryFrom(asset, found) {
  const blobs = (found ? deciding(found) : []).flatMap(({ match: { regions } }) =>
    regions?.length === 1 ? (regions[0]?.blob ?? []) : [],
  );
  /** @type {Term | undefined} */
  let query;
  for (const blob of new Set(blobs)) query = add(query, { kind: "like", fields: { asset, blob } });
  return query ?? { kind: "like", fields: { asset } };
}
