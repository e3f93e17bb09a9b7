import { control, h } from "../core/dom.js";
import { percent, sentence } from "../core/words.js";
import { icon } from "./icons.js";

/** @import { Child, Props } from "../core/dom.js" */
/** @import { Session } from "../core/session.js" */
/** @import { Icon } from "./icons.js" */

/**
 * @param {Child} content
 * @param {() => unknown} onclick
 * @param {Props} [props]
 */
export function button(content, onclick, props) {
  return h("button.button", { type: "button", onclick, ...props }, content);
}

/**
 * @param {Icon} name
 * @param {string} label
 * @param {() => unknown} onclick
 * @param {Props} [props]
 */
export function iconButton(name, label, onclick, props) {
  return h("button.icon-button", { type: "button", "aria-label": label, title: label, onclick, ...props }, icon(name));
}

/**
 * A button that opens the file chooser.
 * @param {Child} content
 * @param {(files: File[]) => void} onfiles
 * @param {Props} [props] Of the input.
 */
export function fileButton(content, onfiles, props) {
  /** @param {Event} event */
  const onchange = (event) => {
    const files = [...(control(event).files ?? [])];
    control(event).value = "";
    if (files.length) onfiles(files);
  };
  const accept = "image/*,.heic,.heif,.avif,.tif,.tiff";
  return h("label.button", null, content, h("input.unseen", { type: "file", accept, onchange, ...props }));
}

/**
 * One of a few choices, side by side.
 * @template {string} T
 * @param {string} label
 * @param {Record<T, string>} choices
 * @param {T} chosen
 * @param {(choice: T) => void} onchoose
 */
export function segmented(label, choices, chosen, onchoose) {
  const entries = /** @type {[T, string][]} */ (Object.entries(choices));
  return h(
    "div.segmented",
    { role: "group", "aria-label": label },
    entries.map(([value, text]) =>
      h("button", { type: "button", "aria-pressed": value === chosen, onclick: () => onchoose(value) }, text),
    ),
  );
}

/**
 * @param {string} label
 * @param {Record<string, string>} choices The text of each value; "" stands for none.
 * @param {string | undefined} value
 * @param {(value: string | undefined) => void} onchoose
 */
export function select(label, choices, value = "", onchoose) {
  const options = Object.entries(Object.hasOwn(choices, value) ? choices : { ...choices, [value]: value });
  return h(
    "label.field",
    null,
    h("span", null, label),
    h(
      "select",
      { value, onchange: (/** @type {Event} */ event) => onchoose(control(event).value || undefined) },
      options.map(([choice, text]) => h("option", { value: choice }, text)),
    ),
  );
}

/**
 * @param {string} label
 * @param {boolean} checked
 * @param {(checked: boolean) => void} ontick
 */
export function tick(label, checked, ontick) {
  const onchange = (/** @type {Event} */ event) => ontick(control(event).checked);
  return h("label.tick", null, h("input", { type: "checkbox", checked, onchange }), label);
}

/**
 * @typedef {object} Slider
 * @property {string} label
 * @property {number | undefined} value
 * @property {(value: number | undefined) => void} onslide
 * @property {number} [min]
 * @property {number} [max]
 * @property {number} [step]
 * @property {(value: number) => string} [format]
 * @property {number} [unset] Where it rests without a value. With this, the value can be cleared.
 */

/** @param {Slider} slider */
export function slider({ label, value, onslide, min = 0, max = 1, step = 0.01, format = percent, unset }) {
  const text = value === undefined ? "any" : format(value);
  const range = { type: "range", min, max: Math.max(max, value ?? 0), step, value: value ?? unset };
  const style = { "--share": String(((range.value ?? min) - min) / (range.max - min)) };
  const oninput = (/** @type {Event} */ event) => onslide(control(event).valueAsNumber);
  return h(
    "div.field",
    { "data-unset": value === undefined },
    h("span", { "aria-hidden": true }, label),
    h("input", { ...range, "aria-label": label, "aria-valuetext": text, style, oninput }),
    unset !== undefined && value !== undefined
      ? h(
          "button.reading",
          { type: "button", title: `Any ${label.toLowerCase()}`, onclick: () => onslide(undefined) },
          text,
        )
      : h("span.reading", { "aria-hidden": true }, text),
  );
}

/**
 * A bar that is as long as a score.
 * @param {number} score
 */
export function meter(score) {
  return h("span.meter", { style: { "--share": String(score) } });
}

/**
 * @param {string} label
 * @param {number | undefined} share Absent while the end is unknown.
 */
export function progress(label, share) {
  const known = share !== undefined;
  return h("span.meter.progress", {
    role: "progressbar",
    "aria-label": label,
    "aria-valuenow": known ? Math.round(100 * share) : undefined,
    style: known ? { "--share": String(share) } : undefined,
  });
}

/**
 * What stands in place of a list or a photo.
 * @param {Icon} name
 * @param {string} title
 * @param {Child} text
 * @param {Child[]} actions
 */
export function blank(name, title, text, ...actions) {
  return h("div.blank", null, icon(name), h("h3", null, title), h("p", null, text), h("div.row", null, actions));
}

/**
 * @param {Session} session
 * @param {string} title
 * @param {Error & {status?: number}} error
 */
export function failure(session, title, error) {
  // A picker's host has been asked for another token, and it is most likely on its way.
  if (error.status === 401) {
    const text = session.api.token ? sentence(error) : "This library needs a token.";
    return h("div.waiting", { role: "status" }, blank("key", "Waiting for access", text));
  }
  const retry = button("Try again", () => session.retry());
  return h("div.failure", { role: "alert" }, blank("alert", title, sentence(error), retry));
}

/**
 * A modal dialog, which is open for as long as it is drawn.
 * @param {string} title
 * @param {() => void} onclose
 * @param {Props | null} props
 * @param {Child[]} content
 */
export function dialog(title, onclose, props, ...content) {
  /** @param {Event} event */
  const close = (event) => /** @type {Element} */ (event.currentTarget).closest("dialog")?.close();
  const ref = (/** @type {HTMLDialogElement} */ element) => {
    if (element.dataset.shown) return;
    element.dataset.shown = "yes";
    element.showModal();
  };
  const onkeydown = (/** @type {Event} */ event) => event.stopPropagation();
  return h(
    "dialog",
    { "aria-label": title, closedby: "any", ref, onclose, onkeydown, ...props },
    h("header.bar", null, h("h2.grow", null, title), iconButton("close", "Close", onclose, { onclick: close })),
    content,
  );
}

/**
 * A dialog that asks before something is lost.
 * @param {string} title
 * @param {string} text
 * @param {string} verb
 * @param {() => void} onyes
 * @param {() => void} onno
 */
export function confirmation(title, text, verb, onyes, onno) {
  const answers = [button("Keep it", onno, { autofocus: true }), button(verb, onyes, { "data-danger": true })];
  return dialog(title, onno, null, h("p", null, text), h("div.row.ending", null, answers));
}

/**
 * The session's latest notice. The live regions are always there, as screen readers need.
 * @param {Session} session
 */
export function notice(session) {
  const { text, failed, offer } = session.notice ?? {};
  const accept = () => {
    session.say("");
    offer?.run();
  };
  const dismiss = iconButton("close", "Dismiss", () => session.say(""));
  return h(
    "div.notices",
    null,
    h(
      "div",
      { role: "status" },
      text && !failed && h("p.notice", null, h("span", null, text), offer && button(offer.text, accept)),
    ),
    h("div", { role: "alert" }, failed && h("p.notice.failed", null, icon("alert"), h("span", null, text), dismiss)),
  );
}
