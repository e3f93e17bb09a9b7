import { control, h } from "../core/dom.js";
import { assets, results } from "../core/lists.js";
import { leaves } from "../core/terms.js";
import { count, fileName, percent } from "../core/words.js";
import { blank, button, failure, iconButton } from "./controls.js";
import { Grid } from "./grid.js";
import { icon } from "./icons.js";
import { matchBars, matchMarks, matchText, queryFrom } from "./matches.js";
import { layer } from "./shapes.js";
import { thumb } from "./thumb.js";

/** @import { Child, Props } from "../core/dom.js" */
/** @import { Feed } from "../core/feed.js" */
/** @import { Item } from "../core/lists.js" */
/** @import { Session } from "../core/session.js" */
/** @import { Marks } from "./marks.js" */

/**
 * What the page and the picker add to a gallery.
 * @typedef {object} Extras
 * @property {() => Child} [empty] Stands in for a library with no photos.
 * @property {(item: Item, props: Props) => Child} [badge] Lies on each photo.
 * @property {() => number | undefined} [total] Photos in the library.
 */

/** The library or, when there is a query, its results. */
export class Gallery {
  /** @type {Feed<Item> | undefined} It stays until the next one has arrived. */
  feed;
  #outlined = true;
  #rowHeight = 170;

  /**
   * @param {Session} session
   * @param {Marks | undefined} marks Without them, results cannot be marked.
   * @param {Extras} extras
   */
  constructor(session, marks, extras) {
    this.session = session;
    this.marks = marks;
    this.extras = extras;
    this.grid = new Grid(() => session.redraw());
  }

  /** Call before any part reads the feed. */
  update() {
    const { session } = this;
    const { query, prefix } = session.state;
    const wanted = query ? results(session, query) : assets(session, { state: "indexed", ...(prefix && { prefix }) });
    if (wanted.items || wanted.error) this.feed = wanted;
    this.busy = this.feed !== wanted;
  }

  view() {
    const searching = Boolean(this.session.state.query);
    const label = searching ? "Results" : "Library";
    return h(
      "section.gallery",
      { "aria-label": label, "data-busy": this.busy },
      h(
        "header.bar",
        null,
        h("h2", null, label),
        h("span.aside.grow", { role: "status" }, this.#tally(searching)),
        searching ? this.#resultTools() : this.#libraryTools(),
        h("input.zoom", {
          type: "range",
          "aria-label": "Size of the photos",
          title: "Size of the photos",
          min: 110,
          max: 290,
          step: 20,
          value: this.#rowHeight,
          oninput: (/** @type {Event} */ event) => {
            this.#rowHeight = control(event).valueAsNumber;
            this.session.redraw();
          },
        }),
      ),
      this.#body(searching, label),
    );
  }

  /** @param {boolean} searching */
  #tally(searching) {
    const { items, next } = this.feed ?? {};
    if (!items?.length || Boolean(items[0]?.found) !== searching) return "";
    if (!next) return count(items.length, "photo");
    if (searching) return `best ${items.length} photos`;
    const total = this.session.state.prefix ? undefined : this.extras.total?.();
    return total ? count(total, "photo") : `over ${count(items.length, "photo")}`;
  }

  #resultTools() {
    const toggle = () => {
      this.#outlined = !this.#outlined;
      this.session.draw();
    };
    const back = () => this.session.go({ query: undefined });
    return [
      this.marks ? this.marks.view() : button("Show the whole library", back, { "data-quiet": true }),
      iconButton("eye", "Outline what matched", toggle, { "aria-pressed": this.#outlined }),
    ];
  }

  #libraryTools() {
    const { session } = this;
    return h("input.filter", {
      type: "search",
      placeholder: "Path starts with…",
      "aria-label": "Show only photos whose path starts with",
      value: session.state.prefix ?? "",
      oninput: (/** @type {Event} */ event) => session.go({ prefix: control(event).value }, "prefix"),
    });
  }

  /**
   * @param {boolean} searching
   * @param {string} label
   */
  #body(searching, label) {
    const { session, feed, busy } = this;
    const failed =
      feed?.error && failure(session, searching ? "The search failed" : "Cannot list the library", feed.error);
    if (feed?.items?.length) {
      const tile = (/** @type {Item} */ item, /** @type {number} */ tabindex) => this.#tile(item, tabindex);
      return [this.grid.view({ feed, label, busy, rowHeight: this.#rowHeight, tile }), failed];
    }
    if (!feed || busy) return null;
    if (failed) return failed;
    const { minScore, labels, prefix } = session.state;
    if (searching) {
      const widen = button("Show all scores and labels", () => session.go({ minScore: undefined, labels: undefined }));
      return minScore || labels
        ? blank("search", "No photo matches", "None has the score and the labels that you asked for.", widen)
        : blank("search", "No photo matches", "Try removing a term, or joining two with “or”.");
    }
    if (prefix) return blank("search", "No such photo", `No path starts with “${prefix}”. Capital letters count.`);
    return (
      this.extras.empty?.() ?? blank("photo", "No photos yet", "Photos appear here once the library has indexed them.")
    );
  }

  /**
   * @param {Item} item
   * @param {number} tabindex
   */
  #tile(item, tabindex) {
    const { session, marks } = this;
    const { id, found } = item;
    const why = found && matchText(session, found);
    const overlay = found && this.#outlined && layer(null, matchMarks(found));
    // A search for figures brings up what the review list does.
    const veil = item.flagged && found && leaves(found.query).some(({ leaf }) => leaf.kind === "figure");
    const props = { tabindex, "aria-description": why, title: why, "data-verdict": found && marks?.of(id) };
    const search = () => session.start(queryFrom(id, found), { photo: session.state.photo && { asset: id } });
    return [
      thumb(session, item, { props, veil, overlay }),
      this.extras.badge?.(item, { tabindex }),
      h(
        "div.tile-tools",
        null,
        found && marks?.buttons(id, { tabindex }),
        iconButton("search", "Search from this photo", search, { tabindex }),
      ),
      h(
        "div.caption",
        { "aria-hidden": true },
        item.flagged && h("span.flag", { title: "Flagged for review" }, icon("flag")),
        h("span.grow", { title: id }, fileName(id)),
        found && [h("span.term-bars", null, matchBars(found)), h("strong", null, percent(found.score))],
      ),
    ];
  }
}
