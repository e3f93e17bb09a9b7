// <blobworld-picker server="https://photos.example.com" token="…" multiple>

import { Api } from "./core/api.js";
import { h, render } from "./core/dom.js";
import { Session } from "./core/session.js";
import { count, fileName } from "./core/words.js";
import { button, iconButton, notice } from "./parts/controls.js";
import { Dropzone } from "./parts/dropzone.js";
import { Search } from "./parts/search.js";

/** @import { Props } from "./core/dom.js" */
/** @import { Item } from "./core/lists.js" */

/** The search as an element for another app's page. It leaves that page's address and storage alone. */
export class BlobworldPicker extends HTMLElement {
  static observedAttributes = ["server", "token", "multiple"];

  /** @type {Map<string, Item>} In the order of choosing. */
  #chosen = new Map();
  /** The token that the host has been asked to replace. */
  #refused = /** @type {string | undefined} */ (undefined);
  #root = document.createElement("div");
  #api = new Api(this.#server(), "", () => this.#askForToken());
  #session = new Session(this.#api, new Map(), () => this.#paint());
  #dropzone = new Dropzone(this.#session, this);
  #search = new Search(this.#session, {
    badge: (item, props) => this.#tick(item, props),
  });

  constructor() {
    super();
    const style = Object.assign(document.createElement("link"), {
      rel: "stylesheet",
      href: new URL("style/parts.css", import.meta.url).href,
    });
    this.#root.className = "app";
    this.#root.hidden = true;
    // It takes the focus on a click, so that a paste arrives.
    this.#root.tabIndex = -1;
    style.addEventListener("load", () => this.#root.removeAttribute("hidden"));
    this.attachShadow({ mode: "open" }).append(style, this.#root);
  }

  connectedCallback() {
    this.#session.redraw();
  }

  disconnectedCallback() {
    this.#session.forget();
  }

  /**
   * @param {string} name
   * @param {string | null} before
   * @param {string | null} value
   */
  attributeChangedCallback(name, before, value) {
    if (value === before) return;
    if (name === "token") {
      this.#api.token = value?.trim() ?? "";
      // The new token may see other photos. A renewal keeps the query, the choice and the place in the list.
      this.#session.refresh();
    } else {
      this.#chosen.clear();
    }
    if (name === "server") {
      this.#api.server = this.#server();
      this.#session.forget();
      this.#session.state = {};
    }
    this.#session.redraw();
  }

  /** The assets that are ticked now. */
  get chosen() {
    return [...this.#chosen.values()].map(({ id, width, height }) => ({ id, width, height }));
  }

  /** By default, the server that this module came from. */
  #server() {
    const named = this.getAttribute("server")?.trim();
    return named ? new URL(named.replace(/\/?$/, "/"), document.baseURI) : new URL("..", import.meta.url);
  }

  /**
   * @param {string} type
   * @param {object} [detail]
   */
  #announce(type, detail) {
    this.dispatchEvent(new CustomEvent(type, { detail, bubbles: true, composed: true }));
  }

  #askForToken() {
    if (this.#refused === this.#api.token) return;
    this.#refused = this.#api.token;
    this.#announce("blobworld-unauthorized");
  }

  #paint() {
    if (!this.isConnected) return;
    render(this.#root, this.#search.view(), this.#tray(), this.#dropzone.view(), notice(this.#session));
  }

  /** @param {Item} item */
  #toggle(item) {
    if (!this.#chosen.delete(item.id)) {
      if (!this.hasAttribute("multiple")) this.#chosen.clear();
      this.#chosen.set(item.id, item);
    }
    this.#session.draw();
  }

  /**
   * @param {Item} item
   * @param {Props} props
   */
  #tick(item, props) {
    const pressed = { "aria-pressed": this.#chosen.has(item.id), "data-tick": true, ...props };
    return iconButton("check", `Choose ${item.id}`, () => this.#toggle(item), pressed);
  }

  #tray() {
    const session = this.#session;
    const items = [...this.#chosen.values()];
    const { photo = {} } = session.state;
    const id = photo.asset;
    const analysis = id && !this.#chosen.has(id) && session.analysis(photo).value;
    const thumbnails = items.map((item) => {
      const src = session.picture({ asset: item.id }, "thumbnail");
      const props = {
        key: item.id,
        type: "button",
        title: `Leave out ${fileName(item.id)}`,
        onclick: () => this.#toggle(item),
      };
      return h("button.emblem", props, src && h("img", { src, alt: "" }));
    });
    const pick = () => this.#announce("blobworld-pick", { assets: this.chosen });
    return h(
      "div.tray",
      null,
      h("div.tray-photos", null, items.length ? thumbnails : h("span.aside", null, "Tick a photo to choose it.")),
      analysis && button("Choose the open photo", () => this.#toggle({ ...analysis, id })),
      button(items.length ? `Use ${count(items.length, "photo")}` : "Use", pick, {
        "data-primary": true,
        disabled: !items.length,
      }),
    );
  }
}

if (!customElements.get("blobworld-picker")) customElements.define("blobworld-picker", BlobworldPicker);
