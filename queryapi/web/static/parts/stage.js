import { h } from "../core/dom.js";
import { percent, placeName, regionName } from "../core/words.js";
import { segmented } from "./controls.js";
import { Drag } from "./drag.js";
import { allRegions, boxPath, detail, ellipses, layer, mark, outlinePath } from "./shapes.js";

/** @import { Child } from "../core/dom.js" */
/** @import { Session } from "../core/session.js" */
/** @import { Analysis, Box, Region, Source } from "../core/types.js" */

const LOOKS = { photo: "Photo", regions: "Regions", blobworld: "Blobworld" };

/** A narrower box is a slip of the hand. */
const THINNEST = 0.02;

/**
 * What pointing at the photo does.
 * @typedef {object} Pointing
 * @property {(region: Region) => Record<string, string> | undefined} pickedStyle The colour of a region that has been taken.
 * @property {(region: Region) => void} onregion
 * @property {(box: Box) => void} onbox
 * @property {Child} marks Drawn over the photo.
 */

/** A photo whose regions can be clicked, and on which a box can be drawn. */
export class Stage {
  /** @type {keyof typeof LOOKS} */
  #look = "photo";
  /** @type {Region | undefined} */
  #hovered;

  /** @param {Session} session */
  constructor(session) {
    this.session = session;
    this.drag = new Drag(() => session.redraw());
  }

  /**
   * @param {Source} photo
   * @param {Analysis} analysis
   * @param {Pointing} pointing
   */
  view(photo, analysis, pointing) {
    const { session } = this;
    const thumbnail = session.picture(photo, "thumbnail");
    const preview = session.picture(photo, "preview");
    const { stroke } = this.drag;
    const hovered = !stroke && allRegions(analysis).find((region) => region === this.#hovered);
    const listeners = this.drag.listeners(({ box }) => {
      if (Math.min(box[2] - box[0], box[3] - box[1]) >= THINNEST) pointing.onbox(box);
    });
    // Without a picture, as of a TIFF that was dropped, the regions stand in their mean colours.
    const standIns =
      !thumbnail && analysis.blobs.map(({ outline, hex }) => h("path", { d: outlinePath(outline), fill: hex }));
    const blobworld = this.#look === "blobworld";
    return h(
      "div.stage",
      { style: { "--aspect": String(analysis.width / analysis.height) } },
      h(
        "div.fitted",
        { "data-look": this.#look, ...listeners },
        [...new Set([thumbnail, preview])].map(
          (src) => src && !blobworld && h("img", { key: src, src, alt: "", draggable: "false" }),
        ),
        layer(
          null,
          blobworld ? ellipses(analysis.blobs) : standIns,
          !blobworld &&
            mark(analysis.blobs.map(({ outline }) => outlinePath(outline)).join(""), { "data-borders": true }),
          pointing.marks,
          hovered && mark(outlinePath(hovered.outline), { "data-hovered": true, style: pointing.pickedStyle(hovered) }),
          stroke && mark(boxPath(stroke.box), { "data-dashed": true }),
        ),
        layer(
          null,
          analysis.blobs.map((blob) =>
            h("path.target", {
              d: outlinePath(blob.outline),
              "data-blob": blob.id,
              ...this.#listeners(blob, pointing),
            }),
          ),
        ),
        hovered && h("span.tip", { "aria-hidden": true }, `${regionName(hovered)}, ${percent(hovered.area)}`),
      ),
    );
  }

  looks() {
    return segmented("View", LOOKS, this.#look, (look) => {
      this.#look = look;
      this.session.draw();
    });
  }

  /**
   * Every region as a button, for the keyboard and for regions that overlap.
   * @param {Source} photo
   * @param {Analysis} analysis
   * @param {Pointing} pointing
   */
  list(photo, analysis, pointing) {
    const url = this.session.picture(photo, "thumbnail");
    const cutOut = (/** @type {Region} */ region) =>
      h(
        "button.cut-out",
        {
          type: "button",
          "aria-label": `${regionName(region)}, ${placeName(region.centroid)}, ${percent(region.area)} of the photo`,
          "aria-pressed": Boolean(pointing.pickedStyle(region)),
          "data-region": region.id,
          style: { "background-color": region.hex, ...pointing.pickedStyle(region) },
          onfocus: () => this.#hover(region),
          onblur: () => this.#hover(undefined),
          ...this.#listeners(region, pointing),
        },
        detail(url, analysis, region.box, outlinePath(region.outline)),
      );
    const { blobs, regions } = analysis;
    return [
      h("h3", null, "Regions"),
      h("div.cut-outs", null, blobs.map(cutOut)),
      regions?.length
        ? h(
            "details",
            null,
            h("summary", null, `${regions.length} larger and smaller ones`),
            h("div.cut-outs", null, regions.map(cutOut)),
          )
        : null,
    ];
  }

  /**
   * @param {Region} region
   * @param {Pointing} pointing
   */
  #listeners(region, pointing) {
    return {
      onclick: () => pointing.onregion(region),
      onpointerenter: () => this.#hover(region),
      onpointerleave: () => this.#hover(undefined),
    };
  }

  /** @param {Region | undefined} region */
  #hover(region) {
    this.#hovered = region;
    this.session.redraw();
  }
}
