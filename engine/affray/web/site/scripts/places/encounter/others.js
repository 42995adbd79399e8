// Keys that the form has no field for, such as a rule set's table or one's own weapons, edited as TOML.

import { field, h } from "../../dom.js";
import * as draft from "../../draft.js";
import { ask, latestOnly } from "../../engine.js";
import { Refusal } from "../../refusals.js";

/** @import { Editor } from "./editor.js" */

/**
 * `isOther(key, value)` picks them from `keys`.
 * @param {Editor} editor
 * @param {TypedKeys} keys
 * @param {(key: string, value: unknown) => boolean} isOther
 * @param {{ label: string, example: string, id: string }} texts
 */
export function otherKeys(editor, keys, isOther, { label, example, id }) {
  let mine = Object.fromEntries(Object.entries(keys).filter(([key, value]) => isOther(key, value)));
  const read = latestOnly();
  const problem = h("p.problem", { role: "alert" });
  const settings = { rows: 4, placeholder: example, spellcheck: false, autocapitalize: "off", "data-key": id };
  /** @type {HTMLTextAreaElement} */
  const box = h("textarea.toml", { ...settings, oninput: () => showingErrors(write) });

  // Text that cannot be read yet is no part of the encounter, so it is kept beside it, by what it is to replace.
  const slot = () => JSON.stringify([label, keys.name, mine]);
  /** @param {string | undefined} text */
  const keepUnread = (text) => draft.set("unreadKeys", { ...draft.get("unreadKeys", {}), [slot()]: text });

  async function write() {
    keepUnread(box.value);
    const typed = await read("encounters.keys_in", { text: box.value });
    keepUnread(undefined);
    for (const key of Object.keys(mine)) delete keys[key];
    mine = typed;
    Object.assign(keys, typed);
    editor.edited(box);
  }

  /** @param {() => Promise<void>} action */
  async function showingErrors(action) {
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
    showingErrors(write);
  } else if (Object.keys(mine).length) {
    box.readOnly = true;
    showingErrors(async () => {
      box.value = await ask("encounters.keys_text", { keys: mine });
      box.rows = Math.min(12, Math.max(4, box.value.split("\n").length));
    }).finally(() => (box.readOnly = false));
  }
  return h("div.stack", field(label, box), problem);
}
