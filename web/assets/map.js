// Panning and zooming a map by mouse, touch, keys and buttons. None of it gives an order.

import { amid, bounds, centre, pan, parseBox, snug, zoom } from "./viewport.js";

/** @typedef {import("./viewport.js").Box} Box */
/** @typedef {import("./viewport.js").Point} Point */

const STEP = 1.5;
/** A press that strays no farther is a tap. A finger is less steady than a mouse. */
const STEADY_PIXELS = { touch: 12, other: 6 };
/** A place is about 100 units wide. With fewer pixels to the unit than this, it is too small to read or tap. */
const READABLE = 0.66;
/** The room left around the forces that a map opens on. */
const MARGIN = 60;
/** In pixels across. */
const SMALLEST_COUNTER = 26;
/** @type {Record<string, Point>} */
const ARROWS = {
  ArrowLeft: { x: -1, y: 0 },
  ArrowRight: { x: 1, y: 0 },
  ArrowUp: { x: 0, y: -1 },
  ArrowDown: { x: 0, y: 1 },
};

/**
 * Sends `moved` from the frame whenever the view changes.
 * @param {HTMLElement} frame
 * @param {SVGSVGElement} svg
 */
export function makeMovable(frame, svg) {
  const whole = parseBox(frame.dataset.whole);
  let view = whole;

  /** @param {Box} next */
  const show = (next) => {
    view = snug(next, whole, svg.getBoundingClientRect());
    svg.setAttribute("viewBox", `${view.x} ${view.y} ${view.width} ${view.height}`);
    frame.classList.toggle("zoomed", view.width < whole.width);
    frame.dispatchEvent(new Event("moved"));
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

  reportPicks(svg, onMap);

  /**
   * Brings a point to the middle, close enough to be read.
   * @param {Point} target
   */
  const centreOn = (target) => {
    magnify(Math.max(1, READABLE / (svg.getScreenCTM()?.a || READABLE)));
    show(pan(view, whole, { x: target.x - centre(view).x, y: target.y - centre(view).y }));
  };

  /** @returns {Box} All that is in sight, which is more than the view if the frame has another shape. */
  const inSight = () => {
    const { left, top, right, bottom } = svg.getBoundingClientRect();
    const [from, to] = [onMap({ x: left, y: top }), onMap({ x: right, y: bottom })];
    return { x: from.x, y: from.y, width: to.x - from.x, height: to.y - from.y };
  };

  /** Where the whole is too small to read, it starts with as many of the reader's forces as can be. */
  const openOnTheForces = () => {
    // Fleets come first, since they have orders to be given while a garrison only stays.
    const counters = [".fleet", ":not(.fleet)"].flatMap((kind) => [...svg.querySelectorAll(`.counter.own${kind}`)]);
    const armies = counters.map((counter) => onMap(centre(counter.getBoundingClientRect())));
    const scale = svg.getScreenCTM()?.a ?? 1;
    // Counters are drawn smaller where places are small or crowded.
    const sizes = counters.map((counter) => counter.getBoundingClientRect().width).sort((a, b) => a - b);
    const least = Math.max(READABLE * 0.9, (scale * SMALLEST_COUNTER) / (sizes[sizes.length >> 1] ?? Infinity));
    if (armies.length === 0 || scale >= least) return;
    const [all, { width, height }] = [bounds(armies), svg.getBoundingClientRect()];
    const fitting = Math.min(width / (all.width + 2 * MARGIN), height / (all.height + 2 * MARGIN));
    magnify(Math.max(least, Math.min(fitting, READABLE * 1.15)) / scale);
    const middle = amid(armies, inSight());
    show(pan(view, whole, { x: middle.x - centre(view).x, y: middle.y - centre(view).y }));
  };

  show(parseBox(frame.dataset.home));
  openOnTheForces();
  return { centreOn, inSight };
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
 * Sends a `pick` event from whatever is tapped or clicked, with the point. The end of a drag or a pinch picks nothing.
 * @param {SVGSVGElement} svg
 * @param {(onScreen: Point) => Point} onMap
 */
function reportPicks(svg, onMap) {
  /** @type {PointerEvent | undefined} */
  let press;
  svg.addEventListener("pointerdown", (event) => {
    press = event.isPrimary && event.button === 0 ? event : undefined;
  });
  svg.addEventListener("pointermove", (event) => {
    const allowed = event.pointerType === "touch" ? STEADY_PIXELS.touch : STEADY_PIXELS.other;
    if (press && Math.hypot(event.x - press.x, event.y - press.y) > allowed) press = undefined;
  });
  // The map holds the pointer from the press on, so only the press knows what is under it.
  svg.addEventListener("pointerup", () => {
    press?.target?.dispatchEvent(new CustomEvent("pick", { bubbles: true, detail: onMap(press) }));
  });
}
