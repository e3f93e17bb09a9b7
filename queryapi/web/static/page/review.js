import { h } from "../core/dom.js";
import { assets } from "../core/lists.js";
import { count, fileName, percent } from "../core/words.js";
import { blank, button, failure } from "../parts/controls.js";
import { Grid } from "../parts/grid.js";
import { icon } from "../parts/icons.js";
import { Inspector } from "../parts/inspector.js";
import { layer, mark, termStyle } from "../parts/shapes.js";
import { Side } from "../parts/side.js";
import { thumb } from "../parts/thumb.js";

/** @import { Child } from "../core/dom.js" */
/** @import { Item } from "../core/lists.js" */
/** @import { Session } from "../core/session.js" */

const PARTS = ["trunk", "arm", "leg", "head"];

/** The tab of photos that the figure finder flagged. Each is blurred until it is opened. */
export class Review {
  /**
   * @param {Session} session
   * @param {(item: Item) => Child} actions Stand under the open photo.
   */
  constructor(session, actions) {
    this.session = session;
    this.actions = actions;
    this.grid = new Grid(() => session.redraw());
    this.side = new Side(session, this.grid);
    this.inspector = new Inspector(session);
  }

  view() {
    const { session } = this;
    const feed = assets(session, { flagged: "true" });
    const id = session.state.photo?.asset;
    const tile = (/** @type {Item} */ item, /** @type {number} */ tabindex) => [
      thumb(session, item, { veil: true, props: { tabindex } }),
      h("div.caption", { "aria-hidden": true }, h("span.grow", { title: item.id }, fileName(item.id))),
    ];
    const none =
      feed.items?.length === 0 &&
      blank("check", "Nothing to review", "Photos that may show a body with much bare skin are listed here.");
    return h(
      "div.workspace",
      this.side.listeners(),
      h(
        "section.gallery",
        { "aria-label": "Flagged photos" },
        h(
          "header.bar",
          null,
          h("h2", null, "Flagged"),
          h(
            "span.aside.grow",
            null,
            "These may show a body with much bare skin. A flag is a guess: nothing is hidden or deleted for it.",
          ),
        ),
        feed.items?.length ? this.grid.view({ feed, label: "Flagged photos", rowHeight: 190, tile }) : none,
        feed.error && failure(session, "Cannot list the flagged photos", feed.error),
      ),
      id && this.side.view(id, feed, this.#evidence(id)),
    );
  }

  /** @param {string} asset */
  #evidence(asset) {
    const { session } = this;
    const { value: analysis, error } = session.analysis({ asset });
    if (!analysis) return error ? failure(session, "Cannot open this photo", error) : h("div.stage");
    const { score, skin, segments } = analysis.figure;
    const parts = PARTS.map((part, index) => ({
      part,
      style: termStyle(index),
      found: segments?.filter((s) => s.part === part) ?? [],
    }));
    const src = session.picture({ asset }, "preview") ?? session.picture({ asset }, "thumbnail");
    const bones = parts.map(({ found, style }) =>
      mark(found.map(({ from, to }) => `M${from}L${to}`).join(""), { style, "data-bone": true }),
    );
    return [
      h(
        "div.stage",
        { style: { "--aspect": String(analysis.width / analysis.height) } },
        h("div.fitted", null, src && h("img", { src, alt: "" }), layer(null, bones)),
      ),
      h(
        "div.row",
        null,
        parts.map(
          ({ part, found, style }) =>
            found.length > 0 && h("span.legend", { style }, count(found.length, `${part} segment`)),
        ),
      ),
      h("h3", null, "Why it was flagged"),
      h(
        "dl.facts",
        null,
        h("dt", null, "Figure score"),
        h("dd", null, percent(score)),
        h("dt", null, "Skin"),
        h("dd", null, `${percent(skin)} of the photo`),
      ),
      h(
        "div.row.apart",
        null,
        this.inspector.view(asset, analysis),
        button([icon("search"), "Open in search"], () => session.go({ view: undefined })),
      ),
      this.actions({ ...analysis, id: asset }),
    ];
  }
}
