// A player's orders. Every click and every pause in typing becomes an action in one queue, which is kept in the tab
// until the server has it. No rule is known here.

import { kept, nearest, postForJson, the } from "./dom.js";
import { Passing, Queue } from "./queue.js";
import { OrdersStatus } from "./status.js";

const CHECK_MS = 300;
const SAVE_MS = 1500;
/** Of those that can be undone, over a reload. */
const STEPS_KEPT = 5;

/**
 * @typedef {object} Action
 * @property {Record<string, string | undefined>} [fields] What the server is asked to do.
 * @property {string} [words] What it is called while it waits.
 * @property {string} [line] The text of a line to take out, since its number may change while it waits.
 * @property {string} [text] What the box held at its first try. Each try must send the same, in case one got through.
 * @property {boolean} [undo]
 * @property {boolean} [isALook] It saves nothing, and so isn't tried again.
 */
/** @typedef {import("./status.js").Changed} Changed */

export class Orders {
  form = the("#orders", HTMLFormElement);
  box = the("#text", HTMLTextAreaElement);
  #turn = the("[name=turn]", HTMLInputElement, this.form).value;
  #revision = the("[name=revision]", HTMLInputElement);
  #store = kept("sessionStorage", `orders ${this.form.dataset.url}`);
  /** @type {Queue<Action, Changed>} */
  #queue = new Queue(
    (action) => this.#perform(action),
    (setback) => this.#takeStock(setback),
  );
  /** @type {string[]} Earlier texts, the latest last. */
  #history = [];
  /** The text as of the latest step that can be undone. */
  #settled = this.box.value;
  /** The text that the receipt is about. */
  #checked = this.box.value;
  /** @type {string | undefined} The text that the server last said it has. */
  #saved = the("#unsaved", HTMLElement).hidden ? this.box.value : undefined;
  /** @type {number[]} */
  #timers = [];
  #status;

  /** @param {import("./board.js").Board} board */
  constructor(board) {
    this.#status = new OrdersStatus(board);
    for (const control of document.querySelectorAll("[data-scripted]")) control.removeAttribute("hidden");
    this.box.addEventListener("input", () => {
      this.#later([CHECK_MS, () => this.#look()], [SAVE_MS, () => this.#save()]);
      this.#takeStock();
    });
    this.#listenToButtons();
    window.addEventListener("beforeunload", (event) => this.#isUnsaved() && event.preventDefault());
    window.addEventListener("online", () => this.#queue.hurry());
    // Orders may have come by mail or from another tab while this one was out of sight.
    window.addEventListener("focus", () => this.#look());
    document.addEventListener("turn-over", () => {
      if (!this.#isUnsaved() && this.#status.isReady) location.replace(this.form.dataset.url ?? "");
    });
    this.#takeUpAgain();
  }

  /** The armies whose orders are on their way. */
  get armiesInHand() {
    return this.#queue.actions.map(({ fields }) => fields?.army ?? fields?.add?.split(" ")[0]);
  }

  /** @param {string} order */
  add(order) {
    return this.#save({ fields: { add: order }, words: order });
  }

  /** @param {{ army: string, place?: string, spot?: string }} fields */
  send(fields) {
    return this.#save({ fields, words: `${fields.army} to ${fields.place ?? fields.spot}` });
  }

  /** @param {(text: string) => string} change */
  rewrite(change) {
    this.box.value = change(this.box.value);
    return this.#save();
  }

  undo() {
    return this.#save({ undo: true, words: "Undo" });
  }

  #listenToButtons() {
    the("#undo", HTMLElement).addEventListener("click", () => this.undo());
    // The second click of a double click would land on whatever has taken the first one's place.
    the("#receipt", HTMLElement).addEventListener("click", ({ target, detail }) => {
      if (!(target instanceof HTMLButtonElement) || detail > 1) return;
      const line = this.#checked.split("\n")[Number(nearest(target, "data-line")) - 1];
      target.disabled = true;
      this.#save({ line, words: `Take out: ${line}` });
    });
    the("#rival", HTMLElement).addEventListener("click", ({ target }) => {
      const { rival } = this.#status;
      if (!(target instanceof HTMLButtonElement) || !rival) return;
      this.#revision.value = String(rival[1]);
      this.rewrite((mine) => (target.value === "theirs" ? rival[0] : mine));
    });
    this.form.addEventListener("submit", (event) => {
      event.preventDefault();
      const wish = event.submitter?.getAttribute("value") ?? "save";
      this.#save(wish === "save" ? {} : { fields: { ready: wish }, words: event.submitter?.textContent ?? "" });
    });
    for (const button of document.querySelectorAll("#ready, #not-ready, #ready-anyway")) {
      button.addEventListener("click", (event) => event instanceof UIEvent && event.detail > 1 && event.preventDefault());
    }
    const trial = the("#try", HTMLAnchorElement);
    trial.addEventListener("click", async (event) => {
      if (!this.#isUnsaved()) return;
      event.preventDefault();
      await this.#save();
      if (!this.#isUnsaved()) location.assign(trial.href);
    });
  }

  /** What this tab had not saved when it was last reloaded. */
  #takeUpAgain() {
    /** @type {{ turn: string, revision: string, text: string, actions: Action[], steps: string[] } | null | undefined} */
    const left = this.#store.read();
    this.#store.write(null);
    if (left && left.turn !== this.#turn) {
      this.#status.showLeftOver([left.text.trim(), ...left.actions.map(({ words }) => words)]);
    } else if (left) {
      [this.box.value, this.#revision.value] = [left.text, left.revision];
      [this.#history, this.#settled] = [left.steps.slice(0, -1), left.steps.at(-1) ?? left.text];
      for (const action of [...left.actions, {}]) this.#save(action);
    } else if (this.#isUnsaved()) {
      // A draft that came back unsaved may have a rival.
      this.#look();
    }
  }

  #isUnsaved() {
    return this.box.value !== this.#saved || this.#queue.actions.some((action) => !action.isALook);
  }

  /** @param {Passing} [setback] */
  #takeStock(setback) {
    const [actions, isUnsaved] = [this.#queue.actions.filter((action) => !action.isALook), this.#isUnsaved()];
    const steps = [...this.#history.slice(-STEPS_KEPT), this.#settled];
    const state = { turn: this.#turn, revision: this.#revision.value, text: this.box.value, actions, steps };
    this.#store.write(isUnsaved && state);
    const waiting = actions.flatMap(({ words }) => words ?? []);
    this.#status.showProgress({ isUnsaved, waiting, setback, canUndo: isUnsaved || this.#history.length > 0 });
  }

  /** @param {...[number, () => void]} tasks They replace whatever was waiting. */
  #later(...tasks) {
    this.#timers.forEach((timer) => window.clearTimeout(timer));
    this.#timers = tasks.map(([delay, task]) => window.setTimeout(task, delay));
  }

  #look() {
    if (this.#queue.actions.length === 0) this.#queue.push({ isALook: true });
  }

  /** @param {Action} action */
  #save(action = {}) {
    this.#later();
    this.#status.moveOn();
    return this.#queue.push(action);
  }

  /**
   * @param {Action} action
   * @returns {Promise<Changed>}
   */
  async #perform(action) {
    if (action.undo) {
      // What was typed since the last step is the first thing to go.
      if (this.box.value === this.#settled) this.#settled = this.#history.pop() ?? this.#settled;
      [this.box.value, action.undo] = [this.#settled, false];
    }
    const text = (action.text ??= this.box.value);
    const changed = await this.#ask(action, text);
    this.#revision.value = String(changed.revision);
    this.#saved = changed.is_saved ? changed.text : undefined;
    // The box was typed in meanwhile, so the action is done again on what it now holds.
    action.text = undefined;
    if (this.box.value !== text) return this.#perform(action);
    if (text !== changed.text) this.box.value = changed.text;
    if (!action.isALook && changed.text !== this.#settled) {
      this.#history.push(this.#settled);
      this.#settled = changed.text;
    }
    if (this.#checked !== changed.text) this.form.dispatchEvent(new Event("revised"));
    this.#checked = changed.text;
    this.#status.show(changed, action.fields?.ready);
    return changed;
  }

  /**
   * @param {Action} action
   * @param {string} text
   * @returns {Promise<Changed>}
   */
  async #ask({ fields, line, words, isALook }, text) {
    const number = line === undefined ? 0 : text.split("\n").indexOf(line) + 1;
    const form = { ...fields, text, turn: this.#turn, revision: this.#revision.value, save: String(!isALook) };
    try {
      return await postForJson(`${this.form.dataset.url}/draft`, { ...form, remove: number ? `${number}` : undefined });
    } catch (error) {
      if (isALook) throw new Error("It was only a look.", { cause: error });
      if (error instanceof Error && !(error instanceof Passing)) {
        // Nobody meant to be ready without it, and an undo that followed it was meant for it.
        const dropped = this.#queue.drop((later, place) => later.fields?.ready === "ready" || (place === 1 && !!later.undo));
        const upshot = dropped.some(({ undo }) => !undo) ? " You are not marked ready." : "";
        this.#status.showRefusal(`${words ? `“${words}” was not ordered. ` : ""}${error.message}${upshot}`);
      }
      throw error;
    }
  }
}
