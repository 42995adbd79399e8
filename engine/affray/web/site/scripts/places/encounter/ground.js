// The card for where the fight is: open ground and a distance, or a map.

import { button, field, h, tick } from "../../dom.js";
import { drawBoard, extentOf, tokensOf } from "./board.js";
import { ENCOUNTER, hasField, keyField } from "./fields.js";
import { otherKeys } from "./others.js";
import { listenForPainting } from "./painting.js";
import { markField, showRemarks, spellPath } from "./remarks.js";
import { fieldOf, mapOf, resized, setField, setMap, unplaceStranded } from "./terrain.js";

/** @import { Editor } from "./editor.js" */

const MOST_CELLS = 500;
const OWN_GEAR = ["weapons", "armor"];
const OTHER_KEYS = {
  label: "Your own weapons and armour, in TOML",
  example: '[weapons.katana]\nlike = "long sword"\nd3 = { damage = "1d10" }',
  id: "other-keys",
};

/** @param {Editor} editor */
export function groundView(editor) {
  const { model } = editor;
  const isMap = mapOf(model).length > 0;
  const fields = Object.fromEntries(
    ["distance", "max_rounds"].map((key) => [key, keyField(editor, model.keys, key, ENCOUNTER[key], key)]),
  );
  const [pieces, cursor, words] = [h("div"), h("div.cursor"), h("p.aside.whereabouts", { ariaLive: "polite" })];
  const asMap = {
    tabIndex: 0,
    role: "application",
    ariaLabel: "Map",
    "aria-describedby": "encounter-map-help",
    "data-key": "map",
  };
  const board = h(
    `div.board${isMap ? ".map" : ""}`,
    isMap ? asMap : { role: "img", ariaLabel: "Where everyone starts" },
    pieces,
    cursor,
  );
  const [remarks, ofOwnGear] = [h("div.remarks"), h("div.remarks")];
  const lineUp = button("Line everyone up", lineEveryoneUp, "quiet");
  /** @type {(key: string, value: unknown) => boolean} */
  const isOther = (key, value) => key !== "field" && !hasField(ENCOUNTER, key, value);
  const hasOthers = Object.entries(model.keys).some(([key, value]) => isOther(key, value));
  const more = h(
    "details",
    { open: hasOthers },
    h("summary", "More settings"),
    h("div.stack", fields.max_rounds.element, otherKeys(editor, model.keys, isOther, OTHER_KEYS), ofOwnGear),
  );
  /** @type {(label: string, isChosen: boolean, choose: () => void) => HTMLElement} */
  const choice = (label, isChosen, choose) =>
    button(label, () => isChosen || choose(), "", { "aria-pressed": String(isChosen) });

  const element = h(
    "section.ground.panel.card.stack",
    { ariaLabel: "Ground" },
    h("header.row", h("h2.grow", "Ground"), choice("Open ground", !isMap, removeMap), choice("Map", isMap, drawMap)),
    h("div.frame", board),
    isMap && [
      words,
      h(
        "p.aside",
        { id: "encounter-map-help" },
        "Drag a token to move it; those of one row go together. Click or drag elsewhere to " + "paint or clear walls.",
        h("span.for-keys", " By keyboard: arrows, Space, and Shift with an arrow to go on painting."),
      ),
      h(
        "div.for-fingers",
        tick("Paint by dragging a finger", false, (on) => board.classList.toggle("finger-paints", on)),
      ),
    ],
    remarks,
    h("div.measures", isMap && [sizeField("Columns", 0), sizeField("Rows", 1)], fields.distance.element),
    h(
      "div.row",
      tick("Close quarters, as in a corridor", Boolean(fieldOf(model).restricted), setRestricted, {
        "data-key": "restricted",
      }),
      h("span.grow"),
      lineUp,
    ),
    more,
  );
  listenForPainting(editor, board, cursor, words);

  /** @param {boolean} isRestricted */
  function setRestricted(isRestricted) {
    setField(model, "restricted", isRestricted);
    editor.edited();
  }

  function drawMap() {
    const { width, height } = extentOf(tokensOf(model));
    setMap(model, resized([], Math.min(width + 2, MOST_CELLS), Math.min(height + 1, MOST_CELLS)));
    unplaceStranded(model);
    editor.rearranged();
  }

  function removeMap() {
    setMap(model, []);
    for (const { keys } of model.rows) delete keys.at;
    editor.rearranged("The map is removed.");
  }

  function lineEveryoneUp() {
    for (const { keys } of model.rows) delete keys.at;
    editor.edited();
    fields.distance.control.focus();
  }

  /**
   * Each figure typed is applied to the map as it was, so that 1 on the way to 12 cuts nothing off.
   * @type {(label: string, axis: number) => HTMLElement}
   */
  function sizeField(label, axis) {
    /** @param {string[]} lines */
    const sizeOf = (lines) => [lines[0].length, lines.length];
    /** @type {string[] | undefined} */
    let before;
    const input = h("input", { type: "number", min: 1, max: MOST_CELLS, required: true, "data-key": label });
    input.valueAsNumber = sizeOf(mapOf(model))[axis];
    input.oninput = () => {
      before ??= mapOf(model);
      if (!input.validity.valid) return;
      const [width, height] = sizeOf(before).with(axis, input.valueAsNumber);
      setMap(model, resized(before, width, height));
      editor.edited(input);
    };
    input.onchange = () => {
      input.reportValidity();
      unplaceStranded(model);
      editor.edited(input);
    };
    input.onblur = () => {
      before = undefined;
      input.valueAsNumber = sizeOf(mapOf(model))[axis];
    };
    return field(label, input);
  }

  /**
   * `found` have paths from the top of the encounter.
   * @type {(found: Remark[], isStale: boolean) => void}
   */
  function refresh(found, isStale) {
    drawBoard(board, pieces, model, isStale);
    lineUp.hidden = !model.rows.some(({ keys }) => "at" in keys);
    for (const [key, each] of Object.entries(fields)) {
      each.refresh();
      markField(
        each,
        found.filter(({ path }) => path[0] === key),
      );
    }
    if (found.some(({ kind, path }) => kind === "error" && [...OWN_GEAR, "max_rounds"].includes(String(path[0]))))
      more.open = true;
    const ofGear = found.filter(({ path }) => OWN_GEAR.includes(String(path[0])));
    showRemarks(
      ofOwnGear,
      ofGear.map((each) => ({ ...each, label: spellPath(each.path) })),
    );
    showRemarks(
      remarks,
      found.filter(({ path }) => path[0] === "field"),
    );
  }
  return { element, refresh, keys: ["field", ...OWN_GEAR, ...Object.keys(fields)] };
}
