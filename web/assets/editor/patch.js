// Bringing part of a page up to date without disturbing somebody who is typing in it.

/** These are the reader's own doing, or the script's. */
const KEPT = ["open", "hidden", "disabled"];

/**
 * Makes an element's children like another's, keeping every node that it can.
 * @param {Element} old
 * @param {ParentNode} fresh It is taken apart.
 */
export function patch(old, fresh) {
  const [before, after] = [[...old.childNodes], [...fresh.childNodes]];
  for (const [index, node] of after.entries()) {
    const twin = before[index];
    if (!twin) old.append(node);
    else if (identity(twin) !== identity(node)) twin.replaceWith(node);
    else if (twin instanceof Element && node instanceof Element) update(twin, node);
    else if (twin.nodeValue !== node.nodeValue) twin.nodeValue = node.nodeValue;
  }
  for (const extra of before.slice(after.length)) extra.remove();
}

/** @param {string} html */
export function parsed(html) {
  return Object.assign(document.createElement("template"), { innerHTML: html }).content;
}

/** @param {Node} node */
function identity(node) {
  return node instanceof Element ? `${node.tagName} ${node.id} ${node.getAttribute("data-path")}` : node.nodeName;
}

/**
 * A field of the scenario shows what the server has, unless it is being typed in. Any other keeps what it was given.
 * @param {Element} old
 * @param {Element} fresh
 */
function update(old, fresh) {
  const isSetting = old.hasAttribute("data-path");
  const isTypedIn = old === document.activeElement && !old.matches("select, [type=checkbox]");
  if (isTypedIn && isSetting) return;
  const [given, own] = [fresh, old].map((field) => ("value" in field ? String(field.value) : ""));
  for (const name of new Set([...old.getAttributeNames(), ...fresh.getAttributeNames()])) {
    const value = fresh.getAttribute(name);
    if ((KEPT.includes(name) && !isSetting) || value === old.getAttribute(name)) continue;
    if (value === null) old.removeAttribute(name);
    else old.setAttribute(name, value);
  }
  patch(old, fresh);
  if (old instanceof HTMLSelectElement) {
    const wanted = isSetting ? given : own;
    old.selectedIndex = Math.max(0, [...old.options].findIndex((option) => option.value === wanted));
  } else if (isSetting && (old instanceof HTMLInputElement || old instanceof HTMLTextAreaElement)) {
    if (old instanceof HTMLInputElement && old.type === "checkbox") old.checked = old.defaultChecked;
    else old.value = old.defaultValue;
  }
}
