import { h } from "../core/dom.js";
import { sentence } from "../core/words.js";
import { icon } from "../parts/icons.js";

/**
 * The form that stands in for the page when the server wants a key.
 * @param {Error | undefined} refusal Why the last key was no good.
 * @param {(key: string, lasting: boolean) => void} onkey
 */
export function signIn(refusal, onkey) {
  const onsubmit = (/** @type {SubmitEvent} */ event) => {
    event.preventDefault();
    const form = new FormData(/** @type {HTMLFormElement} */ (event.currentTarget));
    onkey(
      String(form.get("key"))
        .trim()
        .replace(/^Bearer\s+/i, ""),
      form.has("lasting"),
    );
  };
  return h(
    "form.sign-in",
    { onsubmit },
    icon("key"),
    h("h2", null, "This library needs a key"),
    h("p.aside", null, "Paste an API key or a token. Whoever runs the server can make one for you."),
    h("input", {
      type: "password",
      name: "key",
      "aria-label": "Key or token",
      autocomplete: "current-password",
      required: true,
      autofocus: true,
    }),
    refusal && h("p.fault", { role: "alert" }, sentence(refusal)),
    h("label.tick", null, h("input", { type: "checkbox", name: "lasting" }), "Remember it in this browser"),
    h("button.button", { type: "submit", "data-primary": true }, "Open the library"),
  );
}
