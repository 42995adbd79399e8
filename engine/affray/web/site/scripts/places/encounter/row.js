// One entry of the roster: a line of its main figures, which opens on the rest and on its sheets.

import { button, field, h, refill, select } from "../../dom.js";
import { COMBATANT, hasField, keyField } from "./fields.js";
import { asText, moveRow, removeRows } from "./model.js";
import { otherKeys } from "./others.js";
import { markField, showRemarks, spellPath } from "./remarks.js";
import { sheetsOf } from "./sheets.js";

const OTHER_KEYS = {
  label: "Figures for one system or house rule, in TOML",
  example: "d3.thac0 = 15\npotions.carried = 2",
};

export function rowView(editor, row) {
  const { model } = editor;
  const { keys } = row;
  const id = `row-${model.rows.indexOf(row)}`;
  const fields = new Map();
  const fieldFor = (key) => {
    if (!fields.has(key)) fields.set(key, keyField(editor, keys, key, COMBATANT[key], `${id}-${key}`));
    return fields.get(key).element;
  };
  const firstGiven = (...listed) => listed.find((key) => key in keys) ?? listed[0];
  const onTheLine = [
    "name",
    "count",
    "hd" in keys ? "hd" : "level",
    "hp",
    firstGiven("ac", "aac"),
    "attacks" in keys ? "attacks" : firstGiven("weapon", "gear", "damage"),
  ];
  const remarks = h("div.remarks", { id: `encounter-${id}-remarks` });
  const ofOtherKeys = h("div.remarks");
  const besides = h("p.aside.grow");
  const details = h("div.details.stack");
  const sheets = sheetsOf(row, id);
  const toggle = button("Details and sheets", () => setOpen(!row.isOpen), "quiet.opener", {
    "data-key": `${id}-details`,
  });
  const remove = button("×", removeRow, "quiet.remove", { "data-key": `${id}-remove` });
  const element = h(
    "li.combatant",
    { role: "group" },
    h("div.line", onTheLine.map(fieldFor), remove),
    h("div.under", besides, toggle),
    remarks,
    details,
  );
  let rareOnes, sideChoice;

  function removeRow() {
    const next = model.rows.slice(model.rows.indexOf(row) + 1).find((each) => each.side === row.side);
    removeRows(model, [row]);
    editor.rearranged(`${asText(keys.name) || "The row"} is removed.`);
    editor.view.focus(next ? `row-${model.rows.indexOf(next)}-details` : `side-${model.sides.indexOf(row.side)}-add`);
  }

  function setOpen(isOpen) {
    row.isOpen = isOpen;
    if (isOpen && !details.firstChild) fillDetails();
    editor.view.refresh();
  }

  function fillDetails() {
    const rest = Object.keys(COMBATANT).filter((key) => !onTheLine.includes(key));
    const isRare = (key) => COMBATANT[key].rare && !(key in keys);
    const isOther = (key, value) => !hasField(COMBATANT, key, value);
    const sides = model.sides.map((side, index) => [index, side.name]);
    const changeSide = (index) => {
      const at = moveRow(model, row, model.sides[index]);
      editor.rearranged();
      editor.view.focus(`row-${at}-name`);
    };
    sideChoice = select(sides, model.sides.indexOf(row.side), changeSide);
    const hasOthers = Object.entries(keys).some(([key, value]) => isOther(key, value));
    rareOnes = h(
      "details",
      { open: hasOthers, ontoggle: () => editor.view.refresh() },
      h("summary", "Rarer figures"),
      h(
        "div.stack",
        h("div.keys", field("Side", sideChoice), rest.filter(isRare).map(fieldFor)),
        otherKeys(editor, keys, isOther, { ...OTHER_KEYS, id: `${id}-others` }),
        ofOtherKeys,
      ),
    );
    refill(details, h("div.keys", rest.filter((key) => !isRare(key)).map(fieldFor)), rareOnes, sheets.element);
  }

  /** Whatever is set and has no field on the line, so that a closed row hides nothing. */
  function wordsForTheRest() {
    return Object.entries(keys)
      .filter(([key]) => !onTheLine.includes(key))
      .flatMap(([key, value]) => {
        if (!hasField(COMBATANT, key, value))
          return typeof value === "object" ? `${key} figures` : `${key} ${asText(value)}`;
        if (COMBATANT[key].unlisted) return [];
        // Those that are left out have a warning of their own, and here would seem to count.
        if (key === "traits" && Array.isArray(value))
          return value.filter((each) => !row.made?.left_out.includes(each)).map(asText);
        if (["armor", "skill", "size", "traits", "gear", "notes"].includes(key)) return asText(value);
        return value === true ? key : `${key.replace("_", " ")} ${asText(value)}`;
      })
      .join(" · ");
  }

  /** What an empty field comes to, given the others. */
  function hints() {
    const has = (...listed) => listed.some((key) => key in keys);
    const hp = row.made?.figures.hp ?? "";
    return {
      hp: hp.endsWith("rolled") ? "rolled" : hp,
      ac: has("armor", "gear", "shield") ? "by gear" : "",
      weapon: has("gear") ? "by gear" : has("attacks", "damage") ? "" : COMBATANT.weapon.hint,
      armor: has("gear") ? "by gear" : has("ac", "aac") ? "" : COMBATANT.armor.hint,
    };
  }

  /** `said` have paths from this row. */
  function refresh(said, isStale) {
    const name = asText(keys.name) || "Unnamed";
    element.ariaLabel = name;
    remove.ariaLabel = remove.title = `Remove ${name}`;
    toggle.ariaExpanded = String(Boolean(row.isOpen));
    details.hidden = !row.isOpen;
    besides.textContent = besides.title = wordsForTheRest();
    for (const [key, hint] of Object.entries(hints())) fields.get(key)?.control.setAttribute("placeholder", hint);
    model.sides.forEach((side, index) => sideChoice && (sideChoice.options[index].text = side.name));
    // The line's fields are too narrow to hold a sentence, so theirs go under it.
    const hasRoom = (key) =>
      row.isOpen &&
      fields.has(key) &&
      !onTheLine.includes(key) &&
      (rareOnes.open || !rareOnes.contains(fields.get(key).element));
    for (const [key, each] of fields) {
      each.refresh();
      markField(
        each,
        said.filter(({ path }) => path[0] === key),
        hasRoom(key) ? each.remarks : remarks,
      );
    }
    const labelOf = (path) =>
      hasField(COMBATANT, path[0], keys[path[0]]) ? COMBATANT[path[0]].label : spellPath(path);
    const rest = said
      .filter(({ kind, path }) => kind !== "aside" && !hasRoom(path[0]))
      .map((each) => ({ ...each, label: labelOf(each.path) }));
    const isByTheBox = ({ path }) =>
      row.isOpen && rareOnes.open && path.length > 0 && !hasField(COMBATANT, path[0], keys[path[0]]);
    showRemarks(ofOtherKeys, rest.filter(isByTheBox));
    showRemarks(
      remarks,
      rest.filter((each) => !isByTheBox(each)),
    );
    if (row.isOpen) sheets.draw(isStale);
  }

  if (row.isOpen) fillDetails();
  return { element, refresh };
}
