// Giving orders by pointing: choose an army, then a place or an entry of its menu. The server makes every menu.
// A click that orders something goes into the queue at once, and never waits for a menu.

import { placeOf } from "./board.js";
import { isTyping, nearest, the } from "./dom.js";
import { fetchMenu, showMenu } from "./menu.js";
import { verdictOn } from "./status.js";

const HOVER_MS = 80;

/** @typedef {import("./menu.js").Pointing} Pointing */

export class Table {
  #card = the("#menu", HTMLElement);
  /** @type {string | undefined} The army in hand. */
  #army;
  /** @type {string | undefined} The one that was last in hand. */
  #latest;
  /** @type {Pointing} What the open menu is about. */
  #subject = {};
  /** @type {string[]} The marks of where the army can go. */
  #reach = [];
  /** @type {string | undefined} */
  #hovered;
  /** Counts choices, so that a slow answer to an earlier one doesn't cover a later. */
  #choices = 0;
  #board;
  #orders;

  /**
   * @param {import("./board.js").Board} board
   * @param {import("./orders.js").Orders} orders
   */
  constructor(board, orders) {
    this.#board = board;
    this.#orders = orders;
    board.element.addEventListener("pick", ({ target }) => board.element.dataset.picking || this.#choose(target));
    board.element.addEventListener("pointermove", (event) => this.#hover(event));
    this.#listenToTheMenu();
    orders.form.addEventListener("revised", () => this.#refresh());
    the("#cards", HTMLElement).addEventListener("click", ({ target }) => {
      const button = target instanceof Element ? target.closest("button") : null;
      if (button?.matches("#roll *")) this.#call(button);
      else if (button?.id === "next") this.#next();
      else if (button?.id === "affairs") this.#open({});
      else if (button?.dataset.site) this.#open({ place: button.dataset.site });
    });
    document.addEventListener("keydown", (event) => {
      if (event.key === "Escape") this.putDown();
      if (isTyping(event) || event.repeat) return;
      if (event.key.toLowerCase() === "n") this.#next();
      if (event.key.toLowerCase() === "u") orders.undo();
    });
  }

  /** Closes the menu too. */
  putDown() {
    const hadFocus = this.#card.contains(document.activeElement);
    this.#choices += 1;
    this.#take(undefined);
    this.#card.hidden = true;
    if (hadFocus) the("#next", HTMLElement).focus({ preventScroll: true });
  }

  #listenToTheMenu() {
    this.#card.addEventListener("click", (event) => {
      const { target } = event;
      const [order, question] = [nearest(target, "data-order"), nearest(target, "data-ask")];
      // The second click of a double click would order it again, or order whatever has taken its place.
      if (event.detail > 1 && target instanceof Element && !target.closest("input")) return event.preventDefault();
      if (order && (!question || window.confirm(question))) this.#give(order, target);
      else if (nearest(target, "data-close") !== undefined) this.putDown();
      else if (!order) this.#choose(target);
    });
    this.#card.addEventListener("submit", (event) => {
      event.preventDefault();
      if (!(event.target instanceof HTMLFormElement)) return;
      const { before, after } = event.target.dataset;
      this.#give(`${before}${the("input", HTMLInputElement, event.target).value}${after}`, event.target);
    });
  }

  /** @param {EventTarget | null} target */
  #choose(target) {
    const isOwn = target instanceof Element && target.closest(".own:not(.stack)");
    const [own, army] = [isOwn ? nearest(target, "data-army") : undefined, this.#army];
    const [place, spot] = [placeOf(target), nearest(target, "data-spot")];
    if (own && own === army) this.putDown();
    else if (own) this.#open({ army: own });
    else if (army && (spot ?? place)) this.#send(spot ? { army, spot } : { army, place });
    else if (place) this.#open({ place });
  }

  /** @param {string | undefined} army */
  #take(army) {
    [this.#army, this.#latest, this.#reach, this.#hovered] = [army, army ?? this.#latest, [], undefined];
    for (const element of document.querySelectorAll("[data-army]")) {
      element.classList.toggle("chosen", element.getAttribute("data-army") === army);
    }
    this.#board.draw("hints", []);
    this.#board.say(army && "Choose where it goes. The green numbers are costs.");
  }

  /** @param {Pointing} pointing */
  async #open(pointing) {
    const choice = (this.#choices += 1);
    this.#take(pointing.army);
    // Until its own menu comes, the last one's buttons would order another army.
    this.#card.inert = true;
    const { menu, marks, verdict } = await fetchMenu(this.#orders, pointing);
    if (choice !== this.#choices) return;
    [this.#subject, this.#card.inert] = [pointing, false];
    showMenu(menu, false);
    if (!pointing.place && !pointing.spot) this.#board.draw("hints", (this.#reach = marks));
    if (verdict) this.#board.say(verdict);
  }

  /** Brings an open menu up to date with the orders. */
  async #refresh() {
    const [choice, text] = [this.#choices, this.#orders.box.value];
    if (this.#card.hidden || this.#card.inert) return;
    const { menu } = await fetchMenu(this.#orders, this.#subject);
    if (choice === this.#choices && text === this.#orders.box.value) showMenu(menu, true);
  }

  /** @param {{ army: string, place?: string, spot?: string }} pointing */
  async #send(pointing) {
    this.putDown();
    const choice = this.#choices;
    this.#board.say("Sending the order…");
    const outcome = await this.#orders.send(pointing);
    if (choice !== this.#choices) return;
    // The menu has the reason, and perhaps a slower way.
    if (outcome instanceof Error) this.#open(pointing);
    else this.#announce(outcome, (line) => line.startsWith(`${pointing.army} `));
  }

  /**
   * @param {string} order
   * @param {EventTarget | null} control
   */
  async #give(order, control) {
    const stays = nearest(control, "data-stays") !== undefined;
    if (!stays) this.putDown();
    const choice = this.#choices;
    const outcome = await this.#orders.add(order);
    if (choice !== this.#choices) return;
    if (!(outcome instanceof Error)) this.#announce(outcome, (line) => line === order);
  }

  /**
   * @param {import("./status.js").Changed} changed
   * @param {(line: string) => boolean} isMeant
   */
  #announce(changed, isMeant) {
    this.#board.announce(changed.is_saved ? verdictOn(changed, isMeant) : "That is not saved.");
  }

  /** @param {Element} card One of the armies'. */
  #call(card) {
    this.#board.centreOn(card.getAttribute("data-at") ?? "");
    this.#open({ army: card.getAttribute("data-army") ?? undefined });
  }

  #next() {
    const [all, busy] = [[...document.querySelectorAll("#roll button")], this.#orders.armiesInHand];
    const after = all.findIndex((card) => card.getAttribute("data-army") === this.#latest) + 1;
    /** @param {Element} card */
    const isIdle = (card) => card.matches(".idle") && !busy.includes(card.getAttribute("data-army") ?? "");
    const next = [...all.slice(after), ...all.slice(0, after)].find(isIdle);
    if (next) this.#call(next);
    else this.#board.announce("Every army has its orders.");
  }

  /**
   * Shows the way to a place, and its arithmetic.
   * @param {PointerEvent} event
   */
  async #hover({ target, buttons, pointerType }) {
    const [army, place] = [this.#army, placeOf(target)];
    if (!army || !place || place === this.#hovered || buttons !== 0 || pointerType === "touch") return;
    this.#hovered = place;
    await new Promise((resolve) => window.setTimeout(resolve, HOVER_MS));
    const answer = this.#hovered === place ? await fetchMenu(this.#orders, { army, place }) : undefined;
    if (!answer || this.#hovered !== place || this.#army !== army) return;
    const withTheWay = this.#reach.map((marks, sheet) => marks + (answer.hasAWay ? answer.marks[sheet] : ""));
    this.#board.draw("hints", withTheWay);
    this.#board.say(answer.verdict);
    this.#card.querySelector(".steps")?.remove();
    this.#card.append(...answer.menu.querySelectorAll(".steps"));
  }
}
