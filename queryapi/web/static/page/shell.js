import { Api, assetPath, Problem } from "../core/api.js";
import { h, render } from "../core/dom.js";
import { Session } from "../core/session.js";
import { capital, count, number, sentence } from "../core/words.js";
import { blank, button, confirmation, fileButton, iconButton, notice, progress } from "../parts/controls.js";
import { Dropzone } from "../parts/dropzone.js";
import { icon } from "../parts/icons.js";
import { termTitle } from "../parts/kinds.js";
import { Search } from "../parts/search.js";
import { Address } from "./address.js";
import { headway, Indexing } from "./indexing.js";
import { Review } from "./review.js";
import { recall, remember } from "./settings.js";
import { LastingShelf } from "./shelf.js";
import { signIn } from "./signin.js";
import { Teaching } from "./teaching.js";
import { UPLOADS, Uploads } from "./uploads.js";
import { Watch } from "./watch.js";

/** @import { Item } from "../core/lists.js" */
/** @import { Zone } from "../parts/dropzone.js" */

/** The page: the search that the picker has too, and the tabs for looking after a library. */
export class Page {
  /** @type {Problem | undefined} The server wants another key. */
  #refusal;
  /** @type {string | undefined} The upload whose removal awaits a yes. */
  #doomed;

  /** @param {Element} root */
  constructor(root) {
    const api = new Api(new URL(".", location.href), recall("key"), (problem) => this.#refuse(problem));
    this.shelf = new LastingShelf();
    const session = new Session(api, this.shelf, () => render(root, this.#view()));
    const actions = (/** @type {Item} */ item) => this.#removal(item);
    this.session = session;
    this.address = new Address(session);
    this.watch = new Watch(session);
    this.uploads = new Uploads(session, (sent, refused) => this.#uploaded(sent, refused));
    this.dropzone = new Dropzone(session, document);
    const library = { empty: () => this.#empty(), total: () => this.watch.status?.indexed };
    this.tabs = {
      search: new Search(session, { ...library, actions, link: () => this.address.link }),
      concepts: new Teaching(session, library),
      review: new Review(session, actions),
      indexing: new Indexing(session, this.watch, this.uploads),
    };
  }

  start() {
    document.documentElement.style.colorScheme = recall("theme");
    this.address.read();
    this.watch.look();
  }

  get #tab() {
    const { view = "" } = this.session.state;
    return /** @type {keyof Page["tabs"]} */ (Object.hasOwn(this.tabs, view) ? view : "search");
  }

  #view() {
    const { session } = this;
    if (this.#refusal) {
      const form = signIn(session.api.token ? this.#refusal : undefined, (key, lasting) => this.#useKey(key, lasting));
      return [h("header.top", null, brand()), h("main", null, form)];
    }
    const terms = session.leaves.map(({ leaf }) => termTitle(session, leaf)).join(", ");
    document.title = [this.#tab === "search" ? terms : capital(this.#tab), "Blobworld"].filter(Boolean).join(" – ");
    /** @type {Zone} */
    const adding = {
      icon: "upload",
      title: "Add to the library",
      text: "Photos, or folders of them.",
      take: (transfer) => this.uploads.addDrop(transfer),
    };
    return [
      this.#top(),
      this.watch.error &&
        h("p.banner", { role: "alert" }, icon("alert"), `${sentence(this.watch.error)} Trying again…`),
      h("main", { key: this.#tab }, this.tabs[this.#tab].view()),
      session.canWrite ? this.dropzone.view(adding) : this.dropzone.view(),
      this.#doomed && this.#confirmRemoval(this.#doomed),
      notice(session),
    ];
  }

  #top() {
    const { session, watch } = this;
    const tab = (/** @type {string} */ name, /** @type {string} */ text, badge = 0) => {
      const onclick = () => {
        // A photo stays open between the two tabs that point at regions.
        const kept = [name, this.#tab].every((side) => side === "search" || side === "concepts");
        session.go({
          view: name === "search" ? undefined : name,
          painting: undefined,
          photo: kept ? session.state.photo : undefined,
        });
      };
      return h(
        "button",
        { type: "button", "aria-current": name === this.#tab && "page", onclick },
        text,
        badge > 0 && [" ", h("span.badge", null, number(badge))],
      );
    };
    return h(
      "header.top",
      null,
      brand(),
      h(
        "nav",
        { "aria-label": "Sections" },
        tab("search", "Search"),
        tab("concepts", "Concepts"),
        tab("review", "Review", watch.status?.flagged),
        tab("indexing", "Indexing", (watch.status?.failed ?? 0) + this.uploads.refused.length),
      ),
      h(
        "div.activity",
        null,
        this.#activity(),
        watch.behind && button("Show changes", () => watch.catchUp(), { "data-quiet": true }),
      ),
      session.canWrite && this.#addButton(),
      iconButton("theme", "Switch between light and dark", switchTheme),
      session.api.token && iconButton("key", "Forget the key", () => this.#useKey("", false)),
    );
  }

  #activity() {
    const { uploads, watch } = this;
    if (!uploads.busy && !watch.busy) return null;
    const { sent, total } = uploads;
    const { text, share } = uploads.busy
      ? { text: `Adding ${number(sent)} of ${count(total, "photo")}`, share: sent / total }
      : headway(watch);
    return [h("span.aside", null, text), progress(uploads.busy ? "Adding" : "Indexing", share)];
  }

  #addButton() {
    return fileButton([icon("upload"), "Add photos"], (files) => this.uploads.addFiles(files), {
      name: "add",
      multiple: true,
    });
  }

  #empty() {
    const { session, watch } = this;
    if (!watch.status) return null;
    if (watch.busy) return blank("layers", "Finding regions", "The first photos appear here in a moment.");
    const { failed, skipped, scan } = watch.status;
    const why = button("See why", () => session.go({ view: "indexing" }));
    if (failed + skipped > 0 || scan?.problem) {
      const text = scan?.problem
        ? sentence(scan.problem)
        : `${count(failed + skipped, "file")} came in, and none could be read as a photo.`;
      return blank("alert", "No photos yet", text, why, session.canWrite && this.#addButton());
    }
    return session.canWrite
      ? blank(
          "photo",
          "The library is empty",
          "Drop photos on this page, or copy them into the folder or bucket that the server watches. They appear here as they are indexed.",
          this.#addButton(),
        )
      : blank("photo", "No photos to show", "The library is empty, or your key sees none of it. Ask whoever runs it.");
  }

  /**
   * @param {number} sent
   * @param {number} refused
   */
  #uploaded(sent, refused) {
    const { session } = this;
    session.refresh();
    this.watch.look();
    if (refused > 0) {
      session.go({ view: "indexing", photo: undefined });
      session.say(`${count(refused, "file")} could not be added.${sent ? ` ${number(sent)} could.` : ""}`);
    } else {
      const show = () => session.start(undefined, { prefix: UPLOADS, photo: undefined });
      session.say(`Added ${count(sent, "photo")}.`, false, { text: "Show", run: show });
    }
  }

  /**
   * Only uploads can be removed here. Any other photo belongs to its source.
   * @param {Item} item
   */
  #removal({ id, origin }) {
    const ask = button([icon("trash"), "Remove from the library"], () => this.#doom(id), { "data-danger": true });
    return origin === "uploaded" && this.session.canWrite && h("div.row.apart", null, ask);
  }

  /** @param {string | undefined} id */
  #doom(id) {
    this.#doomed = id;
    this.session.draw();
  }

  /** @param {string} id */
  #confirmRemoval(id) {
    const { session } = this;
    const remove = async () => {
      this.#doom(undefined);
      if (!(await session.write(`Cannot remove ${id}.`, assetPath(id), { method: "DELETE" }))) return;
      session.open(undefined);
      session.say(`Removed ${id}.`);
      this.watch.look();
    };
    const text = `The library’s copy of ${id} is deleted for good.`;
    return confirmation("Remove this photo?", text, "Remove", remove, () => this.#doom(undefined));
  }

  /** @param {Problem} problem */
  #refuse(problem) {
    this.#refusal = problem;
    this.session.redraw();
  }

  /**
   * @param {string} key "" signs out.
   * @param {boolean} lasting
   */
  #useKey(key, lasting) {
    const { session } = this;
    session.api.token = key;
    // No header could carry it, and fetch would fail as if the server were away.
    if (/[^ -~]/.test(key))
      return this.#refuse(new Problem("a key has no accents, curly quotes or other such characters"));
    remember("key", key, lasting ? "localStorage" : "sessionStorage");
    if (!key) this.shelf.clear();
    this.#refusal = undefined;
    session.forget();
    this.watch.forget();
    this.watch.look();
    session.draw();
  }
}

function brand() {
  return h("h1", null, h("a", { href: "#" }, h("img", { src: "static/icon.svg", alt: "" }), "Blobworld"));
}

/** Going back to the system's choice follows the system again. */
function switchTheme() {
  const { style } = document.documentElement;
  const opposite = matchMedia("(prefers-color-scheme: dark)").matches ? "light" : "dark";
  style.colorScheme = style.colorScheme === opposite ? "" : opposite;
  remember("theme", style.colorScheme);
}
