// Keeps what is written on a map fit to read at any zoom: counters grow, and lettering that is too small goes.

const SETTLE_MS = 60;
const SMALLEST_LETTERS = 6.5;
/** In the map's units, and in pixels for a mouse and for a finger. */
const COUNTER = { width: 34, forAMouse: 36, forAFinger: 45, mostGrowth: 2.2 };

/**
 * @param {HTMLElement} frame It sends `moved`.
 * @param {SVGSVGElement} svg
 */
export function keepLegible(frame, svg) {
  let timer = 0;
  const adjust = () => {
    const wanted = matchMedia("(pointer: coarse)").matches ? COUNTER.forAFinger : COUNTER.forAMouse;
    for (const piece of svg.querySelectorAll(".alone")) {
      if (!(piece instanceof SVGElement && piece.parentNode instanceof SVGGElement)) continue;
      const growth = wanted / (COUNTER.width * pixelsPerUnit(piece.parentNode));
      piece.style.setProperty("--growth", String(Math.max(1, Math.min(growth, COUNTER.mostGrowth))));
    }
    // All are measured before any is changed, so that the page is laid out once.
    const texts = [...svg.querySelectorAll("text")].filter((text) => !text.matches(".hints *, .counter [font-weight]"));
    const sizes = texts.map((text) => fontSize(text) * pixelsPerUnit(text));
    texts.forEach((text, index) => text.classList.toggle("too-small", (sizes[index] ?? 0) < SMALLEST_LETTERS));
  };
  const soon = () => {
    window.clearTimeout(timer);
    timer = window.setTimeout(adjust, SETTLE_MS);
  };
  frame.addEventListener("moved", soon);
  new ResizeObserver(soon).observe(svg);
}

/** @param {SVGGraphicsElement} element */
function pixelsPerUnit(element) {
  const { a, b } = element.getScreenCTM() ?? { a: 1, b: 0 };
  return Math.hypot(a, b);
}

/** @param {Element} text */
function fontSize(text) {
  return Number(text.closest("[font-size]")?.getAttribute("font-size") ?? 10);
}
