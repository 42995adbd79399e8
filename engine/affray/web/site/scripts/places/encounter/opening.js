// Starting from an example or a file, and saving to one.

import { backend } from "../../backend.js";
import { dialog, notify } from "../../dialogs.js";
import { button, field, h } from "../../dom.js";
import { ask } from "../../engine.js";
import { bytesOf, download, fromComputer, fromHome, home, saveAs } from "../../files.js";
import { Refusal } from "../../refusals.js";
import { ENDINGS, requireReadable } from "./kinds.js";
import { encounterOf } from "./model.js";
import { joinSide } from "./side.js";

const KEPT = "Yours is kept under Earlier work.";

/** For a button in a dialog, which closes it first. */
const closing = (action) => (event) => {
  event.target.closest("dialog").close();
  return action();
};

export function chooseExample(editor) {
  const open = async ({ key, name }) =>
    editor.replace(await ask("encounters.example", { name: key }), `This is the example ${name}. ${KEPT}`);
  const item = ({ name, about }, action) =>
    h("li", h("button", { type: "button", onclick: closing(action) }, h("b", name), " ", h("span.aside", about)));
  const startAfresh = () => editor.replace({ distance: 30, combatants: [] }, `This is an empty encounter. ${KEPT}`);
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

/** Unlike the other places' files, an encounter may come as several, since it can name a roster or a bestiary. */
export async function chooseFiles(editor) {
  const names = (await backend.fileNames()).filter((name) =>
    ENDINGS.some((ending) => name.toLowerCase().endsWith(ending)),
  );
  const picker = h("input", { type: "file", multiple: true, accept: ENDINGS.join(",") });
  picker.onchange = closing(() => openGiven(editor, [...picker.files]));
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

export async function openGiven(editor, files) {
  files.forEach((file) => requireReadable(file.name));
  await open(editor, await Promise.all(files.map(fromComputer)), false);
}

const openKept = async (editor, name) => open(editor, [await fromHome(name)], true);

async function open(editor, files, isKept) {
  const uploads = Object.fromEntries(files.map(({ name, bytes }) => [name, bytes]));
  try {
    const { name, encounter, unused } = await ask(
      "encounters.read",
      { names: Object.keys(uploads), in_folder: isKept },
      { uploads },
    );
    editor.replace(encounter, `This is ${name}. ${KEPT}`);
    sayUnused(unused);
  } catch (error) {
    if (!(error instanceof Refusal)) throw error;
    await offerAsOneSide(editor, files, error);
  }
}

/** A party or a list of monsters is no encounter, but is what people most often have in a file. */
async function offerAsOneSide(editor, [{ name, bytes }, ...others], error) {
  const found = others.length
    ? null
    : await ask("encounters.combatants", { name }, { uploads: { [name]: bytes } }).catch(() => null);
  const join = (place) =>
    closing(() => {
      joinSide(
        editor,
        place,
        found.creatures.map((each) => each.keys),
      );
      sayUnused(found.unused);
    });
  await dialog(
    "That cannot be opened as an encounter",
    [
      h("p.problem", error.message),
      found && [
        h(
          "p",
          `You can add those whom it lists to your present encounter: ${found.creatures
            .slice(0, 8)
            .map((each) => each.keys.name)
            .join(", ")}` + (found.creatures.length > 8 ? " and more." : "."),
        ),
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

const sayUnused = (unused) => unused.forEach((words) => notify(words, {}, { lasting: true }));

const asFile = (editor) => ask("encounters.file_text", { encounter: encounterOf(editor.model) });

export async function save(editor) {
  const { name, text } = await asFile(editor);
  await saveAs("Save the encounter", name, bytesOf(text));
}

export async function saveToComputer(editor) {
  const { name, text } = await asFile(editor);
  download(name, text);
}
