// The browser tests' eyes. A target is a CSS selector, then optionally " | " and a pattern for the whole of its name.
globalThis.probe = {
  name: (element) => (element.ariaLabel || element.innerText?.trim() || element.title || "").replace(/\s+/g, " "),

  root: () => document.querySelector("blobworld-picker")?.shadowRoot ?? document,

  all(target) {
    const [selector, name = ".*"] = target.split(" | ");
    const named = new RegExp(`^(${name})$`);
    return [...probe.root().querySelectorAll(selector)].filter((e) => e.checkVisibility() && named.test(probe.name(e)));
  },

  names: (target) => probe.all(target).map(probe.name),

  // Where a share of the way across and down a target is, once it has come to rest and nothing covers it.
  async point(target, across, down) {
    const [element] = probe.all(target);
    if (!element || element.disabled) return null;
    element.scrollIntoView({ block: "nearest" });
    const before = JSON.stringify(element.getBoundingClientRect());
    await probe.frames(2);
    const box = element.getBoundingClientRect();
    const point = [box.left + across * box.width, box.top + down * box.height];
    return before === JSON.stringify(box) && element.contains(probe.root().elementFromPoint(...point)) ? point : null;
  },

  async frames(count) {
    for (let i = 0; i < count; i++) await new Promise(requestAnimationFrame);
  },

  // Controls that a screen reader could not name.
  unnamed: () =>
    probe
      .all("button, input, select, textarea, a, dialog, [role=group], [role=progressbar], img:not([alt])")
      .filter((e) => !probe.name(e) && !e.labels?.[0]?.innerText.trim())
      .map((e) => e.outerHTML),

  // Parts of the layout that are cut off at the side.
  overflowing: () =>
    probe
      .all(".app, .top, .bar, .query-body, .side-body, .card, .sheet, .tray, dialog")
      .filter((e) => e.scrollWidth > e.clientWidth + 1)
      .map((e) => e.className || e.tagName),

  paste(name, base64) {
    const clipboardData = new DataTransfer();
    clipboardData.items.add(new File([Uint8Array.from(atob(base64), (c) => c.charCodeAt(0))], name));
    document.body.dispatchEvent(new ClipboardEvent("paste", { clipboardData, bubbles: true, cancelable: true }));
  },

  // Scrolls the grid to its end at a steady speed. Gives each frame's milliseconds, and the most tiles drawn at once.
  async scrollThrough(pixelsAFrame) {
    const [scroller] = probe.all(".scroller");
    const result = { frames: [], tiles: 0 };
    const unfinished = () =>
      scroller.querySelector("[aria-setsize='-1']") ||
      scroller.scrollTop + scroller.clientHeight < scroller.scrollHeight - 1;
    for (let last = await new Promise(requestAnimationFrame); unfinished(); ) {
      scroller.scrollTop += pixelsAFrame;
      const now = await new Promise(requestAnimationFrame);
      result.frames.push(now - last);
      result.tiles = Math.max(result.tiles, scroller.firstChild.childElementCount);
      last = now;
    }
    return result;
  },
};
