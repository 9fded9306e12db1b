// The panel of the play page. On a phone it is a sheet over the map, which a tap or a drag makes larger or smaller.

import { kept, the } from "./dom.js";

const SIZES = ["low", "half", "full"];
const LEAST_DRAG_PIXELS = 24;

/** @param {import("./board.js").Board} board */
export function arrangePanel(board) {
  const [panel, cards, grip] = [the("#panel", HTMLElement), the("#cards", HTMLElement), the("#grip", HTMLElement)];
  /** @param {number} steps */
  const resize = (steps) => {
    panel.dataset.size = SIZES[SIZES.indexOf(panel.dataset.size ?? "") + steps] ?? panel.dataset.size;
  };
  grip.hidden = false;
  cards.append(the(".legend-card", HTMLElement));

  let pressedAt = 0;
  let wasDragged = false;
  grip.addEventListener("pointerdown", (event) => {
    [pressedAt, wasDragged] = [event.y, false];
    grip.setPointerCapture(event.pointerId);
  });
  grip.addEventListener("pointerup", ({ y }) => {
    wasDragged = Math.abs(y - pressedAt) >= LEAST_DRAG_PIXELS;
    if (wasDragged) resize(Math.sign(pressedAt - y));
  });
  grip.addEventListener("click", () => wasDragged || resize(panel.dataset.size === "full" ? -2 : 1));
  panel.addEventListener("opened", () => {
    if (panel.dataset.size === "low") resize(1);
    cards.scrollTop += the("#menu", HTMLElement).getBoundingClientRect().top - cards.getBoundingClientRect().top;
  });
  board.element.addEventListener("located", () => panel.dataset.size === "full" && resize(-1));
}

/**
 * Brings up the briefing on the first visit to a seat, and leads a newcomer through a first move.
 * @param {import("./board.js").Board} board
 */
export function welcome(board) {
  const [visit, lesson] = [kept("localStorage", `visited ${board.element.dataset.url}`), kept("localStorage", "taught")];
  if (!visit.read()) document.querySelector("#briefing")?.setAttribute("open", "");
  visit.write(true);
  if (!lesson.read()) board.hint("To begin, choose one of your armies, on the map or by its card.");
  document.addEventListener("filed", (event) => {
    const isReady = event instanceof CustomEvent && event.detail === "Ready";
    if (isReady) lesson.write(true);
    board.hint(lesson.read() ? "" : "Give your other armies their orders, and then press “I am ready”.");
    if (isReady) board.announce("You are ready. You can still change your orders until the turn runs.");
  });
}
