// A house rule's file: opening, saving, and its name.

import { backend } from "../../backend.js";
import { dialog, notify } from "../../dialogs.js";
import { field, h } from "../../dom.js";
import { ask } from "../../engine.js";
import { bytesOf, chooseFile, saveAs, sayItIsSaved, textOf } from "../../files.js";
import * as rules from "./rules.js";

/** Whatever it holds is shown, and not run. */
export async function openFile() {
  const file = await chooseFile("Open a house rule", rules.ENDINGS);
  const text = await textOf(file);
  rules.requireShort(file.name, text);
  const name = rules.textOf(file.name) === text ? file.name : rules.add(file.name, text, false);
  if (file.version && name === file.name) rules.noteSaved(name, { version: file.version, text });
  if (name !== file.name) notify(`You have another ${file.name} here, so this one is ${name}.`);
  rules.show(name);
}

/** @param {import("./rules.js").Rule} rule */
export async function save({ name, text }) {
  const saved = rules.savedAs(name);
  const there = saved && (await backend.readFile(name));
  if (there && there.version === saved.version) {
    rules.noteSaved(name, { version: await backend.writeFile(name, bytesOf(text), saved.version), text });
    return sayItIsSaved(name, bytesOf(text));
  }
  const file = await saveAs(
    there ? `${name} has changed since you opened it` : "Save the house rule",
    name,
    bytesOf(text),
  );
  // It goes by its file's name from now on, unless another rule here has that.
  if (!rules.names().includes(file.name)) await rules.rename(name, file.name);
  else if (file.name !== name) return;
  rules.noteSaved(file.name, { version: file.version, text });
}

/** @param {import("./rules.js").Rule} rule */
export async function askForName({ name }) {
  const input = h("input", { value: name, required: true, spellcheck: false });
  if (!(await dialog(`Rename ${name}`, field("New name", input), ["Rename"]))) return;
  await rules.rename(name, await ask("documents.name", { typed: input.value, like: name }));
}
