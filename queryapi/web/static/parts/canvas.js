import { control, h } from "../core/dom.js";
import { capital, percent, placeName } from "../core/words.js";
import { COLORS, hex } from "./colors.js";
import { button } from "./controls.js";
import { Drag, share } from "./drag.js";
import { icon } from "./icons.js";
import { TEXTURES } from "./kinds.js";
import { termStyle } from "./shapes.js";

/** @import { Session } from "../core/session.js" */
/** @import { Leaf } from "../core/terms.js" */
/** @import { Fields, Point } from "../core/types.js" */
/** @import { Stroke } from "./drag.js" */

const USUAL_SIZE = 0.12;
const SMALLEST = 0.01;

/** @type {Record<string, [number, number, number]>} How a key changes x, y and size. */
const NUDGES = {
  ArrowLeft: [-0.05, 0, 0],
  ArrowRight: [0.05, 0, 0],
  ArrowUp: [0, -0.05, 0],
  ArrowDown: [0, 0.05, 0],
  "+": [0, 0, 0.02],
  "-": [0, 0, -0.02],
};

/** A blank canvas, on which each blob is a paint term. */
export class Canvas {
  /** @type {Fields} */
  #brush = { color: "light blue" };

  /** @param {Session} session */
  constructor(session) {
    this.session = session;
    this.drag = new Drag(() => session.redraw());
  }

  view() {
    const { session } = this;
    const { stroke } = this.drag;
    const held = stroke && this.#held(stroke);
    const blobs = session.leaves.flatMap(({ leaf }, index) => (leaf.kind === "paint" ? [{ leaf, index }] : []));
    const ondrag = (/** @type {Stroke} */ done) => {
      const leaf = this.#held(done);
      if (leaf) session.editTerm(leaf, moved(leaf.fields, done));
      else this.#add(spanned(done));
    };
    return [
      h(
        "div.stage",
        null,
        h(
          "div.fitted.canvas",
          this.drag.listeners(ondrag),
          h(
            "div.ground",
            { onclick: (/** @type {MouseEvent} */ event) => this.#dab(event) },
            !blobs.length && !stroke && "Drag here to paint",
          ),
          blobs.map(({ leaf, index }) =>
            this.#blob(leaf, index, stroke && leaf === held ? moved(leaf.fields, stroke) : {}),
          ),
          stroke && !held && h("div.blob", appearance({ ...this.#brush, ...spanned(stroke) })),
        ),
      ),
      h("p.hint", null, "Choose a colour, then drag out a blob where it should be. Drag a blob to move it."),
      h("h3", null, "Colour"),
      this.#colors(),
      h("h3", null, "Surface"),
      this.#textures(),
      h(
        "div.row.apart",
        null,
        button([icon("add"), "Add a blob in the middle"], () => this.#add({ at: [0.5, 0.5], size: USUAL_SIZE })),
      ),
    ];
  }

  /** @param {Stroke} stroke */
  #held({ target }) {
    return target instanceof HTMLElement ? this.session.leaves[Number(target.dataset.term) - 1]?.leaf : undefined;
  }

  /** @param {Fields} place */
  #add(place) {
    this.session.addTerm({ kind: "paint", fields: { ...this.#brush, ...place } });
  }

  /** @param {MouseEvent} event */
  #dab(event) {
    const { clientWidth, clientHeight } = control(event);
    this.#add({ at: [share(event.offsetX / clientWidth), share(event.offsetY / clientHeight)], size: USUAL_SIZE });
  }

  /**
   * @param {Leaf} leaf
   * @param {number} index
   * @param {Fields} dragged
   */
  #blob(leaf, index, dragged) {
    const { at: [x, y] = [0.5, 0.5], size = USUAL_SIZE, color } = leaf.fields;
    const onkeydown = (/** @type {KeyboardEvent} */ event) => {
      if (event.key === "Delete" || event.key === "Backspace") return this.session.replaceTerm(leaf, undefined);
      const nudge = NUDGES[event.key];
      if (!nudge || event.ctrlKey || event.metaKey || event.altKey) return;
      event.preventDefault();
      /** @type {Point} */
      const at = [share(x + nudge[0]), share(y + nudge[1])];
      this.session.editTerm(leaf, { at, size: Math.max(share(Number(size) + nudge[2]), SMALLEST) }, `nudge ${index}`);
    };
    const look = appearance({ ...leaf.fields, ...dragged });
    return h(
      "button.blob",
      {
        ...look,
        style: { ...look.style, ...termStyle(index) },
        type: "button",
        "data-term": index + 1,
        "aria-label": `Term ${index + 1}: ${color} blob, ${placeName([x, y])}, ${percent(Number(size))} of the canvas`,
        "aria-description": "Arrow keys move it, plus and minus resize it, and Delete removes it.",
        onkeydown,
      },
      h("span.number", null, index + 1),
    );
  }

  /** @param {Fields} change */
  #dip(change) {
    this.#brush = { ...this.#brush, ...change };
    this.session.draw();
  }

  #colors() {
    const { color } = this.#brush;
    const oninput = (/** @type {Event} */ event) => this.#dip({ color: control(event).value });
    return h(
      "div.row",
      null,
      Object.entries(COLORS).map(([name, paint]) =>
        h("button.pot", {
          type: "button",
          title: capital(name),
          "aria-pressed": name === color,
          style: { "background-color": paint },
          onclick: () => this.#dip({ color: name }),
        }),
      ),
      h("input.pot", {
        type: "color",
        title: "Any other colour",
        "aria-label": "Any other colour",
        "data-chosen": color?.startsWith("#"),
        value: hex(color),
        oninput,
      }),
    );
  }

  #textures() {
    const { color, texture = "" } = this.#brush;
    return h(
      "div.row",
      null,
      Object.entries(TEXTURES).map(([name, text]) =>
        h(
          "button.chip",
          {
            type: "button",
            "aria-pressed": name === texture,
            onclick: () => this.#dip({ texture: name || undefined }),
          },
          h("span.swatch", { "data-texture": name, style: { "background-color": hex(color) } }),
          text,
        ),
      ),
    );
  }
}

/**
 * The ellipse that a stroke spans.
 * @param {Stroke} stroke
 * @returns {Fields}
 */
function spanned({ box: [left, top, right, bottom] }) {
  const size = Math.max(share((Math.PI / 4) * (right - left) * (bottom - top)), SMALLEST);
  return { at: [share((left + right) / 2), share((top + bottom) / 2)], size };
}

/**
 * @param {Fields} fields
 * @param {Stroke} stroke
 * @returns {Fields}
 */
function moved({ at: [x, y] = [0.5, 0.5] }, { from, to }) {
  return { at: [share(x + to[0] - from[0]), share(y + to[1] - from[1])] };
}

/**
 * A term has a place and a size but no form. Its blob is round, until an edge of the canvas flattens it.
 * @param {Fields} fields
 */
function appearance({ at: [x, y] = [0.5, 0.5], size = USUAL_SIZE, color, texture }) {
  const product = (4 / Math.PI) * Number(size);
  const [across, down] = [x, y].map((centre) => Math.max(2 * Math.min(centre, 1 - centre), product, 0.05));
  const round = Math.sqrt(product / 1.5);
  const width = Math.min(Math.max(round, product / (down ?? 1)), across ?? 1);
  const [left, top, wide, tall] = [x, y, width, product / width].map((value) => `${100 * value}%`);
  const order = String(1000 - Math.round(999 * Number(size)));
  return {
    "data-texture": texture,
    style: { left, top, width: wide, height: tall, "z-index": order, "background-color": hex(color) },
  };
}
