// Finding the parts of a page, and asking the server.

/**
 * An element that the page is sure to have.
 * @template {Element} T
 * @param {string} selector
 * @param {new () => T} kind
 * @param {ParentNode} within
 * @returns {T}
 */
export function the(selector, kind, within = document) {
  const element = within.querySelector(selector);
  if (!(element instanceof kind)) throw new Error(`The page has no ${selector}.`);
  return element;
}

/**
 * An attribute of an event's target, or of the nearest thing around it that has one.
 * @param {EventTarget | null} target
 * @param {string} attribute
 * @returns {string | undefined}
 */
export function nearest(target, attribute) {
  return target instanceof Element
    ? (target.closest(`[${attribute}]`)?.getAttribute(attribute) ?? undefined)
    : undefined;
}

/**
 * Posts a form. A failure is thrown with words for the reader.
 * @param {string} address
 * @param {FormData | URLSearchParams | Record<string, string | undefined>} fields
 * @returns {Promise<Response>}
 */
export async function post(address, fields) {
  const body = fields instanceof FormData || fields instanceof URLSearchParams ? fields : new URLSearchParams();
  for (const [name, value] of Object.entries(fields)) if (value !== undefined) body.set(name, value);
  const response = await fetch(address, { method: "POST", body }).catch(() => {
    throw new Error("The server can't be reached.");
  });
  if (response.ok) return response;
  if (response.status === 401) throw new Error("You are signed out. Copy your work, then reload the page.");
  // A proxy's page of errors has no reason of ours in it.
  const reason = new DOMParser().parseFromString(await response.text(), "text/html").querySelector("[role=alert]");
  throw new Error(
    reason?.textContent?.trim().replace(/\s+/g, " ") ??
      `The server is not answering (error ${response.status}). Try again in a moment.`,
  );
}

/**
 * Whether a key is meant for a field or for the browser, and so is no shortcut.
 * @param {KeyboardEvent} event
 */
export function isTyping({ target, ctrlKey, metaKey, altKey }) {
  return ctrlKey || metaKey || altKey || (target instanceof Element && target.matches("input, textarea, select"));
}
