// The query as a tree that is easy to edit, and its translation to and from the API's JSON.

/** @import { Fields, Source } from "./types.js" */

/** @typedef {{kind: string, fields: Fields, not?: boolean}} Leaf */
/** @typedef {{join: string, terms: Term[], not?: boolean}} Branch */
/** @typedef {Leaf | Branch} Term */

/** The ways to join terms, in words. All but and and or are relations between two regions. */
export const JOINS = {
  and: "and",
  or: "or",
  left_of: "left of",
  right_of: "right of",
  above: "above",
  below: "below",
  near: "near",
};

const KINDS = ["like", "paint", "concept", "dots", "lines", "horizon", "textured", "pattern", "figure"];

/** @param {string} join */
export function isRelation(join) {
  return join !== "and" && join !== "or";
}

/**
 * Whether a term is met by one region, and so can stand in a relation.
 * @param {Term} term
 */
export function isRegion(term) {
  if (!("kind" in term) || term.not) return false;
  const { blob, point, box } = term.fields;
  return term.kind === "like" ? Boolean(blob ?? point ?? box) : term.kind === "paint" || term.kind === "concept";
}

/**
 * The leaves in order, each with its place as the API names it: query.and[1].like.
 * @param {Term | undefined} term
 * @returns {{leaf: Leaf, place: string}[]}
 */
export function leaves(term, parent = "query") {
  if (!term) return [];
  const place = term.not ? `${parent}.not` : parent;
  if ("kind" in term) return [{ leaf: term, place: `${place}.${term.kind}` }];
  return term.terms.flatMap((child, index) => leaves(child, `${place}.${term.join}[${index}]`));
}

/**
 * A copy of the tree with one term replaced, or removed if there is no replacement.
 * @param {Term | undefined} root
 * @param {Term} old
 * @param {Term} [replacement]
 * @returns {Term | undefined}
 */
export function replace(root, old, replacement) {
  if (root === old) return replacement;
  if (!root || "kind" in root) return root;
  return tidy({ ...root, terms: root.terms.flatMap((term) => replace(term, old, replacement) ?? []) });
}

/**
 * @param {Term | undefined} root
 * @param {Term} term
 * @param {string} [join]
 */
export function add(root, term, join = "and") {
  return root ? tidy({ join, terms: [root, term] }) : term;
}

/**
 * Joins two neighbours in a branch another way. They bind more tightly than the rest.
 * @param {Branch} branch
 * @param {number} index Of the first.
 * @param {string} join
 */
export function rejoin(branch, index, join) {
  const pair = tidy({ join, terms: branch.terms.slice(index, index + 2) });
  return pair && tidy({ ...branch, terms: branch.terms.toSpliced(index, 2, pair) });
}

/**
 * Removes brackets that say nothing.
 * @param {Branch} branch
 * @returns {Term | undefined}
 */
function tidy(branch) {
  const terms = branch.terms.flatMap((term) =>
    "join" in term && term.join === branch.join && !term.not && !isRelation(term.join) ? term.terms : [term],
  );
  const [first] = terms;
  return terms.length > 1 ? { ...branch, terms } : first && { ...first, not: !first.not !== !branch.not };
}

/**
 * @param {Source | undefined} a
 * @param {Source | undefined} b
 */
export function samePhoto(a, b) {
  return a?.asset === b?.asset && a?.image === b?.image;
}

/**
 * @param {Term} term
 * @param {(fields: Fields) => Fields} [adapt] Changes each leaf's fields on the way.
 * @returns {object}
 */
export function toJSON(term, adapt = (fields) => fields) {
  const json =
    "kind" in term ? { [term.kind]: adapt(term.fields) } : { [term.join]: term.terms.map((t) => toJSON(t, adapt)) };
  return term.not ? { not: json } : json;
}

/**
 * Reads a term of the API. It throws on any that the page could not draw, and leaves the rest of the checking to the server.
 * @param {unknown} json
 * @returns {Term}
 */
export function fromJSON(json) {
  const [[name, value] = ["", null], ...others] = Object.entries(json ?? {});
  if (others.length === 0) {
    if (name === "not") {
      const term = fromJSON(value);
      return { ...term, not: !term.not };
    }
    if (Object.hasOwn(JOINS, name) && Array.isArray(value) && value.length > 0) {
      return { join: name, terms: value.map(fromJSON) };
    }
    if (KINDS.includes(name) && isObject(value) && Object.entries(value).every(fits))
      return { kind: name, fields: value };
  }
  throw new Error(`"${name}" is not a term that can be read`);
}

/**
 * @param {unknown} value
 * @returns {value is object}
 */
function isObject(value) {
  return typeof value === "object" && value !== null && !Array.isArray(value);
}

/** @param {[string, unknown]} field */
function fits([name, value]) {
  if (["box", "point", "at"].includes(name)) return Array.isArray(value) && value.every(Number.isFinite);
  if (["toward", "away"].includes(name)) return Array.isArray(value);
  if (name === "literal") return typeof value === "boolean";
  if (name === "weights") return isObject(value) && Object.values(value).every(Number.isFinite);
  if (["blob", "count", "level", "share", "version"].includes(name)) return Number.isFinite(value);
  return typeof value === "string" || (name === "size" && Number.isFinite(value));
}
