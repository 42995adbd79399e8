// One side's card: its name, its rows, and the ways to change who is on it.

import { button, h, select } from "../../dom.js";
import { addCreatures, addRows, asText, freeSideName, putFirst, removeRows, rowsOf } from "./model.js";
import { pickCreatures } from "./picker.js";
import { markField } from "./remarks.js";
import { rowView } from "./row.js";

/** @import { Editor } from "./editor.js" */
/** @import { Model, Row, Side } from "./model.js" */

const RETREATS = {
  "": "No plan to retreat",
  "1 down": "Retreats with 1 down",
  "2 down": "Retreats with 2 down",
  "3 down": "Retreats with 3 down",
  "half down": "Retreats with half down",
  "half health": "Retreats at half health",
  never: "Never retreats",
};

/** @type {(model: Model, side: Side) => string} */
export const seriesOf = (model, side) => `series-${side.series ?? model.sides.indexOf(side) % 6}`;

/**
 * @param {Editor} editor
 * @param {Side} side
 */
export function sideView(editor, side) {
  const { model } = editor;
  const place = model.sides.indexOf(side);
  const id = `side-${place}`;
  const rows = new Map(rowsOf(model, side).map((row) => [row, rowView(editor, row)]));
  /** @type {HTMLInputElement} */
  const control = h("input.title", {
    value: side.name,
    placeholder: "Name this side",
    ariaLabel: `Name of side ${place + 1}`,
    dir: "auto",
    "data-key": `${id}-name`,
    oninput: rename,
  });
  const remarks = h("div.remarks", { id: `encounter-${id}-remarks` });
  /** @type {(label: string, key: string, onclick: () => unknown, kind?: "" | "quiet") => HTMLElement} */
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
      action("Add creatures…", "add", addFromPicker),
      action("Add a character", "blank", addCharacter, "quiet"),
      h("span.grow"),
      rows.size > 0 && retreatChoice(),
      place > 0 && action("Put first", "first", makeFirst, "quiet"),
      model.sides.length > 2 && action("Remove side", "remove", removeSide, "quiet"),
    ),
  );

  function retreatChoice() {
    const { retreat = "" } = side;
    const own = Object.hasOwn(RETREATS, retreat) ? [] : [[retreat, `Retreats with ${retreat}`]];
    /** @param {string} when */
    const choose = (when) => {
      side.retreat = when;
      editor.edited();
    };
    const settings = { ariaLabel: `Retreat of side ${place + 1}`, "data-key": `${id}-retreat` };
    return select([...Object.entries(RETREATS), ...own], retreat, choose, settings);
  }

  function rename() {
    side.name = control.value;
    editor.edited(control);
  }

  async function addFromPicker() {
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
    editor.view.focus(`row-${at}-name`, { select: true });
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

  /**
   * `remarksOn(row)` gives the remarks on a row.
   * @type {(remarksOn: (row: Row) => Remark[], isStale: boolean) => void}
   */
  function refresh(remarksOn, isStale) {
    element.className = `side panel card ${rows.size ? seriesOf(model, side) : ""}`;
    element.ariaLabel = side.name || `Side ${place + 1}`;
    /** @param {Remark} remark */
    const isOfSide = ({ path }) => path[0] === "side";
    const ofSide = new Map(
      [...rows.keys()]
        .flatMap(remarksOn)
        .filter(isOfSide)
        .map((each) => [each.text, each]),
    );
    markField({ control, remarks }, [...ofSide.values()]);
    for (const [row, view] of rows)
      view.refresh(
        remarksOn(row).filter((each) => !isOfSide(each)),
        isStale,
      );
  }
  return { element, refresh };
}

// These two take the side by its place, since another tab may have changed the encounter while a dialog was up.

/** @type {(editor: Editor, place: number, creatures: Creature[]) => void} */
export function joinSide(editor, place, creatures) {
  const { model } = editor;
  const side = sideAt(model, place);
  if (!rowsOf(model, side).length) dropExampleNames(editor, side);
  addCreatures(model, side, creatures);
  editor.rearranged();
}

/** @type {(editor: Editor, place: number, creatures: Creature[]) => void} */
function replaceSide(editor, place, creatures) {
  const { model } = editor;
  const side = sideAt(model, place);
  const oldName = side.name;
  removeRows(model, rowsOf(model, side));
  dropExampleNames(editor, side);
  addCreatures(model, side, creatures);
  const who = creatures.length === 1 ? asText(creatures[0].keys.name) : "The new roster";
  editor.isDescriptionOld = Boolean(model.keys.about);
  editor.rearranged(`${who} takes the place of ${oldName}.`, { putBy: true });
}

/** @type {(model: Model, place: number) => Side} */
const sideAt = ({ sides }, place) => sides[Math.min(place, sides.length - 1)];

/**
 * The names that came with an example were for those who have gone from this side.
 * @type {(editor: Editor, side: Side) => void}
 */
function dropExampleNames({ model, stock }, side) {
  const place = model.sides.indexOf(side);
  const usualName = place ? "foes" : "party";
  const isFromExample = side.name !== usualName && stock.examples.some((each) => each.sides[place] === side.name);
  if (isFromExample) side.name = freeSideName(model, usualName);
  for (const key of /** @type {const} */ (["name", "about"]))
    if (stock.examples.some((each) => each[key] === model.keys[key])) delete model.keys[key];
}
