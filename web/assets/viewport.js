// The arithmetic of panning and zooming, in the map's own units.

/** @typedef {{ x: number, y: number }} Point */
/** @typedef {{ x: number, y: number, width: number, height: number }} Box */

const CLOSEST = 40;
/** The share of a view that the things in it may span, so that none is on its very edge. */
const ROOMY = 0.9;

/**
 * Moves a view, keeping it on the map.
 * @param {Box} view
 * @param {Box} whole
 * @param {Point} by
 * @returns {Box}
 */
export function pan(view, whole, by) {
  return {
    ...view,
    x: clamp(view.x + by.x, whole.x, whole.x + whole.width - view.width),
    y: clamp(view.y + by.y, whole.y, whole.y + whole.height - view.height),
  };
}

/**
 * Moves a view so that a frame of another shape, which shows more than the view, shows no more blank than it must.
 * @param {Box} view
 * @param {Box} whole
 * @param {{ width: number, height: number }} frame
 * @returns {Box}
 */
export function snug(view, whole, frame) {
  const scale = Math.min(frame.width / view.width, frame.height / view.height);
  if (!(scale > 0)) return view;
  const [now, middle] = [centre(view), centre(whole)];
  const across = Math.max(0, whole.width - frame.width / scale) / 2;
  const down = Math.max(0, whole.height - frame.height / scale) / 2;
  return {
    ...view,
    x: middle.x + clamp(now.x - middle.x, -across, across) - view.width / 2,
    y: middle.y + clamp(now.y - middle.y, -down, down) - view.height / 2,
  };
}

/**
 * Magnifies a view, keeping `fixed` where it is on the screen.
 * @param {Box} view
 * @param {Box} whole
 * @param {number} factor
 * @param {Point} fixed
 * @returns {Box}
 */
export function zoom(view, whole, factor, fixed) {
  const scale = clamp(view.width / factor, whole.width / CLOSEST, whole.width) / view.width;
  const resized = { ...view, width: view.width * scale, height: view.height * scale };
  return pan(resized, whole, { x: (fixed.x - view.x) * (1 - scale), y: (fixed.y - view.y) * (1 - scale) });
}

/**
 * @param {Box} box
 * @returns {Point}
 */
export function centre(box) {
  return { x: box.x + box.width / 2, y: box.y + box.height / 2 };
}

/**
 * @param {number} value
 * @param {number} least
 * @param {number} most
 * @returns {number}
 */
function clamp(value, least, most) {
  return Math.max(least, Math.min(value, most));
}

/**
 * @param {Point[]} points
 * @returns {Box}
 */
export function bounds(points) {
  const [xs, ys] = [points.map((point) => point.x), points.map((point) => point.y)];
  const [x, y] = [Math.min(...xs), Math.min(...ys)];
  return { x, y, width: Math.max(...xs) - x, height: Math.max(...ys) - y };
}

/**
 * Where to centre a view so that it holds the first of the points, and of the others as many as fit, in order.
 * @param {Point[]} points
 * @param {Box} view
 * @returns {Point}
 */
export function amid(points, view) {
  /** @type {Point[]} */
  const held = [];
  for (const point of points) {
    const { width, height } = bounds([...held, point]);
    if (width < ROOMY * view.width && height < ROOMY * view.height) held.push(point);
  }
  return centre(held.length > 0 ? bounds(held) : view);
}

/**
 * @param {string | undefined} numbers As in a `viewBox`.
 * @returns {Box}
 */
export function parseBox(numbers = "") {
  const [x = 0, y = 0, width = 0, height = 0] = numbers.split(" ").map(Number);
  return { x, y, width, height };
}

/**
 * @param {Box} box
 * @param {number} margin As a share of its size, on each side.
 * @returns {Box}
 */
export function widened({ x, y, width, height }, margin) {
  const scale = 1 + 2 * margin;
  return { x: x - margin * width, y: y - margin * height, width: width * scale, height: height * scale };
}

/**
 * Whether a drawing of `drawn` still serves for a view: it covers it, and was not made for a much wider one.
 * @param {Box} drawn
 * @param {Box} view
 * @returns {boolean}
 */
export function serves(drawn, view) {
  const across = drawn.x <= view.x && view.x + view.width <= drawn.x + drawn.width;
  const down = drawn.y <= view.y && view.y + view.height <= drawn.y + drawn.height;
  return across && down && drawn.width < 2.5 * view.width;
}
