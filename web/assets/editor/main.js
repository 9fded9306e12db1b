// The editor: its parts, joined to one world.

import { nearest, the } from "../dom.js";
import { offerBalance } from "./balance.js";
import { parsed, patch } from "./patch.js";
import { offerPicture } from "./picture.js";
import { Sheet } from "./sheet.js";
import { offerSources, offerText } from "./sources.js";
import { listenToMap, listenToPanel, showFieldsOfTool } from "./tools.js";
import { World } from "./world.js";

const [canvas, panel] = [the("#canvas", HTMLElement), the("#panel", HTMLElement)];
const [undo, redo] = [the("#undo", HTMLButtonElement), the("#redo", HTMLButtonElement)];
const [plane, saved] = [the("#plane", HTMLSelectElement), the("#saved", HTMLElement)];

const world = new World(the("#editor", HTMLElement).dataset.world, { show, complain, saving });
world.revision = Number(the("#editor", HTMLElement).dataset.revision ?? 0);
const sheet = new Sheet(canvas, world);
const [showText, showPicture] = [offerText(world), offerPicture(world)];

/** @param {string} words */
function complain(words) {
  const trouble = Object.assign(the("#trouble", HTMLElement), { hidden: !words, textContent: words });
  if (words) trouble.scrollIntoView({ block: "nearest" });
}

/** @param {boolean} isSaved */
function saving(isSaved) {
  saved.textContent = isSaved ? "Saved" : "Saving…";
  if (!isSaved) undo.disabled = redo.disabled = false;
  window.onbeforeunload = isSaved ? null : (event) => event.preventDefault();
}

/**
 * One that is not the latest still serves to draw on, but its fields would undo what has been typed since.
 * @param {import("./world.js").Sight} sight
 * @param {boolean} isLatest
 */
function show({ drawing, flaws, ...sight }, isLatest) {
  history.replaceState(null, "", world.address);
  for (const part of document.querySelectorAll("[data-with-a-world]")) part.removeAttribute("hidden");
  if (sight.refusals.length > 0) complain(sight.refusals.join("\n"));
  if (drawing) sheet.draw(drawing);
  sheet.dry(sight.revision);
  if (!isLatest) return;

  the("h1", HTMLElement).textContent = document.title = sight.name;
  [undo.disabled, redo.disabled] = [!sight.can_undo && !world.pictureWas, !sight.can_redo];
  the("#start", HTMLButtonElement).disabled = flaws.some((flaw) => !flaw.is_warning) || !drawing?.seats.length;
  const items = flaws.map(({ text, is_warning }) =>
    Object.assign(document.createElement("li"), { className: is_warning ? "warned" : "refused", textContent: text }),
  );
  the("#flaws", HTMLElement).replaceChildren(...items);
  patch(the("#history ol", HTMLElement), parsed(sight.history));
  showPicture(sight.picture);
  showText();
  if (!drawing) return;
  patch(panel, parsed(drawing.panel));
  showFieldsOfTool(Boolean(sight.picture));
  the("#legend", HTMLElement).innerHTML = drawing.legend;
  plane.replaceChildren(...drawing.planes.map(({ name }) => new Option(name)));
  [plane.selectedIndex, plane.hidden] = [drawing.sheet, drawing.planes.length < 2];
}

offerSources(world, sheet);
offerBalance(world);
listenToPanel(panel, world);
listenToMap(canvas, sheet, world);

undo.addEventListener("click", () => world.undo());
redo.addEventListener("click", () => world.change({ change: "redo" }));
document.addEventListener("keydown", (event) => {
  const isInText = event.target instanceof Element && event.target.matches("textarea, input:read-write");
  const key = (event.ctrlKey || event.metaKey) && !isInText ? event.key.toLowerCase() : "";
  if (key !== "z" && key !== "y") return;
  event.preventDefault();
  (key === "y" || event.shiftKey ? redo : undo).click();
});
the("#history", HTMLElement).addEventListener("click", ({ target }) => {
  const step = nearest(target, "data-restores");
  if (step) world.change({ change: "restore", step });
});
the("#download", HTMLElement).addEventListener("click", async () => {
  await world.saved();
  Object.assign(document.createElement("a"), { href: `${world.address}/download`, download: "" }).click();
});
the("#start", HTMLElement).addEventListener("click", async () => {
  await world.saved();
  location.assign(`/new?world=${world.id}`);
});
plane.addEventListener("change", () => {
  world.wanted.sheet = String(plane.selectedIndex);
  sheet.startOver();
  world.look(0);
});
// Another tab may have changed it meanwhile.
document.addEventListener("visibilitychange", () => document.hidden || world.look(0));
world.look(0);
