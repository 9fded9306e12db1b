import assert from "node:assert/strict";
import test from "node:test";
import { withSide } from "../assets/steering.js";

test("the first side chosen replaces the chain that the field came with", () => {
  assert.deepEqual(withSide({ value: "a b", defaultValue: "a b" }, "c", true), ["c"]);
});

test("a side is added to those typed or chosen, and choosing it again takes it out", () => {
  assert.deepEqual(withSide({ value: "a, b", defaultValue: "" }, "c", true), ["a", "b", "c"]);
  assert.deepEqual(withSide({ value: "a b", defaultValue: "a b" }, "a", false), ["b"]);
});
