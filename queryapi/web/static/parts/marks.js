import { h } from "../core/dom.js";
import { count } from "../core/words.js";
import { button, iconButton } from "./controls.js";

/** @import { Props } from "../core/dom.js" */
/** @import { Session } from "../core/session.js" */

/** @typedef {"right" | "wrong"} Verdict */

/** The API's limit on each list. */
const MOST = 50;

/** Results marked right or wrong. They wait for "Refine", so that photos do not move from under the pointer. */
export class Marks {
  /** @type {Map<string, Verdict>} */
  #verdicts = new Map();
  /** The search, and the marks applied to it, that they were last in step with. */
  #base = "";

  /** @param {Session} session */
  constructor(session) {
    this.session = session;
  }

  get #current() {
    const { state, searches } = this.session;
    const base = JSON.stringify([searches, state.right, state.wrong]);
    if (base !== this.#base) {
      this.#verdicts = new Map();
      for (const id of state.right ?? []) this.#verdicts.set(id, "right");
      for (const id of state.wrong ?? []) this.#verdicts.set(id, "wrong");
    }
    this.#base = base;
    return this.#verdicts;
  }

  /** @param {string} id */
  of(id) {
    return this.#current.get(id);
  }

  /** @param {Verdict} verdict */
  #all(verdict) {
    return [...this.#current.keys()].filter((id) => this.of(id) === verdict);
  }

  /**
   * @param {string} id
   * @param {Verdict} verdict
   */
  toggle(id, verdict) {
    if (this.of(id) === verdict) this.#current.delete(id);
    else if (this.#all(verdict).length < MOST) this.#current.set(id, verdict);
    else this.session.say(`At most ${MOST} results can be marked ${verdict}.`, true);
    this.session.draw();
  }

  /**
   * @param {string} id
   * @param {Props} [props]
   */
  buttons(id, props) {
    return /** @type {const} */ (["right", "wrong"]).map((verdict) =>
      iconButton(verdict, `Mark as ${verdict}`, () => this.toggle(id, verdict), {
        "aria-pressed": this.of(id) === verdict,
        "data-verdict": verdict,
        ...props,
      }),
    );
  }

  /** The offer to refine, or the note that the results are refined. */
  view() {
    const { session } = this;
    const [right, wrong] = [this.#all("right"), this.#all("wrong")];
    const applied = String([session.state.right ?? [], "", session.state.wrong ?? []]) === String([right, "", wrong]);
    if (!applied) {
      const refine = () => session.go({ right, wrong });
      return button(`Refine with ${count(right.length + wrong.length, "mark")}`, refine, { "data-primary": true });
    }
    const forget = () => session.go({ right: undefined, wrong: undefined });
    return (
      right.length + wrong.length > 0 &&
      h(
        "span.aside",
        null,
        `Refined by ${right.length} right, ${wrong.length} wrong. `,
        h("button.link", { type: "button", onclick: forget }, "Undo"),
      )
    );
  }
}
