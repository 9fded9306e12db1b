// Showing how a player's orders stand: what each will do, and truly what is saved.

import { dropNotices } from "./clock.js";
import { the } from "./dom.js";

const READING_MS = 2500;

/**
 * The server's answer to a change.
 * @typedef {object} Changed
 * @property {string} text
 * @property {string} receipt
 * @property {string} roll
 * @property {string[]} overlays
 * @property {number} gold_left
 * @property {number} refused
 * @property {[number, string][]} verdicts
 * @property {number} revision
 * @property {string} state
 * @property {boolean} is_saved
 * @property {string | null} problem
 * @property {[string, number] | null} rival
 * @property {{ id: number, text: string, reason: string } | null} held
 */

/** @param {string} selector */
const part = (selector) => the(selector, HTMLElement);

/**
 * What the server said of one line.
 * @param {Changed} changed
 * @param {(line: string) => boolean} isMeant Of several, the last is.
 */
export function verdictOn({ text, verdicts }, isMeant) {
  const number = text.split("\n").findLastIndex(isMeant) + 1;
  return verdicts.find(([line]) => line === number)?.[1] ?? "";
}

export class OrdersStatus {
  /** @type {[string, number] | null} Orders that were saved elsewhere, with their revision. */
  rival = null;
  #isHeldUp = false;
  #refusedAt = 0;
  /** @type {Map<string, string>} By part, the markup that it was last given. */
  #shown = new Map();
  #board;

  /** @param {import("./board.js").Board} board */
  constructor(board) {
    this.#board = board;
    this.#offerToCancel();
  }

  get isReady() {
    return part("#state").dataset.state === "Ready";
  }

  /** @param {{ isUnsaved: boolean, waiting: string[], setback?: Error, canUndo: boolean }} progress */
  showProgress({ isUnsaved, waiting, setback, canUndo }) {
    part("#unsaved").hidden = !isUnsaved;
    the("#undo", HTMLButtonElement).disabled = !canUndo;
    const items = waiting.map((words) => Object.assign(document.createElement("li"), { textContent: words }));
    part("#waiting").replaceChildren(...items);
    part("#ready").hidden = this.isReady && !isUnsaved;
    part("#not-ready").hidden = !part("#ready").hidden;
    if (setback) this.#complain(`${setback.message} Your changes are kept in this tab, and will be sent again.`);
    this.#isHeldUp ||= setback !== undefined;
  }

  /**
   * @param {Changed} changed
   * @param {string | undefined} wish What the player asked to be: `ready`, `ready-anyway` or `not-ready`.
   */
  show(changed, wish) {
    const { receipt, roll, overlays, state, problem, rival, refused } = changed;
    this.#replace("#receipt", receipt);
    this.#replace("#roll", roll);
    part("#gold").textContent = String(changed.gold_left);
    this.#offerToCancel();
    this.#board.draw("orders", overlays);

    const badge = part("#state");
    const isNews = badge.dataset.state !== state;
    badge.textContent = badge.dataset.state = state;
    if (isNews) dropNotices();
    if (isNews) document.dispatchEvent(new CustomEvent("filed", { detail: state }));

    const isHeldBack = wish === "ready" && refused > 0 && !this.isReady;
    if (wish || refused === 0) part("#ready-anyway").hidden = !isHeldBack;
    const lines = refused === 1 ? "A line is" : `${refused} lines are`;
    const trouble =
      problem ??
      (rival ? "Other orders were saved meanwhile. Choose which to keep." : null) ??
      (isHeldBack ? `${lines} refused, so you are not marked ready.` : null);
    if (trouble || this.#isHeldUp) this.#complain(trouble);
    this.#isHeldUp = false;
    this.#showOthers(changed);
    if (isHeldBack) document.querySelector("#receipt .refused")?.scrollIntoView({ block: "nearest" });
  }

  /** @param {string} words Why something that was clicked is not among the orders. */
  showRefusal(words) {
    part("#refusals").append(Object.assign(document.createElement("p"), { className: "notice bad", textContent: words }));
    this.#refusedAt = Date.now();
  }

  /** The player has done something else. A refusal goes only if there has been time to read it. */
  moveOn() {
    this.#complain(null);
    if (Date.now() - this.#refusedAt > READING_MS) part("#refusals").replaceChildren();
  }

  /** @param {string | null} problem */
  #complain(problem) {
    Object.assign(part("#trouble"), { textContent: problem, hidden: !problem });
  }

  /** @param {(string | undefined)[]} lines What was not saved before its turn closed. */
  showLeftOver(lines) {
    part("#left-over pre").textContent = lines.filter(Boolean).join("\n");
    part("#left-over").hidden = false;
  }

  /**
   * Orders that came from another tab, or by mail.
   * @param {Changed} changed
   */
  #showOthers({ rival, held }) {
    const isNew = rival && !this.rival;
    this.rival = rival;
    part("#rival").hidden = !rival;
    part("#rival pre").textContent = rival?.[0] || "No orders";
    if (isNew) part("#rival").scrollIntoView({ block: "nearest" });
    part("#held").hidden = !held;
    if (!held) return;
    part("#held span").textContent = held.reason;
    part("#held pre").textContent = held.text;
    the("#held [name=confirm]", HTMLButtonElement).value = String(held.id);
  }

  /**
   * Leaves a part alone if it is as it was, so that no click on it is lost, and keeps the focus on its army.
   * @param {string} selector
   * @param {string} markup
   */
  #replace(selector, markup) {
    const element = part(selector);
    if (this.#shown.get(selector) === markup && !element.querySelector(":disabled")) return;
    const focused = element.contains(document.activeElement) && document.activeElement?.getAttribute("data-army");
    element.innerHTML = markup;
    this.#shown.set(selector, markup);
    if (focused) [...element.querySelectorAll("button")].find(({ dataset }) => dataset.army === focused)?.focus();
  }

  #offerToCancel() {
    for (const line of document.querySelectorAll("#receipt [data-line]:not(:has(.cancel))")) {
      const ariaLabel = `Take out line ${line.getAttribute("data-line")}`;
      line.prepend(
        Object.assign(document.createElement("button"), { type: "button", className: "cancel quiet", ariaLabel }),
      );
    }
  }
}
