// The keys that the form has a field for, and those fields. What is typed goes to the engine as it is.

import { h, select } from "../../dom.js";
import { asText, isTable, put } from "./model.js";

/** @import { Editor } from "./editor.js" */

/**
 * @typedef {object} FieldSpec
 * @property {string} label
 * @property {string} [hint] Shown while the field is empty.
 * @property {boolean} [figure] A plain whole number is saved as a number.
 * @property {string} [suggest] Which of the stock's choices to suggest.
 * @property {string} [pick] The default of a closed list.
 * @property {boolean} [tick]
 * @property {boolean} [wide]
 * @property {boolean} [prose]
 * @property {boolean} [rare] Under "Rarer figures", until it has a value.
 * @property {boolean} [unlisted] Left out of a closed row's summary.
 */

/** @typedef {ReturnType<typeof keyField>} KeyField */

/** @type {Record<string, FieldSpec>} */
export const COMBATANT = {
  name: { label: "Name" },
  count: { label: "Number", hint: "1", figure: true },
  level: { label: "Level", figure: true, rare: true },
  hd: { label: "Hit dice", figure: true },
  hp: { label: "Hit points", figure: true },
  ac: { label: "AC", figure: true },
  weapon: { label: "Weapon", hint: "unarmed", suggest: "weapon" },
  attacks: { label: "Attacks", hint: "2 claws (1d4), bite (1d8)", figure: true, wide: true },
  armor: { label: "Armour", hint: "none", suggest: "armor" },
  class: { label: "Class", hint: "fighter, cleric…", suggest: "class" },
  rank: { label: "Rank", suggest: "rank" },
  skill: { label: "Skill, if no level or dice", pick: "trained", rare: true },
  tactic: { label: "Tactic", pick: "standard" },
  arrives: { label: "Arrives in round", hint: "there already", figure: true },
  shield: { label: "Shield", tick: true },
  spells: { label: "Spells", hint: "sleep, magic missile x2", wide: true },
  gear: { label: "Gear and items", hint: "silver dagger, 2 potions of healing", wide: true },
  traits: { label: "Traits", hint: "poison, regenerates 3", wide: true },
  surprised: { label: "Surprised", tick: true },
  strength: { label: "Strength", hint: "10", figure: true, rare: true },
  dexterity: { label: "Dexterity", hint: "10", figure: true, rare: true },
  intelligence: { label: "Intelligence", hint: "10", figure: true, rare: true },
  constitution: { label: "Constitution", hint: "10", figure: true, rare: true },
  wisdom: { label: "Wisdom", hint: "10", figure: true, rare: true },
  size: { label: "Size", pick: "medium", rare: true },
  aac: { label: "Ascending AC", figure: true, rare: true },
  thac0: { label: "THAC0", figure: true, rare: true },
  attack_bonus: { label: "Attack bonus", figure: true, rare: true },
  damage: { label: "Damage", figure: true, rare: true },
  move: { label: "Move, feet a round", figure: true, rare: true },
  morale: { label: "Morale, on 2d6", figure: true, rare: true },
  at: { label: "Column, row", hint: "in line", rare: true, unlisted: true },
  sidearms: { label: "Other weapons", rare: true, wide: true },
  notes: { label: "Notes", rare: true, wide: true, prose: true },
};

/** @type {Record<string, FieldSpec>} */
export const ENCOUNTER = {
  name: { label: "Name of the encounter", hint: "Name this encounter" },
  about: { label: "Description", hint: "Describe it, if you like", prose: true },
  distance: { label: "Feet apart", hint: "5", figure: true },
  max_rounds: { label: "Give up after this many rounds", hint: "100", figure: true },
};

/**
 * A table is never a field's: under `morale`, say, it belongs to the house rule of that name.
 * @type {(fields: Record<string, FieldSpec>, key: string, value: unknown) => boolean}
 */
export const hasField = (fields, key, value) => Object.hasOwn(fields, key) && !isTable(value);

/** @param {EncounterStock} stock */
export const suggestions = ({ choices }) =>
  ["weapon", "armor", "class", "rank"].map((kind) =>
    h(
      "datalist",
      { id: `encounter-${kind}` },
      choices[kind].map((value) => h("option", { value })),
    ),
  );

/**
 * The field for one of `keys`. Its `refresh()` shows any change that was made elsewhere.
 * @param {Editor} editor
 * @param {TypedKeys} keys
 * @param {string} key
 * @param {FieldSpec} spec
 * @param {string} id
 */
export function keyField(editor, keys, key, { label, hint, figure, suggest, pick, tick, wide, prose }, id) {
  /** @param {unknown} value */
  const write = (value) => {
    put(keys, key, value);
    editor.edited(control);
  };
  const shown = () => (isTable(keys[key]) ? "" : asText(keys[key]));
  const settings = { "data-key": id };
  /** @type {HTMLInputElement | HTMLSelectElement | HTMLTextAreaElement} */
  let control;
  if (tick) {
    control = h("input", { type: "checkbox", onchange: (event) => write(event.target.checked), ...settings });
  } else if (pick) {
    const choices = new Set([...editor.stock.choices[key], shown() || pick]);
    control = select([...choices], pick, (value) => write(value === pick ? "" : value), settings);
  } else {
    const oninput = () =>
      write(figure && /^(0|-?[1-9]\d{0,8})$/.test(control.value) ? Number(control.value) : control.value);
    const list = suggest && `encounter-${suggest}`;
    const typing = {
      placeholder: hint,
      autocomplete: "off",
      spellcheck: Boolean(prose),
      dir: "auto",
      oninput,
      ...settings,
    };
    control = prose ? h("textarea.prose", { rows: 1, ...typing }) : h("input", { list, ...typing });
  }
  const remarks = h("div.remarks", { id: `encounter-${id}-remarks` });
  const labelled = tick ? h("label.tick", control, label) : h("label.field", h("span", label), control);
  const element = h(`div.key.key-${key}${wide ? ".wide" : ""}`, labelled, remarks);
  function refresh() {
    control.disabled = isTable(keys[key]);
    if (tick) Object.assign(control, { checked: Boolean(keys[key]) });
    else if (control.value !== (shown() || pick || "")) control.value = shown() || pick || "";
  }
  refresh();
  return { element, control, remarks, refresh };
}
