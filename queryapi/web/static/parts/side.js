import { h } from "../core/dom.js";
import { iconButton } from "./controls.js";

/** @import { Child } from "../core/dom.js" */
/** @import { Item } from "../core/lists.js" */
/** @import { Feed } from "../core/feed.js" */
/** @import { Session } from "../core/session.js" */
/** @import { Grid } from "./grid.js" */

/** The panel beside a grid, which holds the open photo or the canvas. */
export class Side {
  #focusWanted = false;
  #large = false;

  /**
   * @param {Session} session
   * @param {Grid} grid
   */
  constructor(session, grid) {
    this.session = session;
    this.grid = grid;
  }

  /** Listeners for an element around both the grid and the panel. */
  listeners() {
    return {
      onkeydown: (/** @type {KeyboardEvent} */ event) => {
        const { photo, painting } = this.session.state;
        if (event.key !== "Escape" || !(photo || painting)) return;
        // In a picker within a dialog, this Escape closes the panel alone.
        event.preventDefault();
        this.#close();
      },
      // A photo that is opened with the keyboard takes the focus along.
      onclick: (/** @type {MouseEvent} */ event) => {
        if (event.detail > 0 || !(event.target instanceof Element && event.target.matches(".thumb"))) return;
        this.#focusWanted = true;
        this.session.draw();
      },
    };
  }

  #close() {
    this.grid.reveal(this.session.state.photo?.asset, true);
    this.session.open(undefined);
  }

  /**
   * @param {string} title
   * @param {Feed<Item> | undefined} feed The list to step through.
   * @param {Child[]} content
   */
  view(title, feed, ...content) {
    const { session } = this;
    const items = feed?.items ?? [];
    const index = items.findIndex(({ id }) => id === session.state.photo?.asset);
    const step = (/** @type {number} */ by) => {
      const id = index < 0 ? undefined : items[index + by]?.id;
      if (id === undefined) return;
      this.grid.reveal(id);
      session.go({ photo: { asset: id } }, "step");
    };
    const onkeydown = (/** @type {KeyboardEvent} */ event) => {
      if (event.altKey || event.metaKey || event.target instanceof HTMLInputElement) return;
      if (event.key === "ArrowLeft" || event.key === "ArrowRight") step(event.key === "ArrowLeft" ? -1 : 1);
    };
    const enlarge = () => {
      this.#large = !this.#large;
      session.draw();
    };
    const ref = (/** @type {HTMLElement} */ element) => {
      if (this.#focusWanted) element.focus();
      this.#focusWanted = false;
    };
    return h(
      "section.side",
      { "aria-label": title, "data-large": this.#large, tabindex: -1, onkeydown, ref },
      h(
        "header.bar",
        null,
        h("h2.grow", { title }, title),
        index >= 0 && [
          iconButton("back", "Previous photo", () => step(-1), { "aria-disabled": index === 0 }),
          iconButton("forward", "Next photo", () => step(1), { "aria-disabled": index === items.length - 1 }),
        ],
        iconButton("enlarge", "Show it large", enlarge, { "aria-pressed": this.#large }),
        iconButton("close", "Close", () => this.#close()),
      ),
      h("div.side-body", null, content),
    );
  }
}
