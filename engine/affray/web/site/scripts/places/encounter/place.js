// Encounter: who fights, and where.

import { dismissUndo, notify } from "../../dialogs.js";
import { button, h, refill } from "../../dom.js";
import { ask } from "../../engine.js";
import { go } from "../../places.js";
import { Editor } from "./editor.js";
import { ENCOUNTER, keyField, suggestions } from "./fields.js";
import { groundView } from "./ground.js";
import { addSide, rowsOf } from "./model.js";
import { chooseExample, chooseFiles, openGiven, save, saveToComputer } from "./opening.js";
import { markField, showRemarks, spellPath } from "./remarks.js";
import { sideView } from "./side.js";

/** @import { KeyField } from "./fields.js" */
/** @import { Model, Row } from "./model.js" */

/**
 * @param {HTMLElement} root
 * @returns {Promise<Place>}
 */
export async function open(root) {
  const editor = new Editor(await ask("encounters.stock"), { redraw, refresh, focus });
  const [heading, roster, aside] = [h("div.heading"), h("div.stack"), h("div.beside")];
  const [status, general] = [h("p.status.grow"), h("div.remarks")];
  const undo = button("Undo", () => editor.undo(), "quiet");
  const oldDescription = h(
    "p.caveat.row",
    h("span.grow", "The name and description are from before a side was replaced."),
    button("Clear them", () => settleDescription(true)),
    button("They still fit", () => settleDescription(false)),
  );
  /** @type {Record<string, KeyField>} */
  let titles;
  /** @type {ReturnType<typeof sideView>[]} */
  let sides;
  /** @type {ReturnType<typeof groundView>} */
  let ground;

  /**
   * Nothing can be done with an encounter that cannot be read, so the keyboard goes to what is wrong.
   * @param {(editor: Editor) => unknown} action
   */
  const onceReadable = (action) => async () => {
    editor.keep();
    if (await editor.check()) return action(editor);
    notify("The encounter needs mending first. What is wrong is marked in red.");
    root.querySelector(".problem:not(:empty)")?.scrollIntoView({ block: "center" });
    /** @type {HTMLElement | null} */
    const invalid = root.querySelector('[aria-invalid="true"]');
    invalid?.focus();
  };

  refill(
    root,
    suggestions(editor.stock),
    h(
      "div.masthead-row",
      heading,
      h(
        "div.row",
        button("Examples…", () => chooseExample(editor)),
        button("Open…", () => chooseFiles(editor)),
        button("Save…", onceReadable(save)),
        button("Download", onceReadable(saveToComputer)),
      ),
    ),
    oldDescription,
    h(
      "div.next.panel",
      status,
      undo,
      button(
        "Fight it out",
        onceReadable(() => moveOn("fight")),
      ),
      button(
        "Work out the odds",
        onceReadable(() => moveOn("compare", { run: true })),
        "primary",
      ),
    ),
    general,
    h("div.halves", roster, aside),
  );
  acceptDrops(root, (files) => openGiven(editor, files));

  /** @param {string} key */
  function focus(key, { select = false } = {}) {
    /** @type {HTMLInputElement | null} */
    const control = root.querySelector(`[data-key="${CSS.escape(key)}"]`);
    control?.focus();
    if (select) control?.select();
  }

  /** @param {boolean} clear */
  function settleDescription(clear) {
    if (clear) for (const key of Object.keys(titles)) delete editor.model.keys[key];
    editor.isDescriptionOld = false;
    editor.edited();
    focus("name");
  }

  function redraw() {
    const { model } = editor;
    titles = Object.fromEntries(
      ["name", "about"].map((key) => [key, keyField(editor, model.keys, key, ENCOUNTER[key], key)]),
    );
    sides = model.sides.map((side) => sideView(editor, side));
    ground = groundView(editor);
    const another = () => {
      addSide(model);
      editor.rearranged();
      focus(`side-${model.sides.length - 1}-name`, { select: true });
    };
    refill(
      heading,
      Object.values(titles).map((each) => each.element),
    );
    refill(
      roster,
      sides.map((each) => each.element),
      h("div.row", button("Add a side", another, "quiet")),
    );
    refill(aside, ground.element);
    refresh();
  }

  function refresh() {
    const { model, findings } = editor;
    const isStale = Boolean(findings && !findings.rows);
    /** @type {Map<Row, Remark[]>} */
    const ofRows = new Map();
    /** @type {Remark[]} */
    const ofTheRest = [];
    for (const remark of findings?.remarks ?? []) {
      const row = remark.path[0] === "combatants" && findings?.about[Number(remark.path[1])];
      if (row) ofRows.set(row, [...(ofRows.get(row) ?? []), { ...remark, path: remark.path.slice(2) }]);
      else ofTheRest.push(remark);
    }
    for (const [key, each] of Object.entries(titles)) {
      each.refresh();
      markField(
        each,
        ofTheRest.filter(({ path }) => path[0] === key),
      );
    }
    // A row's warnings stay while something is being mended, or the page would jump at each key.
    if (findings && !isStale) for (const row of findings.about) row.warnings = ofRows.get(row) ?? [];
    /** @param {Row} row */
    const remarksOn = (row) => [...(isStale ? (ofRows.get(row) ?? []) : []), ...(row.warnings ?? [])];
    for (const side of sides) side.refresh(remarksOn, isStale);
    ground.refresh(ofTheRest, isStale);
    const unplaced = ofTheRest.filter(
      ({ path }) => ![...ground.keys, ...Object.keys(titles)].includes(String(path[0])),
    );
    // With nobody in it, the engine's advice is on how to write a file.
    const helpful = unplaced.filter(({ path }) => path.length || model.rows.length);
    showRemarks(
      general,
      helpful.map((each) => ({ ...each, label: spellPath(each.path) })),
    );
    oldDescription.hidden = !editor.isDescriptionOld;
    undo.ariaDisabled = String(!editor.canUndo);
    if (findings) status.textContent = summary(model, findings);
    status.classList.toggle("bad", isStale);
  }

  redraw();
  // What is a slip depends on the house rules, which may have changed elsewhere.
  return { show: () => void editor.check() };
}

/**
 * On a phone, the notice of the last change would lie over the answer.
 * @param {string} place
 * @param {object} [errand]
 */
function moveOn(place, errand) {
  dismissUndo();
  return go(place, errand);
}

/** @type {(model: Model, findings: EncounterFindings) => string} */
function summary(model, { remarks, rows }) {
  if (model.sides.filter((side) => rowsOf(model, side).length).length < 2) return "Put someone on each of two sides.";
  const errors = remarks.filter((each) => each.kind === "error").length;
  if (errors || !rows) return errors === 1 ? "One thing needs mending." : `${errors} things need mending.`;
  /** @type {[string, number][]} */
  const strengths = model.sides.map((side) => [
    side.name,
    rowsOf(model, side).reduce((sum, row) => sum + (row.checked?.cells.length ?? 0), 0),
  ]);
  return strengths
    .filter(([, count]) => count)
    .map(([name, count]) => `\u2068${name}\u2069 (${count})`)
    .join(" against ");
}

/**
 * Anywhere on the page, while this place is showing.
 * @type {(root: HTMLElement, open: (files: File[]) => unknown) => void}
 */
function acceptDrops(root, open) {
  /** @param {DragEvent} event */
  const isForHere = (event) => !root.hidden && event.dataTransfer?.types.includes("Files");
  addEventListener("dragover", (event) => {
    if (!isForHere(event)) return;
    event.preventDefault();
    root.classList.toggle("dropping", !document.querySelector("dialog"));
  });
  addEventListener("dragleave", (event) => event.relatedTarget || root.classList.remove("dropping"));
  addEventListener("drop", (event) => {
    if (!isForHere(event)) return;
    event.preventDefault();
    root.classList.remove("dropping");
    if (!document.querySelector("dialog")) open([...(event.dataTransfer?.files ?? [])]);
  });
}
