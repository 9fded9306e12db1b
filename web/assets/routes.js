// Proposing a route by pointing at two villages, and steering it by pointing at water sides. It only writes the
// line that a player could type; the server finds, prices and draws the route.

import { verdictOn } from "./status.js";

const PROMPTS = ["Choose the first village.", "Now the second.", "To steer it, choose sides of a river or coast."];

/** @typedef {{ villages: string[], via: string[] }} Sketch */

/**
 * The order for a sketch, once it has both ends.
 * @param {Sketch} sketch
 * @returns {string | undefined}
 */
export function orderFor({ villages, via }) {
  if (villages.length < 2) return undefined;
  return [`route ${villages[0]} to ${villages[1]}`, ...(via.length > 0 ? ["via", ...via] : [])].join(" ");
}

/**
 * Puts a line in place of an earlier one, or else at the end.
 * @param {string} text
 * @param {string | undefined} earlier
 * @param {string} line
 * @returns {string}
 */
export function withLine(text, earlier, line) {
  const lines = text.trimEnd() === "" ? [] : text.trimEnd().split("\n");
  const at = earlier === undefined ? -1 : lines.lastIndexOf(earlier);
  lines[at < 0 ? lines.length : at] = line;
  return `${lines.join("\n")}\n`;
}

/**
 * @param {import("./board.js").Board} board
 * @param {import("./orders.js").Orders} orders
 * @param {HTMLElement} button
 * @param {() => void} begun Puts down any army in hand.
 */
export function sketchRoutes(board, orders, button, begun) {
  const frame = board.element;
  /** @type {Sketch | undefined} */
  let sketch;

  const show = () => {
    board.say(sketch ? (PROMPTS[sketch.villages.length] ?? "") : "");
    button.textContent = sketch ? "Done" : "Propose a route";
    frame.dataset.picking = sketch ? (sketch.villages.length < 2 ? "village" : "water") : "";
  };
  button.addEventListener("click", () => {
    begun();
    sketch = sketch ? undefined : { villages: [], via: [] };
    show();
  });
  frame.addEventListener("pick", async (event) => {
    if (!sketch || !(event.target instanceof Element)) return;
    const before = orderFor(sketch);
    const village = event.target.closest(".village")?.getAttribute("data-village");
    const side = event.target.closest(".water")?.getAttribute("data-side");
    if (sketch.villages.length < 2) {
      if (village && !sketch.villages.includes(village)) sketch.villages.push(village);
    } else if (side) {
      sketch.via = sketch.via.includes(side) ? sketch.via.filter((other) => other !== side) : [...sketch.via, side];
    }
    const line = orderFor(sketch);
    show();
    if (!line || line === before) return;
    const changed = await orders.rewrite((text) => withLine(text, before, line));
    if (changed instanceof Error || !sketch || orderFor(sketch) !== line) return;
    board.say(`${verdictOn(changed, (other) => other === line)} ${PROMPTS[2]}`);
  });
}
