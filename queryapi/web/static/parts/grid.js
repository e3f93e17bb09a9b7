import { h } from "../core/dom.js";
import { firstBelow, layOut, nearestInRow } from "./rows.js";

/** @import { Child } from "../core/dom.js" */
/** @import { Feed } from "../core/feed.js" */
/** @import { Item } from "../core/lists.js" */
/** @import { Cell } from "./rows.js" */

/** Pixels beyond the edges that are drawn ahead of scrolling, and at which the next page is asked for. */
const AHEAD = 400;
const PAGE_AHEAD = 1200;

/**
 * A scrolling wall of photos that draws only those in sight. It is one stop for
 * the Tab key, and the arrow keys move within it.
 */
export class Grid {
  /** @type {Cell[]} */
  #cells = [];
  /** @type {Item[]} */
  #items = [];
  /** @type {Feed<Item> | undefined} */
  #feed;
  /** @type {WeakMap<Feed<Item>, {index: number, offset: number}>} Where each list was left. */
  #places = new WeakMap();
  /** @type {HTMLElement | undefined} */
  #scroller;
  #size = { width: 0, height: 0 };
  #laidFor = "";
  #top = 0;
  #scrollWanted = false;
  #focusWanted = false;
  #active = 0;
  #resizes;

  /** @param {() => void} redraw */
  constructor(redraw) {
    this.redraw = redraw;
    this.#resizes = new ResizeObserver(([entry]) => {
      if (!entry?.contentRect.width) return;
      this.#size = { width: Math.floor(entry.contentRect.width), height: entry.contentRect.height };
      redraw();
    });
  }

  /**
   * @param {object} list
   * @param {Feed<Item>} list.feed
   * @param {string} list.label
   * @param {number} list.rowHeight
   * @param {boolean} [list.busy] Another list is about to take its place.
   * @param {(item: Item, tabindex: number) => Child} list.tile Its first button takes the focus.
   */
  view({ feed, label, rowHeight, busy, tile }) {
    this.#arrange(feed, Math.min(rowHeight, this.#size.width / 3));
    const last = this.#cells.at(-1);
    const height = last ? last.y + last.height : 0;
    if (last && !busy && this.#top + this.#size.height + PAGE_AHEAD > height) feed.more();
    const tiles = this.#inSight().map((index) => {
      const [item, cell] = [/** @type {Item} */ (this.#items[index]), /** @type {Cell} */ (this.#cells[index])];
      const props = {
        key: item.id,
        "data-index": index,
        "aria-posinset": index + 1,
        "aria-setsize": feed.next ? -1 : this.#items.length,
        style: { left: `${cell.x}px`, top: `${cell.y}px`, width: `${cell.width}px`, height: `${cell.height}px` },
        onfocusin: () => this.#activate(index),
      };
      return h("li.tile", props, tile(item, index === this.#active ? 0 : -1));
    });
    return h(
      "div.scroller",
      { ref: (/** @type {HTMLElement} */ element) => this.#settle(element), onscroll: () => this.#scrolled() },
      h(
        "ul.grid",
        {
          "aria-label": label,
          "aria-busy": Boolean(busy),
          style: { height: `${height}px` },
          onkeydown: (/** @type {KeyboardEvent} */ event) => this.#steer(event),
        },
        tiles,
      ),
    );
  }

  /**
   * Brings a photo into sight with the next draw.
   * @param {string | undefined} id
   * @param {boolean} [focus]
   */
  reveal(id, focus = false) {
    const index = this.#items.findIndex((item) => item.id === id);
    if (index >= 0) this.#active = index;
    const cell = this.#cells[this.#active];
    if (!cell) return;
    this.#top = Math.min(Math.max(this.#top, cell.y + cell.height - this.#size.height), cell.y);
    this.#scrollWanted = true;
    this.#focusWanted = focus;
  }

  /**
   * Lays the photos out if they or the width have changed, keeping the reader's place.
   * @param {Feed<Item>} feed
   * @param {number} rowHeight
   */
  #arrange(feed, rowHeight) {
    const items = feed.items ?? [];
    const laidFor = `${this.#size.width} ${rowHeight}`;
    if (items === this.#items && laidFor === this.#laidFor) return;
    if (this.#feed && this.#cells.length) this.#places.set(this.#feed, this.#place());
    const place = this.#places.get(feed) ?? { index: 0, offset: 0 };
    const appended = feed === this.#feed && laidFor === this.#laidFor;
    if (feed !== this.#feed || this.#active >= items.length)
      this.#active = Math.min(place.index, Math.max(items.length - 1, 0));
    [this.#feed, this.#items, this.#laidFor] = [feed, items, laidFor];
    this.#cells = this.#size.width ? layOut(items, this.#size.width, rowHeight) : [];
    if (appended) return;
    this.#top = Math.max(0, (this.#cells[place.index]?.y ?? 0) - place.offset);
    this.#scrollWanted = true;
  }

  /** The active cell if it is in sight, else the first that is, and how far down it stands. */
  #place() {
    const down = (/** @type {number} */ index) => (this.#cells[index]?.y ?? 0) - this.#top;
    const seen = down(this.#active) >= 0 && down(this.#active) < this.#size.height;
    const index = seen ? this.#active : firstBelow(this.#cells, this.#top);
    return { index, offset: down(index) };
  }

  #inSight() {
    const from = firstBelow(this.#cells, this.#top - AHEAD);
    const to = firstBelow(this.#cells, this.#top + this.#size.height + AHEAD);
    const indexes = Array.from({ length: to - from }, (_, offset) => from + offset);
    // The active cell stays, as it may hold the focus.
    if (this.#active < from) indexes.unshift(this.#active);
    else if (this.#active >= to && this.#active < this.#cells.length) indexes.push(this.#active);
    return indexes;
  }

  /** @param {HTMLElement} scroller */
  #settle(scroller) {
    if (scroller !== this.#scroller) {
      this.#scroller = scroller;
      this.#scrollWanted = true;
      this.#resizes.disconnect();
      this.#resizes.observe(scroller);
    }
    if (this.#scrollWanted) {
      scroller.scrollTop = this.#top;
      if (Math.abs(scroller.scrollTop - this.#top) > 1) this.#scrolled();
    }
    if (this.#focusWanted) {
      /** @type {HTMLElement | null} */ (scroller.querySelector(`[data-index="${this.#active}"] button`))?.focus();
    }
    this.#scrollWanted = false;
    this.#focusWanted = false;
  }

  #scrolled() {
    const before = String(this.#inSight());
    this.#top = this.#scroller?.scrollTop ?? 0;
    if (String(this.#inSight()) !== before) this.redraw();
  }

  /** @param {number} index */
  #activate(index) {
    this.#active = index;
    this.redraw();
  }

  /** @param {KeyboardEvent} event */
  #steer(event) {
    const cell = this.#cells[this.#active];
    if (!cell || event.altKey || event.ctrlKey || event.metaKey) return;
    const inRow = (/** @type {number} */ y) => nearestInRow(this.#cells, cell, y);
    /** @type {Record<string, number>} */
    const targets = {
      ArrowLeft: this.#active - 1,
      ArrowRight: this.#active + 1,
      ArrowUp: inRow(cell.y - 30),
      ArrowDown: inRow(cell.y + cell.height + 30),
      PageUp: inRow(cell.y - this.#size.height),
      PageDown: inRow(cell.y + this.#size.height),
      Home: 0,
      End: this.#cells.length - 1,
    };
    const target = targets[event.key];
    if (target === undefined) return;
    event.preventDefault();
    this.reveal(this.#items[target]?.id, true);
    this.redraw();
  }
}
