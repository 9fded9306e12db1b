import assert from "node:assert/strict";
import { test } from "node:test";

import { amid, pan, serves, snug, widened, zoom } from "../assets/viewport.js";

const whole = { x: 0, y: 0, width: 800, height: 400 };

test("zooming keeps the point under the pointer still", () => {
  assert.deepEqual(zoom(whole, whole, 2, { x: 200, y: 100 }), { x: 100, y: 50, width: 400, height: 200 });
});

test("zooming out stops at the whole map", () => {
  assert.deepEqual(zoom({ x: 400, y: 200, width: 400, height: 200 }, whole, 0.01, { x: 700, y: 300 }), whole);
});

test("panning stops at the edges", () => {
  const view = { x: 100, y: 50, width: 400, height: 200 };
  assert.deepEqual(pan(view, whole, { x: -999, y: 999 }), { ...view, x: 0, y: 200 });
});

test("a view opens amid the armies if they fit, and else on the first", () => {
  const [first, view] = [{ x: 10, y: 10 }, { x: 0, y: 0, width: 50, height: 50 }];
  assert.deepEqual(amid([first, { x: 30, y: 50 }], view), { x: 20, y: 30 });
  assert.deepEqual(amid([first, { x: 30, y: 90 }], view), first);
});

test("a window serves until the view leaves it or zooms far into it", () => {
  const drawn = widened(whole, 0.3);
  assert.ok(serves(drawn, { ...whole, x: 200 }));
  assert.ok(!serves(drawn, { ...whole, x: 300 }));
  assert.ok(!serves(drawn, { x: 0, y: 0, width: 200, height: 100 }));
});

test("a tall frame shows no blank above the map while there is more of it below", () => {
  const [view, frame] = [{ x: 0, y: 0, width: 200, height: 100 }, { width: 300, height: 300 }];
  assert.deepEqual(snug(view, whole, frame), { ...view, y: 50 });
});
