// The map in the editor: the server's last drawing, and over it the wet paint of strokes that it has yet to draw.

import { the } from "../dom.js";
import { makeMovable } from "../map.js";
import { parseBox, serves, widened } from "../viewport.js";
import { parsed } from "./patch.js";

const SVG = "http://www.w3.org/2000/svg";

/** @typedef {import("../viewport.js").Box} Box */
/** @typedef {import("../viewport.js").Point} Point */

export class Sheet {
  /** From the scenario's own units to the drawing's. */
  scale = 1;
  /** @type {SVGSVGElement | undefined} */
  svg;
  #wet = shape("g", { class: "wet", "pointer-events": "none" });
  #isNew = true;
  /** @type {(point: Point) => void} */
  #centreOn = () => {};
  #holder;
  #world;

  /**
   * @param {HTMLElement} holder
   * @param {import("./world.js").World} world
   */
  constructor(holder, world) {
    this.#holder = holder;
    this.#world = world;
  }

  /** The next drawing is of another map, and so starts from its own best view. */
  startOver() {
    this.#isNew = true;
    delete this.#world.wanted.area;
    delete this.#world.wanted.place;
  }

  /** @param {import("./world.js").Drawing} drawing */
  draw({ svg: markup, planes, sheet, scale }) {
    const [extent, svg] = [planes[sheet], parsed(markup ?? "").querySelector("svg")];
    if (!extent || !svg) return;
    const frame = this.svg?.parentElement;
    if (this.svg && !this.#isNew && frame?.dataset.whole === numbers(extent.whole)) {
      this.svg.replaceChildren(...svg.childNodes);
      this.svg.classList.value = svg.classList.value;
    } else {
      const isKept = !this.#isNew && frame?.classList.contains("zoomed");
      const view = scaled(parseBox(this.svg?.getAttribute("viewBox") ?? ""), scale / this.scale);
      this.#frame(svg, extent, isKept && view.width < extent.whole.width ? view : extent.home);
    }
    [this.scale, this.#isNew] = [scale, false];
    this.svg?.append(this.#wet);
    this.svg?.querySelector(`[data-place="${CSS.escape(this.#world.wanted.place ?? "")}"]`)?.classList.add("looked-at");
    the(".far", HTMLElement, this.#holder).hidden = !this.isFarOff;
  }

  /**
   * @param {SVGSVGElement} svg
   * @param {import("./world.js").Extent} extent
   * @param {Box} view
   */
  #frame(svg, { whole, is_large }, view) {
    this.#holder.replaceChildren(the("#sheet", HTMLTemplateElement).content.cloneNode(true));
    const frame = the("div", HTMLElement, this.#holder);
    Object.assign(frame.dataset, { whole: numbers(whole), home: numbers(view) });
    frame.prepend(svg);
    const { inSight, centreOn } = makeMovable(frame, svg);
    [this.svg, this.#centreOn] = [svg, centreOn];
    const follow = () => {
      const { area } = this.#world.wanted;
      if (!is_large || (area && serves(JSON.parse(area), inSight()))) return;
      this.#world.wanted.area = JSON.stringify(widened(inSight(), 0.2));
      this.#world.look();
    };
    frame.addEventListener("moved", follow);
    follow();
  }

  /** An overview has no places to draw on. */
  get isFarOff() {
    return this.svg?.classList.contains("overview") ?? false;
  }

  /** @param {Point} onScreen */
  closeIn(onScreen) {
    this.#centreOn(this.pointAt(onScreen));
  }

  /** @param {Point} onScreen */
  pointAt({ x, y }) {
    return new DOMPoint(x, y).matrixTransform(this.svg?.getScreenCTM()?.inverse());
  }

  /**
   * The ground there, whatever stands on it.
   * @param {Point} onScreen
   */
  placeAt({ x, y }) {
    const place = document.elementsFromPoint(x, y).map((one) => one.closest(".place")).find(Boolean);
    return place instanceof SVGGElement ? place : undefined;
  }

  /**
   * A stroke's own layer. It goes once it has been marked `dry` and the server has drawn it.
   * @param {string} ink
   */
  newStroke(ink) {
    return this.#wet.appendChild(shape("g", { fill: ink, stroke: ink }));
  }

  /** @param {number} revision The one that the server has drawn. */
  dry(revision) {
    for (const stroke of this.#wet.querySelectorAll("[data-dry]")) {
      if (Number(stroke.getAttribute("data-dry")) <= revision) stroke.remove();
    }
  }
}

/**
 * A place's shape. The cells of a grid share one, and each is moved into place.
 * @param {SVGGElement} place
 */
export function outlineOf(place) {
  const href = place.querySelector("use")?.getAttribute("href")?.replace(/terrain\d+$/, "tile") ?? "";
  const d = document.getElementById(href.slice(1))?.getAttribute("d") ?? "";
  return shape("path", { d, transform: place.getAttribute("transform") ?? "translate(0)", stroke: "none" });
}

/**
 * @param {string} tag
 * @param {Record<string, string | number>} attributes
 */
export function shape(tag, attributes) {
  const element = document.createElementNS(SVG, tag);
  for (const [name, value] of Object.entries(attributes)) element.setAttribute(name, String(value));
  return element;
}

/** @param {Box} box */
function numbers({ x, y, width, height }) {
  return `${x} ${y} ${width} ${height}`;
}

/**
 * @param {Box} box
 * @param {number} by
 */
function scaled({ x, y, width, height }, by) {
  return { x: x * by, y: y * by, width: width * by, height: height * by };
}
