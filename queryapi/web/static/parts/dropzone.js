import { h } from "../core/dom.js";
import { icon } from "./icons.js";

/** @import { Session } from "../core/session.js" */
/** @import { Icon } from "./icons.js" */

/** @typedef {{icon: Icon, title: string, text: string, take: (transfer: DataTransfer) => void}} Zone */

/** Takes the files that are dropped or pasted on an element. */
export class Dropzone {
  /** @type {number | undefined} The zone under a drag. */
  #over;
  /** @type {Zone[]} */
  #zones = [];

  /**
   * @param {Session} session
   * @param {EventTarget} target
   */
  constructor(session, target) {
    this.session = session;
    /** @type {Zone} */
    this.search = {
      icon: "search",
      title: "Search with this photo",
      text: "It is not added to the library.",
      take: ({ files: [file] }) => file && session.searchWith(file),
    };
    target.addEventListener("dragover", (event) => this.#drag(/** @type {DragEvent} */ (event)));
    target.addEventListener("drop", (event) => this.#drop(/** @type {DragEvent} */ (event)));
    target.addEventListener("paste", (event) => {
      const { clipboardData } = /** @type {ClipboardEvent} */ (event);
      if (!clipboardData?.files.length) return;
      event.preventDefault();
      this.search.take(clipboardData);
    });
  }

  /** @param {Zone[]} others Offered beside the search. */
  view(...others) {
    this.#zones = [this.search, ...others];
    if (this.#over === undefined) return null;
    return h(
      "div.dropzones",
      // The pointer does not move during a drag, so a move means that one ended unseen.
      { "aria-hidden": true, ondragleave: () => this.#hover(undefined), onpointermove: () => this.#hover(undefined) },
      this.#zones.map((zone, index) =>
        h(
          "div.dropzone",
          { "data-over": index === this.#over },
          icon(zone.icon),
          h("strong", null, zone.title),
          zone.text,
        ),
      ),
    );
  }

  /** @param {number | undefined} zone */
  #hover(zone) {
    if (zone === this.#over) return;
    this.#over = zone;
    this.session.redraw();
  }

  /**
   * The zones stand side by side across the window.
   * @param {DragEvent} event
   */
  #zoneAt({ clientX }) {
    return Math.min(Math.floor((this.#zones.length * clientX) / innerWidth), this.#zones.length - 1);
  }

  /** @param {DragEvent} event */
  #drag(event) {
    if (!event.dataTransfer?.types.includes("Files")) return;
    event.preventDefault();
    this.#hover(this.#zoneAt(event));
  }

  /** @param {DragEvent} event */
  #drop(event) {
    if (!event.dataTransfer?.types.includes("Files")) return;
    event.preventDefault();
    this.#hover(undefined);
    this.#zones[this.#zoneAt(event)]?.take(event.dataTransfer);
  }
}
