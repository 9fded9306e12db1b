// Testing the balance: the server plays one game at a time, for as long as the page asks.

import { post, the } from "../dom.js";
import { likelyRange, verdict } from "./shares.js";
import { onSubmit } from "./sources.js";
import { wordsOf } from "./world.js";

/** @param {import("./world.js").World} world */
export function offerBalance(world) {
  const [button, status] = [the("#balance button", HTMLButtonElement), the("#balance [role=status]", HTMLElement)];
  const progress = the("#balance progress", HTMLProgressElement);
  /** @type {object | undefined} */
  let running;
  /** @param {object | undefined} test */
  const run = (test) => {
    [running, progress.hidden, button.textContent] = [test, !test, test ? "Stop" : "Test the balance"];
    return test;
  };
  onSubmit("#balance form", async () => {
    const test = run(running ? undefined : {});
    await world.saved();
    const [revision, seats] = [world.revision, world.sight?.drawing?.seats ?? []];
    /** @type {string[]} */
    const winners = [];
    [progress.value, progress.max] = [0, the("#balance input", HTMLInputElement).valueAsNumber];
    try {
      for (let game = 1; test && running === test && game <= progress.max; game++) {
        winners.push(...(await (await post(`${world.address}/games`, { game: String(game) })).json()));
        if (world.revision !== revision) throw new Error("The world has changed, so the test has stopped.");
        /** @type {[string, number][]} */
        const wins = seats.map(([id, name]) => [name, winners.filter((winner) => winner === id).length]);
        tabulate(wins, game);
        [progress.value, status.textContent] = [game, `After ${game} of ${progress.max} games. ${verdict(wins, game)}`];
      }
    } catch (error) {
      status.textContent = wordsOf(error);
    }
    if (running === test) run(undefined);
  });
}

/**
 * @param {[string, number][]} wins
 * @param {number} games
 */
function tabulate(wins, games) {
  const table = the("#balance table", HTMLTableElement);
  table.innerHTML = "<tr><th>Seat</th><th>Won</th><th>Its chance, 19 times in 20</th></tr>";
  for (const [name, won] of wins) {
    const row = table.insertRow();
    for (const text of [name, `${Math.round((100 * won) / games)}%`, `${likelyRange(won, games).join("% to ")}%`]) {
      row.insertCell().textContent = text;
    }
  }
}
