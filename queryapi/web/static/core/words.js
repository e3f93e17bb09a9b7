/** @import { Region } from "./types.js" */

/** @param {string} text */
export function capital(text) {
  return text.charAt(0).toUpperCase() + text.slice(1);
}

/** @param {number} share From 0 to 1. */
export function percent(share) {
  return `${Math.round(share * 100)}%`;
}

/** @param {number} n */
export function number(n) {
  return n.toLocaleString("en");
}

/**
 * @param {number} n
 * @param {string} noun In the singular.
 */
export function count(n, noun) {
  return `${number(n)} ${noun}${n === 1 ? "" : "s"}`;
}

/** @param {number} seconds */
export function duration(seconds) {
  if (seconds < 90) return count(seconds, "second");
  return seconds < 5400 ? count(Math.round(seconds / 60), "minute") : count(Math.round(seconds / 3600), "hour");
}

/** @param {unknown} error */
export function sentence(error) {
  return capital(error instanceof Error ? error.message : String(error)).replace(/(?<![.?!])$/, ".");
}

/** @param {string} id */
export function fileName(id) {
  return id.slice(id.lastIndexOf("/") + 1) || id;
}

/** A less likely concept does not name a region: no name is better than a wrong one. */
const SURE = 0.8;

/**
 * Such as "light blue sky".
 * @param {Region} region
 */
export function regionName({ color_name, concept, confidence, kind }) {
  if (concept !== "none" && confidence >= SURE) return `${color_name} ${concept}`;
  return `${color_name} ${kind === "blob" ? "region" : kind}`;
}

/**
 * Such as "top left".
 * @param {[number, number]} point
 */
export function placeName([x, y]) {
  const row = y < 1 / 3 ? "top" : y > 2 / 3 ? "bottom" : "";
  const column = x < 1 / 3 ? "left" : x > 2 / 3 ? "right" : "";
  return `${row} ${column}`.trim() || "centre";
}
