// Finding the parts of a page, and asking the server.

import { Passing } from "./queue.js";

const PATIENCE_MS = 30_000;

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
 * @param {AbortSignal} [signal]
 * @returns {Promise<Response>}
 */
export async function post(address, fields, signal) {
  const body = fields instanceof FormData || fields instanceof URLSearchParams ? fields : new URLSearchParams();
  for (const [name, value] of Object.entries(fields)) if (value !== undefined) body.set(name, value);
  return ask(address, { method: "POST", body, signal });
}

/**
 * Any request, with the same failures.
 * @param {string} address
 * @param {RequestInit} [request]
 * @returns {Promise<Response>}
 */
export async function ask(address, request) {
  const response = await fetch(address, request).catch(() => {
    throw new Passing("The server can't be reached.");
  });
  if (response.ok) return response;
  if (response.status === 401) throw new Passing("You are signed out. Sign in again in another tab.");
  // A proxy's page of errors has no reason of ours in it.
  const page = new DOMParser().parseFromString(await response.text(), "text/html");
  const reason = page.querySelector("[role=alert]")?.textContent?.trim().replace(/\s+/g, " ");
  const Failure = response.status >= 500 || [408, 429].includes(response.status) ? Passing : Error;
  throw new Failure(reason ?? `The server is not answering (error ${response.status}).`);
}

/**
 * The same for a request that is quick, and whose answer is JSON. One that hangs is given up.
 * @param {string} address
 * @param {Record<string, string | undefined>} fields
 */
export async function postForJson(address, fields) {
  const response = await post(address, fields, AbortSignal.timeout(PATIENCE_MS));
  return response.json().catch(() => {
    throw new Passing("The server's answer was cut short.");
  });
}

/**
 * A browser may refuse to keep anything, or have no room.
 * @param {"localStorage" | "sessionStorage"} store
 * @param {string} key
 */
export function kept(store, key) {
  /**
   * @template T
   * @param {(storage: Storage) => T} use
   */
  const withIt = (use) => {
    try {
      return use(window[store]);
    } catch {
      return undefined;
    }
  };
  return {
    read: () => withIt((storage) => JSON.parse(storage.getItem(key) ?? "null")),
    /** @param {unknown} value With none, the key goes. */
    write: (value) =>
      withIt((storage) => (value ? storage.setItem(key, JSON.stringify(value)) : storage.removeItem(key))),
  };
}

/**
 * Whether a key is meant for a field or for the browser, and so is no shortcut.
 * @param {KeyboardEvent} event
 */
export function isTyping({ target, ctrlKey, metaKey, altKey }) {
  return ctrlKey || metaKey || altKey || (target instanceof Element && target.matches("input, textarea, select"));
}
