// Doing things one at a time and in order, and trying each again for as long as its failure may pass.

const FIRST_PAUSE_MS = 1000;
const LONGEST_PAUSE_MS = 15_000;

/** A failure that trying again may cure, such as a dead connection. */
export class Passing extends Error {}

/**
 * @template Action, Result
 */
export class Queue {
  /** @type {{ action: Action, settle: (outcome: Result | Error) => void }[]} */
  #entries = [];
  #isRunning = false;
  #wake = () => {};
  #perform;
  #report;

  /**
   * @param {(action: Action) => Promise<Result>} perform
   * @param {(setback?: Passing) => void} report Called whenever the queue changes, or its first action must wait.
   */
  constructor(perform, report) {
    this.#perform = perform;
    this.#report = report;
  }

  get actions() {
    return this.#entries.map(({ action }) => action);
  }

  /**
   * @param {Action} action
   * @returns {Promise<Result | Error>} What became of it in the end.
   */
  push(action) {
    return new Promise((settle) => {
      this.#entries.push({ action, settle });
      this.#report();
      this.hurry();
    });
  }

  /**
   * Takes out some of those that have not begun, and returns them.
   * @param {(action: Action, place: number) => boolean} isUnwanted The next has place 1.
   */
  drop(isUnwanted) {
    const dropped = this.actions.filter((action, place) => place > 0 && isUnwanted(action, place));
    this.#entries = this.#entries.filter(({ action }) => !dropped.includes(action));
    return dropped;
  }

  /** Ends any pause between two tries. */
  hurry() {
    this.#wake();
    if (!this.#isRunning) this.#run();
  }

  async #run() {
    this.#isRunning = true;
    for (let first = this.#entries[0]; first; first = this.#entries[0]) {
      const outcome = await this.#persevere(first.action);
      this.#entries.shift();
      this.#report();
      first.settle(outcome);
    }
    this.#isRunning = false;
  }

  /**
   * @param {Action} action
   * @returns {Promise<Result | Error>}
   */
  async #persevere(action) {
    for (let pause = FIRST_PAUSE_MS; ; pause = Math.min(2 * pause, LONGEST_PAUSE_MS)) {
      try {
        return await this.#perform(action);
      } catch (error) {
        if (!(error instanceof Passing)) return error instanceof Error ? error : new Error(String(error));
        this.#report(error);
        await new Promise((resolve) => {
          this.#wake = () => resolve(undefined);
          setTimeout(resolve, pause);
        });
      }
    }
  }
}
