// Reading a form's fields as typed values.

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
  const given = fields.filter((field) => !field.matches(":disabled, [type=radio]:not(:checked)"));
  return Object.fromEntries(given.map((field) => [field.name, valueOf(field)]));
}
