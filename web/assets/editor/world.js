// The world on the server: saving each change in order, and looking at the result once they have stopped coming.

import { ask, post } from "../dom.js";
import { Passing } from "../queue.js";

const REST_MS = 150;
const RETRY_MS = 3_000;

/** @typedef {{ world: number | null, revision: number | null, choices: string | null }} Answer */
/** @typedef {import("../viewport.js").Box} Box */
/** @typedef {{ name: string, whole: Box, home: Box, is_large: boolean }} Extent */
/**
 * @typedef {object} Drawing
 * @property {Extent[]} planes
 * @property {number} sheet
 * @property {number} scale
 * @property {string | null} svg
 * @property {string} legend
 * @property {string} panel
 * @property {[string, string][]} seats
 */
/**
 * @typedef {object} Sight
 * @property {number} revision
 * @property {string} name
 * @property {{ text: string, is_warning: boolean }[]} flaws
 * @property {string[]} refusals
 * @property {string} history
 * @property {boolean} can_undo
 * @property {boolean} can_redo
 * @property {boolean} is_drawn_on
 * @property {Box | null} picture
 * @property {Drawing | null} drawing
 */
/**
 * @typedef {object} Watcher
 * @property {(sight: Sight, isLatest: boolean) => void} show
 * @property {(words: string) => void} complain With no words, the trouble is over.
 * @property {(isSaved: boolean) => void} saving
 */

export class World {
  /** What to look at: the sheet, the area of it, and the chosen place. @type {Record<string, string>} */
  wanted = {};
  revision = 0;
  /** @type {Sight | undefined} */
  sight;
  /** Where the picture lay, if moving it was the last change. It has no steps on the server. @type {Box | undefined} */
  pictureWas;
  #watcher;
  /** @type {Promise<unknown>} */
  #queue = Promise.resolve();
  #unsaved = 0;
  #timer = 0;
  #isLooking = false;
  #isOutOfDate = false;

  /**
   * @param {string | undefined} id Without one, the first change makes a world.
   * @param {Watcher} watcher
   */
  constructor(id, watcher) {
    this.id = id;
    this.#watcher = watcher;
  }

  get address() {
    return this.id ? `/editor/${this.id}` : "/editor";
  }

  /** Resolves once every change so far has been answered. */
  saved() {
    return this.#queue;
  }

  undo() {
    this.change(this.pictureWas ? { change: "move-picture", area: this.pictureWas } : { change: "undo" });
    this.pictureWas = undefined;
  }

  /** @param {Record<string, unknown>} stroke */
  stroke(stroke) {
    return this.change({ change: "stroke", stroke });
  }

  /**
   * Resolves to nothing if it was refused.
   * @param {Record<string, unknown>} fields
   * @param {FormData} body
   * @returns {Promise<Answer | undefined>}
   */
  change(fields, body = new FormData()) {
    for (const [name, value] of Object.entries({ ...fields, stamp: String(Math.random()) })) {
      if (value !== undefined) body.set(name, typeof value === "string" ? value : JSON.stringify(value));
    }
    this.pictureWas = (fields.change === "move-picture" && this.sight?.picture) || undefined;
    this.#unsaved += 1;
    this.#watcher.saving(false);
    const sent = this.#queue.then(async () => {
      const answer = await this.#send(body);
      this.#unsaved -= 1;
      this.#watcher.saving(this.#unsaved === 0);
      this.look();
      return answer;
    });
    this.#queue = sent;
    return sent;
  }

  /** @param {FormData} body */
  async #send(body) {
    body.set("revision", String(this.revision));
    for (;;) {
      try {
        /** @type {Answer} */
        const answer = await (await post(this.address, body)).json();
        [this.id, this.revision] = [answer.world?.toString() ?? this.id, answer.revision ?? this.revision];
        this.#watcher.complain("");
        return answer;
      } catch (error) {
        // Its stamp makes a repeat harmless. A file may be what the server can't cope with, and so is not repeated.
        const isRepeated = error instanceof Passing && Boolean(this.id) && body.has("change") && !body.has("files");
        this.#watcher.complain(wordsOf(error) + (isRepeated ? " Your changes are kept, and will be sent again." : ""));
        if (!isRepeated) return undefined;
        await new Promise((resume) => setTimeout(resume, RETRY_MS));
      }
    }
  }

  /** However often it is asked for, only one look is on its way at a time. */
  look(delay = REST_MS) {
    this.#isOutOfDate = true;
    clearTimeout(this.#timer);
    if (this.id && !this.#isLooking) this.#timer = window.setTimeout(() => this.#fetch(), delay);
  }

  async #fetch() {
    [this.#isLooking, this.#isOutOfDate] = [true, false];
    let delay = REST_MS;
    try {
      /** @type {Sight} */
      const sight = await (await ask(`${this.address}/view?${new URLSearchParams(this.wanted)}`)).json();
      const isLatest = this.#unsaved === 0 && sight.revision >= this.revision;
      if (isLatest) this.revision = sight.revision;
      this.sight = sight;
      this.#watcher.show(sight, isLatest);
    } catch (error) {
      this.#watcher.complain(wordsOf(error));
      if (error instanceof Passing) [this.#isOutOfDate, delay] = [true, RETRY_MS];
    }
    this.#isLooking = false;
    if (this.#isOutOfDate) this.look(delay);
  }
}

/** @param {unknown} error */
export function wordsOf(error) {
  return error instanceof Error ? error.message : String(error);
}
