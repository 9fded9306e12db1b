// Every page works without this. It adds panning, orders by pointing, and the reader's own time.

import { Board } from "./board.js";
import { showTimes, watchClock } from "./clock.js";
import { helpWithForms } from "./forms.js";
import { Orders } from "./orders.js";
import { sketchRoutes } from "./routes.js";
import { orderByPointing } from "./table.js";

const maps = document.getElementById("board");
if (maps) {
  const board = new Board(maps);
  if (document.getElementById("text")) {
    const orders = new Orders(board);
    orderByPointing(board, orders);
    const sketch = document.getElementById("sketch");
    if (sketch) sketchRoutes(board, orders, sketch);
  } else if (!document.querySelector("[data-takes]")) {
    board.openSquares();
  }
}

showTimes();
window.setInterval(showTimes, 10_000);
const clock = document.getElementById("clock");
if (clock) watchClock(clock);

// A notice is about what was just done, so reloading the page must not bring it back.
if (new URLSearchParams(location.search).has("done")) history.replaceState(null, "", location.pathname);

helpWithForms();
if (document.getElementById("editor")) import("./editor.js");
