// Every page works without this. It adds panning, the live check of orders, and the reader's own time.

import { helpWithForms } from "./forms.js";
import { makeMovable } from "./map.js";
import { checkWhileTyping } from "./orders.js";
import { inOwnTime } from "./time.js";

for (const map of document.querySelectorAll(".map")) {
  if (map instanceof HTMLElement) makeMovable(map);
}

const orders = document.getElementById("orders");
if (orders instanceof HTMLFormElement) checkWhileTyping(orders);

for (const time of document.querySelectorAll("time")) {
  time.title = time.textContent ?? "";
  time.textContent = inOwnTime(new Date(time.dateTime), new Date());
}

helpWithForms();
