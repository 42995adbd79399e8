// One entry of the roster: a line of its main figures, which opens on the rest and on its sheets.

import { button, field, h, refill, select } from "../../dom.js";
import { COMBATANT, hasField, keyField } from "./fields.js";
import { asText, moveRow, removeRows } from "./model.js";
import { otherKeys } from "./others.js";
import { markField, showRemarks, spellPath } from "./remarks.js";
import { sheetsOf } from "./sheets.js";

/** @import { Editor } from "./editor.js" */
/** @import { KeyField } from "./fields.js" */
/** @import { Row } from "./model.js" */

const OTHER_KEYS = {
  label: "Figures for one system or house rule, in TOML",
  example: "d3.thac0 = 15\npotions.carried = 2",
};

/**
 * @param {Editor} editor
 * @param {Row} row
 */
export function rowView(editor, row) {
  const { model } = editor;
  const { keys } = row;
  const id = `row-${model.rows.indexOf(row)}`;
  /** @type {Map<string, KeyField>} */
  const fields = new Map();
  /** @param {string} key */
  const fieldFor = (key) => {
    const made = fields.get(key) ?? keyField(editor, keys, key, COMBATANT[key], `${id}-${key}`);
    fields.set(key, made);
    return made.element;
  };
  /** @param {string[]} listed */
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
  const toggle = button("Details and sheets", () => setOpen(!row.isOpen), "quiet", {
    className: "quiet opener",
    "data-key": `${id}-details`,
  });
  const remove = button("×", removeRow, "quiet", { className: "quiet remove", "data-key": `${id}-remove` });
  const element = h(
    "li.combatant",
    { role: "group" },
    h("div.line", onTheLine.map(fieldFor), remove),
    h("div.under", besides, toggle),
    remarks,
    details,
  );
  /** @type {HTMLDetailsElement} */
  let rareOnes;
  /** @type {HTMLSelectElement | undefined} */
  let sideChoice;

  function removeRow() {
    const next = model.rows.slice(model.rows.indexOf(row) + 1).find((each) => each.side === row.side);
    removeRows(model, [row]);
    editor.rearranged(`${asText(keys.name) || "The row"} is removed.`);
    editor.view.focus(next ? `row-${model.rows.indexOf(next)}-details` : `side-${model.sides.indexOf(row.side)}-add`);
  }

  /** @param {boolean} isOpen */
  function setOpen(isOpen) {
    row.isOpen = isOpen;
    if (isOpen && !details.firstChild) fillDetails();
    editor.view.refresh();
  }

  function fillDetails() {
    const rest = Object.keys(COMBATANT).filter((key) => !onTheLine.includes(key));
    /** @param {string} key */
    const isRare = (key) => COMBATANT[key].rare && !(key in keys);
    /** @type {(key: string, value: unknown) => boolean} */
    const isOther = (key, value) => !hasField(COMBATANT, key, value);
    const sides = model.sides.map((side, index) => [index, side.name]);
    /** @param {string} index */
    const changeSide = (index) => {
      const at = moveRow(model, row, model.sides[Number(index)]);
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
          return value.filter((each) => !row.checked?.left_out.includes(each)).map(asText);
        if (["class", "armor", "skill", "size", "traits", "gear", "notes"].includes(key)) return asText(value);
        if (key === "spells") return `spells: ${asText(value)}`;
        return value === true ? key : `${key.replace("_", " ")} ${asText(value)}`;
      })
      .join(" · ");
  }

  /** What an empty field comes to, given the others. */
  function hints() {
    /** @param {string[]} listed */
    const has = (...listed) => listed.some((key) => key in keys);
    const hp = row.checked?.figures.hp ?? "";
    return {
      rank: row.checked && (row.checked.figures.rank ?? "front"),
      hp: hp.endsWith("rolled") ? "rolled" : hp,
      ac: has("armor", "gear", "shield") ? "by gear" : "",
      weapon: has("gear") ? "by gear" : has("attacks", "damage") ? "" : COMBATANT.weapon.hint,
      armor: has("gear") ? "by gear" : has("ac", "aac") ? "" : COMBATANT.armor.hint,
    };
  }

  /**
   * `found` have paths from this row.
   * @type {(found: Remark[], isStale: boolean) => void}
   */
  function refresh(found, isStale) {
    const name = asText(keys.name) || "Unnamed";
    element.ariaLabel = name;
    remove.ariaLabel = remove.title = `Remove ${name}`;
    toggle.ariaExpanded = String(Boolean(row.isOpen));
    details.hidden = !row.isOpen;
    besides.textContent = besides.title = wordsForTheRest();
    for (const [key, hint] of Object.entries(hints())) fields.get(key)?.control.setAttribute("placeholder", hint ?? "");
    for (const option of sideChoice?.options ?? []) option.text = model.sides[option.index].name;
    // The line's fields are too narrow to hold a sentence, so theirs go under it.
    /** @param {string} key */
    const hasRoom = (key) =>
      row.isOpen && fields.has(key) && !onTheLine.includes(key) && (rareOnes.open || !rareOnes.contains(fieldFor(key)));
    for (const [key, each] of fields) {
      each.refresh();
      markField(
        each,
        found.filter(({ path }) => path[0] === key),
        hasRoom(key) ? each.remarks : remarks,
      );
    }
    /** @param {Remark} remark */
    const isOfField = ({ path: [key] }) => hasField(COMBATANT, String(key), keys[key]);
    /** @param {Remark} remark */
    const labelOf = (remark) => (isOfField(remark) ? COMBATANT[remark.path[0]].label : spellPath(remark.path));
    const rest = found
      .filter(({ kind, path }) => kind !== "aside" && !hasRoom(String(path[0])))
      .map((each) => ({ ...each, label: labelOf(each) }));
    /** @param {Remark} remark */
    const isByTheBox = (remark) => row.isOpen && rareOnes.open && remark.path.length > 0 && !isOfField(remark);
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
