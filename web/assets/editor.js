// The scenario editor. It holds the scenario as text, and the server makes every change to it and draws it.

import { placeOf } from "./board.js";
import { nearest, post, the } from "./dom.js";
import { keepState, readFields, valueOf } from "./fields.js";
import { makeMovable } from "./map.js";
import { serves, widened } from "./viewport.js";

const SETTLE_MS = 200;
const MOST_UNDOS = 100;

/** @typedef {import("./viewport.js").Box} Box */
/**
 * @typedef {object} Answer
 * @property {string | null} text
 * @property {string | null} choices
 * @property {{ text: string, is_warning: boolean }[]} flaws
 * @property {string | null} panel
 * @property {{ name: string, whole: Box, is_large: boolean }[]} planes
 * @property {string | null} svg
 * @property {string | null} legend
 */

const [canvas, panel, trouble] = [
  the("#canvas", HTMLElement),
  the("#panel", HTMLElement),
  the("#trouble", HTMLElement),
];
const plane = the("#plane", HTMLSelectElement);
/** @type {string[]} */
const history = [];
let text = localStorage.getItem("scenario") ?? "";
/** @type {Box | undefined} Of a large map, the part that is drawn. */
let area;
let queue = Promise.resolve();

/**
 * Requests go one at a time, so that each starts from the text that the last one left.
 * @param {Record<string, unknown>} fields
 * @param {{ form?: HTMLFormElement, isUndo?: boolean }} more
 */
function send(fields, { form, isUndo } = {}) {
  queue = queue.then(async () => {
    const body = new FormData(form);
    const all = { text: isUndo ? (history.pop() ?? text) : text, sheet: Number(plane.value), area, ...fields };
    for (const [name, value] of Object.entries(all)) {
      if (value !== undefined) body.set(name, typeof value === "string" ? value : JSON.stringify(value));
    }
    try {
      /** @type {Answer} */
      const answer = await (await post("/editor", body)).json();
      trouble.hidden = true;
      if (form) the("#choices", HTMLElement).innerHTML = answer.choices ?? "";
      if (answer.text === null) return;
      if (text && answer.text !== text && !isUndo) history.push(text);
      history.splice(0, history.length - MOST_UNDOS);
      keep(answer.text);
      show(answer);
    } catch (error) {
      Object.assign(trouble, { hidden: false, textContent: error instanceof Error ? error.message : "" });
      trouble.scrollIntoView({ block: "nearest" });
    }
  });
}

/** @param {string} latest */
function keep(latest) {
  text =
    the("#finish [name=text]", HTMLInputElement).value =
    the("#source textarea", HTMLTextAreaElement).value =
      latest;
  the("#finish", HTMLElement).hidden = the("#source", HTMLElement).hidden = false;
  the("#undo", HTMLButtonElement).disabled = history.length === 0;
  const download = the("#download", HTMLAnchorElement);
  URL.revokeObjectURL(download.href);
  download.href = URL.createObjectURL(new Blob([text], { type: "application/toml" }));
  try {
    localStorage.setItem("scenario", text);
  } catch {
    Object.assign(trouble, {
      hidden: false,
      textContent: "This world is too large for the browser to keep. Download it before you leave.",
    });
  }
}

/** @param {Answer} answer */
function show({ flaws, panel: markup, planes, svg, legend }) {
  const item = (/** @type {Answer["flaws"][number]} */ flaw) =>
    Object.assign(document.createElement("li"), {
      className: flaw.is_warning ? "warned" : "refused",
      textContent: flaw.text,
    });
  the("#flaws", HTMLElement).replaceChildren(...flaws.map(item));
  the("#finish .primary", HTMLButtonElement).disabled = flaws.some((flaw) => !flaw.is_warning);
  if (markup === null) return;
  keepState(panel, () => (panel.innerHTML = markup));
  showFieldsOfTool();
  the("#legend", HTMLElement).innerHTML = legend ?? "";
  keepState(the(".maps", HTMLElement), () =>
    plane.replaceChildren(...planes.map(({ name }, index) => new Option(name, String(index)))),
  );
  plane.hidden = planes.length < 2;
  const extent = planes[Number(plane.value)];
  if (svg && extent) {
    draw(the("svg", SVGSVGElement, new DOMParser().parseFromString(svg, "text/html")), extent);
  } else if (area || plane.selectedIndex !== 0) {
    // What was in view is no part of this world.
    [area, plane.selectedIndex] = [undefined, 0];
    send({});
  }
}

/**
 * Keeps the view as it is, unless the map is another size.
 * @param {SVGSVGElement} svg
 * @param {Answer["planes"][number]} extent
 */
function draw(svg, { whole, is_large }) {
  const size = `${whole.x} ${whole.y} ${whole.width} ${whole.height}`;
  const drawn = canvas.querySelector(`[data-whole="${size}"] > svg`);
  if (drawn) return drawn.replaceChildren(...svg.childNodes);
  canvas.replaceChildren(the("#sheet", HTMLTemplateElement).content.cloneNode(true));
  const frame = the("div", HTMLElement, canvas);
  frame.dataset.whole = frame.dataset.home = size;
  frame.prepend(svg);
  const { inSight } = makeMovable(frame, svg);
  let timer = 0;
  const follow = () => {
    if (!is_large || serves(area ?? widened(whole, 0.5), inSight())) return;
    area = widened(inSight(), 0.3);
    send({});
  };
  frame.addEventListener("moved", () => {
    window.clearTimeout(timer);
    timer = window.setTimeout(follow, SETTLE_MS);
  });
}

function showFieldsOfTool() {
  const tool = the("#tools", HTMLSelectElement).value;
  for (const part of panel.querySelectorAll("[data-for]")) {
    const isUnused = !part.getAttribute("data-for")?.split(" ").includes(tool);
    part.toggleAttribute("hidden", isUnused);
    part.querySelector("input, select")?.toggleAttribute("disabled", isUnused);
  }
}

/** @param {[number, number]} [point] */
function stroke(point) {
  const form = the("#tool", HTMLFormElement);
  if (!form.reportValidity()) return;
  send({ stroke: { ...readFields(form), point } });
  the("#at", HTMLInputElement).value = the("#to", HTMLInputElement).value = "";
}

/**
 * @param {string | undefined} path As JSON.
 * @param {unknown} [value]
 */
function set(path, value) {
  if (path) send({ stroke: { tool: "set", path: JSON.parse(path), value } });
}

canvas.addEventListener("pick", (event) => {
  const place = placeOf(event.target);
  if (!place || !(event instanceof CustomEvent)) return;
  const at = the("#at", HTMLInputElement);
  const hasTwoEnds = ["line", "course"].includes(the("#tools", HTMLSelectElement).value);
  const isFirstEnd = hasTwoEnds && !at.value;
  (hasTwoEnds && !isFirstEnd ? the("#to", HTMLInputElement) : at).value = place;
  if (!isFirstEnd) stroke([event.detail.x, event.detail.y]);
});
panel.addEventListener("change", ({ target }) => {
  if (target instanceof HTMLTextAreaElement) set(target.dataset.path, target.value || undefined);
  if (target instanceof HTMLInputElement || target instanceof HTMLSelectElement)
    set(target.dataset.path, valueOf(target));
  showFieldsOfTool();
});
panel.addEventListener("click", ({ target }) => set(nearest(target, "data-removes")));
panel.addEventListener("submit", (event) => {
  event.preventDefault();
  if (!(event.target instanceof HTMLFormElement)) return;
  const { adds, value } = event.target.dataset;
  if (!adds) return stroke();
  const ids = [...event.target.querySelectorAll("input")].map((input) => input.value.trim());
  set(JSON.stringify([...JSON.parse(adds), ...ids]), JSON.parse(value ?? "{}"));
});

/**
 * @param {string} selector
 * @param {(form: HTMLFormElement, event: SubmitEvent) => void} act
 */
function onSubmit(selector, act) {
  const form = the(selector, HTMLFormElement);
  form.addEventListener("submit", (event) => {
    event.preventDefault();
    act(form, event);
  });
}

onSubmit("#generate form", (form, { submitter }) => {
  if (submitter?.matches("[value=roll]"))
    the("[name=seed]", HTMLInputElement).value = String(Math.floor(Math.random() * 100_000));
  send({ recipe: readFields(form) });
});
const rules = the("#generate [name=preset]", HTMLSelectElement);
rules.addEventListener("change", () => {
  the("#generate [name=roads]", HTMLInputElement).checked = rules.selectedOptions[0]?.dataset.roads !== undefined;
});
onSubmit("#open form", (form) => {
  // Tiles' names mean something only within one file, and terrains within one preset.
  const key = `terrains ${the("[name=files]", HTMLInputElement).value} ${the("select", HTMLSelectElement, form).value}`;
  const terrains = JSON.parse(localStorage.getItem(key) ?? "{}");
  for (const select of form.querySelectorAll("select"))
    if (select.dataset.name) terrains[select.dataset.name] = select.value;
  localStorage.setItem(key, JSON.stringify(terrains));
  send({ terrains }, { form });
});
onSubmit("#source form", (form) => send(readFields(form)));
the("#open [name=preset]", HTMLElement).addEventListener("change", () =>
  the("#choices", HTMLElement).replaceChildren(),
);
the("#samples", HTMLElement).addEventListener("click", ({ target }) => {
  if (target instanceof HTMLButtonElement) send({ sample: target.value });
});
the("#undo", HTMLElement).addEventListener("click", () => send({}, { isUndo: true }));
plane.addEventListener("change", () => send({}));
if (text) send({});
