// One side's card: its name, its rows, and the ways to change who is on it.

import { button, h } from "../../dom.js";
import { addRows, asText, encounterOf, freeSideName, putFirst, removeRows, rowsOf } from "./model.js";
import { pickCreatures } from "./picker.js";
import { markField } from "./remarks.js";
import { rowView } from "./row.js";

export const seriesOf = (model, side) => `series-${side.series ?? model.sides.indexOf(side) % 6}`;

export function sideView(editor, side) {
  const { model } = editor;
  const place = model.sides.indexOf(side);
  const id = `side-${place}`;
  const rows = new Map(rowsOf(model, side).map((row) => [row, rowView(editor, row)]));
  const control = h("input.title", {
    value: side.name,
    placeholder: "Name this side",
    ariaLabel: `Name of side ${place + 1}`,
    dir: "auto",
    "data-key": `${id}-name`,
    oninput: rename,
  });
  const remarks = h("div.remarks", { id: `encounter-${id}-remarks` });
  const action = (label, key, onclick, kind = "") => button(label, onclick, kind, { "data-key": `${id}-${key}` });
  const element = h(
    "section",
    h("header.row", h("span.swatch"), control, rows.size > 0 && action("Replace…", "replace", replaceEveryone)),
    remarks,
    rows.size
      ? h(
          "ul",
          [...rows.values()].map((view) => view.element),
        )
      : h("p.aside.nobody", "Nobody is on this side yet."),
    h(
      "footer.row",
      action("Add creatures…", "add", addCreatures),
      action("Add a character", "blank", addCharacter, "quiet"),
      h("span.grow"),
      place > 0 && action("Put first", "first", makeFirst, "quiet"),
      model.sides.length > 2 && action("Remove side", "remove", removeSide, "quiet"),
    ),
  );

  function rename() {
    side.name = control.value;
    editor.edited(control);
  }

  async function addCreatures() {
    const picked = await pickCreatures(editor.stock, `Add to ${side.name}`, { startAtPaste: false });
    joinSide(editor, place, picked);
  }

  async function replaceEveryone() {
    const picked = await pickCreatures(editor.stock, `Replace everyone in ${side.name}`, { startAtPaste: place === 0 });
    replaceSide(editor, place, picked);
    editor.view.focus(`${id}-replace`);
  }

  function addCharacter() {
    const at = addRows(model, side, [{ name: "Fighter", level: 1, weapon: "long sword" }]);
    editor.rearranged();
    editor.view.focus(`row-${at}-name`).select();
  }

  function makeFirst() {
    putFirst(model, side);
    editor.rearranged(`The odds will now be given for ${side.name}.`);
    editor.view.focus("side-0-name");
  }

  function removeSide() {
    removeRows(model, [...rows.keys()]);
    model.sides.splice(place, 1);
    editor.rearranged(`The side ${side.name} is removed.`);
    editor.view.focus("Add a side");
  }

  /** `saidOf(row)` gives the remarks on a row. */
  function refresh(saidOf, isStale) {
    element.className = `side panel card ${rows.size ? seriesOf(model, side) : ""}`;
    element.ariaLabel = side.name || `Side ${place + 1}`;
    const isOfSide = ({ path }) => path[0] === "side";
    const ofSide = new Map(
      [...rows.keys()]
        .flatMap(saidOf)
        .filter(isOfSide)
        .map((each) => [each.text, each]),
    );
    markField({ control, remarks }, [...ofSide.values()]);
    for (const [row, view] of rows)
      view.refresh(
        saidOf(row).filter((each) => !isOfSide(each)),
        isStale,
      );
  }
  return { element, refresh };
}

// These two take the side by its place, since another tab may have changed the encounter while a dialog was up.

export function joinSide(editor, place, listed) {
  const { model } = editor;
  const side = model.sides[place] ?? model.sides.at(-1);
  if (!rowsOf(model, side).length) dropBorrowedNames(editor, side);
  addRows(model, side, listed);
  editor.rearranged();
}

function replaceSide(editor, place, listed) {
  const { model } = editor;
  const side = model.sides[place] ?? model.sides.at(-1);
  const [going, oldName] = [rowsOf(model, side), side.name];
  addRows(model, side, listed);
  removeRows(model, going);
  dropBorrowedNames(editor, side);
  const who = listed.length === 1 ? asText(listed[0].name) : "The new roster";
  editor.replace(encounterOf(model), `${who} takes the place of ${oldName}.`);
  editor.isAboutOld = Boolean(model.keys.about);
  editor.view.refresh();
}

/** The names that came with an example were for those who have gone from this side. */
function dropBorrowedNames({ model, stock }, side) {
  const place = model.sides.indexOf(side);
  const usualName = place ? "foes" : "party";
  const isBorrowed = side.name !== usualName && stock.examples.some((each) => each.sides[place] === side.name);
  if (isBorrowed) side.name = freeSideName(model, usualName);
  for (const key of ["name", "about"])
    if (stock.examples.some((each) => each[key] === model.keys[key])) delete model.keys[key];
}
