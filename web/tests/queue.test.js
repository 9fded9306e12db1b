import assert from "node:assert/strict";
import { test } from "node:test";

import { Passing, Queue } from "../assets/queue.js";

test("actions are done in order, and one that fails for now is tried again before the rest", async () => {
  const tried = [];
  const queue = new Queue(
    async (action) => {
      tried.push(action);
      if (tried.length === 1) throw new Passing("offline");
      return action.toUpperCase();
    },
    (setback) => setback && setImmediate(() => queue.hurry()),
  );
  assert.deepEqual(await Promise.all([queue.push("a"), queue.push("b")]), ["A", "B"]);
  assert.deepEqual([tried, queue.actions], [["a", "a", "b"], []]);
});

test("an action that is refused is not tried again, and can take later ones with it", async () => {
  const tried = [];
  const queue = new Queue(
    async (action) => {
      await Promise.resolve(tried.push(action));
      if (action !== "wrong") return action;
      queue.drop((later) => later === "ready");
      throw new Error("refused");
    },
    () => {},
  );
  const [wrong, , last] = ["wrong", "ready", "last"].map((action) => queue.push(action));
  assert.deepEqual([(await wrong).message, await last, tried], ["refused", "last", ["wrong", "last"]]);
});
