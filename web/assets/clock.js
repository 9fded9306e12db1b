// Keeps a page's clock true, and says when its turn has run.

import { the } from "./dom.js";
import { inOwnTime, untilNextLook } from "./time.js";

/** Puts every time on the page in the reader's own zone. */
export function showTimes() {
  for (const time of document.querySelectorAll("time")) {
    time.title ||= time.textContent ?? "";
    time.textContent = inOwnTime(new Date(time.dateTime), new Date());
  }
}

/** @param {HTMLElement} clock */
export function watchClock(clock) {
  const { url, turn } = clock.dataset;
  let timer = 0;

  const wait = () => {
    const due = clock.querySelector("time")?.dateTime;
    window.clearTimeout(timer);
    timer = window.setTimeout(look, untilNextLook(due ? new Date(due) : null, new Date()));
  };
  const look = async () => {
    const response = document.hidden ? null : await fetch(`${url}/clock`).catch(() => null);
    if (response?.ok) {
      const answer = new DOMParser().parseFromString(await response.text(), "text/html");
      const now = the("[data-turn]", HTMLElement, answer);
      clock.replaceChildren(...now.childNodes);
      showTimes();
      the("#moved-on", HTMLElement).hidden = now.dataset.turn === turn;
      if (now.dataset.turn !== turn) dropNotices();
      if (now.dataset.turn !== turn) document.dispatchEvent(new Event("turn-over"));
    }
    wait();
  };
  window.addEventListener("focus", look);
  document.addEventListener("filed", look);
  wait();
}

/** What the page said of the last button pressed, once that no longer holds. */
export function dropNotices() {
  const notices = "main > [role=status]:not([id]), #cards > [role=alert]";
  document.querySelectorAll(notices).forEach((notice) => notice.remove());
}
