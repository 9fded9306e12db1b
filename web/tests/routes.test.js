import assert from "node:assert/strict";
import { test } from "node:test";

import { orderFor, withLine } from "../assets/routes.js";

test("a sketch is an order once it has two villages", () => {
  assert.equal(orderFor({ villages: ["ashford"], via: [] }), undefined);
  assert.equal(orderFor({ villages: ["ashford", "elmstead"], via: [] }), "route ashford to elmstead");
  assert.equal(orderFor({ villages: ["a", "b"], via: ["0203/NE", "0204/N"] }), "route a to b via 0203/NE 0204/N");
});

test("steering rewrites its own line and leaves the player's alone", () => {
  assert.equal(withLine("", undefined, "route a to b"), "route a to b\n");
  assert.equal(withLine("route a to b\nf1 defend\n", "route a to b", "steered"), "steered\nf1 defend\n");
  assert.equal(withLine("edited by hand", "route a to b", "steered"), "edited by hand\nsteered\n");
});
