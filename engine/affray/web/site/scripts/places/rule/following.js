// Following a file that is being edited in another program. Only the local server can. See outside.js.

import { storageKey } from "../../backend.js";
import { askToRun } from "../../consent.js";
import { dialog, notify } from "../../dialogs.js";
import { button, h, refill, tick } from "../../dom.js";
import { fromHome, home, textOf } from "../../files.js";
import { clashes, decline, follower, take, troubles } from "../../outside.js";
import * as rules from "./rules.js";

// Consent to run each save is this tab's alone. It outlasts a reload, and no file can carry it.
const KEY = storageKey("following");

/** @type {<T>(use: (storage: Storage) => T) => T | undefined} Where storage is blocked, it lasts until a reload. */
function inSession(use) {
  try {
    return use(sessionStorage);
  } catch {
    return undefined;
  }
}

/**
 * `onSave` is called when the editor has taken a new text from the file.
 * @param {{ onSave: () => unknown, onChange: () => void }} listeners
 */
export function following({ onSave, onChange }) {
  const element = h("div.stack.following");
  let wanted = inSession((storage) => storage.getItem(KEY));
  let isWatching = false;
  let drawn = "";

  /** The name of the rule in the editor, if it is the followed one and still has its file. */
  const followed = () => (wanted && wanted === rules.current()?.name && rules.savedAs(wanted) ? wanted : undefined);
  Object.assign(follower, { name: () => (isWatching ? followed() : undefined), onSave, onLook: draw });

  /** @param {string} name An empty one stops it. */
  function follow(name) {
    wanted = name;
    inSession((storage) => storage.setItem(KEY, name));
    draw();
  }

  /** @param {string} name */
  async function begin(name) {
    const about = `Each time that any program saves ${name} in ${home}, it will be run here without asking, until you untick this or close the tab.`;
    if (!(await dialog(`Follow ${name}?`, h("p", about), ["Follow it"]))) return;
    await askToRun({ [name]: await textOf(await fromHome(name)) });
    follow(name);
  }

  /** @param {import("../../outside.js").Found} clash */
  function takeTheirs(clash) {
    const rule = rules.current();
    if (!rule) return;
    const copy = rules.add(rule.name.replace(/\.\w+$/, "_mine$&"), rule.text, rule.mayRun);
    take(clash);
    notify(`What you had here is now ${copy}.`);
  }

  /** @param {import("../../outside.js").Found} clash */
  function keepMine(clash) {
    notify(
      `${followed() ? "No longer following. " : ""}The file is as it was saved, and Save will ask before replacing it.`,
    );
    decline(clash);
    follow("");
  }

  function draw() {
    const name = rules.current()?.name ?? "";
    const [isOn, hasFile] = [Boolean(followed()), Boolean(rules.savedAs(name))];
    const [clash, trouble] = [clashes.get(name), troubles.get(name)];
    const state = JSON.stringify([name, isOn, hasFile, clash?.version, trouble]);
    if (state === drawn) return;
    drawn = state;
    /** @param {boolean} isTicked */
    const toggle = (isTicked) => (isTicked ? begin(name).finally(redraw) : follow(""));
    element.hidden = !hasFile;
    refill(
      element,
      tick("Follow the file as I edit it in another program", isOn, toggle, { "data-key": "follow" }),
      isOn && trouble && h("p.problem", trouble),
      clash &&
        h(
          "div.caveat.stack",
          { role: "alert" },
          h("p", `${name} has changed both here and in ${home}. Which do you want to go on with? Neither is lost.`),
          h(
            "div.row",
            button("The file's", () => takeTheirs(clash)),
            button("Mine", () => keepMine(clash)),
          ),
        ),
    );
  }

  function redraw() {
    drawn = "";
    onChange();
  }

  return {
    element,
    draw,
    start() {
      isWatching = true;
    },
    stop() {
      isWatching = false;
    },
  };
}
