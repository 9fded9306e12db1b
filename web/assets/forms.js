// Small comforts for forms, each asked for by a `data-` attribute.

import { placeOf } from "./board.js";
import { nearest, post } from "./dom.js";
import { steerRoutes } from "./steering.js";

const SCHEDULE = ["days", "time", "time_zone", "cron"];

export function helpWithForms() {
  document.addEventListener("pick", ({ target }) => takePick(target));
  steerRoutes();
  guardUnsaved();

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

  for (const link of document.querySelectorAll("[data-back]")) {
    // Going back, unlike following the link, finds the form as it was filled in.
    link.addEventListener("click", (event) => {
      event.preventDefault();
      history.back();
    });
  }

  for (const button of document.querySelectorAll("button")) {
    if ("print" in button.dataset) {
      button.hidden = false;
      button.addEventListener("click", () => window.print());
    }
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

/**
 * Whatever is chosen on the map goes into the open form. Once that has its army, a counter stands for its place.
 * @param {EventTarget | null} target
 */
function takePick(target) {
  const [armyField, placeField] = ["army", "place"].map((what) => {
    const field = document.querySelector(`details[open] [data-takes=${what}]`);
    return field instanceof HTMLInputElement || field instanceof HTMLSelectElement ? field : undefined;
  });
  const [army, place] = [nearest(target, "data-army"), placeOf(target)];
  if (army && armyField && !(armyField.value && placeField)) armyField.value = army;
  else if (place && placeField) placeField.value = place;
}

/** Has the browser ask before a page is left with a long form changed and not sent. */
function guardUnsaved() {
  for (const form of document.querySelectorAll("form[data-guarded]")) {
    let isChanged = form.hasAttribute("data-refused");
    form.addEventListener("input", () => (isChanged = true));
    form.addEventListener("submit", () => (isChanged = false));
    window.addEventListener("beforeunload", (event) => isChanged && event.preventDefault());
  }
}
