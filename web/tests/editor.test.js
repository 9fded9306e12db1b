import assert from "node:assert/strict";
import { test } from "node:test";

import { pulled } from "../assets/editor/gestures.js";
import { likelyRange, verdict } from "../assets/editor/shares.js";

test("few games leave a wide range, and many a narrow one", () => {
  assert.deepEqual(likelyRange(0, 1), [0, 79]);
  assert.deepEqual(likelyRange(20, 40), [35, 65]);
  assert.deepEqual(likelyRange(400, 400), [99, 100]);
});

test("a seat is called better off only when chance can hardly explain it", () => {
  const after = (red, blue) => verdict(Object.entries({ Red: red, Blue: blue }), red + blue);
  assert.match(after(3, 1), /no seat/);
  assert.match(after(30, 10), /Red seems to have the advantage/);
});

test("a stretched picture keeps its top left, and the point that was pulled follows the hand", () => {
  const picture = { x: 10, y: 10, width: 100, height: 50 };
  assert.deepEqual(pulled(picture, { x: 60, y: 60 }, { x: 110, y: 60 }, true), { ...picture, width: 200 });
  assert.deepEqual(pulled(picture, { x: 11, y: 11 }, { x: 50, y: 50 }, true), picture);
});
