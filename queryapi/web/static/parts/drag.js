/** @import { Box, Point } from "../core/types.js" */

/** Pixels that a pointer may stray in a click. */
const SLACK = 6;

/** @typedef {{from: Point, to: Point, box: Box, target: EventTarget | null}} Stroke */

/** Tells a drag across a picture from a click on it, in coordinates from 0 to 1. */
export class Drag {
  /** @type {Stroke | undefined} The drag under way. */
  stroke;
  /** @type {PointerEvent | undefined} */
  #press;
  /** @type {EventTarget | null} */
  #target = null;

  /** @param {() => void} redraw */
  constructor(redraw) {
    this.redraw = redraw;
  }

  /**
   * The listeners for the picture's element.
   * @param {(stroke: Stroke) => void} ondrag Called when a drag ends.
   */
  listeners(ondrag) {
    return {
      onpointerdown: (/** @type {PointerEvent} */ event) => {
        this.#press = event.button === 0 ? event : undefined;
        this.#target = event.target;
      },
      onpointermove: (/** @type {PointerEvent} */ event) => this.#move(event),
      onpointerup: (/** @type {PointerEvent} */ event) => {
        this.#move(event);
        const { stroke } = this;
        this.#end();
        if (stroke) ondrag(stroke);
      },
      onpointercancel: () => this.#end(),
    };
  }

  /** @param {PointerEvent} event */
  #move(event) {
    const press = this.#press;
    if (!press || (!this.stroke && event.buttons === 0)) return;
    if (!this.stroke && Math.hypot(event.clientX - press.clientX, event.clientY - press.clientY) < SLACK) return;
    const picture = /** @type {Element} */ (event.currentTarget);
    // From here on the click goes to the picture, and not to a region in it.
    if (!this.stroke) picture.setPointerCapture(event.pointerId);
    const from = pointIn(picture, press);
    const to = pointIn(picture, event);
    /** @type {Box} */
    const box = [
      Math.min(from[0], to[0]),
      Math.min(from[1], to[1]),
      Math.max(from[0], to[0]),
      Math.max(from[1], to[1]),
    ];
    this.stroke = { from, to, box, target: this.#target };
    this.redraw();
  }

  #end() {
    this.#press = undefined;
    this.stroke = undefined;
    this.redraw();
  }
}

/**
 * @param {Element} picture
 * @param {MouseEvent} event
 * @returns {Point}
 */
function pointIn(picture, { clientX, clientY }) {
  const { left, top, width, height } = picture.getBoundingClientRect();
  return [share((clientX - left) / width), share((clientY - top) / height)];
}

/**
 * Within 0 to 1, and short enough for a link.
 * @param {number} value
 */
export function share(value) {
  return Math.round(1000 * Math.min(Math.max(value, 0), 1)) / 1000;
}
