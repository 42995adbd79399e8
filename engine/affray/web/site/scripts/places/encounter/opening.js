// Starting from an example or a file, and saving to one.

import { backend } from "../../backend.js";
import { dialog, notify } from "../../dialogs.js";
import { button, field, h } from "../../dom.js";
import { ask } from "../../engine.js";
import { bytesOf, download, fromComputer, fromHome, home, saveAs, textOf } from "../../files.js";
import { Refusal } from "../../refusals.js";
import { ENDINGS, requireReadable } from "./kinds.js";
import { encounterOf } from "./model.js";
import { originalFile, setOriginalFile } from "./origin.js";
import { joinSide } from "./side.js";

/** @import { Editor } from "./editor.js" */

/** @typedef {{ name: string, bytes: Uint8Array }} Upload */

const KEPT = "Yours is kept under Earlier work.";

/**
 * For a button in a dialog, which closes it first.
 * @type {(action: () => unknown) => (event: Event) => unknown}
 */
const closing = (action) => (event) => {
  if (event.target instanceof Element) event.target.closest("dialog")?.close();
  return action();
};

/** @param {Editor} editor */
export function chooseExample(editor) {
  /** @type {(encounter: Encounter, message: string) => void} */
  const start = (encounter, message) => {
    editor.replace(encounter, `${message} ${KEPT}`);
    if (originalFile()) setOriginalFile(null); // It has the same title, but is not that file.
  };
  /** @param {{ key: string, name: string }} example */
  const open = async ({ key, name }) =>
    start(await ask("encounters.example", { name: key }), `This is the example ${name}.`);
  /** @type {(example: { name: string, about: string }, action: () => unknown) => HTMLElement} */
  const item = ({ name, about }, action) =>
    h("li", h("button", { type: "button", onclick: closing(action) }, h("b", name), " ", h("span.aside", about)));
  const startAfresh = () => start({ distance: 30, combatants: [] }, "This is an empty encounter.");
  return dialog(
    "Examples",
    h(
      "div.encounter-picker.single",
      h(
        "ul.creatures",
        editor.stock.examples.map((each) => item(each, () => open(each))),
        item({ name: "Start from nothing", about: "Two empty sides." }, startAfresh),
      ),
    ),
  );
}

/**
 * Unlike the other places' files, an encounter may come as several, since it can name a roster or a bestiary.
 * @param {Editor} editor
 */
export async function chooseFiles(editor) {
  const names = (await backend.fileNames()).filter((name) =>
    ENDINGS.some((ending) => name.toLowerCase().endsWith(ending)),
  );
  const picker = h("input", { type: "file", multiple: true, accept: ENDINGS.join(",") });
  picker.onchange = closing(() => openGiven(editor, [...(picker.files ?? [])]));
  const kept = names.map((name) =>
    h(
      "li",
      button(
        name,
        closing(() => openKept(editor, name)),
        "quiet",
      ),
    ),
  );
  await dialog("Open an encounter", [
    kept.length > 0 && [h("h3.eyebrow", `In ${home}`), h("ul.listing", kept)],
    field("From your computer", picker),
    h(
      "p.aside",
      "An encounter file, a spreadsheet or a text of stat blocks. If it names a roster or a bestiary, choose that too. " +
        "You can also drop files anywhere on the page.",
    ),
  ]);
}

/**
 * @param {Editor} editor
 * @param {File[]} files
 */
export async function openGiven(editor, files) {
  for (const file of files) requireReadable(file.name);
  await open(editor, await Promise.all(files.map(fromComputer)), false);
}

/** @type {(editor: Editor, name: string) => Promise<void>} */
const openKept = async (editor, name) => open(editor, [await fromHome(name)], true);

/** @type {(editor: Editor, files: Upload[], isKept: boolean) => Promise<void>} */
async function open(editor, files, isKept) {
  const uploads = Object.fromEntries(files.map(({ name, bytes }) => [name, bytes]));
  try {
    const { name, encounter, unused, toml } = await ask(
      "encounters.read",
      { names: Object.keys(uploads), in_folder: isKept },
      { uploads },
    );
    editor.replace(encounter, `This is ${name}. ${KEPT}`);
    setOriginalFile(toml === null ? null : { name, text: toml, isInHome: isKept });
    sayUnused(unused);
  } catch (error) {
    if (!(error instanceof Refusal)) throw error;
    await offerAsOneSide(editor, files, error);
  }
}

/**
 * A party or a list of monsters is no encounter, but is what people most often have in a file.
 * @param {Editor} editor
 * @param {Upload[]} files
 * @param {Refusal} error
 */
async function offerAsOneSide(editor, [{ name, bytes }, ...others], error) {
  const found = others.length
    ? null
    : await ask("encounters.combatants", { name }, { uploads: { [name]: bytes } }).catch(() => null);
  /** @param {number} place */
  const join = (place) =>
    closing(() => {
      if (!found) return;
      joinSide(editor, place, found.creatures);
      sayUnused(found.unused);
    });
  const names = found?.creatures.map((each) => each.keys.name) ?? [];
  const listed = `${names.slice(0, 8).join(", ")}${names.length > 8 ? " and more" : ""}`;
  await dialog(
    "That cannot be opened as an encounter",
    [
      h("p.problem", error.message),
      found && [
        h("p", `You can add those whom it lists to your present encounter: ${listed}.`),
        h(
          "div.row",
          editor.model.sides.map((side, place) => button(`Add to ${side.name}`, join(place))),
        ),
      ],
    ],
    [],
    { cancel: "Close" },
  );
}

/** @param {string[]} unused */
function sayUnused(unused) {
  for (const words of unused) notify(words, {}, { lasting: true });
}

/** @param {Editor} editor */
async function asFile(editor) {
  const origin = originalFile();
  // Comments may have been added to the file since it was opened.
  const latest = origin?.isInHome && (await backend.readFile(origin.name));
  const original = origin && {
    name: origin.name,
    text: latest ? await textOf({ name: origin.name, ...latest }) : origin.text,
  };
  return ask("encounters.file_text", { encounter: encounterOf(editor.model), original });
}

/** @param {Editor} editor */
export async function save(editor) {
  const { name, text } = await asFile(editor);
  const saved = await saveAs("Save the encounter", name, bytesOf(text));
  setOriginalFile({ name: saved.name, text, isInHome: true });
}

/** @param {Editor} editor */
export async function saveToComputer(editor) {
  const { name, text } = await asFile(editor);
  download(name, text);
}
