import { h } from "../core/dom.js";
import { samePhoto } from "../core/terms.js";
import { percent } from "../core/words.js";
import { button, failure, segmented } from "./controls.js";
import { icon } from "./icons.js";
import { Inspector } from "./inspector.js";
import { matchMarks, matchTable, queryFrom } from "./matches.js";
import { mark, placePath, regionOf, termStyle } from "./shapes.js";
import { Stage } from "./stage.js";

/** @import { Found } from "../core/lists.js" */
/** @import { Session } from "../core/session.js" */
/** @import { Leaf } from "../core/terms.js" */
/** @import { Analysis, Fields, Region, Source } from "../core/types.js" */
/** @import { Marks } from "./marks.js" */
/** @import { Pointing } from "./stage.js" */

/** What becomes of the next region, once there is a query. */
const USES = { and: "And", or: "Or", not: "Not", anew: "New search" };

/** The open photo: where terms are taken from, and where a result says why it was found. */
export class Viewer {
  /** @type {keyof typeof USES} */
  #use = "and";
  /** The search in which that was chosen. */
  #chosenIn = 0;

  /**
   * @param {Session} session
   * @param {Marks} marks
   */
  constructor(session, marks) {
    this.session = session;
    this.marks = marks;
    this.stage = new Stage(session);
    this.inspector = new Inspector(session);
  }

  /**
   * @param {Source} photo
   * @param {Found | undefined} result
   */
  view(photo, result) {
    const { session, stage } = this;
    const { value: analysis, error } = session.analysis(photo);
    if (!analysis) return error ? failure(session, "Cannot open this photo", error) : h("div.stage");

    if (this.#use !== "anew" && this.#chosenIn !== session.searches) this.#use = "and";
    const own = session.leaves.flatMap(({ leaf }, index) =>
      leaf.kind === "like" && samePhoto(leaf.fields, photo) ? [{ leaf, index }] : [],
    );
    // That an example matches itself needs no explaining.
    const found = own.length === session.leaves.length ? undefined : result;
    const termOf = (/** @type {Region} */ region) => own.find(({ leaf }) => regionOf(analysis, leaf.fields) === region);
    const whole = own.find(({ leaf }) => !placePath(analysis, leaf.fields))?.leaf;
    /** @param {Fields} place It narrows a search for the whole photo, and adds to any other. */
    const take = (place) => {
      const leaf = { kind: "like", fields: { ...photo, ...place } };
      if (whole && !whole.not && this.#use === "and") session.replaceTerm(whole, leaf);
      else this.#add(leaf);
    };
    /** @type {Pointing} */
    const pointing = {
      pickedStyle(region) {
        const term = termOf(region);
        return term && termStyle(term.index);
      },
      onregion: (region) => {
        const term = termOf(region);
        if (term && this.#use !== "anew") session.replaceTerm(term.leaf, undefined);
        else take({ blob: region.id });
      },
      onbox: (box) => take({ box }),
      marks: [
        found && matchMarks(found),
        own.map(({ leaf, index }) =>
          mark(placePath(analysis, leaf.fields) ?? "", { style: termStyle(index), "data-picked": true }),
        ),
      ],
    };
    const toggleWhole = () => (whole ? session.replaceTerm(whole, undefined) : take({}));
    const addPattern = () => this.#add({ kind: "pattern", fields: { ...photo } });
    const { asset } = photo;
    return [
      stage.view(photo, analysis, pointing),
      h("div.row.spread", null, stage.looks(), asset && this.inspector.view(asset, analysis)),
      this.#uses(),
      found && this.#why(found),
      stage.list(photo, analysis, pointing),
      h("h3", null, "Or search with"),
      h(
        "div.row",
        null,
        h(
          "button.chip",
          { type: "button", "aria-pressed": Boolean(whole), onclick: toggleWhole },
          icon("photo"),
          "The whole photo",
        ),
        h(
          "button.chip",
          { type: "button", onclick: () => take({ box: [0.25, 0.25, 0.75, 0.75] }) },
          icon("box"),
          "A box",
        ),
        analysis.patterns?.length
          ? h("button.chip", { type: "button", onclick: addPattern }, icon("pattern"), "Its pattern")
          : null,
      ),
      facts(analysis),
    ];
  }

  #uses() {
    const choose = (/** @type {keyof typeof USES} */ use) => {
      this.#use = use;
      this.#chosenIn = this.session.searches;
      this.session.draw();
    };
    if (!this.session.state.query) return h("p.hint", null, "Click a region or drag a box to search for it.");
    return h(
      "div.hint",
      null,
      h("span", null, "Next region or box"),
      segmented("Use of the next region", USES, this.#use, choose),
    );
  }

  /** @param {Leaf} leaf */
  #add(leaf) {
    const { session } = this;
    const use = session.state.query ? this.#use : "and";
    if (use === "anew") session.start(leaf);
    else if (use === "not") session.addTerm({ ...leaf, not: true });
    else session.addTerm(leaf, use);
  }

  /** @param {Found} found */
  #why(found) {
    const { session } = this;
    return h(
      "div.why",
      null,
      h("div.row", null, h("h3.grow", null, `Why it scores ${percent(found.score)}`), this.marks.buttons(found.asset)),
      matchTable(session, found),
      button([icon("search"), "Search from this photo"], () => session.start(queryFrom(found.asset, found))),
    );
  }
}

/** @param {Analysis} analysis */
function facts({ width, height, palette, tags, labels = {} }) {
  const rows = [
    ["Size", `${width} × ${height}`],
    ["Tags", tags?.join(", ")],
    ...Object.entries(labels).map(([name, values]) => [name, values.join(", ")]),
  ];
  const swatches = (palette ?? []).map(({ name, hex, share }) =>
    h("span", { title: `${name} ${percent(share)}`, style: { "background-color": hex, "flex-grow": String(share) } }),
  );
  return [
    h("h3", null, "About"),
    h(
      "div.palette",
      { role: "img", "aria-label": `Colours: ${palette?.map(({ name }) => name).join(", ")}` },
      swatches,
    ),
    h(
      "dl.facts",
      null,
      rows.map(([name, value]) => value && [h("dt", null, name), h("dd", null, value)]),
    ),
  ];
}
