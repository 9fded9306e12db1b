// Every page works without this. It adds panning, the live check of orders, and the reader's own time.

import { helpWithForms } from "./forms.js";
import { makeMovable } from "./map.js";
import { checkWhileTyping } from "./orders.js";
import { sketchRoutes } from "./routes.js";
import { inOwnTime } from "./time.js";

for (const map of document.querySelectorAll(".map")) {
  if (!(map instanceof HTMLElement)) continue;
  makeMovable(map);
  const text = document.querySelector("textarea");
  if (text) sketchRoutes(map, text);
}

const orders = document.getElementById("orders");
if (orders instanceof HTMLFormElement) checkWhileTyping(orders);

for (const time of document.querySelectorAll("time")) {
  time.title = time.textContent ?? "";
  const show = () => {
    time.textContent = inOwnTime(new Date(time.dateTime), new Date());
  };
  show();
  window.setInterval(show, 10_000);
}

// A notice is about what was just done, so reloading the page must not bring it back.
if (new URLSearchParams(location.search).has("done")) history.replaceState(null, "", location.pathname);

helpWithForms();
