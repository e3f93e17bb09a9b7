import { h } from "../core/dom.js";
import { capital } from "../core/words.js";
import { button, failure, segmented } from "../parts/controls.js";
import { Gallery } from "../parts/gallery.js";
import { icon } from "../parts/icons.js";
import { boxPath, mark, outlinePath } from "../parts/shapes.js";
import { Side } from "../parts/side.js";
import { Stage } from "../parts/stage.js";
import { Lesson, verdictStyle } from "./lesson.js";

/** @import { Loaded } from "../core/cache.js" */
/** @import { Session } from "../core/session.js" */
/** @import { Concept, Example, Region } from "../core/types.js" */
/** @import { Extras } from "../parts/gallery.js" */
/** @import { Pointing } from "../parts/stage.js" */

/** The tab in which a concept is taught by pointing at examples. */
export class Teaching {
  /** @type {"is" | "not"} What the next click says of a region. */
  #verdict = "is";

  /**
   * @param {Session} session
   * @param {Extras} extras
   */
  constructor(session, extras) {
    this.session = session;
    this.lesson = new Lesson(session);
    this.gallery = new Gallery(session, undefined, extras);
    this.side = new Side(session, this.gallery.grid);
    this.stage = new Stage(session);
  }

  view() {
    const { session, gallery, lesson } = this;
    const { concept, photo } = session.state;
    gallery.update();
    return h(
      "div.workspace.teaching",
      this.side.listeners(),
      h("section.query", { "aria-label": "Concepts", tabindex: -1 }, concept ? lesson.view() : this.#overview()),
      gallery.view(),
      photo?.asset && this.side.view(photo.asset, gallery.feed, this.#photo(photo.asset)),
    );
  }

  #overview() {
    const { session } = this;
    /** @type {Loaded<{concepts: Concept[]}>} */
    const { value, error } = session.peek("concepts");
    const concepts = value?.concepts ?? [];
    const search = (/** @type {string} */ name) => session.start({ kind: "concept", fields: { name } });
    const taught = concepts.filter(({ built_in }) => !built_in);
    const entry = (/** @type {Concept} */ { name, version }) =>
      h(
        "button.entry",
        { type: "button", onclick: () => session.go({ concept: name }) },
        h("strong.grow", null, capital(name)),
        h("span.aside", null, version ? `version ${version}` : "not trained"),
        icon("forward"),
      );
    return [
      h("header.bar", null, h("h2", null, "Concepts")),
      h(
        "div.query-body",
        null,
        h(
          "p.aside",
          null,
          "Click a few examples of something, such as snow or your own product, then search the whole library for it by name.",
        ),
        session.canWrite ? this.#naming(concepts) : h("p.aside", null, "Teaching needs a key that may write."),
        error && failure(session, "Cannot list the concepts", error),
        taught.length > 0 && [h("h3", null, "Taught"), taught.map(entry)],
        h("h3", null, "Built in"),
        h(
          "div.row",
          null,
          concepts.map(
            ({ name, built_in }) =>
              built_in && h("button.chip", { type: "button", onclick: () => search(name) }, capital(name)),
          ),
        ),
      ),
    ];
  }

  /** @param {Concept[]} concepts */
  #naming(concepts) {
    const { session } = this;
    const onsubmit = (/** @type {SubmitEvent} */ event) => {
      event.preventDefault();
      const typed = new FormData(/** @type {HTMLFormElement} */ (event.currentTarget)).get("concept");
      const name = String(typed).normalize().trim().toLowerCase().replace(/\s+/g, " ");
      if (concepts.some((known) => known.built_in && known.name === name))
        session.say(`“${name}” is built in. Choose another name.`, true);
      else if (!/^[\p{L}\p{N}][\p{L}\p{M}\p{N} _-]*$/u.test(name))
        session.say("A name has letters, digits, spaces, dashes and underscores.", true);
      else {
        this.#verdict = "is";
        session.say("");
        session.go({ concept: name });
      }
    };
    return h(
      "form.naming",
      { onsubmit },
      h("input", {
        type: "text",
        name: "concept",
        placeholder: "Name of a new concept",
        "aria-label": "Name of a new concept",
        required: true,
        maxlength: 40,
        autocomplete: "off",
      }),
      h("button.button", { type: "submit", "data-primary": true }, "Teach"),
    );
  }

  /** @param {string} asset */
  #photo(asset) {
    const { session, stage, lesson } = this;
    const { concept } = session.state;
    const { value: analysis, error } = session.analysis({ asset });
    if (!analysis) return error ? failure(session, "Cannot open this photo", error) : h("div.stage");
    const examples = lesson.examples.filter((example) => example.asset === asset && example.state === "usable");
    const negative = this.#verdict === "not";
    /** @param {object} place */
    const add = (place) =>
      concept ? lesson.add({ asset, ...place, negative }) : session.say("Name or choose a concept first.", true);
    /** @type {Pointing} */
    const pointing = {
      pickedStyle(region) {
        const example = examples.find((other) => covers(other, region));
        return example && verdictStyle(example);
      },
      async onregion(region) {
        const example = examples.find((other) => covers(other, region));
        if (example) await lesson.remove(example);
        if (!example || Boolean(example.negative) !== negative) add({ blob: region.id });
      },
      onbox: (box) => add({ box }),
      marks: examples.map((example) =>
        mark(example.outline ? outlinePath(example.outline) : boxPath(example.box), {
          style: verdictStyle(example),
          "data-picked": true,
          "data-dashed": example.negative,
        }),
      ),
    };
    const choose = (/** @type {"is" | "not"} */ verdict) => {
      this.#verdict = verdict;
      session.draw();
    };
    return [
      stage.view({ asset }, analysis, pointing),
      h("div.row", null, stage.looks()),
      concept
        ? h(
            "div.hint",
            null,
            h("span", null, "Next region or box"),
            segmented("The next region", { is: `Is ${concept}`, not: "Is not" }, this.#verdict, choose),
          )
        : h("p.hint", null, "Name or choose a concept, then click its regions here."),
      stage.list({ asset }, analysis, pointing),
      concept &&
        h(
          "div.row.apart",
          null,
          button(`The whole photo is${negative ? " not" : ""} ${concept}`, () => add({})),
        ),
    ];
  }
}

/**
 * An example is kept as a mask and not by a region's id, so it is known by its box.
 * @param {Example} example
 * @param {Region} region
 */
function covers({ box }, region) {
  return box.every((edge, side) => Math.abs(edge - (region.box[side] ?? 0)) < 0.012);
}
