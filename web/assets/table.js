// Giving orders by pointing: choose an army, then a place or an entry of its menu. The server makes every menu.

import { placeOf } from "./board.js";
import { isTyping, nearest, post, the } from "./dom.js";

const HOVER_MS = 80;

/** @typedef {{ army?: string, place?: string, spot?: string }} Pointing */

/**
 * @param {import("./board.js").Board} board
 * @param {import("./orders.js").Orders} orders
 */
export function orderByPointing(board, orders) {
  const card = the("#menu", HTMLElement);
  /** @type {string | undefined} The army in hand. */
  let army;
  /** @type {string[]} The marks of where it can go. */
  let reach = [];
  /** @type {string | undefined} */
  let hovered;
  /** Counts choices, so that a slow answer to an earlier one is dropped. */
  let choices = 0;

  /** @param {Pointing} pointing */
  const ask = async (pointing) => {
    const menu = document.createElement("div");
    try {
      menu.innerHTML = await (
        await post(`${orders.form.dataset.url}/menu`, { ...pointing, text: orders.box.value })
      ).text();
    } catch (error) {
      menu.append(Object.assign(document.createElement("p"), { className: "verdict" }));
      the("p", HTMLElement, menu).textContent = error instanceof Error ? error.message : "";
    }
    const marks = [...menu.querySelectorAll("template")].map(
      (overlay) => overlay.content.firstElementChild?.innerHTML ?? "",
    );
    const verdict = menu.querySelector("p.verdict")?.textContent?.trim() ?? "";
    return { menu, marks, verdict, order: menu.querySelector("[data-first]")?.getAttribute("data-first") };
  };

  /** @param {string | undefined} chosen */
  const take = (chosen) => {
    [army, reach, hovered] = [chosen, [], undefined];
    for (const element of document.querySelectorAll("[data-army]")) {
      element.classList.toggle("chosen", element.getAttribute("data-army") === army);
    }
    board.draw("hints", []);
    board.say("");
  };

  const close = () => {
    choices += 1;
    take(undefined);
    card.hidden = true;
  };

  /** @param {Pointing} pointing */
  const open = async (pointing) => {
    const choice = (choices += 1);
    const isAiming = pointing.army !== undefined && (pointing.place ?? pointing.spot) !== undefined;
    if (!isAiming) take(pointing.army);
    const { menu, marks, verdict, order } = await ask(pointing);
    if (choice !== choices) return;
    const hadFocus = document.activeElement?.closest("#menu, #tools");
    card.replaceChildren(...menu.childNodes);
    card.hidden = false;
    if (hadFocus) card.querySelector("h2")?.focus({ preventScroll: true });
    if (order) {
      take(undefined);
      await orders.add(order);
    } else if (!isAiming) {
      board.draw("hints", (reach = marks));
    }
    if (choice === choices) board.say(verdict || (army ? `Choose where ${army} goes.` : ""));
  };

  /** @param {string} order */
  const give = (order) => {
    close();
    orders.add(order);
  };

  /** @param {Element | null | undefined} button One of the list of armies. */
  const call = (button) => {
    if (!button) return board.say("Every army has its orders.");
    board.centreOn(button.getAttribute("data-at") ?? "");
    open({ army: button.getAttribute("data-army") ?? undefined });
  };

  const next = () => {
    const all = [...document.querySelectorAll("#roll button")];
    const after = all.findIndex((button) => button.getAttribute("data-army") === army) + 1;
    call([...all.slice(after), ...all.slice(0, after)].find((button) => button.matches(".idle")));
  };

  /** @param {EventTarget | null} target */
  const choose = (target) => {
    const own = target instanceof Element && target.closest(".own") ? nearest(target, "data-army") : undefined;
    const [place, spot] = [placeOf(target), nearest(target, "data-spot")];
    if (own && own === army) close();
    else if (own) open({ army: own });
    else if (spot && army) open({ army, spot });
    else if (place) open({ army, place });
  };

  board.element.addEventListener("pick", ({ target }) => {
    if (!board.element.dataset.picking) choose(target);
  });

  board.element.addEventListener("pointermove", async (event) => {
    const place = placeOf(event.target);
    if (!army || !place || place === hovered || event.buttons !== 0) return;
    hovered = place;
    await new Promise((resolve) => window.setTimeout(resolve, HOVER_MS));
    const answer = hovered === place ? await ask({ army, place }) : undefined;
    if (!answer || hovered !== place) return;
    board.draw(
      "hints",
      reach.map((marks, sheet) => marks + (answer.order ? answer.marks[sheet] : "")),
    );
    board.say(answer.verdict);
    card.querySelector(".steps")?.remove();
    card.append(...answer.menu.querySelectorAll(".steps"));
  });

  card.addEventListener("click", ({ target }) => {
    const order = nearest(target, "data-order");
    if (order) give(order);
    else if (nearest(target, "data-close") !== undefined) close();
    else choose(target);
  });
  card.addEventListener("submit", (event) => {
    event.preventDefault();
    if (!(event.target instanceof HTMLFormElement)) return;
    give(
      `${event.target.dataset.before}${the("input", HTMLInputElement, event.target).value}${event.target.dataset.after}`,
    );
  });

  the("#roll", HTMLElement).addEventListener("click", ({ target }) => {
    if (target instanceof Element && target.closest("button")) call(target.closest("button"));
  });
  the("#next", HTMLElement).addEventListener("click", next);
  document.addEventListener("keydown", (event) => {
    if (event.key === "Escape") close();
    if (isTyping(event)) return;
    if (event.key.toLowerCase() === "n") next();
    if (event.key.toLowerCase() === "u") orders.undo();
  });
}
