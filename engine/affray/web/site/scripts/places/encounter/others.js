// Keys that the form has no field for, such as a rule set's table or one's own weapons, edited as TOML.

import { field, h } from "../../dom.js";
import { ask, latestOnly } from "../../engine.js";
import { Refusal } from "../../refusals.js";

/** `isOther(key, value)` picks them from `keys`. */
export function otherKeys(editor, keys, isOther, { label, example, id }) {
  let mine = Object.fromEntries(Object.entries(keys).filter(([key, value]) => isOther(key, value)));
  const read = latestOnly();
  const problem = h("p.problem", { role: "alert" });
  const settings = { rows: 4, placeholder: example, spellcheck: false, autocapitalize: "off", "data-key": id };
  const box = h("textarea.toml", { ...settings, oninput: () => saying(write) });

  async function write() {
    const typed = await read("encounters.keys_in", { text: box.value });
    for (const key of Object.keys(mine)) delete keys[key];
    Object.assign(keys, (mine = typed));
    editor.edited(box);
  }

  async function saying(action) {
    try {
      await action();
      problem.textContent = "";
    } catch (error) {
      if (!(error instanceof Refusal)) throw error;
      problem.textContent = `${error.message}\nUntil this is mended, these keys stay as they last were.`;
    }
  }

  if (Object.keys(mine).length) {
    box.readOnly = true;
    saying(async () => {
      box.value = await ask("encounters.keys_text", { keys: mine });
      box.rows = Math.min(12, Math.max(4, box.value.split("\n").length));
    }).finally(() => (box.readOnly = false));
  }
  return h("div.stack", field(label, box), problem);
}
