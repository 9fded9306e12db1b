import assert from "node:assert/strict";
import { test } from "node:test";

import { fromNow, untilNextLook } from "../assets/time.js";

const now = new Date("2027-01-01T00:00:00Z");

test("the time left is never rounded up", () => {
  assert.equal(fromNow(new Date("2027-01-03T23:00:00Z"), now), "in 2 days");
  assert.equal(fromNow(new Date("2027-01-02T23:59:00Z"), now), "in 47 hours");
  assert.equal(fromNow(new Date("2027-01-01T00:01:30Z"), now), "in 90 seconds");
});

test("a deadline that has passed says so", () => {
  assert.equal(fromNow(new Date("2026-12-31T21:00:00Z"), now), "3 hours ago");
});

test("the clock is looked at often only when the turn is about due", () => {
  const at = new Date("2027-01-01T12:00:00Z");
  const waits = [-3600, -8, 0, 20, 3600].map((seconds) => untilNextLook(new Date(at.getTime() + seconds * 1000), at));
  assert.deepEqual([...waits, untilNextLook(null, at)], [60_000, 8000, 1000, 20_000, 60_000, 60_000]);
});
