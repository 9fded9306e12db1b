// The card for a picture under the map.

import { the } from "../dom.js";
import { readFields } from "../fields.js";
import { onSubmit } from "./sources.js";

/**
 * Returns what shows where the picture lies.
 * @param {import("./world.js").World} world
 */
export function offerPicture(world) {
  const [file, form] = [the("#picture [type=file]", HTMLInputElement), the("#picture form", HTMLFormElement)];
  file.addEventListener("change", () => {
    const body = new FormData();
    for (const chosen of file.files ?? []) body.set("files", chosen);
    const isMeant = body.has("files") && (form.hidden || confirm("This replaces the picture for good. Go on?"));
    if (isMeant) world.change({ change: "picture" }, body);
    file.value = "";
  });
  onSubmit("#picture form", () => world.change({ change: "move-picture", area: readFields(form) }));
  the("#no-picture", HTMLElement).addEventListener("click", () => {
    if (confirm("Undo can't bring a picture back. Take it away?")) world.change({ change: "picture" });
  });
  const soil = the("#soil", HTMLInputElement);
  soil.addEventListener("input", () => the("#canvas", HTMLElement).style.setProperty("--soil", soil.value));

  /** @param {import("../viewport.js").Box | null} area */
  return (area) => {
    form.hidden = !area;
    for (const [name, value] of Object.entries(area ?? {})) {
      const field = the(`[name=${name}]`, HTMLInputElement, form);
      if (field !== document.activeElement) field.value = String(Math.round(value * 10) / 10);
    }
  };
}
