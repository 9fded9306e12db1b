// Every page works without this. It adds panning, orders by pointing, and the reader's own time.

import { Board } from "./board.js";
import { showTimes, watchClock } from "./clock.js";
import { helpWithForms } from "./forms.js";
import { Orders } from "./orders.js";
import { arrangePanel, welcome } from "./panel.js";
import { sketchRoutes } from "./routes.js";
import { Table } from "./table.js";

const maps = document.getElementById("board");
if (maps) {
  // The map opens on the player's forces, and so must have its size by then.
  const panel = document.getElementById("panel");
  if (panel) panel.dataset.size = "half";
  const board = new Board(maps);
  if (panel) arrangePanel(board);
  if (document.getElementById("text")) {
    const orders = new Orders(board);
    const [table, sketch] = [new Table(board, orders), document.getElementById("sketch")];
    if (sketch) sketchRoutes(board, orders, sketch, () => table.putDown());
    welcome(board);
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
if (document.getElementById("editor")) import("./editor/main.js");
