// The orders in the box: checked and drawn as they change, saved soon after, and undone on request.
// No rule is known here. Requests go one at a time, so each carries the revision that the last one left.

import { dropNotices } from "./clock.js";
import { nearest, post, the } from "./dom.js";

const CHECK_MS = 300;
const SAVE_MS = 1500;
const RETRY_MS = 10_000;

/**
 * @typedef {object} Changed
 * @property {string} text
 * @property {string} receipt
 * @property {string} roll
 * @property {string[]} overlays
 * @property {number} revision
 * @property {string} state
 * @property {boolean} is_saved
 * @property {string | null} problem
 * @property {[string, number] | null} rival
 * @property {{ id: number, text: string, reason: string } | null} held
 */

export class Orders {
  form = the("#orders", HTMLFormElement);
  box = the("#text", HTMLTextAreaElement);
  #revision = the("[name=revision]", HTMLInputElement);
  #unsaved = the("#unsaved", HTMLElement);
  #undo = the("#undo", HTMLButtonElement);
  /** @type {string[]} Earlier texts, the latest last. */
  #history = [];
  /** The text as of the latest step that can be undone. */
  #settled = this.box.value;
  /** @type {[string, number] | null} */
  #rival = null;
  /** @type {number[]} */
  #timers = [];
  #queue = Promise.resolve();
  #isLeaving = false;
  #board;

  /** @param {import("./board.js").Board} board */
  constructor(board) {
    this.#board = board;
    the("#tools", HTMLElement).hidden = false;
    this.#offerToCancel();
    this.box.addEventListener("input", () => {
      this.#unsaved.hidden = false;
      this.#later([CHECK_MS, () => this.#send({})], [SAVE_MS, () => this.#save()]);
    });
    this.#undo.addEventListener("click", () => this.undo());
    the("#receipt", HTMLElement).addEventListener("click", ({ target }) => {
      if (target instanceof HTMLButtonElement) this.#save({ remove: nearest(target, "data-line") });
    });
    the("#rival", HTMLElement).addEventListener("click", ({ target }) => {
      if (!(target instanceof HTMLButtonElement) || !this.#rival) return;
      const [theirs, revision] = this.#rival;
      this.#revision.value = String(revision);
      this.rewrite((mine) => (target.value === "theirs" ? theirs : mine));
    });
    this.form.addEventListener("submit", async (event) => {
      if (this.#isLeaving) return;
      event.preventDefault();
      this.#later();
      await this.#queue;
      this.#isLeaving = true;
      // A form can't be submitted again while its event is still being sent.
      window.setTimeout(() => this.form.requestSubmit(event.submitter));
    });
    window.addEventListener("beforeunload", (event) => {
      if (!this.#unsaved.hidden && !this.#isLeaving) event.preventDefault();
    });
    // Orders may have come by mail or from another tab while this one was out of sight.
    window.addEventListener("focus", () => this.#send({}));
    // A draft that came back unsaved may have a rival.
    if (!this.#unsaved.hidden) this.#send({});
  }

  /** @param {string} order */
  add(order) {
    return this.#save({ add: order });
  }

  /** @param {(text: string) => string} change */
  rewrite(change) {
    this.box.value = change(this.box.value);
    this.#save();
  }

  undo() {
    this.#queue = this.#queue.then(() => {
      // What was typed since the last step is the first thing to go.
      if (this.box.value === this.#settled) this.#settled = this.#history.pop() ?? this.#settled;
      this.rewrite(() => this.#settled);
    });
  }

  /** @param {...[number, () => void]} tasks They replace whatever was waiting. */
  #later(...tasks) {
    this.#timers.forEach((timer) => window.clearTimeout(timer));
    this.#timers = tasks.map(([delay, task]) => window.setTimeout(task, delay));
  }

  /** @param {{ add?: string, remove?: string }} change */
  #save(change = {}) {
    this.#later();
    return this.#send({ ...change, save: "true" });
  }

  /** @param {{ add?: string, remove?: string, save?: string }} fields */
  #send(fields) {
    this.#queue = this.#queue.then(async () => {
      if (this.#isLeaving) return;
      const [text, turn] = [this.box.value, the("[name=turn]", HTMLInputElement, this.form).value];
      try {
        const response = await post(`${this.form.dataset.url}/draft`, {
          ...fields,
          text,
          turn,
          revision: this.#revision.value,
        });
        /** @type {Changed} */
        const changed = await response.json();
        this.#revision.value = String(changed.revision);
        // Whatever was typed meanwhile wins, and gets an answer of its own.
        if (this.box.value === text) this.#show(changed, fields.save !== undefined);
      } catch (error) {
        this.#complain(error instanceof Error ? error.message : null);
        if (!this.#unsaved.hidden) this.#later([RETRY_MS, () => this.#save()]);
      }
    });
    return this.#queue;
  }

  /**
   * @param {Changed} changed
   * @param {boolean} isStep
   */
  #show({ text, receipt, roll, overlays, state, is_saved, problem, rival, held }, isStep) {
    if (this.box.value !== text) this.box.value = text;
    if (isStep && text !== this.#settled) {
      this.#history.push(this.#settled);
      this.#settled = text;
    }
    this.#undo.disabled = this.#history.length === 0;
    the("#receipt", HTMLElement).innerHTML = receipt;
    the("#roll", HTMLElement).innerHTML = roll;
    this.#offerToCancel();
    this.#board.draw("orders", overlays);

    const badge = the("#state", HTMLElement);
    if (isStep && is_saved) dropNotices();
    if (badge.dataset.state !== state) document.dispatchEvent(new Event("filed"));
    badge.textContent = badge.dataset.state = state;
    this.#unsaved.hidden = is_saved;
    const isReady = is_saved && state === "Ready";
    the("#ready", HTMLElement).hidden = isReady;
    the("#not-ready", HTMLElement).hidden = !isReady;
    if (problem || isStep || is_saved) this.#complain(problem);
    this.#rival = rival;
    the("#rival", HTMLElement).hidden = !rival;
    the("#rival pre", HTMLElement).textContent = rival?.[0] || "No orders";

    the("#held", HTMLElement).hidden = !held;
    if (!held) return;
    the("#held span", HTMLElement).textContent = held.reason;
    the("#held pre", HTMLElement).textContent = held.text;
    the("#held [name=confirm]", HTMLButtonElement).value = String(held.id);
  }

  /** @param {string | null} problem */
  #complain(problem) {
    Object.assign(the("#trouble", HTMLElement), { textContent: problem, hidden: !problem });
  }

  #offerToCancel() {
    for (const line of document.querySelectorAll("#receipt [data-line]")) {
      const ariaLabel = `Take out line ${line.getAttribute("data-line")}`;
      line.prepend(
        Object.assign(document.createElement("button"), { type: "button", className: "cancel quiet", ariaLabel }),
      );
    }
  }
}
