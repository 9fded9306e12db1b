// Shows the server's check of the orders as they are typed. No rule is known here.

const PAUSE_MS = 300;

/** @param {HTMLFormElement} form */
export function checkWhileTyping(form) {
  const text = form.querySelector("textarea");
  const receipt = document.getElementById("receipt");
  const unsaved = document.getElementById("unsaved");
  const address = form.dataset.check;
  if (!text || !receipt || !unsaved || !address) return;

  const startedUnsaved = unsaved.hidden === false;
  let latest = new AbortController();
  let timer = 0;
  let leaving = false;

  const check = async () => {
    const { signal } = latest;
    const body = new URLSearchParams([...new FormData(form)].map(([key, value]) => [key, String(value)]));
    try {
      const response = await fetch(address, { method: "POST", body, signal });
      const html = await response.text();
      if (response.ok) {
        receipt.innerHTML = html;
        redrawArrows(receipt);
      } else {
        const reason = new DOMParser().parseFromString(html, "text/html").querySelector("[role=alert]");
        receipt.textContent = reason?.textContent ?? "You are signed out. Copy your orders, then reload the page.";
      }
    } catch {
      if (!signal.aborted) receipt.textContent = "The server can't be reached, so these orders are not checked.";
    }
  };

  text.addEventListener("input", () => {
    unsaved.hidden = !startedUnsaved && text.value === text.defaultValue;
    latest.abort();
    latest = new AbortController();
    window.clearTimeout(timer);
    timer = window.setTimeout(check, PAUSE_MS);
  });
  form.addEventListener("submit", () => {
    leaving = true;
  });
  window.addEventListener("beforeunload", (event) => {
    if (!unsaved.hidden && !leaving) event.preventDefault();
  });
}

/**
 * Moves the arrows that came with a receipt onto the sheets of the map.
 * @param {HTMLElement} receipt
 */
function redrawArrows(receipt) {
  const layers = document.querySelectorAll(".sheet g.orders");
  receipt.querySelectorAll("template").forEach((overlay, sheet) => {
    layers[sheet]?.replaceChildren(...(overlay.content.firstElementChild?.childNodes ?? []));
  });
}
