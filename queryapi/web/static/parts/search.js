import { h } from "../core/dom.js";
import { Canvas } from "./canvas.js";
import { Gallery } from "./gallery.js";
import { Marks } from "./marks.js";
import { QueryPanel } from "./query.js";
import { Side } from "./side.js";
import { Viewer } from "./viewer.js";

/** @import { Child } from "../core/dom.js" */
/** @import { Item } from "../core/lists.js" */
/** @import { Session } from "../core/session.js" */
/** @import { Extras } from "./gallery.js" */

/** The whole search: terms, photos and the open photo. The page and the picker each hold one. */
export class Search {
  /**
   * @param {Session} session
   * @param {Extras & {link?: () => string, actions?: (item: Item) => Child}} extras actions stand under an open asset.
   */
  constructor(session, extras) {
    const marks = new Marks(session);
    this.session = session;
    this.extras = extras;
    this.query = new QueryPanel(session, extras.link);
    this.gallery = new Gallery(session, marks, extras);
    this.side = new Side(session, this.gallery.grid);
    this.viewer = new Viewer(session, marks);
    this.canvas = new Canvas(session);
  }

  view() {
    this.gallery.update();
    return h("div.workspace", this.side.listeners(), this.query.view(), this.gallery.view(), this.#side());
  }

  #side() {
    const { session } = this;
    const { photo, painting } = session.state;
    if (painting) return this.side.view("Paint a search", undefined, this.canvas.view());
    if (!photo) return null;
    const { feed } = this.gallery;
    const found = feed?.items?.find(({ id }) => id === photo.asset)?.found;
    const analysis = session.analysis(photo).value;
    const actions = photo.asset && analysis && this.extras.actions?.({ ...analysis, id: photo.asset });
    return this.side.view(session.name(photo), feed, this.viewer.view(photo, found), actions);
  }
}
