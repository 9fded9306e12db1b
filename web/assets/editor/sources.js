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
  /** The revision that the files now chosen have made, which other answers can replace unasked. */
  let imported = -1;
  /**
   * @param {Record<string, unknown>} fields
   * @param {FormData} [body]
   */
  const open = async (fields, body) => {
    const warning = "This changes or replaces the world that you have worked on. Undo can bring it back. Go on?";
    const isCorrection = body && imported === world.revision;
    if (world.sight?.is_drawn_on && !isCorrection && !confirm(warning)) return undefined;
    const answer = await world.change(fields, body);
    if (!answer) return undefined;
    if (answer.world) sheet.startOver();
    if (body) imported = answer.revision ?? imported;
    // A sheet that was chosen stays so while its names are asked about.
    const chosenSheet = answer.world ? undefined : choices.querySelector("label:has([name=sheet])");
    choices.innerHTML = answer.choices ?? "";
    if (chosenSheet) choices.prepend(chosenSheet);
    return answer;
  };

  onSubmit("#generate form", (form, { submitter }) => {
    if (submitter?.matches("[value=roll]")) {
      the("[name=seed]", HTMLInputElement).value = String(Math.floor(Math.random() * 100_000));
    }
    const [fields, isBlank] = [readFields(form), submitter?.matches("[value=blank]")];
    // The tools are then what is wanted, and they lie below.
    if (isBlank) the("#generate", HTMLDetailsElement).open = false;
    // Ticked, it is symmetric where it can be.
    open(isBlank ? { blank: fields } : { recipe: { ...fields, symmetric: fields.symmetric && undefined } });
  });
  const rules = the("#generate [name=preset]", HTMLSelectElement);
  rules.addEventListener("change", () => {
    the("#generate [name=roads]", HTMLInputElement).checked = rules.selectedOptions[0]?.dataset.roads !== undefined;
  });

  onSubmit("#open form", (form) => {
    const answers = [...choices.querySelectorAll("select")].filter((select) => select.dataset.name);
    const terrains = Object.fromEntries(answers.map(({ dataset, value }) => [dataset.name, value]));
    open({ terrains }, new FormData(form));
  });
  // Names mean something only within one file or sheet, and terrains within one preset.
  the("#open form", HTMLElement).addEventListener("change", ({ target }) => {
    if (!(target instanceof Element)) return;
    if (target.matches("[name=files]")) imported = -1;
    if (target.matches("[name=files], [name=preset]")) choices.replaceChildren();
    if (target.matches("[name=sheet]")) {
      for (const question of choices.querySelectorAll("label:has([data-name])")) question.remove();
    }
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
