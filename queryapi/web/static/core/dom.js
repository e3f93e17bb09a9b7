// Views describe elements with h(), and render() makes the document agree.
// Elements are kept where they can be, so focus, scrolling and drags outlive a
// redraw. A string only ever becomes a text node or an attribute's value.

/** @typedef {{tag: string, props: Props, children: (View | string)[]}} View */
/** @typedef {View | string | number | boolean | null | undefined | Children} Child */
/** @typedef {Child[]} Children */

/**
 * Attributes, but for key (identity among siblings), ref (called after each
 * render), style (CSS properties), value, checked, and listeners named on….
 * @typedef {Record<string, unknown>} Props
 */

/** @type {WeakMap<Node, View>} */
const shown = new WeakMap();

/**
 * @param {string} selector A tag, then any classes: "button.primary".
 * @param {Props | null} [props]
 * @param {Child[]} children
 * @returns {View}
 */
export function h(selector, props, ...children) {
  const [tag = "div", ...classes] = selector.split(".");
  return {
    tag,
    props: classes.length ? { class: classes.join(" "), ...props } : (props ?? {}),
    children: flatten(children),
  };
}

/**
 * @param {Child[]} children
 * @returns {(View | string)[]}
 */
function flatten(children) {
  return children.flatMap((child) => {
    if (Array.isArray(child)) return flatten(child);
    if (child === null || child === undefined || child === "" || typeof child === "boolean") return [];
    return [typeof child === "object" ? child : String(child)];
  });
}

/**
 * @param {Element} parent
 * @param {Child[]} children
 */
export function render(parent, ...children) {
  /** @type {(() => void)[]} */
  const refs = [];
  const focused = focusPath(parent);
  patchChildren(parent, flatten(children), refs);
  // If the focused element has gone or moved, the keyboard carries on from as near as it can.
  if (focused[0] !== focusPath(parent)[0]) {
    const heir = focused.find(
      (element, index) => element.isConnected && (index === 0 || element.matches("[tabindex]")),
    );
    heir?.focus({ preventScroll: true });
  }
  for (const ref of refs) ref();
}

/**
 * The focused element within a parent, and then its ancestors.
 * @param {Element} parent
 */
function focusPath(parent) {
  const path = [];
  const { activeElement } = /** @type {Document | ShadowRoot} */ (parent.getRootNode());
  for (let element = activeElement; element && parent.contains(element); element = element.parentElement) {
    path.push(/** @type {HTMLElement} */ (element));
  }
  return path;
}

/** @param {View | string | undefined} view */
function identity(view) {
  return typeof view === "object" ? `${view.tag} ${view.props.class} ${view.props.key}` : "#text";
}

/**
 * @param {Element} parent
 * @param {(View | string)[]} views
 * @param {(() => void)[]} refs
 */
function patchChildren(parent, views, refs) {
  /** @type {Map<string, ChildNode[]>} */
  const spare = new Map();
  for (const node of parent.childNodes) {
    const id = identity(shown.get(node));
    spare.set(id, [...(spare.get(id) ?? []), node]);
  }
  const kept = views.map((view) => spare.get(identity(view))?.shift());
  for (const node of [...spare.values()].flat()) node.remove();

  let next = parent.firstChild;
  views.forEach((view, index) => {
    const node = kept[index] ?? create(parent, view);
    if (node === next) next = node.nextSibling;
    else parent.insertBefore(node, next);
    if (typeof view !== "string") patch(/** @type {HTMLElement} */ (node), view, refs);
    else if (node.nodeValue !== view) node.nodeValue = view;
  });
}

/**
 * @param {Element} parent
 * @param {View | string} view
 */
function create(parent, view) {
  if (typeof view === "string") return document.createTextNode(view);
  if (view.tag !== "svg" && !(parent instanceof SVGElement)) return document.createElement(view.tag);
  return document.createElementNS("http://www.w3.org/2000/svg", view.tag);
}

/**
 * @param {HTMLElement} element
 * @param {View} view
 * @param {(() => void)[]} refs
 */
function patch(element, view, refs) {
  const before = shown.get(element)?.props ?? {};
  const { key: _, ref, value, checked, ...props } = view.props;
  shown.set(element, view);
  for (const name of Object.keys({ ...before, ...props })) {
    if (props[name] !== before[name] && !["key", "ref", "value", "checked"].includes(name)) {
      setProp(element, name, props[name], before[name]);
    }
  }
  patchChildren(element, view.children, refs);
  // These come after a select's options and a slider's range. What is being typed or dragged is left alone.
  const control = /** @type {HTMLInputElement} */ (element);
  if (value !== undefined && (value !== before.value || !element.matches("input:focus"))) {
    if (control.value !== String(value) || !("value" in before)) control.value = String(value);
  }
  if (checked !== undefined) control.checked = Boolean(checked);
  if (typeof ref === "function") refs.push(() => ref(element));
}

/**
 * @param {HTMLElement} element
 * @param {string} name
 * @param {unknown} value
 * @param {unknown} before
 */
function setProp(element, name, value, before) {
  if (name.startsWith("on")) {
    if (before) element.removeEventListener(name.slice(2), /** @type {EventListener} */ (before));
    if (value) element.addEventListener(name.slice(2), /** @type {EventListener} */ (value));
  } else if (name === "style") {
    // The content security policy allows these calls, and no style attribute.
    const [old, now] = /** @type {Record<string, string | undefined>[]} */ ([before, value]);
    for (const property of Object.keys({ ...old, ...now })) {
      if (now?.[property] !== old?.[property]) element.style.setProperty(property, now?.[property] ?? null);
    }
  } else if (value === undefined || value === null || (value === false && !name.startsWith("aria-"))) {
    element.removeAttribute(name);
  } else {
    element.setAttribute(name, value === true && !name.startsWith("aria-") ? "" : String(value));
  }
}

/**
 * The form control whose listener is running.
 * @param {Event} event
 */
export function control(event) {
  return /** @type {HTMLInputElement} */ (event.currentTarget);
}
