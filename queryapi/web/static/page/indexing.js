import { assetPath } from "../core/api.js";
import { h } from "../core/dom.js";
import { assets } from "../core/lists.js";
import { count, duration, number, sentence } from "../core/words.js";
import { button, failure, iconButton, progress } from "../parts/controls.js";
import { icon } from "../parts/icons.js";

/** @import { Child } from "../core/dom.js" */
/** @import { Item } from "../core/lists.js" */
/** @import { Session } from "../core/session.js" */
/** @import { Status } from "../core/types.js" */
/** @import { Upload, Uploads } from "./uploads.js" */
/** @import { Watch } from "./watch.js" */

/**
 * How far indexing has come, in words and as a share if the total is known.
 * @param {Watch} watch
 */
export function headway({ status, waiting }) {
  if (!status || waiting === 0) return { text: "Looking for photos…" };
  const { total, seconds_left, scanning } = status;
  const done = Math.max(total - waiting, 0);
  const left = seconds_left && !scanning ? `, about ${duration(seconds_left)} left` : "";
  return {
    text: `Indexing ${number(done)} of ${number(total)}${scanning ? " so far" : ""}${left}`,
    share: done / total,
  };
}

/** The tab that says what became of each file. */
export class Indexing {
  /**
   * @param {Session} session
   * @param {Watch} watch
   * @param {Uploads} uploads
   */
  constructor(session, watch, uploads) {
    this.session = session;
    this.watch = watch;
    this.uploads = uploads;
  }

  view() {
    const { status } = this.watch;
    return h(
      "div.sheet",
      { tabindex: -1 },
      status &&
        h("div.sheet-body", null, this.#summary(status), this.#refusals(), this.#failed(status), this.#skipped(status)),
    );
  }

  /** @param {Status} status */
  #summary({ indexed, failed, skipped, scan }) {
    const { busy, waiting } = this.watch;
    const { text, share } = headway(this.watch);
    const tallies = Object.entries({ Searchable: indexed, Waiting: waiting, Failed: failed, "Not pictures": skipped });
    return h(
      "section",
      null,
      h("h2", null, busy ? text : "The index is up to date"),
      busy && [progress("Indexing", share), h("p.aside", null, "You can search the photos that are done.")],
      h(
        "dl.tallies",
        null,
        tallies.map(([name, n]) => h("div", null, h("dt", null, name), h("dd", null, number(n)))),
      ),
      scan?.problem &&
        h("p.fault", null, icon("alert"), `The last scan of the source is incomplete. ${sentence(scan.problem)}`),
    );
  }

  #refusals() {
    const { uploads } = this;
    if (uploads.refused.length === 0) return null;
    const taken = uploads.refused.filter(({ problem }) => problem?.status === 412);
    const choices = (/** @type {Upload[]} */ list, all = "") => [
      button(`Keep both${all && " of each"}`, () => uploads.add(list.map((upload) => ({ ...upload, rename: true })))),
      button(`Replace${all}`, () => uploads.add(list.map((upload) => ({ ...upload, replace: true })))),
    ];
    return h(
      "section",
      { "aria-label": "Not added" },
      h(
        "div.row",
        null,
        h("h2.grow", null, "Not added"),
        taken.length > 1 && choices(taken, " all"),
        button("Dismiss all", () => uploads.dismiss(uploads.refused), { "data-quiet": true }),
      ),
      h(
        "ul.files",
        null,
        uploads.refused.map((upload) =>
          taken.includes(upload)
            ? file(upload.id, "The library has a photo of this name.", choices([upload]))
            : file(
                upload.id,
                upload.problem,
                button("Try again", () => uploads.add([upload])),
              ),
        ),
      ),
    );
  }

  /** @param {Status} status */
  #failed({ failed }) {
    const { canWrite } = this.session;
    const retryAll = () => this.#change("Cannot try them again.", "reindex", { json: { state: "failed" } });
    const retry = (/** @type {Item} */ { id }) =>
      canWrite &&
      button("Try again", () => this.#change(`Cannot try ${id} again.`, `${assetPath(id)}/retry`, { method: "POST" }));
    return (
      failed > 0 &&
      h(
        "section",
        { "aria-label": "Failed" },
        h(
          "div.row",
          null,
          h("h2.grow", null, `${count(failed, "picture")} could not be read`),
          canWrite && failed > 1 && button("Try all again", retryAll),
        ),
        this.#files("failed", retry),
      )
    );
  }

  /** @param {Status} status */
  #skipped({ skipped }) {
    const title = `${count(skipped, "file")} ${skipped === 1 ? "is not a picture" : "are not pictures"}`;
    return (
      skipped > 0 &&
      h(
        "section",
        { "aria-label": "Skipped" },
        h("h2", null, title),
        this.#files("skipped", () => null),
      )
    );
  }

  /**
   * @param {string} state
   * @param {(item: Item) => Child} action
   */
  #files(state, action) {
    const feed = assets(this.session, { state, limit: "50" });
    const remove = (/** @type {Item} */ { id, origin }) =>
      origin === "uploaded" &&
      this.session.canWrite &&
      iconButton("trash", `Remove ${id}`, () =>
        this.#change(`Cannot remove ${id}.`, assetPath(id), { method: "DELETE" }),
      );
    return [
      h(
        "ul.files",
        null,
        feed.items?.map((item) => file(item.id, item.reason, [action(item), remove(item)])),
      ),
      feed.error
        ? failure(this.session, "Cannot list the files", feed.error)
        : feed.next && button("Show more", () => feed.more()),
    ];
  }

  /**
   * @param {string} failing
   * @param {string} path
   * @param {import("../core/api.js").Call} call
   */
  async #change(failing, path, call) {
    if (!(await this.session.write(failing, path, call))) return;
    if (call.method !== "DELETE") this.session.say("Queued to be read again.");
    this.watch.look();
  }
}

/**
 * @param {string} id
 * @param {unknown} reason
 * @param {Child} actions
 */
function file(id, reason, actions) {
  return h(
    "li",
    { key: id },
    h("div.grow", null, h("strong", null, id), h("p.aside", null, sentence(reason))),
    h("div.row", null, actions),
  );
}
