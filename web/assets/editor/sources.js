// Where a world comes from: the generator, a blank map, files, a sample, or text.

import { ask, the } from "../dom.js";
import { readFields } from "../fields.js";

/** Release 0.2.0 kept its one world under this key. */
const OLD_KEY = "scenario";

/** @typedef {import("./world.js").World} World */
/** @typedef {import("./sheet.js").Sheet} Sheet */

/**
 * @param {string} selector
 * @param {(form: HTMLFormElement, event: SubmitEvent) => unknown} act
 */
export function onSubmit(selector, act) {
  const form = the(selector, HTMLFormElement);
  form.addEventListener("submit", (event) => {
    event.preventDefault();
    act(form, event);
  });
}

/**
 * @param {World} world
 * @param {Sheet} sheet
 */
export function offerSources(world, sheet) {
  const choices = the("#choices", HTMLElement);
  /**
   * @param {Record<string, unknown>} fields
   * @param {FormData} [body]
   */
  const open = async (fields, body) => {
    const warning = "This changes the world that you have drawn, or takes its place. Undo can bring it back. Go on?";
    if (world.sight?.is_drawn_on && !confirm(warning)) return undefined;
    const answer = await world.change(fields, body);
    if (answer?.world) sheet.startOver();
    if (answer) choices.innerHTML = answer.choices ?? "";
    return answer;
  };

  onSubmit("#generate form", (form, { submitter }) => {
    if (submitter?.matches("[value=roll]")) {
      the("[name=seed]", HTMLInputElement).value = String(Math.floor(Math.random() * 100_000));
    }
    const fields = readFields(form);
    // Ticked, it is symmetric where it can be.
    open(submitter?.matches("[value=blank]") ? { blank: fields } : { recipe: { ...fields, symmetric: fields.symmetric && undefined } });
  });
  const rules = the("#generate [name=preset]", HTMLSelectElement);
  rules.addEventListener("change", () => {
    the("#generate [name=roads]", HTMLInputElement).checked = rules.selectedOptions[0]?.dataset.roads !== undefined;
  });

  onSubmit("#open form", (form) => {
    const answers = [...choices.querySelectorAll("select")].filter((select) => select.dataset.name);
    open({ terrains: Object.fromEntries(answers.map(({ dataset, value }) => [dataset.name, value])) }, new FormData(form));
  });
  // Names mean something only within one file or sheet, and terrains within one preset.
  the("#open form", HTMLElement).addEventListener("change", ({ target }) => {
    if (!(target instanceof Element)) return;
    if (target.matches("[name=files], [name=preset]")) choices.replaceChildren();
    if (target.matches("[name=sheet]")) choices.querySelectorAll("label:has([data-name])").forEach((one) => one.remove());
  });
  the("#samples", HTMLElement).addEventListener("click", ({ target }) => {
    if (target instanceof HTMLButtonElement) open({ sample: target.value });
  });

  const text = localStorage.getItem(OLD_KEY);
  if (text && !world.id) open({ text }).then((answer) => answer?.world && localStorage.removeItem(OLD_KEY));
}

/**
 * Returns what brings the text up to date. It never does so over somebody's typing.
 * @param {World} world
 */
export function offerText(world) {
  const [card, box] = [the("#source", HTMLDetailsElement), the("#source textarea", HTMLTextAreaElement)];
  let shown = -1;
  const isTypedIn = () => box.value !== box.defaultValue;
  const refresh = async () => {
    const revision = world.revision;
    if (!card.open || shown === revision || isTypedIn()) return;
    const text = await ask(`${world.address}/download`).then((answer) => answer.text(), () => undefined);
    if (text !== undefined && !isTypedIn()) [box.value, box.defaultValue, shown] = [text, text, revision];
  };
  card.addEventListener("toggle", refresh);
  card.addEventListener("reset", () => setTimeout(refresh));
  onSubmit("#source form", async () => {
    const [text, warning] = [box.value, "The world has changed since you began to type. Use this text all the same?"];
    if (shown !== world.revision && !confirm(warning)) return;
    if (await world.change({ text })) box.defaultValue = text;
  });
  window.addEventListener("beforeunload", (event) => isTypedIn() && event.preventDefault());
  return refresh;
}
