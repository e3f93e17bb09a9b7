// Regions as SVG, in the API's coordinates.

import { h } from "../core/dom.js";

/** @import { Child, Props } from "../core/dom.js" */
/** @import { Analysis, Box, Fields, Outline, Point, Region } from "../core/types.js" */

/** The style sheet has this many --term-N colours. */
const TERM_COLORS = 6;

/**
 * The style that gives an element the colour of a query's nth term.
 * @param {number} index
 */
export function termStyle(index) {
  return { "--term": `var(--term-${(index % TERM_COLORS) + 1})` };
}

/**
 * A layer over a photo, on which 0 to 1 spans it both ways.
 * @param {Props | null} props
 * @param {Child[]} children
 */
export function layer(props, ...children) {
  return h(
    "svg.layer",
    { viewBox: "0 0 1 1", preserveAspectRatio: "none", ...(props ?? { "aria-hidden": true }) },
    children,
  );
}

/** @type {WeakMap<Outline, string>} */
const traced = new WeakMap();

/** @param {Outline} outline */
export function outlinePath(outline) {
  const path = traced.get(outline) ?? outline.map((ring) => `M${ring.join(" ")}Z`).join("");
  traced.set(outline, path);
  return path;
}

/** @param {Box} box */
export function boxPath([left, top, right, bottom]) {
  return `M${left},${top}H${right}V${bottom}H${left}Z`;
}

/**
 * A line that shows on any photo.
 * @param {string} d
 * @param {Props} [props]
 */
export function mark(d, props) {
  return h("g.mark", props, h("path.halo", { d }), h("path.line", { d }));
}

/**
 * The paper's blob: an ellipse two standard deviations wide, in the region's mean colour.
 * It is a circle under the Cholesky factor of the scatter matrix.
 * @param {Region} region
 */
function ellipse({ centroid, scatter: [xx, xy, yy], hex }) {
  const a = Math.sqrt(xx) + 1e-6;
  const b = xy / a;
  const d = Math.sqrt(Math.max(yy - b * b, 1e-12));
  return h("circle.ellipse", { r: 2, fill: hex, transform: `matrix(${a} ${b} 0 ${d} ${centroid.join(" ")})` });
}

/**
 * The largest go underneath. A scan's thin frame has few pixels, and the largest ellipse of all.
 * @param {Region[]} blobs
 */
export function ellipses(blobs) {
  const spread = (/** @type {Region} */ { scatter: [xx, xy, yy] }) => xx * yy - xy * xy;
  return blobs.toSorted((a, b) => spread(b) - spread(a)).map(ellipse);
}

/** @param {Analysis} analysis */
export function allRegions({ blobs, regions }) {
  return blobs.concat(regions ?? []);
}

/**
 * @param {Analysis | undefined} analysis
 * @param {number | undefined} id
 */
function regionById(analysis, id) {
  return analysis && allRegions(analysis).find((region) => region.id === id);
}

/**
 * The region that a like term names by its id or by a point.
 * @param {Analysis | undefined} analysis
 * @param {Fields} fields
 */
export function regionOf(analysis, { blob, point }) {
  return point ? analysis?.blobs.find(({ outline }) => contains(outline, point)) : regionById(analysis, blob);
}

/**
 * By the even-odd rule.
 * @param {Outline} outline
 * @param {Point} point
 */
function contains(outline, [x, y]) {
  const crossings = outline.flatMap((ring) =>
    ring.filter(([x1, y1], index) => {
      const [x0, y0] = ring.at(index - 1) ?? [x1, y1];
      return y0 > y !== y1 > y && x < x0 + ((x1 - x0) * (y - y0)) / (y1 - y0);
    }),
  );
  return crossings.length % 2 === 1;
}

/**
 * The outline of the place that a like term names; none for a whole photo.
 * @param {Analysis | undefined} analysis
 * @param {Fields} fields
 */
export function placePath(analysis, fields) {
  const region = regionOf(analysis, fields);
  return fields.box ? boxPath(fields.box) : region && outlinePath(region.outline);
}

/**
 * A square detail of a photo, around a box and dimmed outside a path.
 * @param {string | undefined} url
 * @param {{width: number, height: number}} size
 * @param {Box} [box]
 * @param {string} [path]
 */
export function detail(url, { width, height }, [left, top, right, bottom] = [0, 0, 1, 1], path = undefined) {
  const side = Math.min(width, height, 1.15 * Math.max((right - left) * width, (bottom - top) * height)) || 1;
  const [w, tall] = [side / width, side / height];
  const x = Math.min(Math.max((left + right - w) / 2, 0), 1 - w);
  const y = Math.min(Math.max((top + bottom - tall) / 2, 0), 1 - tall);
  return h(
    "svg.detail",
    { viewBox: `${x} ${y} ${w} ${tall}`, preserveAspectRatio: "none", "aria-hidden": true },
    url && h("image", { href: url, width: 1, height: 1, preserveAspectRatio: "none" }),
    path && h("path.dim", { d: `M-1,-1H2V2H-1Z${path}` }),
  );
}
