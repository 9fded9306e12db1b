// Panning and zooming a map by mouse, touch, keys and buttons. None of it gives an order.

import { amid, centre, pan, zoom } from "./viewport.js";

/** @typedef {import("./viewport.js").Box} Box */
/** @typedef {import("./viewport.js").Point} Point */

const STEP = 1.5;
const STEADY_PIXELS = 6;
/** Past this many places the names are too small to read, so the map opens on the player's armies. */
const READABLE_PLACES = 40;
/** It then shows about one place for each square of this many pixels a side, and so fewer on a phone. */
const PLACE_PIXELS = 110;
/** @type {Record<string, Point>} */
const ARROWS = {
  ArrowLeft: { x: -1, y: 0 },
  ArrowRight: { x: 1, y: 0 },
  ArrowUp: { x: 0, y: -1 },
  ArrowDown: { x: 0, y: 1 },
};

/** @param {HTMLElement} frame */
export function makeMovable(frame) {
  const svg = frame.querySelector("svg");
  if (!svg) return;
  const { x, y, width, height } = svg.viewBox.baseVal;
  const whole = { x, y, width, height };
  let view = whole;

  /** @param {Box} next */
  const show = (next) => {
    view = next;
    svg.setAttribute("viewBox", `${view.x} ${view.y} ${view.width} ${view.height}`);
    frame.classList.toggle("zoomed", view.width < whole.width);
  };
  /** @param {Point} onScreen */
  const onMap = (onScreen) => new DOMPoint(onScreen.x, onScreen.y).matrixTransform(svg.getScreenCTM()?.inverse());
  /** @param {number} factor */
  const magnify = (factor, fixed = centre(view)) => show(zoom(view, whole, factor, fixed));

  frame.classList.add("movable");
  frame.querySelector(".zoom")?.removeAttribute("hidden");
  for (const button of frame.querySelectorAll("button")) {
    const way = button.dataset.zoom;
    button.addEventListener("click", () => (way === "all" ? show(whole) : magnify(way === "in" ? STEP : 1 / STEP)));
  }
  frame.addEventListener("keydown", (event) => {
    if (event.ctrlKey || event.metaKey || event.altKey) return;
    const arrow = ARROWS[event.key];
    if (arrow) show(pan(view, whole, { x: (arrow.x * view.width) / 8, y: (arrow.y * view.height) / 8 }));
    else if (["+", "=", "-"].includes(event.key)) magnify(event.key === "-" ? 1 / STEP : STEP);
    else return;
    event.preventDefault();
  });
  svg.addEventListener("wheel", (event) => {
    // Scrolling down past a whole map should scroll the page.
    if (event.deltaY > 0 && view.width >= whole.width) return;
    event.preventDefault();
    magnify(1.002 ** -event.deltaY, onMap(event));
  }, { passive: false });
  followPointers(svg, (from, to, factor) => {
    const [grabbed, under] = [onMap(from), onMap(to)];
    show(zoom(pan(view, whole, { x: grabbed.x - under.x, y: grabbed.y - under.y }), whole, factor, grabbed));
  });

  reportPicks(svg);

  const armies = [...svg.querySelectorAll(".counter.own")].map((army) => onMap(centre(army.getBoundingClientRect())));
  const places = svg.querySelectorAll(".place").length;
  if (places > READABLE_PLACES && svg.clientWidth > 0 && armies.length > 0) {
    magnify(PLACE_PIXELS * Math.sqrt(places / (svg.clientWidth * svg.clientHeight)));
    const target = amid(armies, view);
    show(pan(view, whole, { x: target.x - centre(view).x, y: target.y - centre(view).y }));
  }
}

/**
 * Reports each drag of one pointer, and how much a second one makes it a pinch.
 * @param {SVGSVGElement} svg
 * @param {(from: Point, to: Point, factor: number) => void} moved
 */
function followPointers(svg, moved) {
  /** @type {Map<number, Point>} */
  const down = new Map();
  svg.addEventListener("pointerdown", (event) => {
    down.set(event.pointerId, event);
    svg.setPointerCapture(event.pointerId);
  });
  svg.addEventListener("lostpointercapture", (event) => down.delete(event.pointerId));
  svg.addEventListener("pointermove", (event) => {
    const before = down.get(event.pointerId);
    if (!before) return;
    const other = [...down].find(([id]) => id !== event.pointerId)?.[1];
    down.set(event.pointerId, event);
    if (!other) return moved(before, event, 1);
    /** @param {Point} point */
    const span = (point) => Math.max(1, Math.hypot(point.x - other.x, point.y - other.y));
    moved(other, other, span(event) / span(before));
  });
}

/**
 * Sends a `pick` event from whatever is tapped or clicked. The end of a drag or a pinch picks nothing.
 * @param {SVGSVGElement} svg
 */
function reportPicks(svg) {
  /** @type {PointerEvent | undefined} */
  let press;
  svg.addEventListener("pointerdown", (event) => {
    press = event.isPrimary && event.button === 0 ? event : undefined;
  });
  svg.addEventListener("pointermove", (event) => {
    if (press && Math.hypot(event.x - press.x, event.y - press.y) > STEADY_PIXELS) press = undefined;
  });
  // The map holds the pointer from the press on, so only the press knows what is under it.
  svg.addEventListener("pointerup", () => press?.target?.dispatchEvent(new Event("pick", { bubbles: true })));
}
