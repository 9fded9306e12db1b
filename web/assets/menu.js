// The card that holds a menu from the server.

import { post, the } from "./dom.js";

const PATIENCE_MS = 10_000;

/** @typedef {{ army?: string, place?: string, spot?: string }} Pointing */

/**
 * Never fails: a menu that can't be had says why.
 * @param {import("./orders.js").Orders} orders
 * @param {Pointing} pointing
 */
export async function fetchMenu(orders, pointing) {
  const [menu, fields] = [document.createElement("div"), { ...pointing, text: orders.box.value }];
  try {
    const response = await post(`${orders.form.dataset.url}/menu`, fields, AbortSignal.timeout(PATIENCE_MS));
    menu.innerHTML = await response.text();
  } catch (error) {
    const textContent = error instanceof Error ? error.message : "";
    menu.append(Object.assign(document.createElement("p"), { className: "verdict", textContent }));
  }
  const overlays = [...menu.querySelectorAll("template")];
  return {
    menu,
    marks: overlays.map((overlay) => overlay.content.firstElementChild?.innerHTML ?? ""),
    verdict: menu.querySelector("p.verdict")?.textContent?.trim() ?? "",
    hasAWay: menu.querySelector("[data-way]") !== null,
  };
}

/**
 * @param {HTMLElement} menu
 * @param {boolean} isAgain It is the menu that the card has, so what was unfolded or half typed stays so.
 */
export function showMenu(menu, isAgain) {
  const card = the("#menu", HTMLElement);
  const focused = document.activeElement;
  const [wasInUse, label] = [!focused?.closest("#text"), focused?.ariaLabel];
  if (isAgain) {
    for (const [index, part] of [...menu.querySelectorAll("details")].entries()) {
      part.open = card.querySelectorAll("details")[index]?.open ?? part.open;
    }
    for (const input of menu.querySelectorAll("input")) {
      const typed = [...card.querySelectorAll("input")].find(({ ariaLabel }) => ariaLabel === input.ariaLabel);
      if (typed && typed.value !== typed.defaultValue) input.value = typed.value;
    }
  }
  card.replaceChildren(...menu.childNodes);
  card.hidden = false;
  const same = [...card.querySelectorAll("input, button")].find(({ ariaLabel }) => label && ariaLabel === label);
  const start = isAgain && same instanceof HTMLElement ? same : card.querySelector("h2");
  if (wasInUse) start?.focus({ preventScroll: true });
  if (!isAgain) card.dispatchEvent(new Event("opened", { bubbles: true }));
  showTheArmy(card);
}

/**
 * On a phone a tactical map is larger than its frame.
 * @param {HTMLElement} card
 */
function showTheArmy(card) {
  const [field, army] = [card.querySelector(".field"), card.querySelector(".field .counter.own")];
  if (!field || !army) return;
  const [frame, counter] = [field.getBoundingClientRect(), army.getBoundingClientRect()];
  field.scrollBy(counter.x - frame.x - frame.width / 2, counter.y - frame.y - frame.height / 2);
}
