// The panel beside the map: the tool in hand, and the fields that each set one key of the scenario.

import { nearest, the } from "../dom.js";
import { readFields, valueOf } from "../fields.js";
import { GESTURES, strokeOf } from "./gestures.js";

/** A quick drag reports few points, so it is followed in steps of so many pixels. */
const STEP = 8;

/** @typedef {import("./world.js").World} World */
/** @typedef {import("./sheet.js").Sheet} Sheet */

const toolForm = () => the("#tool", HTMLFormElement);

/** @param {boolean} hasPicture */
export function showFieldsOfTool(hasPicture) {
  for (const input of toolForm().querySelectorAll("[name=tool]")) {
    input.closest("label")?.toggleAttribute("hidden", !hasPicture && input.matches("[value$=-picture]"));
  }
  const tool = toolForm().querySelector("label:not([hidden]) > [name=tool]:checked")?.getAttribute("value") ?? "look";
  the(`[name=tool][value=${tool}]`, HTMLInputElement).checked = true;
  the("#canvas", HTMLElement).dataset.tool = tool;
  for (const part of toolForm().querySelectorAll("[data-for]")) {
    const isUnused = !part.getAttribute("data-for")?.split(" ").includes(tool);
    part.toggleAttribute("hidden", isUnused);
    for (const field of part.querySelectorAll("input, select")) field.toggleAttribute("disabled", isUnused);
  }
}

/**
 * @param {HTMLElement} panel
 * @param {World} world
 */
export function listenToPanel(panel, world) {
  /**
   * @param {string | undefined} path As JSON.
   * @param {unknown} [value]
   */
  const set = (path, value) => path && world.stroke({ tool: "set", path: JSON.parse(path), value });
  panel.addEventListener("change", ({ target }) => {
    const isField =
      target instanceof HTMLInputElement || target instanceof HTMLSelectElement || target instanceof HTMLTextAreaElement;
    if (isField && target.reportValidity()) set(target.dataset.path, valueOf(target));
    showFieldsOfTool(Boolean(world.sight?.picture));
  });
  // The second click of a double one would remove whatever had moved up into its place.
  panel.addEventListener("click", ({ target, detail }) => detail < 2 && set(nearest(target, "data-removes")));
  panel.addEventListener("submit", (event) => {
    event.preventDefault();
    if (!(event.target instanceof HTMLFormElement)) return;
    const [{ adds, value, stroke }, fields] = [event.target.dataset, readFields(event.target)];
    if (adds) {
      const ids = [...event.target.querySelectorAll("input")].map((input) => input.value.trim());
      set(JSON.stringify([...JSON.parse(adds), ...ids]), JSON.parse(value ?? "{}"));
      event.target.reset();
    } else if (stroke) world.stroke({ ...fields, tool: stroke });
    else if (!fields.at) the("#at", HTMLInputElement).focus();
    else if (fields.tool === "look") lookAt(world, String(fields.at));
    else world.change(strokeOf(fields));
  });
}

/**
 * With any tool but Look, the first finger or the left button draws, and the map never hears of it.
 * @param {HTMLElement} canvas
 * @param {Sheet} sheet
 * @param {World} world
 */
export function listenToMap(canvas, sheet, world) {
  let abandon = () => {};
  /** @param {PointerEvent} down */
  const begin = (down) => {
    abandon();
    const gesture = GESTURES[canvas.dataset.tool ?? ""];
    const isOnMap = down.target instanceof SVGElement;
    if (!gesture || !isOnMap || !down.isPrimary || down.button !== 0 || sheet.isFarOff) return;
    down.stopPropagation();
    if (!toolForm().reportValidity()) return;
    const ink = toolForm().querySelector(":checked:enabled[data-ink]")?.getAttribute("data-ink");
    const [layer, listening] = [sheet.newStroke(ink ?? "#4b376888"), new AbortController()];
    const [plane, picture] = [world.sight?.drawing?.sheet ?? 0, world.sight?.picture ?? undefined];
    const { move, end } = gesture({ sheet, fields: readFields(toolForm()), layer, plane, picture });
    abandon = () => {
      listening.abort();
      layer.remove();
    };
    follow(down, move, listening.signal);
    window.addEventListener("pointercancel", () => abandon(), listening);
    const finish = async () => {
      const change = end();
      if (!change) return abandon();
      listening.abort();
      abandon = () => {};
      layer.setAttribute("data-dry", String((await world.change(change))?.revision ?? 0));
    };
    window.addEventListener("pointerup", finish, listening);
  };
  canvas.addEventListener("pointerdown", begin, { capture: true });
  canvas.addEventListener("contextmenu", (event) => event.target instanceof SVGElement && event.preventDefault());
  canvas.addEventListener("pick", (event) => {
    if (!(event instanceof CustomEvent)) return;
    const onScreen = event.detail.matrixTransform(sheet.svg?.getScreenCTM());
    if (sheet.isFarOff) sheet.closeIn(onScreen);
    else lookAt(world, sheet.placeAt(onScreen)?.dataset.place ?? "");
  });
}

/**
 * @param {PointerEvent} down
 * @param {(onScreen: import("../viewport.js").Point) => void} move
 * @param {AbortSignal} signal
 */
function follow(down, move, signal) {
  let last = { x: down.x, y: down.y };
  move(last);
  /** @param {PointerEvent} to */
  const step = (to) => {
    const [from, steps] = [last, Math.floor(Math.hypot(to.x - last.x, to.y - last.y) / STEP)];
    for (let taken = 1; taken <= steps; taken++) {
      last = { x: from.x + ((to.x - from.x) * taken) / steps, y: from.y + ((to.y - from.y) * taken) / steps };
      move(last);
    }
  };
  window.addEventListener("pointermove", step, { signal });
}

/**
 * @param {World} world
 * @param {string} place
 */
function lookAt(world, place) {
  world.wanted.place = place;
  world.look(0);
}
