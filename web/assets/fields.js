// Reading a form's fields as typed values, and keeping them across a redrawing.

/**
 * `undefined` if it is blank.
 * @param {HTMLInputElement | HTMLSelectElement | HTMLTextAreaElement} field
 * @returns {unknown}
 */
export function valueOf(field) {
  if (field instanceof HTMLInputElement && field.type === "checkbox") return field.checked;
  if (field.value.trim() === "") return undefined;
  if ("list" in field.dataset) return field.value.split(/[\s,;]+/).filter(Boolean);
  return field.type === "number" ? Number(field.value) : field.value;
}

/**
 * @param {HTMLFormElement} form
 * @returns {Record<string, unknown>}
 */
export function readFields(form) {
  const fields = [
    ...form.querySelectorAll("input"),
    ...form.querySelectorAll("select"),
    ...form.querySelectorAll("textarea"),
  ];
  return Object.fromEntries(fields.filter((field) => !field.disabled).map((field) => [field.name, valueOf(field)]));
}

/**
 * After `redraw`, whatever has an id has its value or is open as before, and the focus is back with what was typed.
 * @param {HTMLElement} within
 * @param {() => unknown} redraw
 */
export function keepState(within, redraw) {
  const path = document.activeElement?.getAttribute("data-path");
  const focused = document.activeElement?.id
    ? `#${document.activeElement.id}`
    : `[data-path="${CSS.escape(path ?? "")}"]`;
  const before = [...within.querySelectorAll(`[id], ${focused}`)]
    .filter((old) => old.matches("input, select, details"))
    .map((old) => ({
      selector: old.id ? `#${old.id}` : focused,
      isOpen: old.hasAttribute("open"),
      value: old instanceof HTMLInputElement || old instanceof HTMLSelectElement ? old.value : "",
    }));
  redraw();
  for (const { selector, isOpen, value } of before) {
    const now = within.querySelector(selector);
    if (now instanceof HTMLDetailsElement) now.open = isOpen;
    if (now instanceof HTMLInputElement) now.value = value;
    if (now instanceof HTMLSelectElement && [...now.options].some((option) => option.value === value))
      now.value = value;
  }
  const again = within.querySelector(focused);
  if (again instanceof HTMLElement) again.focus({ preventScroll: true });
}
