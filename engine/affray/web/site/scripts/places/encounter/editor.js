// Keeping each edit in the draft, taking it back, and asking the engine what it makes of the result.

import { notify } from "../../dialogs.js";
import * as draft from "../../draft.js";
import { latestOnly } from "../../engine.js";
import { Refusal } from "../../refusals.js";
import { replaceSetup } from "../../setups.js";
import { asText, encounterOf, modelOf } from "./model.js";
import { originalFile, setOriginalFile } from "./origin.js";
import { snapshot, takeBack, UndoHistory } from "./undo.js";

/** @import { Model, Row } from "./model.js" */

/**
 * @typedef {object} View
 * @property {() => void} redraw For when rows come or go.
 * @property {() => void} refresh For anything less.
 * @property {(key: string, options?: { select?: boolean }) => void} focus By a control's `data-key`.
 */

const PAUSE_MILLISECONDS = 200;

/**
 * Who fights, and how many: what an example's description is about.
 * @param {Model} model
 */
const castOf = ({ rows }) => JSON.stringify(rows.map(({ keys }) => [keys.name, keys.count ?? 1]));

export class Editor {
  model = modelOf(draft.get("encounter"));
  /**
   * The engine's last. `about` has the rows that its indexes count.
   * @type {(EncounterFindings & { about: Row[] }) | null}
   */
  findings = null;
  /** Set while the person's own description is from before a side was replaced. */
  isDescriptionOld = false;
  #history = new UndoHistory();
  #kept = snapshot(this.model);
  #isWriting = false;
  #ask = latestOnly();
  #nextCheck = 0;

  /**
   * @param {EncounterStock} stock
   * @param {View} view
   */
  constructor(stock, view) {
    this.stock = stock;
    this.view = view;
    draft.watch(["encounter"], () => {
      if (!this.#isWriting) this.#load();
    });
  }

  get canUndo() {
    return !this.#history.isEmpty;
  }

  /**
   * A value has changed. A run of changes from one `control` is undone as one.
   * @param {object | null} control
   */
  edited(control = null) {
    this.keep(control);
    this.view.refresh();
    clearTimeout(this.#nextCheck);
    this.#nextCheck = setTimeout(() => this.check(), PAUSE_MILLISECONDS);
  }

  /**
   * Rows or sides have come or gone. With a `message`, a way to undo this change alone is offered.
   * With `putBy`, the encounter as it was is also kept under Earlier work.
   */
  rearranged(message = "", { putBy = false } = {}) {
    const [model, before] = [this.model, this.#kept];
    this.keep(null, putBy);
    const after = this.#kept;
    this.#redraw();
    const Undo = () => {
      if (model !== this.model)
        return notify("The encounter has been changed elsewhere. Use the Undo button above it.");
      takeBack(model, before, after);
      this.#history.record(this.#kept, null);
      this.#restored();
    };
    if (message) notify(message, { Undo });
  }

  /**
   * Another encounter altogether. This one is kept under Earlier work.
   * @param {Encounter} encounter
   * @param {string} message
   */
  replace(encounter, message) {
    replaceSetup({ encounter }, message);
    this.#forgetLostSide();
  }

  undo() {
    const before = this.#history.pop();
    if (!before) return;
    takeBack(this.model, before, snapshot(this.model));
    this.#restored();
  }

  /** @param {object | null} control */
  keep(control = null, putBy = false) {
    const { keys } = this.model;
    const isFromExample = this.stock.examples.some((each) => each.about === keys.about);
    if (isFromExample && castOf(this.model) !== castOf(this.#kept)) delete keys.about;
    const hasChanged = JSON.stringify(encounterOf(this.model)) !== JSON.stringify(encounterOf(this.#kept));
    if (hasChanged) this.#history.record(this.#kept, control);
    this.#write(putBy);
  }

  /** Resolves to whether the encounter can be read. Throws Stopped if an edit has overtaken it. */
  async check() {
    clearTimeout(this.#nextCheck);
    const about = [...this.model.rows];
    const given = { encounter: encounterOf(this.model), rules: Object.keys(draft.get("files", {})) };
    /** @type {EncounterFindings} */
    let found;
    try {
      found = await this.#ask("encounters.check", given);
    } catch (error) {
      if (!(error instanceof Refusal)) throw error;
      found = { remarks: [{ kind: "error", path: [], text: error.message }], rows: null, series: [] };
    }
    this.findings = { ...found, about };
    // A row keeps what was last made of it, to show as out of date while something is being mended.
    for (const [index, checked] of (found.rows ?? []).entries()) {
      about[index].checked = checked;
      about[index].side.series = found.series[index];
    }
    this.view.refresh();
    return Boolean(found.rows);
  }

  #write(putBy = false) {
    const [encounter, origin] = [encounterOf(this.model), originalFile()];
    this.#kept = snapshot(this.model);
    this.#isWriting = true;
    try {
      if (putBy) draft.work.replace({ encounter });
      else draft.set("encounter", encounter);
    } finally {
      this.#isWriting = false;
    }
    if (origin) setOriginalFile(origin); // The title may have changed.
    this.#forgetLostSide();
  }

  #restored() {
    this.findings = null;
    this.isDescriptionOld = false;
    this.#write();
    this.#redraw();
  }

  /** Take up a change that was made elsewhere. */
  #load() {
    const opened = this.model.rows.map((row) => row.isOpen && asText(row.keys.name));
    this.#history.record(this.#kept, null);
    this.model = modelOf(draft.get("encounter"));
    for (const [index, row] of this.model.rows.entries()) row.isOpen = opened[index] === asText(row.keys.name);
    this.#kept = snapshot(this.model);
    this.findings = null;
    this.isDescriptionOld = false;
    this.#redraw();
  }

  #redraw() {
    this.view.redraw();
    this.check();
  }

  /** Compare would otherwise report on a side that has been renamed or removed. */
  #forgetLostSide() {
    const settings = draft.get("compare");
    const isLost = settings?.side && !this.model.sides.some((side) => side.name === settings.side);
    if (isLost) draft.set("compare", { ...settings, side: null });
  }
}
