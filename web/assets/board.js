// The sheets of a map: choosing one, drawing over them, centring on a place, and fetching windows of a large one.

import { nearest, the } from "./dom.js";
import { keepLegible } from "./labels.js";
import { makeMovable } from "./map.js";
import { parseBox, serves, widened } from "./viewport.js";

const SETTLE_MS = 120;
const READING_MS = 8000;

/**
 * The place that was pointed at, or that the counter pointed at stands in.
 * @param {EventTarget | null} target
 */
export function placeOf(target) {
  return nearest(target, "data-place") ?? nearest(target, "data-at");
}

export class Board {
  /** @type {Record<string, string[]>} By layer, the markup for each sheet. */
  #layers = {};
  /** What is said while there is nothing else to say. */
  #hint = "";
  #fading = 0;

  /** @param {HTMLElement} element */
  constructor(element) {
    this.element = element;
    /** @type {Record<string, [number, number, number]>} By place, its sheet, x and y. */
    this.centres = JSON.parse(element.dataset.centres ?? "{}");
    this.sheets = [...element.querySelectorAll("div.map")]
      .filter((frame) => frame instanceof HTMLElement)
      .map((frame) => {
        const svg = the("svg", SVGSVGElement, frame);
        keepLegible(frame, svg);
        return { frame, svg, ...makeMovable(frame, svg) };
      });
    for (const [index, sheet] of this.sheets.entries())
      if ("large" in sheet.frame.dataset) this.#keepDrawn(sheet, index);

    element.querySelector(".planes")?.removeAttribute("hidden");
    element.querySelector(".planes")?.addEventListener("click", ({ target }) => {
      const sheet = nearest(target, "data-sheet");
      if (sheet) this.#open(Number(sheet));
    });
    this.#open(
      Math.max(
        0,
        this.sheets.findIndex(({ svg }) => svg.querySelector(".counter.own")),
      ),
    );
    for (const line of document.querySelectorAll("[data-about]")) this.#offerToShow(line);
  }

  /**
   * Replaces what a layer shows.
   * @param {"orders" | "hints"} layer
   * @param {string[]} markup For each sheet, SVG from the server.
   */
  draw(layer, markup) {
    this.#layers[layer] = markup;
    for (const [index, { svg }] of this.sheets.entries()) {
      const orders = svg.querySelector("g.orders");
      if (!orders) continue;
      if (!svg.querySelector("g.hints")) {
        svg.append(orders.cloneNode());
        svg.lastElementChild?.setAttribute("class", "hints");
      }
      the(`g.${layer}`, SVGGElement, svg).innerHTML = markup[index] ?? "";
    }
  }

  /** @param {string | undefined} words Shown over the map, in place of any hint. */
  say(words) {
    const pointer = the("#pointer", HTMLElement);
    window.clearTimeout(this.#fading);
    pointer.textContent = words || this.#hint;
    pointer.hidden = pointer.textContent === "";
  }

  /** @param {string} words Said for a while only, since on a phone they cover the deadline. */
  announce(words) {
    this.say(words);
    this.#fading = window.setTimeout(() => this.say(""), READING_MS);
  }

  /** @param {string} words */
  hint(words) {
    this.#hint = words;
    this.say("");
  }

  /** @param {string} place */
  centreOn(place) {
    const [sheet, x, y] = this.centres[place] ?? [];
    if (sheet === undefined || x === undefined || y === undefined) return;
    this.element.dispatchEvent(new Event("located"));
    this.#open(sheet);
    this.sheets[sheet]?.centreOn({ x, y });
    this.sheets[sheet]?.frame.scrollIntoView({ block: "nearest" });
    const ring = `<circle class="spotlight" cx="${x}" cy="${y}" r="52" stroke="#b3140a" stroke-width="5"/>`;
    this.draw(
      "hints",
      this.sheets.map((_, index) => (index === sheet ? ring : "")),
    );
  }

  /** On two scales, makes each square a link to its tactical map. */
  openSquares() {
    const { url, query, squares } = this.element.dataset;
    this.element.addEventListener("pick", ({ target }) => {
      const place = placeOf(target);
      if (place && squares !== undefined) location.assign(`${url}/squares/${encodeURIComponent(place)}?${query}`);
    });
  }

  /** @param {number} chosen */
  #open(chosen) {
    for (const [index, { frame }] of this.sheets.entries()) {
      frame.hidden = index !== chosen;
      this.element.querySelector(`[data-sheet="${index}"]`)?.setAttribute("aria-pressed", String(index === chosen));
    }
  }

  /** @param {Element} line */
  #offerToShow(line) {
    const place = line.getAttribute("data-about") ?? "";
    if (!Object.hasOwn(this.centres, place)) return;
    const button = Object.assign(document.createElement("button"), { type: "button", className: "locate" });
    button.ariaLabel = `Show ${place} on the map`;
    line.prepend(button);
    line.addEventListener("click", ({ target }) => {
      if (!(target instanceof HTMLAnchorElement) && !getSelection()?.toString()) this.centreOn(place);
    });
  }

  /**
   * @param {Board["sheets"][number]} sheet
   * @param {number} index
   */
  #keepDrawn({ frame, svg, inSight }, index) {
    let drawn = parseBox(frame.dataset.home);
    let timer = 0;
    const redraw = async () => {
      if (frame.hidden || serves(drawn, inSight())) return;
      const wanted = (drawn = widened(inSight(), 0.3));
      const area = new URLSearchParams(Object.entries(wanted).map(([name, value]) => [name, value.toFixed()]));
      const { url, query } = this.element.dataset;
      const response = await fetch(`${url}/window?plane=${index + 1}&${area}&${query}`).catch(() => undefined);
      const markup = response?.ok ? await response.text() : undefined;
      if (drawn !== wanted) return;
      if (markup === undefined) return void (drawn = parseBox());
      svg.replaceChildren(
        ...the("svg", SVGSVGElement, new DOMParser().parseFromString(markup, "text/html")).childNodes,
      );
      if (this.#layers.orders) this.draw("orders", this.#layers.orders);
      this.draw("hints", this.#layers.hints ?? []);
      frame.dispatchEvent(new Event("moved"));
    };
    const soon = () => {
      window.clearTimeout(timer);
      timer = window.setTimeout(redraw, SETTLE_MS);
    };
    frame.addEventListener("moved", soon);
    soon();
  }
}
