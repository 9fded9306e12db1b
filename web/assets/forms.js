// Small comforts for forms, each asked for by a `data-` attribute.

import { placeOf } from "./board.js";
import { post } from "./dom.js";

const SCHEDULE = ["days", "time", "time_zone", "cron"];

export function helpWithForms() {
  // Whatever is chosen on the map goes into the open form.
  document.addEventListener("pick", ({ target }) => {
    if (!(target instanceof Element)) return;
    const army = target.closest("[data-army]")?.getAttribute("data-army");
    const armyField = army && document.querySelector("details[open] [data-takes=army]");
    const field = armyField || document.querySelector("details[open] [data-takes=place]");
    if (field instanceof HTMLInputElement) field.value = (armyField ? army : placeOf(target)) ?? field.value;
  });

  for (const input of document.querySelectorAll("input")) {
    if ("ownZone" in input.dataset) input.value ||= Intl.DateTimeFormat().resolvedOptions().timeZone;
    const choice = input.dataset.ticks && document.getElementById(input.dataset.ticks);
    if (choice) input.addEventListener("change", () => choice.click());
  }
  for (const deadlines of document.querySelectorAll("[data-deadlines]")) {
    const form = deadlines.closest("form");
    const foresee = async () => {
      const fields = [...new FormData(form ?? undefined)].filter(([name]) => SCHEDULE.includes(name));
      const answer = post("/deadlines", new URLSearchParams(fields.map(([name, value]) => [name, String(value)])));
      deadlines.textContent = await answer.then(
        (response) => response.text(),
        (error) => error.message,
      );
    };
    form?.addEventListener("change", foresee);
  }

  for (const button of document.querySelectorAll("button")) {
    const source = button.dataset.copy && document.getElementById(button.dataset.copy);
    // The clipboard is there only over HTTPS or on this machine.
    if (!(source instanceof HTMLInputElement) || !navigator.clipboard) continue;
    button.hidden = false;
    button.addEventListener("click", async () => {
      await navigator.clipboard.writeText(source.value);
      button.textContent = "Copied";
    });
  }
}
