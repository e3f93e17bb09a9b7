import { assetPath } from "../core/api.js";
import { h } from "../core/dom.js";
import { icon } from "./icons.js";

/** @import { Child, Props } from "../core/dom.js" */
/** @import { Item } from "../core/lists.js" */
/** @import { Session } from "../core/session.js" */

/**
 * A thumbnail that opens its photo.
 * @param {Session} session
 * @param {Item} item
 * @param {object} options
 * @param {Props} options.props
 * @param {boolean} [options.veil] Blur it, until it has been opened.
 * @param {Child} [options.overlay]
 */
export function thumb(session, { id, width = 3, height = 2 }, { props, veil, overlay }) {
  const { value: src, error } = session.pictures.peek(`${assetPath(id)}/thumbnail`);
  const veiled = Boolean(veil) && !session.opened.has(id);
  const picture = h("img", { src, alt: "", draggable: "false", decoding: "async" });
  return h(
    "button.thumb",
    {
      type: "button",
      "aria-label": veiled ? `Open to see ${id}` : id,
      "aria-current": session.state.photo?.asset === id,
      "data-veiled": veiled,
      onclick: () => session.open({ asset: id }),
      ...props,
    },
    src && h("span.fitted", { style: { "--aspect": String(width / height) } }, picture, !veiled && overlay),
    veiled ? h("span.veil", null, icon("eye"), "Open to see") : error && icon("alert"),
  );
}
