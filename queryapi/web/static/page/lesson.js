import { h } from "../core/dom.js";
import { capital, count, percent, sentence } from "../core/words.js";
import { button, confirmation, failure, iconButton, meter } from "../parts/controls.js";
import { icon } from "../parts/icons.js";
import { detail, outlinePath } from "../parts/shapes.js";

/** @import { Loaded } from "../core/cache.js" */
/** @import { Session } from "../core/session.js" */
/** @import { Concept, Example, Model } from "../core/types.js" */

/** The server trains on no fewer. */
const FEWEST_PHOTOS = 3;
/** Examples of each kind that are drawn until more are asked for. */
const SHOWN = 24;

/** @param {Example} example */
export function verdictStyle({ negative }) {
  return { "--term": negative ? "var(--term-1)" : "var(--term-5)" };
}

/** The concept being taught: its examples, and the models trained on them. */
export class Lesson {
  #training = false;
  #deleting = false;
  #shown = SHOWN;
  /** @type {{path: string, error: unknown} | undefined} Why the last training failed. */
  #setback;

  /** @param {Session} session */
  constructor(session) {
    this.session = session;
  }

  get #name() {
    return this.session.state.concept ?? "";
  }

  get #path() {
    return `concepts/${encodeURIComponent(this.#name)}`;
  }

  /** The server knows a concept from its first example on. */
  get #exists() {
    /** @type {Loaded<{concepts: Concept[]}>} */
    const { value } = this.session.peek("concepts");
    return Boolean(value?.concepts.some(({ name, built_in }) => name === this.#name && !built_in));
  }

  /** @returns {Loaded<{examples: Example[]}>} */
  get #listing() {
    return this.#exists ? this.session.peek(`${this.#path}/examples`) : {};
  }

  get examples() {
    return this.#listing.value?.examples ?? [];
  }

  /** @param {object} example */
  add(example) {
    return this.session.write("Cannot add the example.", `${this.#path}/examples`, { json: example });
  }

  /** @param {Example} example */
  remove({ id }) {
    return this.session.write("Cannot remove the example.", `${this.#path}/examples/${encodeURIComponent(id)}`, {
      method: "DELETE",
    });
  }

  view() {
    const { session } = this;
    const { error } = this.#listing;
    const ask = (/** @type {boolean} */ deleting) => () => {
      this.#deleting = deleting;
      session.draw();
    };
    const forget = async () => {
      ask(false)();
      if (await session.write(`Cannot delete ${this.#name}.`, this.#path, { method: "DELETE" }))
        session.go({ concept: undefined, query: undefined });
    };
    return [
      h(
        "header.bar",
        null,
        iconButton("back", "All concepts", () => session.go({ concept: undefined })),
        h("h2.grow", null, capital(this.#name)),
        this.#exists && session.canWrite && iconButton("trash", "Delete this concept", ask(true)),
      ),
      h(
        "div.query-body",
        null,
        error && failure(session, "Cannot list the examples", error),
        this.#trainer(),
        this.#model(),
        this.#exampleList("Examples", false, `Open a photo and click the regions that are ${this.#name}.`),
        this.#exampleList("Counter-examples", true, "Optional. Look-alikes that it gets wrong teach it most."),
      ),
      this.#deleting &&
        confirmation(
          `Delete “${this.#name}”?`,
          "Its examples and models are deleted for good. The photos stay.",
          "Delete",
          forget,
          ask(false),
        ),
    ];
  }

  #trainer() {
    const photos = new Set(
      this.examples.flatMap(({ asset, negative, state }) => (negative || state !== "usable" ? [] : asset)),
    ).size;
    const missing = FEWEST_PHOTOS - photos;
    const props = { "data-primary": true, disabled: missing > 0, "aria-disabled": this.#training };
    return (
      this.session.canWrite && [
        button(this.#training ? "Training…" : "Train", () => this.#train(), props),
        missing > 0 && h("p.aside", null, `It needs examples from ${count(missing, photos ? "more photo" : "photo")}.`),
        this.#setback?.path === this.#path && h("p.fault", { role: "alert" }, sentence(this.#setback.error)),
      ]
    );
  }

  async #train() {
    const { session } = this;
    const path = this.#path;
    if (this.#training) return;
    this.#training = true;
    this.#setback = undefined;
    session.draw();
    try {
      /** @type {Model} */
      const { version } = await session.api.json(`${path}/models`, { method: "POST" });
      session.say(`Version ${version} is trained, and can be searched for.`);
    } catch (error) {
      this.#setback = { path, error };
    }
    this.#training = false;
    session.refresh();
  }

  #model() {
    const { session } = this;
    /** @type {Loaded<Concept>} */
    const { value: concept } = this.#exists ? session.peek(this.#path) : {};
    const model = concept?.models?.find(({ version }) => version === concept.version);
    if (!model) return null;
    const { folds, recall, false_alarms } = model.validation;
    const figure = (/** @type {string} */ name, /** @type {string} */ title, /** @type {number} */ score) =>
      h("div", { title }, h("dt", null, name), h("dd", null, percent(score), meter(score)));
    const matches = () => session.start({ kind: "concept", fields: { name: this.#name } }, { view: "concepts" });
    return h(
      "div.why.model",
      null,
      h("h3", null, `Version ${model.version}`),
      h(
        "dl.features",
        null,
        figure("Finds", "The share of your examples that it accepted", recall),
        figure("False alarms", "The share of counter-examples and other photos that it accepted", false_alarms),
      ),
      h("p.aside", null, `On photos that it had not learned from, in ${folds} folds.`),
      model.stale && h("p.fault", null, "The library has been analysed anew since. Train it again."),
      button([icon("search"), "Show its matches"], matches),
    );
  }

  /**
   * @param {string} title
   * @param {boolean} negative
   * @param {string} hint
   */
  #exampleList(title, negative, hint) {
    const examples = this.examples.filter((example) => Boolean(example.negative) === negative);
    const more = () => {
      this.#shown += 4 * SHOWN;
      this.session.draw();
    };
    return [
      h("h3", null, title, examples.length > 0 && ` (${examples.length})`),
      examples.length === 0
        ? h("p.aside", null, hint)
        : h(
            "ul.cut-outs",
            { "aria-label": title },
            examples.slice(0, this.#shown).map((example) => this.#example(example)),
          ),
      examples.length > this.#shown && button("Show more", more, { "data-quiet": true }),
    ];
  }

  /** @param {Example} example */
  #example(example) {
    const { session } = this;
    const { id, asset, box, outline, state } = example;
    const size = state === "usable" && session.analysis({ asset }).value;
    const title = state === "usable" ? `Open ${asset}` : `Left out, as ${asset} is ${state}`;
    return h(
      "li.example",
      { key: id },
      h(
        "button.cut-out",
        { type: "button", title, onclick: () => session.open({ asset }) },
        state !== "usable" && icon("alert"),
        size && detail(session.picture({ asset }, "thumbnail"), size, box, outline && outlinePath(outline)),
      ),
      session.canWrite && iconButton("close", `Remove the example in ${asset}`, () => this.remove(example)),
    );
  }
}
