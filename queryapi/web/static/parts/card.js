import { h } from "../core/dom.js";
import { leaves } from "../core/terms.js";
import { count, fileName, sentence } from "../core/words.js";
import { hex } from "./colors.js";
import { iconButton } from "./controls.js";
import { icon } from "./icons.js";
import { FEATURES, kindOf } from "./kinds.js";
import { detail, placePath, regionOf, termStyle } from "./shapes.js";

/** @import { Problem } from "../core/api.js" */
/** @import { Feed } from "../core/feed.js" */
/** @import { Item } from "../core/lists.js" */
/** @import { Session } from "../core/session.js" */
/** @import { Leaf, Term } from "../core/terms.js" */
/** @import { Edit } from "./kinds.js" */

/**
 * One term of the query, with its controls.
 * @param {Session} session
 * @param {Leaf} leaf
 * @param {boolean} related It stands in a relation, where it cannot be negated.
 * @param {Feed<Item>} results
 */
export function card(session, leaf, related, results) {
  const problem = /** @type {Problem | undefined} */ (results.error);
  const index = session.leaves.findIndex((other) => other.leaf === leaf);
  const { fields } = leaf;
  const kind = kindOf(leaf);
  const title = kind.title(fields, session);
  /** @type {Edit} */
  const edit = (changes, gesture) => session.editTerm(leaf, changes, gesture && `${gesture} ${index}`);
  const atFault = problem?.location?.startsWith(session.leaves[index]?.place ?? "");
  const examples = (fields.toward?.length ?? 0) + (fields.away?.length ?? 0);
  return h(
    "div.card",
    { role: "group", "aria-label": `Term ${index + 1}: ${title}`, "data-not": leaf.not, style: termStyle(index) },
    h(
      "div.card-head",
      null,
      emblem(session, leaf, index),
      h("div.titles", null, h("strong", { title }, title), h("span", null, fileName(session.name(fields)))),
      !related && notButton(session, leaf),
      iconButton("close", "Remove this term", () => session.replaceTerm(leaf, undefined)),
    ),
    atFault && h("p.fault", null, sentence(problem)),
    kind.controls?.(fields, edit, session),
    refinement(leaves(results.items?.[0]?.found?.adjusted)[index]?.leaf),
    examples > 0 &&
      h(
        "p.aside",
        null,
        `Adjusted by ${count(examples, "marked photo")}. `,
        h("button.link", { type: "button", onclick: () => edit({ toward: undefined, away: undefined }) }, "Undo"),
      ),
    kind.more && h("details", null, h("summary", null, "More"), kind.more(fields, edit, session)),
  );
}

/**
 * What marked results made of a term.
 * @param {Leaf | undefined} adjusted
 */
function refinement(adjusted) {
  const { toward = [], away = [], weights = {} } = adjusted?.fields ?? {};
  if (toward.length + away.length === 0) return null;
  const moves = [
    toward.length && `toward ${count(toward.length, "photo")}`,
    away.length && `away from ${count(away.length, "photo")}`,
  ];
  const weighed = Object.entries(weights).flatMap(([name, weight]) =>
    weight ? `${FEATURES[name]?.toLowerCase()} ${weight}` : [],
  );
  return h(
    "p.refinement",
    null,
    `Moved ${moves.filter(Boolean).join(" and ")}.`,
    weighed.length > 0 && ` Weighs ${weighed.join(", ")}.`,
  );
}

/**
 * @param {Session} session
 * @param {Term} term
 */
export function notButton(session, term) {
  const onclick = () => session.replaceTerm(term, { ...term, not: !term.not });
  const title = "Find photos without this";
  return h("button.not", { type: "button", title, "aria-pressed": Boolean(term.not), onclick }, "not");
}

/**
 * The picture of a term. It leads back to where the term was made.
 * @param {Session} session
 * @param {Leaf} leaf
 * @param {number} index
 */
function emblem(session, leaf, index) {
  const { fields } = leaf;
  const { asset, image } = fields;
  const number = h("span.number", null, index + 1);
  if (asset || image) {
    const analysis = session.analysis(fields).value;
    const box = fields.box ?? regionOf(analysis, fields)?.box;
    const picture =
      analysis && detail(session.picture(fields, "thumbnail"), analysis, box, placePath(analysis, fields));
    const onclick = () => session.open(image ? { image } : { asset });
    return h("button.emblem", { type: "button", title: `Open ${session.name(fields)}`, onclick }, picture, number);
  }
  if (leaf.kind === "paint") {
    const onclick = () => session.go({ painting: true, photo: undefined });
    const style = { "background-color": hex(fields.color) };
    return h("button.emblem", { type: "button", title: "Open the canvas", style, onclick }, number);
  }
  return h("span.emblem", null, icon(kindOf(leaf).icon), number);
}
