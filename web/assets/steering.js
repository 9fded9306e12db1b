// The GM amends a route by choosing water sides on its map. It only writes what could be typed in the field.
import { nearest } from "./dom.js";

/**
 * The sides of a field, with one more or without it. Those that it came with are a whole chain, and so give way.
 * @param {{ value: string, defaultValue: string }} field
 * @param {string} side
 * @param {boolean} isFirst
 * @returns {string[]}
 */
export function withSide({ value, defaultValue }, side, isFirst) {
  const sides = isFirst && value === defaultValue ? [] : value.split(/[\s,;]+/).filter(Boolean);
  return sides.includes(side) ? sides.filter((other) => other !== side) : [...sides, side];
}

export function steerRoutes() {
  for (const field of document.querySelectorAll("input[name=via]")) {
    const map = field.closest("form")?.querySelector(".excerpt");
    if (!(field instanceof HTMLInputElement) || !map) continue;
    let isFirst = true;
    map.addEventListener("click", ({ target }) => {
      const side = nearest(target, "data-side");
      if (!side) return;
      const sides = withSide(field, side, isFirst);
      [field.value, isFirst] = [sides.join(" "), false];
      field.dispatchEvent(new Event("input", { bubbles: true }));
      for (const water of map.querySelectorAll(".water")) {
        water.classList.toggle("chosen", sides.includes(water.getAttribute("data-side") ?? ""));
      }
    });
  }
}
