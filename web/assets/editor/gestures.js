// What a drag or a click makes of each tool. Each shows at once, and becomes a change when the pointer is lifted.

import { centre } from "../viewport.js";
import { outlineOf, shape } from "./sheet.js";

/** Neighbours' middles are no farther apart than this, in the drawing's units. */
const PITCH = 125;
const CLICKED = ["border", "crossing", "start", "fort", "village", "army", "province"];
const INKS = { river: "#3f86bd", course: "#3f86bd", road: "#7a5a33", rail: "#a5281b" };

/** @typedef {import("../viewport.js").Point} Point */
/** @typedef {import("../viewport.js").Box} Box */
/** @typedef {Record<string, unknown>} Fields */
/**
 * @typedef {object} Hand
 * @property {import("./sheet.js").Sheet} sheet
 * @property {Fields} fields Those of the tool.
 * @property {Element} layer
 * @property {number} plane
 * @property {Box | undefined} picture
 */
/** @typedef {{ move: (onScreen: Point) => void, end: () => Fields | undefined }} Gesture */

/** @type {Record<string, (hand: Hand) => Gesture>} */
export const GESTURES = {
  ...Object.fromEntries(["terrain", "elevation", "owner", "clear", "remove-provinces"].map((tool) => [tool, brush])),
  ...Object.fromEntries(Object.keys(INKS).map((tool) => [tool, line])),
  ...Object.fromEntries(CLICKED.map((tool) => [tool, click])),
  "move-picture": pull,
  "stretch-picture": pull,
};

/**
 * Road and rail are two tools to the hand, and one to the server.
 * @param {Fields} fields
 */
export function strokeOf(fields) {
  const isLine = fields.tool === "road" || fields.tool === "rail";
  return { change: "stroke", stroke: isLine ? { ...fields, tool: "line", feature: fields.tool } : fields };
}

/** @param {Hand} hand */
function brush({ sheet, fields, layer }) {
  const [touched, wet] = [new Set(), new Set()];
  const reach = Number(fields.radius ?? 0) * PITCH * (sheet.svg?.getScreenCTM()?.a ?? 1);
  const middle = (/** @type {Element} */ place) => centre(place.getBoundingClientRect());
  const all = reach > 0 ? [...(sheet.svg?.querySelectorAll("g") ?? [])].filter((one) => one.dataset.place) : [];
  const middles = all.map((place) => ({ place, at: middle(place) }));
  return {
    /** @param {Point} onScreen */
    move(onScreen) {
      const place = sheet.placeAt(onScreen);
      if (!place || touched.has(place.dataset.place)) return;
      touched.add(place.dataset.place);
      const { x, y } = middle(place);
      const near = middles.filter(({ at }) => Math.hypot(at.x - x, at.y - y) <= reach).map((one) => one.place);
      for (const one of [place, ...near]) {
        if (!wet.has(one.dataset.place)) layer.append(outlineOf(one));
        wet.add(one.dataset.place);
      }
    },
    end() {
      const [at, ...through] = touched;
      return at ? strokeOf({ ...fields, at, through }) : undefined;
    },
  };
}

/** @param {Hand} hand */
function line({ sheet, fields, layer, plane }) {
  const ink = INKS[/** @type {keyof INKS} */ (fields.tool)];
  const trace = layer.appendChild(shape("polyline", { fill: "none", stroke: ink, "stroke-width": 9 }));
  /** @type {Point[]} */
  const points = [];
  /** @type {string[]} */
  const places = [];
  return {
    /** @param {Point} onScreen */
    move(onScreen) {
      points.push(sheet.pointAt(onScreen));
      trace.setAttribute("points", points.map(({ x, y }) => `${x},${y}`).join(" "));
      const place = sheet.placeAt(onScreen)?.dataset.place;
      // Going back a step takes it back.
      if (place && place === places.at(-2)) places.pop();
      else if (place && place !== places.at(-1)) places.push(place);
    },
    end() {
      const [at, ...through] = places;
      const to = through.pop();
      if (fields.tool !== "river") return to ? strokeOf({ ...fields, at, through, to }) : undefined;
      const own = points.map(({ x, y }) => [x, y].map((along) => Math.round((10 * along) / sheet.scale) / 10));
      return points.length > 1 ? strokeOf({ tool: "river", plane, points: own }) : undefined;
    },
  };
}

/** @param {Hand} hand */
function click({ sheet, fields, layer }) {
  /** @type {Fields | undefined} */
  let where;
  return {
    /** @param {Point} onScreen */
    move(onScreen) {
      const [{ x, y }, at] = [sheet.pointAt(onScreen), sheet.placeAt(onScreen)?.dataset.place];
      layer.replaceChildren(shape("circle", { cx: x, cy: y, r: 14 }));
      if (fields.tool === "province") where = { point: [x / sheet.scale, y / sheet.scale] };
      else where = at ? { at, point: [x, y] } : undefined;
    },
    end: () => where && strokeOf({ ...fields, ...where }),
  };
}

/** @param {Hand} hand */
function pull({ sheet, fields, picture }) {
  /** @type {Point | undefined} */
  let grabbed;
  let area = picture;
  return {
    /** @param {Point} onScreen */
    move(onScreen) {
      const { x, y } = sheet.pointAt(onScreen);
      const at = { x: x / sheet.scale, y: y / sheet.scale };
      grabbed ??= at;
      if (!picture) return;
      area = pulled(picture, grabbed, at, fields.tool === "stretch-picture");
      const [across, down] = [area.width / picture.width, area.height / picture.height];
      const shift = [area.x - across * picture.x, area.y - down * picture.y].map((along) => along * sheet.scale);
      sheet.svg?.querySelector(".backdrop")?.setAttribute("transform", `translate(${shift}) scale(${across} ${down})`);
    },
    end: () => area && { change: "move-picture", area },
  };
}

/**
 * Where a picture lies once a point of it has been pulled to another. If it stretches, its top left stays put.
 * @param {Box} picture
 * @param {Point} from
 * @param {Point} to
 * @param {boolean} stretches
 * @returns {Box}
 */
export function pulled({ x, y, width, height }, from, to, stretches) {
  if (!stretches) return { x: x + to.x - from.x, y: y + to.y - from.y, width, height };
  // A point close to the edge that stays would make a small pull a vast one.
  const factor = (/** @type {number[]} */ [start = 0, end = 0, side = 0]) =>
    start > side / 10 ? Math.max(0.1, end / start) : 1;
  return {
    x,
    y,
    width: width * factor([from.x - x, to.x - x, width]),
    height: height * factor([from.y - y, to.y - y, height]),
  };
}
