// Keys that the form has no field for, such as a rule set's table or one's own weapons, edited as TOML.

import { field, h } from "../../dom.js";
import * as draft from "../../draft.js";
import { ask, latestOnly } from "../../engine.js";
import { Refusal } from "../../refusals.js";

/** `isOther(key, value)` picks them from `keys`. */
export function otherKeys(editor, keys, isOther, { label, example, id }) {
  let mine = Object.fromEntries(Object.entries(keys).filter(([key, value]) => isOther(key, value)));
  const read = latestOnly();
  const problem = h("p.problem", { role: "alert" });
  const settings = { rows: 4, placeholder: example, spellcheck: false, autocapitalize: "off", "data-key": id };
  const box = h("textarea.toml", { ...settings, oninput: () => saying(write) });

  // Text that cannot be read yet is no part of the encounter, so it is kept beside it, by what it is to replace.
  const slot = () => JSON.stringify([label, keys.name, mine]);
  const keepUnread = (text) => draft.set("unreadKeys", { ...draft.get("unreadKeys", {}), [slot()]: text });

  async function write() {
    keepUnread(box.value);
    const typed = await read("encounters.keys_in", { text: box.value });
    keepUnread(undefined);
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

  const unread = draft.get("unreadKeys", {})[slot()];
  if (unread) {
    box.value = unread;
    saying(write);
  } else if (Object.keys(mine).length) {
    box.readOnly = true;
    saying(async () => {
      box.value = await ask("encounters.keys_text", { keys: mine });
      box.rows = Math.min(12, Math.max(4, box.value.split("\n").length));
    }).finally(() => (box.readOnly = false));
  }
  return h("div.stack", field(label, box), problem);
}
