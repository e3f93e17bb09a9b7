import { assetPath } from "../core/api.js";
import { h } from "../core/dom.js";
import { sentence } from "../core/words.js";
import { button, dialog, failure } from "./controls.js";
import { icon } from "./icons.js";

/** @import { Loaded } from "../core/cache.js" */
/** @import { Session } from "../core/session.js" */
/** @import { Analysis } from "../core/types.js" */

/** A button that opens a dialog with a picture of each stage of an asset's analysis. */
export class Inspector {
  /** @type {string | undefined} */
  #asset;

  /** @param {Session} session */
  constructor(session) {
    this.session = session;
  }

  /**
   * @param {string} asset
   * @param {Analysis} analysis
   */
  view(asset, analysis) {
    const show = (/** @type {string | undefined} */ shown) => () => {
      this.#asset = shown;
      this.session.draw();
    };
    return [
      button([icon("layers"), "Stages"], show(asset), { title: "See each step of the analysis" }),
      this.#asset === asset && stages(this.session, asset, analysis, show(undefined)),
    ];
  }
}

/**
 * @param {Session} session
 * @param {string} asset
 * @param {Analysis} analysis
 * @param {() => void} onclose
 */
function stages(session, asset, { width, height }, onclose) {
  const path = `${assetPath(asset)}/stages`;
  /** @type {Loaded<{stages: {name: string, title: string}[]}>} */
  const { value, error } = session.peek(path);
  const figures = value?.stages.map(({ name, title }) => {
    const picture = session.pictures.peek(`${path}/${name}.png`);
    return h(
      "figure",
      { key: name },
      h(
        "div.plate",
        null,
        picture.value ? h("img", { src: picture.value, alt: "" }) : picture.error && sentence(picture.error),
      ),
      h("figcaption", null, title),
    );
  });
  const style = { "--aspect": String(Math.min(Math.max(width / height, 0.6), 3)) };
  return dialog(
    `How ${asset} was analysed`,
    onclose,
    { "data-wide": true },
    error
      ? failure(session, "Cannot draw the stages", error)
      : h(
          "div.stages",
          { style, tabindex: 0, role: "group", "aria-label": "Stages" },
          figures ?? h("p.aside", { role: "status" }, "Drawing the stages…"),
        ),
  );
}
