// Each kind of term: what it is called, and the controls for its fields.

import { capital, regionName } from "../core/words.js";
import { COLORS } from "./colors.js";
import { select, slider, tick } from "./controls.js";
import { regionOf } from "./shapes.js";

/** @import { Child } from "../core/dom.js" */
/** @import { Session } from "../core/session.js" */
/** @import { Leaf } from "../core/terms.js" */
/** @import { Box, Concept, Fields } from "../core/types.js" */
/** @import { Icon } from "./icons.js" */

/** @typedef {(fields: Fields, gesture?: string) => void} Edit */

/**
 * @typedef {object} Kind
 * @property {Icon} icon
 * @property {(fields: Fields, session: Session) => string} title
 * @property {(fields: Fields, edit: Edit, session: Session) => Child} [controls]
 * @property {(fields: Fields, edit: Edit, session: Session) => Child} [more] Controls that few need.
 */

/** @type {Record<string, string>} */
export const FEATURES = {
  color: "Colour",
  texture: "Texture",
  context: "Context",
  position: "Position",
  shape: "Shape",
};

export const TEXTURES = {
  "": "Any",
  smooth: "Smooth",
  fine: "Fine",
  rough: "Rough",
  horizontal: "Horizontal stripes",
  vertical: "Vertical stripes",
  rising: "Rising stripes",
  falling: "Falling stripes",
};

const CLASSES = {
  "": "Any",
  "singly-oriented": "One way: waves, planks",
  "multiply-oriented": "A few ways: bricks",
  stochastic: "Every way: leaves, gravel",
};

/** @param {string[]} values */
function choices(values) {
  return Object.fromEntries(values.map((value) => [value, capital(value) || "Any"]));
}

const ANY_COLOR = choices(["", ...Object.keys(COLORS)]);
const SIZES = choices(["", "small", "medium", "large"]);
const ORIENTATIONS = choices(["", "horizontal", "vertical", "rising", "falling"]);

/** The server's weights for a term that names none. */
const LIKE_WEIGHTS = { color: 1, texture: 1, context: 1, position: 0, shape: 0.1 };
const PAINT_WEIGHTS = { color: 1, texture: 1, position: 1, shape: 1 };

/**
 * @param {Record<string, number>} defaults Of the features to show.
 * @param {Fields} fields
 * @param {Edit} edit
 */
function weights(defaults, fields, edit) {
  return Object.entries(defaults).map(([feature, usual]) =>
    slider({
      label: FEATURES[feature] ?? feature,
      value: fields.weights?.[feature] ?? usual,
      max: 3,
      step: 0.05,
      format: (weight) => (weight ? String(Number(weight.toFixed(2))) : "off"),
      onslide: (weight = 0) => edit({ weights: { ...fields.weights, [feature]: weight } }, feature),
    }),
  );
}

/**
 * @param {Box} box
 * @param {Edit} edit
 */
function edges(box, edit) {
  return ["Left", "Top", "Right", "Bottom"].map((label, side) => {
    const opposite = box[(side + 2) % 4] ?? 0;
    /** @param {number | undefined} edge */
    const onslide = (edge = 0) => {
      const kept = side < 2 ? Math.min(edge, opposite - 0.02) : Math.max(edge, opposite + 0.02);
      edit({ box: /** @type {Box} */ (box.with(side, Number(Math.min(Math.max(kept, 0), 1).toFixed(3)))) }, label);
    };
    return slider({ label, value: box[side], onslide });
  });
}

/**
 * @param {Fields} fields
 * @param {Edit} edit
 * @param {number} usual The server's count for a term that names none.
 */
function marks({ color, size, count }, edit, usual) {
  const onslide = (/** @type {number | undefined} */ count) => edit({ count }, "count");
  return [
    select("Colour", ANY_COLOR, color, (color) => edit({ color })),
    select("Size", SIZES, size?.toString(), (size) => edit({ size })),
    slider({ label: "At least", value: count ?? usual, min: 1, max: 150, step: 1, format: String, onslide }),
  ];
}

/**
 * @param {Fields} fields
 * @param {Edit} edit
 * @param {number} [usual] The server's share for a term that names none.
 */
function cover({ share }, edit, usual) {
  const onslide = (/** @type {number | undefined} */ share) => edit({ share }, "share");
  return slider({ label: "Covers", value: share ?? usual, unset: usual ? undefined : 0.01, min: 0.01, onslide });
}

/**
 * The concepts that can be searched for.
 * @param {Session} session
 */
export function concepts(session) {
  /** @type {{value?: {concepts: Concept[]}}} */
  const { value } = session.peek("concepts");
  return value?.concepts.filter((concept) => concept.built_in || concept.version) ?? [];
}

/** @param {unknown[]} words */
function phrase(...words) {
  return capital(words.filter(Boolean).join(" "));
}

/** @type {Record<string, Kind>} */
const KINDS = {
  like: {
    icon: "photo",
    title(fields, session) {
      if (fields.box) return "Box";
      if (!fields.point && fields.blob === undefined) return "Whole photo";
      const region = regionOf(session.analysis(fields).value, fields);
      return region ? capital(regionName(region)) : "Region";
    },
    controls: (fields, edit) =>
      weights({ ...LIKE_WEIGHTS, ...(fields.features === "paper" && { context: 0 }) }, fields, edit),
    more: (fields, edit) => [
      fields.box && edges(fields.box, edit),
      tick("Do not learn from the best matches", Boolean(fields.literal), (on) => edit({ literal: on || undefined })),
      tick("Only the 1997 paper’s 11 numbers", fields.features === "paper", (on) =>
        edit({ features: on ? "paper" : undefined }),
      ),
    ],
  },
  paint: {
    icon: "paint",
    title: ({ color }) => phrase("painted", color?.startsWith("#") ? "blob" : color),
    controls: (fields, edit) => [
      select("Paint", choices(Object.keys(COLORS)), fields.color, (color) => edit({ color })),
      select("Surface", TEXTURES, fields.texture, (texture) => edit({ texture })),
      slider({
        label: "Size",
        value: fields.size === undefined ? undefined : Number(fields.size),
        unset: 0.2,
        min: 0.01,
        onslide: (size) => edit({ size }, "size"),
      }),
    ],
    more: (fields, edit) => {
      const [x, y] = fields.at ?? [];
      return [
        slider({
          label: "Across",
          value: x,
          unset: 0.5,
          onslide: (x) => edit({ at: x === undefined ? x : [x, y ?? 0.5] }, "x"),
        }),
        slider({
          label: "Down",
          value: y,
          unset: 0.5,
          onslide: (y) => edit({ at: y === undefined ? y : [x ?? 0.5, y] }, "y"),
        }),
        weights(PAINT_WEIGHTS, fields, edit),
      ];
    },
  },
  concept: {
    icon: "concept",
    title: ({ name }) => phrase(name),
    controls(fields, edit, session) {
      const known = concepts(session);
      const latest = known.find(({ name }) => name === fields.name)?.version ?? 0;
      const versions = { ...choices(Array.from({ length: latest }, (_, i) => String(i + 1))), "": "Latest" };
      return [
        select("Concept", choices(known.map(({ name }) => name)), fields.name, (name) =>
          edit({ name, version: undefined }),
        ),
        cover(fields, edit, latest ? undefined : 0.15),
        latest > 1 &&
          select("Version", versions, fields.version?.toString(), (v) => edit({ version: Number(v) || undefined })),
      ];
    },
  },
  dots: {
    icon: "dots",
    title: ({ size, color }) => phrase(size, color, "dots"),
    controls: (fields, edit) => marks(fields, edit, fields.size === "large" ? 3 : fields.size === "medium" ? 8 : 20),
  },
  lines: {
    icon: "lines",
    title: ({ color, orientation }) => phrase(orientation, color, "lines"),
    controls: (fields, edit) => [
      select("Direction", ORIENTATIONS, fields.orientation, (orientation) => edit({ orientation })),
      marks(fields, edit, 5),
    ],
  },
  horizon: {
    icon: "horizon",
    title: () => "Horizon",
    controls: ({ level }, edit) =>
      slider({ label: "From top", value: level, unset: 0.5, onslide: (level) => edit({ level }, "level") }),
  },
  textured: {
    icon: "textured",
    title: () => "Textured area",
    controls: (fields, edit) => [
      select("Edges run", CLASSES, fields.class, (value) => edit({ class: value })),
      cover(fields, edit, 0.3),
    ],
  },
  pattern: { icon: "pattern", title: ({ asset, image }) => (asset || image ? "This pattern" : "Repeating pattern") },
  figure: { icon: "figure", title: () => "Figure with bare skin" },
};

/** @param {Leaf} leaf */
export function kindOf(leaf) {
  return /** @type {Kind} */ (KINDS[leaf.kind]);
}

/**
 * @param {Session} session
 * @param {Leaf} leaf
 */
export function termTitle(session, leaf) {
  return kindOf(leaf).title(leaf.fields, session);
}
