import { curl } from "../core/curl.js";
import { control, h } from "../core/dom.js";
import { request, results } from "../core/lists.js";
import { isRegion, isRelation, JOINS, rejoin } from "../core/terms.js";
import { capital, count } from "../core/words.js";
import { card, notButton } from "./card.js";
import { button, dialog, fileButton, iconButton, slider } from "./controls.js";
import { icon } from "./icons.js";
import { concepts, kindOf } from "./kinds.js";

/** @import { Child } from "../core/dom.js" */
/** @import { Feed } from "../core/feed.js" */
/** @import { Item } from "../core/lists.js" */
/** @import { Session } from "../core/session.js" */
/** @import { Branch, Leaf, Term } from "../core/terms.js" */

/** @type {Record<string, Leaf>} The terms that need no example. */
const STARTERS = {
  Dots: { kind: "dots", fields: { color: "yellow", size: "small" } },
  Lines: { kind: "lines", fields: {} },
  Horizon: { kind: "horizon", fields: {} },
  Texture: { kind: "textured", fields: {} },
  Pattern: { kind: "pattern", fields: {} },
  Figure: { kind: "figure", fields: {} },
};

/** The panel in which the query is built. */
export class QueryPanel {
  /** On a narrow screen it is folded away until asked for. */
  unfolded = false;
  /** Text that the clipboard would not take. */
  #uncopied = "";

  /**
   * @param {Session} session
   * @param {(() => string) | undefined} link Gives the address of this search, if it has one.
   */
  constructor(session, link) {
    this.session = session;
    this.link = link;
  }

  view() {
    const { session } = this;
    const { query } = session.state;
    const terms = session.leaves.length;
    return h(
      "section.query",
      { "aria-label": "Search terms", tabindex: -1, "data-unfolded": this.unfolded },
      h(
        "header.bar",
        null,
        h("h2", null, "Search"),
        h(
          "button.fold",
          { type: "button", "aria-expanded": this.unfolded, onclick: () => this.#fold(!this.unfolded) },
          terms ? `Search: ${count(terms, "term")}` : "Search by paint, scenery or a photo",
          icon("down"),
        ),
        query && button("Clear", () => session.start(undefined), { "data-quiet": true }),
      ),
      h(
        "div.query-body",
        null,
        query ? this.#term(query, false, results(session, query)) : guide(),
        this.#starters(),
        query && this.#filters(),
      ),
      query && this.#sharing(query),
      this.#uncopied && this.#copyByHand(),
    );
  }

  /** @param {boolean} unfolded */
  #fold(unfolded) {
    this.unfolded = unfolded;
    this.session.draw();
  }

  /**
   * @param {Term} term
   * @param {boolean} related
   * @param {Feed<Item>} feed
   * @returns {Child}
   */
  #term(term, related, feed) {
    const { session } = this;
    if ("kind" in term) return card(session, term, related, feed);
    const bracketed = term !== session.state.query || term.not;
    return h(
      "div.branch",
      { "data-bracketed": bracketed },
      bracketed && h("div.branch-head", null, "Together", notButton(session, term)),
      term.terms.map((child, index) => [
        index > 0 && this.#joint(term, index - 1),
        this.#term(child, isRelation(term.join), feed),
      ]),
    );
  }

  /**
   * The word between two terms.
   * @param {Branch} branch
   * @param {number} index Of the first.
   */
  #joint(branch, index) {
    const { session } = this;
    const pair = branch.terms.slice(index, index + 2);
    const onchange = (/** @type {Event} */ event) =>
      session.replaceTerm(branch, rejoin(branch, index, control(event).value));
    const swap = () =>
      session.replaceTerm(branch, { ...branch, terms: branch.terms.toSpliced(index, 2, ...pair.toReversed()) });
    return h(
      "div.joint",
      null,
      h(
        "select",
        { "aria-label": "How these two terms are joined", value: branch.join, onchange },
        Object.entries(JOINS).map(([value, text]) =>
          h("option", { value, disabled: isRelation(value) && !pair.every(isRegion) }, text),
        ),
      ),
      iconButton("swap", "Swap these two terms", swap),
    );
  }

  #starters() {
    const { session } = this;
    const chip = (/** @type {Child} */ content, /** @type {Leaf} */ leaf) =>
      h("button.chip", { type: "button", onclick: () => session.addTerm({ ...leaf }) }, content);
    const paint = () => {
      this.unfolded = false;
      session.go({ painting: true, photo: undefined });
    };
    const searchWith = (/** @type {File[]} */ [file]) => {
      this.unfolded = false;
      if (file) session.searchWith(file);
    };
    const known = concepts(session);
    return [
      h(
        "div.row.halves",
        null,
        fileButton([icon("photo"), "Use a photo"], searchWith, { name: "example" }),
        button([icon("paint"), "Paint"], paint),
      ),
      known.length > 0 && [
        h("h3", null, "Add a concept"),
        h(
          "div.row",
          null,
          known.map(({ name }) => chip(capital(name), { kind: "concept", fields: { name } })),
        ),
      ],
      h("h3", null, "Add a structure"),
      h(
        "div.row",
        null,
        Object.entries(STARTERS).map(([name, leaf]) => chip([icon(kindOf(leaf).icon), name], leaf)),
      ),
    ];
  }

  #filters() {
    const { session } = this;
    const { minScore, labels = "" } = session.state;
    const onchange = (/** @type {Event} */ event) => session.go({ labels: control(event).value });
    return [
      h("h3", null, "Narrow"),
      slider({
        label: "Min. score",
        value: minScore || undefined,
        unset: 0,
        onslide: (minScore) => session.go({ minScore }, "minScore"),
      }),
      h(
        "label.field",
        null,
        h("span", null, "Labels"),
        h("input", { type: "text", placeholder: "name=value, …", value: labels, onchange }),
      ),
    ];
  }

  /** @param {Term} query */
  #sharing(query) {
    const { session } = this;
    const local = session.leaves.some(({ leaf }) => leaf.fields.image);
    const copyLink = () =>
      this.#copy(
        this.link?.() ?? "",
        local ? "Link copied. The photo that you dropped stays in this browser." : "Link copied.",
      );
    const copyCurl = () =>
      request(session, query, session.state).then(
        (body) =>
          this.#copy(curl(session.api.url("search"), body, session.api.token !== ""), "The curl command is copied."),
        (error) => session.fail("Cannot write the command.", error),
      );
    return h(
      "div.row.halves.sharing",
      null,
      this.link && button([icon("link"), "Copy link"], copyLink, { "data-quiet": true }),
      button([icon("code"), "Copy as curl"], copyCurl, { "data-quiet": true }),
    );
  }

  /**
   * @param {string} text
   * @param {string} done
   */
  async #copy(text, done) {
    try {
      await navigator.clipboard.writeText(text);
      this.session.say(done);
    } catch {
      // A page on plain HTTP has no clipboard.
      this.#uncopied = text;
      this.session.draw();
    }
  }

  #copyByHand() {
    const close = () => {
      this.#uncopied = "";
      this.session.draw();
    };
    const onfocus = (/** @type {Event} */ event) => control(event).select();
    const text = {
      readonly: true,
      autofocus: true,
      rows: 8,
      "aria-label": "Text to copy",
      value: this.#uncopied,
      onfocus,
    };
    return dialog("Copy this", close, null, h("textarea", text));
  }
}

function guide() {
  return h(
    "ol.guide",
    null,
    h("li", null, h("strong", null, "Open a photo"), " from the library, or drop or paste your own."),
    h("li", null, h("strong", null, "Click a region"), " of it, or drag a box around the thing you want."),
    h("li", null, h("strong", null, "Add more"), " from any photo, and see what matched in each result."),
  );
}
