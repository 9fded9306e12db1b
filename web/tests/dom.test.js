import assert from "node:assert/strict";
import { test } from "node:test";

import { post } from "../assets/dom.js";

// Node has none. This one finds no reason on any page.
globalThis.DOMParser = class {
  parseFromString = () => ({ querySelector: () => null });
};

test("only a 401 is taken for being signed out", async ({ mock }) => {
  for (const [status, words] of [
    [401, /signed out/],
    [502, /not answering \(error 502\)/],
  ]) {
    mock.method(globalThis, "fetch", async () => new Response("", { status }));
    await assert.rejects(post("/draft", {}), words);
  }
});
