// Following a file that is being edited in another program. Only the local server can.

import { storageKey } from "../../backend.js";
import { allow, askToRun } from "../../consent.js";
import { dialog, notify } from "../../dialogs.js";
import { button, h, refill, tick } from "../../dom.js";
import { fromHome, home, textOf } from "../../files.js";
import * as rules from "./rules.js";

const SECONDS_BETWEEN_LOOKS = 1;
// Consent to run each save is this tab's alone. It outlasts a reload, and no file can carry it.
const KEY = storageKey("following");

/** `onSave` is called when the editor has taken a new text from the file. */
export function following({ onSave, onChange }) {
  const element = h("div.stack.following");
  let timer;
  let isWatching = false;
  let clash = null;
  let trouble = "";
  let drawn;

  /** The rule in the editor, if it is the followed one and still has its file. */
  function followed() {
    const rule = rules.current();
    return rule && rule.name === sessionStorage.getItem(KEY) && rules.savedAs(rule.name) ? rule : null;
  }

  async function begin({ name, text, mayRun }) {
    const about = `Each time that any program saves ${name} in ${home}, it will be run here without asking, until you untick this or close the tab.`;
    if (!(await dialog(`Follow ${name}?`, h("p", about), ["Follow it"]))) return;
    await askToRun({ [name]: await textOf(await fromHome(name)) });
    // Consent is to one text of each name, and the one in the editor may be another.
    if (mayRun) allow(name, text);
    sessionStorage.setItem(KEY, name);
  }

  function end() {
    sessionStorage.removeItem(KEY);
    clash = null;
    trouble = "";
    draw();
  }

  async function look() {
    const name = followed()?.name;
    if (!name) return;
    const known = rules.savedAs(name).version;
    const file = await fromHome(name);
    trouble = "";
    if (file.version === known) clash = null;
    else if (file.version !== clash?.version) {
      const found = { name, version: file.version, text: await textOf(file) };
      rules.requireShort(name, found.text);
      // If it was saved from here meanwhile, what has just been read may be the older.
      if (followed()?.name !== name || rules.savedAs(name).version !== known) return;
      const { text } = followed();
      if (text === rules.savedAs(name).text || text === found.text) take(found);
      else clash = found;
    }
  }

  function take({ name, version, text }) {
    clash = null;
    rules.put(name, text, true);
    rules.noteSaved(name, { version, text });
    onSave();
  }

  function takeTheirs() {
    const { name, text, mayRun } = followed();
    const copy = rules.add(name.replace(/\.\w+$/, "_mine$&"), text, mayRun);
    take(clash);
    notify(`What you had here is kept as ${copy}.`);
  }

  function keepMine() {
    notify("No longer following. The file is as it was saved, and Save will ask before replacing it.");
    end();
  }

  async function watch() {
    await look().catch((error) => (trouble = error.message));
    draw();
    clearTimeout(timer);
    if (isWatching) timer = setTimeout(watch, SECONDS_BETWEEN_LOOKS * 1000);
  }

  function draw() {
    const rule = rules.current();
    const isOn = Boolean(followed());
    const hasFile = Boolean(rule && rules.savedAs(rule.name));
    const clashes = isOn && clash?.name === rule.name;
    const state = JSON.stringify([rule?.name, isOn, hasFile, clashes, trouble]);
    if (state === drawn) return;
    drawn = state;
    const toggle = (wanted) => (wanted ? begin(rule).finally(redraw) : end());
    element.hidden = !hasFile;
    refill(
      element,
      tick("Follow the file as I edit it in another program", isOn, toggle, { "data-key": "follow" }),
      isOn && trouble && h("p.problem", trouble),
      clashes &&
        h(
          "div.caveat.stack",
          { role: "alert" },
          h(
            "p",
            `${rule.name} has changed both here and in ${home}. Which do you want to go on with? Neither is lost.`,
          ),
          h("div.row", button("The file's", takeTheirs), button("Mine", keepMine)),
        ),
    );
  }

  function redraw() {
    drawn = null;
    onChange();
  }

  return {
    element,
    draw,
    start() {
      isWatching = true;
      watch();
    },
    stop: () => (isWatching = false),
  };
}
